//! Writing standard algebraic notation.

use crate::chess::{Bitboard, Move, Piece, Position};

impl Position {
    /// The legal move `mv` as `Nf3`, `exd6+`, `e8=Q#` or `O-O`.
    pub fn san(&self, mv: Move) -> String {
        let mut san = String::with_capacity(8);
        match mv.castling_side() {
            Some(side) => san.push_str(side.san()),
            None => self.write_step(mv, &mut san),
        }
        if let Some(next) = self.play(mv).filter(|next| next.checkers().any()) {
            san.push(if next.has_legal_move() { '+' } else { '#' });
        }
        san
    }

    fn write_step(&self, mv: Move, san: &mut String) {
        let captures = self.captured_by(mv).is_some();
        match self.board().piece_at(mv.from()) {
            Some(Piece::Pawn) | None => san.extend(captures.then(|| mv.from().file().to_char())),
            Some(piece) => {
                san.push(piece.letter());
                self.write_origin(piece, mv, san);
            }
        }
        san.extend(captures.then_some('x'));
        san.extend([mv.to().file().to_char(), mv.to().rank().to_char()]);
        if let Some(piece) = mv.promotion() {
            san.extend(['=', piece.letter()]);
        }
    }

    /// As little of the starting square as tells the mover from its like: file, else rank, else both.
    fn write_origin(&self, piece: Piece, mv: Move, san: &mut String) {
        let (from, to) = (mv.from(), mv.to());
        let alike = self.board().attackers(to, self.turn()) & self.board().pieces(piece) & !from.bitboard();
        let rivals: Bitboard =
            alike.into_iter().filter(|&rival| self.is_legal(Move::plain(rival, to))).collect();
        let shares_file = (rivals & from.file().bitboard()).any();
        let shares_rank = (rivals & from.rank().bitboard()).any();
        if rivals.any() && (!shares_file || shares_rank) {
            san.push(from.file().to_char());
        }
        if shares_file {
            san.push(from.rank().to_char());
        }
    }
}
