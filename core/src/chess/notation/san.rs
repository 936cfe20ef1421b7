//! Writing standard algebraic notation.

use crate::ascii::{Ascii, Writer};
use crate::chess::{Bitboard, ColoredPiece, Move, Piece, Position, cpu::Portable};

/// Holds the longest SAN, such as `Qa1xb2+`.
pub type SanText = Ascii<8>;

/// A legal move with all that it does, worked out once for every notation that needs it.
pub struct MoveEffects<'a> {
    pub before: &'a Position,
    pub mv: Move,
    pub piece: Piece,
    pub captured: Option<Piece>,
    pub after: Position,
    pub check: bool,
    pub checkmate: bool,
}

impl Position {
    /// The legal move `mv` as `Nf3`, `exd6+`, `e8=Q#` or `O-O`. A null move is `--`.
    pub fn san(&self, mv: Move) -> String {
        // Another position's move must not be made here, so it is only spelled out.
        if !mv.is_null() && !self.is_legal(mv) {
            return self.uci(mv);
        }
        self.played(mv).san().as_str().into()
    }

    /// `mv` must be legal or null.
    #[doc(hidden)]
    #[inline(always)]
    pub fn played(&self, mv: Move) -> MoveEffects<'_> {
        let (piece, captured) = (self.board().piece_on(mv.from()), self.captured_by(mv));
        let mut after = *self;
        if mv.is_null() {
            after.flip_turn(self.turn());
        } else {
            after.apply(Portable, ColoredPiece::new(self.turn(), piece), mv, captured.is_some());
        }
        let check = after.constraints().checkers.any();
        let checkmate = check && !after.has_legal_move();
        MoveEffects { before: self, mv, piece, captured, after, check, checkmate }
    }
}

impl MoveEffects<'_> {
    pub fn san(&self) -> SanText {
        SanText::written(|san| self.write_san(san))
    }

    #[inline(always)]
    pub fn write_san(&self, san: &mut Writer) {
        match self.mv.castling_side() {
            Some(side) => san.extend(side.san().as_bytes()),
            None if self.mv.is_null() => san.extend(b"--"),
            None => self.write_step(san),
        }
        if self.check {
            san.push(if self.checkmate { '#' } else { '+' });
        }
    }

    #[inline(always)]
    fn write_step(&self, san: &mut Writer) {
        let [file, rank] = self.mv.from().letters();
        if self.piece != Piece::Pawn {
            san.push(self.piece.letter());
            // As little of the starting square as tells the mover from its like: file, else rank, else both.
            let rivals = self.rivals();
            if rivals.any() {
                let shares_file = (rivals & self.mv.from().file().bitboard()).any();
                let shares_rank = (rivals & self.mv.from().rank().bitboard()).any();
                match (shares_file, shares_rank) {
                    (false, _) => san.extend(&[file]),
                    (true, false) => san.extend(&[rank]),
                    (true, true) => san.extend(&[file, rank]),
                }
            }
        } else if self.captured.is_some() {
            san.extend(&[file]);
        }
        if self.captured.is_some() {
            san.push('x');
        }
        san.extend(&self.mv.to().letters());
        if let Some(piece) = self.mv.promotion() {
            san.extend(&[b'=', piece.letter() as u8]);
        }
    }

    /// The other pieces of the mover's kind that could legally go where it goes.
    #[inline(always)]
    fn rivals(&self) -> Bitboard {
        let (position, to) = (self.before, self.mv.to());
        let alike = position.board().pieces_of(position.turn(), self.piece) & !self.mv.from().bitboard();
        if alike.is_empty() {
            return alike;
        }
        let reaching = alike & position.board().reach(self.piece, to);
        reaching.into_iter().filter(|&rival| position.is_legal(Move::plain(rival, to))).collect()
    }
}
