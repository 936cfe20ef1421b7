//! Squares as the numbers of a piece-square listing.

use super::text::{SyntaxError, quoted, unreadable};
use crate::chess::{Move, Position, Square};

/// How a [`Listing`](super::Listing) numbers the squares: in reading order, from a8 to h1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Numbering {
    /// a8 is 0 and h1 is 63.
    #[default]
    FromZero,
    /// a8 is 1 and h1 is 64.
    FromOne,
}

impl Numbering {
    /// The number of `square`.
    pub fn number(self, square: Square) -> u32 {
        square.flip_rank().index() as u32 + self as u32
    }

    /// The square whose number is written in `digits`.
    pub fn square(self, digits: &str) -> Result<Square, SyntaxError> {
        let (first, number) = (self as usize, digits.parse::<usize>().ok());
        match (number.and_then(|number| Square::from_index(number.checked_sub(first)?)), number) {
            (Some(square), _) => Ok(square.flip_rank()),
            (None, Some(64)) => {
                unreadable!(
                    "There is no square 64: squares run from 0 to 63. For 1 to 64, add BASE 1 to the listing."
                )
            }
            (None, _) => {
                unreadable!(
                    "There is no square {}: squares run from {first} to {}.",
                    quoted(digits),
                    first + 63
                )
            }
        }
    }
}

impl Position {
    /// `mv` as [`Self::uci`] writes it, but in numbers: `52-36` or `12-04q`.
    pub fn numbered(&self, mv: Move, numbering: Numbering) -> String {
        if mv.is_null() {
            return self.uci(mv);
        }
        let mut text =
            format!("{:02}-{:02}", numbering.number(mv.from()), numbering.number(self.destination(mv)));
        text.extend(mv.promotion().map(|piece| piece.letter().to_ascii_lowercase()));
        text
    }
}
