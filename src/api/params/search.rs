//! The parameters that say how hard to search, and how well to play.

use std::time::Duration;

use serde::Deserialize;
use utoipa::ToSchema;

use super::lenient::flag;
use super::numbers::{Depth, Movetime, Nodes, Seed};
use crate::api::problem::Problem;
use crate::api::search::Effort;
use crate::engine::{Elo, Level, Strength};

/// When a search ends.
#[derive(Clone, Copy, Default, Deserialize, ToSchema)]
pub struct LimitParams {
    /// The time to search a position for, in milliseconds. The server's longest time applies as well.
    pub movetime: Option<Movetime>,
    /// The depth to search to, in plies.
    pub depth: Option<Depth>,
    /// The number of positions that a search may visit.
    pub nodes: Option<Nodes>,
    /// Search on one thread, using nothing that other requests left. With `depth` or `nodes`, one
    /// version then always gives the same answer.
    #[serde(default, deserialize_with = "flag")]
    pub fresh: bool,
}

impl LimitParams {
    /// The limits that were given, with the `clock`'s time as one more, or those of `default` if there are none.
    pub(crate) fn effort_or(self, clock: Option<Duration>, default: Effort) -> Effort {
        let movetime =
            self.movetime.map(|time| Duration::from_millis(time.get())).into_iter().chain(clock).min();
        let (depth, nodes) = (self.depth.map(Depth::get), self.nodes.map(Nodes::get));
        let given = Effort { movetime, depth, nodes, ..Effort::UNLIMITED };
        Effort { fresh: self.fresh, ..if given == Effort::UNLIMITED { default } else { given } }
    }
}

/// How well the computer plays.
#[derive(Clone, Copy, Default, Deserialize, ToSchema)]
pub struct StrengthParams {
    /// The computer's strength, from 1 (a beginner) to 8. A level has a budget of nodes, not of time.
    pub level: Option<Level>,
    /// The Lichess rapid rating of the person that the computer plays as, in place of `level`.
    pub elo: Option<Elo>,
    /// Any number that makes the computer's choices repeatable. Without it, one is drawn and returned.
    pub seed: Option<Seed>,
}

impl StrengthParams {
    /// The opponent, if one was asked for, with the seed that was given or a new one.
    pub(crate) fn opponent(self) -> Result<Option<(Opponent, u64)>, Problem> {
        let opponent = match (self.level, self.elo) {
            (Some(_), Some(_)) => return Err(Problem::invalid("elo", "Give level or elo, not both.")),
            (level, elo) => level.map(Opponent::Level).or(elo.map(Opponent::Rated)),
        };
        Ok(opponent.map(|opponent| (opponent, self.seed.map_or_else(|| fastrand::u64(..1 << 31), Seed::get))))
    }
}

/// The computer at less than its full strength.
#[derive(Clone, Copy)]
pub(crate) enum Opponent {
    Level(Level),
    Rated(Elo),
}

impl Opponent {
    pub(crate) fn strength(self) -> Strength {
        match self {
            Self::Level(level) => level.into(),
            Self::Rated(elo) => elo.into(),
        }
    }

    pub(crate) fn level(self) -> Option<u8> {
        if let Self::Level(level) = self { Some(level.number()) } else { None }
    }

    pub(crate) fn elo(self) -> Option<u16> {
        if let Self::Rated(elo) = self { Some(elo.rating()) } else { None }
    }

    /// Its name as a player.
    pub(crate) fn name(self) -> String {
        match self {
            Self::Level(level) => format!("Autochess level {}", level.number()),
            Self::Rated(elo) => format!("Autochess {}", elo.rating()),
        }
    }
}
