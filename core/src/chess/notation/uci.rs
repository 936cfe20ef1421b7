//! Moves in the coordinate notation of the UCI protocol.

use crate::ascii::Ascii;
use crate::chess::{Color, ColoredPiece, Move, Position, Rules, Square};

pub type UciText = Ascii<8>;

impl Position {
    /// The square that `mv` is written as going to: when castling, the king's new square, or the
    /// rook's in Chess960.
    #[inline(always)]
    pub fn destination(&self, mv: Move) -> Square {
        match mv.castling_side() {
            Some(side) if self.rules() != Rules::Chess960 => side.king_to(self.turn()),
            _ => mv.to(),
        }
    }

    /// `mv` as `e2e4`, `e7e8q` or `e1g1`. A null move is `0000`.
    pub fn uci(&self, mv: Move) -> String {
        self.uci_text(mv).as_str().into()
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn uci_text(&self, mv: Move) -> UciText {
        if mv.is_null() {
            return UciText::written(|uci| uci.extend(b"0000"));
        }
        let ([file, rank], [to_file, to_rank]) = (mv.from().letters(), self.destination(mv).letters());
        let promotion =
            mv.promotion().map_or(0, |piece| ColoredPiece::new(Color::Black, piece).letter() as u8);
        UciText::written(|uci| {
            uci.extend_padded(
                &[file, rank, to_file, to_rank, promotion, 0, 0, 0],
                4 + usize::from(promotion != 0),
            )
        })
    }

    /// The legal move that [`Self::uci`] writes as `text`.
    pub fn parse_uci(&self, text: &str) -> Option<Move> {
        let from = Square::from_name(text.get(..2)?)?;
        self.legal_moves()
            .into_iter()
            .find(|&mv| mv.from() == from && self.uci_text(mv).as_bytes() == text.as_bytes())
    }
}
