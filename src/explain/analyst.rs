//! The searches behind an explanation.

use std::sync::Arc;

use crate::chess::Game;
use crate::engine::{Control, Limits, Line, Query, Searcher, Table, Tablebase};

/// What is searched when no limit is given.
const DEFAULT_NODES: u64 = 150_000;

/// An engine at full strength, and the effort to spend on each question. See the [module](super) for an example.
pub struct Analyst<'a> {
    searcher: &'a mut Searcher,
    table: &'a Table,
    limits: Limits,
    control: Option<&'a Control>,
    tablebase: Option<Arc<Tablebase>>,
}

/// A part of the effort, for one search.
#[derive(Clone, Copy)]
pub(crate) struct Share {
    /// Of the time and the nodes.
    pub(crate) percent: u32,
    /// To take off the depth.
    pub(crate) plies_less: u32,
}

impl Share {
    pub(crate) const fn at_full_depth(percent: u32) -> Self {
        Self { percent, plies_less: 0 }
    }

    /// For carrying on a line whose first moves are already known.
    pub(crate) const fn shallow(percent: u32) -> Self {
        Self { percent, plies_less: 3 }
    }

    /// For a search of the two best moves, each as thorough as this.
    pub(crate) const fn for_two_lines(self) -> Self {
        Self { percent: 2 * self.percent, ..self }
    }
}

impl<'a> Analyst<'a> {
    /// The time and nodes of `limits` are shared among the searches of one question, and its depth is
    /// that of each. With none of the three, a question takes 150,000 nodes.
    pub fn new(searcher: &'a mut Searcher, table: &'a Table, limits: Limits) -> Self {
        let Limits { movetime, depth, nodes, .. } = limits;
        let nodes = nodes.or((movetime.is_none() && depth.is_none()).then_some(DEFAULT_NODES));
        let limits = Limits { movetime, depth, nodes, ..Limits::default() };
        Self { searcher, table, limits, control: None, tablebase: None }
    }

    /// Has `control` stop the searches. What is answered after that rests on one ply of search.
    #[must_use]
    pub fn stopped_by(self, control: &'a Control) -> Self {
        Self { control: Some(control), ..self }
    }

    /// Has the searches use endgame tables.
    #[must_use]
    pub fn with_tablebase(self, tablebase: Option<Arc<Tablebase>>) -> Self {
        Self { tablebase, ..self }
    }

    /// The best line, or `None` with no legal move.
    pub(crate) fn best(&mut self, game: &Game, share: Share) -> Option<Line> {
        self.search(Query::new(game), share).into_iter().next()
    }

    pub(super) fn search(&mut self, mut query: Query, share: Share) -> Vec<Line> {
        query.limits.movetime = self.limits.movetime.map(|time| (time / 100).saturating_mul(share.percent));
        query.limits.nodes =
            self.limits.nodes.map(|nodes| nodes.saturating_mul(share.percent.into()).div_ceil(100));
        query.limits.depth = self.limits.depth.map(|depth| depth.saturating_sub(share.plies_less).max(1));
        query.tablebase = self.tablebase.clone();
        self.searcher.search(&query, self.table, self.control.unwrap_or(&Control::new()), &mut |_| {}).lines
    }
}
