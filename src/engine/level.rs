//! The eight levels of play.

/// How well the computer plays, from 1 (a beginner) to 8 (beyond any person).
///
/// A level is set by nodes and not by time, so it plays the same on a busy machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

impl Level {
    /// The level of this number, from 1 to 8.
    pub fn new(number: u8) -> Option<Self> {
        (1..=8).contains(&number).then_some(Self(number))
    }

    /// From 1 to 8.
    pub fn number(self) -> u8 {
        self.0
    }

    /// The most nodes that a move costs.
    pub fn nodes(self) -> u64 {
        [50, 100, 200, 500, 2_000, 8_000, 30_000, 600_000][usize::from(self.0) - 1]
    }

    /// The size of the cleared [`Table`](super::Table) to play with.
    pub fn table_megabytes(self) -> usize {
        if self.0 == 8 { 16 } else { 1 }
    }
}
