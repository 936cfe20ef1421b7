//! Counting move sequences.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::answer::{About, Answer, Format};
use super::params::{GameInput, GameParams, PerftDepth};
use crate::chess::Move;

/// A position to count from.
#[derive(Default, Deserialize, ToSchema)]
pub struct PerftRequest {
    /// The game.
    #[serde(flatten)]
    pub game: GameParams,
    /// The form of the answer; by default the one that `Accept` prefers, or else `json`.
    pub format: Option<Format>,
    /// The length of the sequences to count, in plies.
    #[schema(required)]
    pub depth: Option<PerftDepth>,
}

/// How many sequences of legal moves start from a position.
#[derive(Serialize, ToSchema)]
pub struct PerftAnswer {
    /// The position.
    #[serde(flatten)]
    pub about: About,
    /// The count.
    pub nodes: u64,
    /// The count by first move, in UCI.
    pub divide: BTreeMap<String, u64>,
    /// How long the count took, in milliseconds.
    pub time_ms: u64,
}

impl PerftAnswer {
    pub(crate) fn new(input: &GameInput, depth: u32, by_move: Vec<(Move, u64)>, time: Duration) -> Self {
        Self {
            about: input.about(),
            nodes: if depth == 0 { 1 } else { by_move.iter().map(|(_, nodes)| nodes).sum() },
            divide: by_move.into_iter().map(|(mv, nodes)| (input.position().uci(mv), nodes)).collect(),
            time_ms: time.as_millis() as u64,
        }
    }
}

impl Answer for PerftAnswer {
    fn warnings(&self) -> &[String] {
        &self.about.warnings
    }

    fn text(&self) -> String {
        format!("{}\n", self.nodes)
    }
}
