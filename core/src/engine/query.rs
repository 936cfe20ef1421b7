//! What is asked of a search.

use std::sync::Arc;
use std::time::Duration;

use super::human::History;
use super::search::Repetitions;
use super::{Elo, Level, Strength, Tablebase};
use crate::chess::{Game, Move, Position};

/// The mover's clock in a timed game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Clock {
    /// Time left.
    pub remaining: Duration,
    /// Time added after each move.
    pub increment: Duration,
    /// Moves until the clock is topped up, if it ever is. 0 means that it never is.
    pub moves_to_go: Option<u32>,
    /// Time that each move loses on its way to the clock, as over a network.
    pub overhead: Duration,
}

impl Clock {
    /// A clock that is never topped up but by `increment`.
    pub fn new(remaining: Duration, increment: Duration) -> Self {
        Self { remaining, increment, ..Self::default() }
    }
}

/// When a search ends: at the first limit reached. Depth 1 is always finished.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Limits {
    /// Time to search for.
    pub movetime: Option<Duration>,
    /// Depth to reach, in plies.
    pub depth: Option<u32>,
    /// Positions to visit.
    pub nodes: Option<u64>,
    /// A clock, of which the search takes what it sees fit.
    pub clock: Option<Clock>,
}

impl Limits {
    /// Only a limit on time.
    pub fn movetime(time: Duration) -> Self {
        Self { movetime: Some(time), ..Self::default() }
    }

    /// Only a limit on depth, in plies.
    pub fn depth(plies: u32) -> Self {
        Self { depth: Some(plies), ..Self::default() }
    }

    /// Only a limit on nodes.
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }
}

/// A position to search, and how.
#[derive(Clone, Debug)]
pub struct Query {
    pub(super) position: Position,
    pub(super) repetitions: Repetitions,
    pub(super) history: History,
    /// When to stop. With none, the search runs until it is solved or [stopped](super::Control::stop).
    pub limits: Limits,
    /// How many best lines to find.
    pub multipv: usize,
    /// The only moves to consider. If none of them is legal, all moves are considered.
    pub searchmoves: Vec<Move>,
    /// Plays at this level, within its nodes as well as `limits`. The first line is then the move
    /// chosen, with the score that it really has, and the others are the best of the rest.
    pub level: Option<Level>,
    /// Plays as a person of this rating, in the same way. It takes the place of `level`.
    pub elo: Option<Elo>,
    /// For the service, UCI and the lab: takes the place of both.
    #[doc(hidden)]
    pub custom: Option<Strength>,
    /// Varies the play of a level or a rating. A cleared searcher and table give one move for one game and seed.
    pub seed: u64,
    /// Endgame tables. Levels, ratings and the house rules do without them.
    pub tablebase: Option<Arc<Tablebase>>,
}

impl Query {
    /// The best line in the game's present position, with no limit.
    pub fn new(game: &Game) -> Self {
        Self {
            position: *game.position(),
            repetitions: Repetitions::of(game),
            history: History::of(game),
            limits: Limits::default(),
            multipv: 1,
            searchmoves: Vec::new(),
            level: None,
            elo: None,
            custom: None,
            seed: 0,
            tablebase: None,
        }
    }

    /// How it plays, by `elo` or `level`, and by the clock in `limits`. `None` at full strength.
    pub fn strength(&self) -> Option<Strength> {
        let strength = self.custom.or(self.elo.map(Strength::from)).or(self.level.map(Strength::from));
        strength.map(|strength| strength.on_clock(self.limits.clock))
    }

    /// A hash of the position and of as much of its history and clock as can change the answer at
    /// full strength.
    #[doc(hidden)]
    pub fn key(&self) -> u64 {
        // A cached result is served with no further search, so if the clock matters at all, it must match exactly.
        let clock = self.position.halfmove_clock();
        let pieces = self.position.board().occupied().count();
        let counts = super::search::effective_clock(clock) != 0
            || self.tablebase.as_ref().is_some_and(|tablebase| pieces <= tablebase.max_pieces());
        self.table_key() ^ if counts { u64::from(clock) } else { 0 }
    }

    pub(super) fn table_key(&self) -> u64 {
        self.position.key() ^ self.repetitions.salt(self.position.halfmove_clock(), 0)
    }
}
