//! A search as an operation asks for it, and what comes of it.

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;
use utoipa::ToSchema;

use crate::chess::{Game, Position};
use crate::engine::{LikelyMove, Limits, Query, ScoredLine, Strength, TablebaseProbe};

/// What a request asks for. The first limit reached ends the search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Effort {
    pub(crate) movetime: Option<Duration>,
    pub(crate) depth: Option<u32>,
    pub(crate) nodes: Option<u64>,
    pub(crate) multipv: usize,
    pub(crate) threads: usize,
    /// Share nothing with other requests, and use one thread, so that the answer repeats.
    pub(crate) fresh: bool,
}

impl Effort {
    /// One line on one thread, with no limit but the server's.
    pub(crate) const UNLIMITED: Self =
        Self { movetime: None, depth: None, nodes: None, multipv: 1, threads: 1, fresh: false };
    /// Of a best move or an explanation.
    pub(crate) const DEFAULT: Self = Self { movetime: Some(Duration::from_millis(100)), ..Self::UNLIMITED };

    pub(crate) fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        (limits.movetime, limits.depth, limits.nodes) = (self.movetime, self.depth, self.nodes);
        limits
    }
}

#[derive(Clone)]
pub(crate) struct SearchRequest {
    pub(crate) position: Position,
    pub(crate) query: Query,
    pub(crate) effort: Effort,
    /// What is left on the mover's clock, if that is running.
    pub(crate) time_left: Option<Duration>,
}

impl SearchRequest {
    pub(crate) fn new(game: &Game, effort: Effort) -> Self {
        Self { position: *game.position(), query: Query::new(game), effort, time_left: None }
    }

    pub(crate) fn at_strength(mut self, strength: Strength, seed: u64) -> Self {
        (self.query.custom, self.query.seed) = (Some(strength), seed);
        self
    }
}

#[derive(Clone, Debug)]
pub(crate) struct SearchResult {
    /// It may have more lines than were asked for.
    pub(crate) analysis: Arc<Analysis>,
    pub(crate) stop_reason: StopReason,
    pub(crate) source: Source,
}

/// The limit that was reached. `solved` means that more effort would change nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = StoppedBy)]
#[expect(missing_docs, reason = "the names say it")]
pub enum StopReason {
    Movetime,
    Depth,
    Nodes,
    Solved,
    ServerLimit,
    Shutdown,
}

/// `cache` is a stored result, or a search that another request had begun.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the names say it")]
pub enum Source {
    Search,
    Cache,
    Tablebase,
}

/// What a search found, and what it really spent: not what was asked of it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Analysis {
    pub(crate) lines: Vec<ScoredLine>,
    pub(crate) depth: u32,
    pub(crate) nodes: u64,
    pub(crate) time: Duration,
    /// How much of that time its main thread was on a processor.
    pub(crate) processor_time: Duration,
    pub(crate) multipv: usize,
    /// How many threads' worth of processor time it got.
    pub(crate) threads: usize,
    /// Whether more effort would change nothing.
    pub(crate) solved: bool,
    /// What the endgame tables say, if the answer is theirs.
    pub(crate) tablebase: Option<TablebaseProbe>,
    /// At a level or a rating, whose results are never stored: what people play.
    pub(crate) likely_moves: Vec<LikelyMove>,
}
