//! The last few moves of a game, which a person's eye is still on.

use arrayvec::ArrayVec;

use crate::chess::{Game, Move, Position};

const PLIES: usize = 4;

/// A move, and the position that it was played in.
pub(super) type Step = (Position, Move);

/// The last few plies, as far as they are known.
#[derive(Clone, Debug, Default)]
pub struct History(ArrayVec<Step, PLIES>);

impl History {
    /// The plies that led to the game's present position.
    pub fn of(game: &Game) -> Self {
        Self(game.start().along(game.moves()).skip(game.moves().len().saturating_sub(PLIES)).collect())
    }

    /// The ply this many back: 1 is the other side's last move, and 2 the mover's own.
    pub(in crate::engine) fn back(&self, plies: usize) -> Option<&Step> {
        self.0.iter().nth_back(plies - 1)
    }

    /// Whether `mv` takes the piece that has just made a capture.
    pub fn is_recapture(&self, mv: Move) -> bool {
        self.back(1).is_some_and(|(before, last)| before.captured_by(*last).is_some() && last.to() == mv.to())
    }
}
