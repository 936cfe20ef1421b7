//! Moves in the coordinate notation of the UCI protocol.

use crate::chess::{Move, Position, Rules, Square};

impl Position {
    /// The square that `mv` is written as going to: when castling, the king's new square, or the
    /// rook's in Chess960.
    pub fn destination(&self, mv: Move) -> Square {
        match mv.castling_side() {
            Some(side) if self.rules() != Rules::Chess960 => side.king_to(self.turn()),
            _ => mv.to(),
        }
    }

    /// `mv` as `e2e4`, `e7e8q` or `e1g1`.
    pub fn uci(&self, mv: Move) -> String {
        let mut text = format!("{}{}", mv.from(), self.destination(mv));
        text.extend(mv.promotion().map(|piece| piece.letter().to_ascii_lowercase()));
        text
    }

    /// The legal move that [`Self::uci`] writes as `text`.
    pub fn parse_uci(&self, text: &str) -> Option<Move> {
        let from = Square::from_name(text.get(..2)?)?;
        self.legal_moves().into_iter().find(|&mv| mv.from() == from && self.uci(mv) == text)
    }
}
