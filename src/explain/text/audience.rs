//! Whom the sentences are for.

use crate::engine::Elo;

/// How much a reader can take in. It changes the sentences, and no other field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Audience {
    /// Under 1200: one idea, and short lines.
    Beginner,
    /// From 1200 to 1899, and anyone whose rating is not given.
    #[default]
    Club,
    /// From 1900: more of the reasons, and longer lines.
    Expert,
}

impl Audience {
    /// The audience that a player of this rating belongs to.
    pub fn of(elo: Option<Elo>) -> Self {
        match elo.map(Elo::rating) {
            Some(..1200) => Self::Beginner,
            Some(1900..) => Self::Expert,
            _ => Self::Club,
        }
    }

    /// The most plies to write out.
    pub(super) fn longest_line(self) -> usize {
        [5, 10, 14][self as usize]
    }

    /// The most reasons to give for one thing.
    pub(super) fn ideas(self) -> usize {
        [1, 2, 3][self as usize]
    }
}
