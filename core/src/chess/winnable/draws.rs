//! The draws that need no claim, and so end a helpmate before its mate.

use crate::chess::status::SEVENTY_FIVE_MOVES;
use crate::chess::{Move, Position};

/// The rules of 75 moves and of five repetitions, for lines that repeat no position of their own.
#[derive(Clone, Copy)]
pub(super) struct Draws<'a> {
    /// The keys of the positions that have stood four times.
    pub(super) fourfold: &'a [u64],
}

impl Draws<'_> {
    /// Whether to reach `position` ends the game, if it is not mate.
    #[inline]
    pub(super) fn end(&self, position: &Position) -> bool {
        position.halfmove_clock() >= SEVENTY_FIVE_MOVES
            || (!self.fourfold.is_empty() && self.fourfold.contains(&position.key()))
    }

    /// Whether the legal `line` can be played to its last move.
    pub(super) fn allow(&self, root: &Position, line: &[Move]) -> bool {
        !root.along(line).skip(1).any(|(position, _)| self.end(&position))
    }

    /// Whether a draw is so near that it may well decide the question.
    pub(super) fn are_near(&self, root: &Position) -> bool {
        root.halfmove_clock() >= SEVENTY_FIVE_MOVES - 50 || !self.fourfold.is_empty()
    }
}
