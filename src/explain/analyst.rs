//! The searches behind an explanation.

use std::sync::Arc;

use crate::chess::{Game, Move, Position};
use crate::engine::{Control, Elo, Limits, Query, Report, ScoredLine, Searcher, Table, Tablebase};

use super::endings::{Ending, KnownResult};

/// What is searched when no limit is given.
const DEFAULT_NODES: u64 = 150_000;
/// What a search gets when the question's effort is spent, in thousandths of it.
const LAST_RESORT: u32 = 4;

/// An engine at full strength, and the effort to spend on each question. See the [module](super) for an example.
pub struct Analyst<'a> {
    searcher: &'a mut Searcher,
    table: &'a Table,
    limits: Limits,
    pub(crate) control: Option<&'a Control>,
    tablebase: Option<Arc<Tablebase>>,
    pub(super) elo: Option<Elo>,
    is_book: Option<&'a (dyn Fn(&Position) -> bool + Sync)>,
    /// The thousandths of the limits that the present question has not yet spent. A review's tasks have no such bound.
    unspent: Option<u32>,
    /// What each search's budget is divided by, for a question that asks about many moves.
    divisor: f32,
}

/// One search's part of an analyst's limits.
#[derive(Clone, Copy)]
pub(crate) struct SearchBudget {
    /// Of the time and the nodes.
    thousandths: u32,
    /// To take off the depth.
    plies_less: u32,
}

impl SearchBudget {
    pub(crate) const fn at_full_depth(percent: u32) -> Self {
        Self { thousandths: 10 * percent, plies_less: 0 }
    }

    /// For carrying on a line whose first moves are already known.
    pub(crate) const fn shallow(percent: u32) -> Self {
        Self { thousandths: 10 * percent, plies_less: 3 }
    }

    /// `percent` of this.
    pub(crate) const fn part(self, percent: u32) -> Self {
        Self { thousandths: self.thousandths * percent / 100, ..self }
    }
}

impl<'a> Analyst<'a> {
    /// The time and nodes of `limits` are shared among the searches of one question, and its depth is
    /// that of each. With none of the three, a question takes 150,000 nodes.
    pub fn new(searcher: &'a mut Searcher, table: &'a Table, limits: Limits) -> Self {
        let Limits { movetime, depth, nodes, .. } = limits;
        let nodes = nodes.or((movetime.is_none() && depth.is_none()).then_some(DEFAULT_NODES));
        let mut limits = Limits::default();
        (limits.movetime, limits.depth, limits.nodes) = (movetime, depth, nodes);
        Self {
            searcher,
            table,
            limits,
            control: None,
            tablebase: None,
            elo: None,
            is_book: None,
            unspent: None,
            divisor: 1.0,
        }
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

    /// Pitches the sentences to a player of this rating, and praises what such players seldom find.
    #[must_use]
    pub fn for_rating(self, elo: Option<Elo>) -> Self {
        Self { elo, ..self }
    }

    /// Classifies a sound move as [book](super::Classification::Book) if the position that it reaches `is_book`.
    #[must_use]
    pub fn with_book(self, is_book: &'a (dyn Fn(&Position) -> bool + Sync)) -> Self {
        Self { is_book: Some(is_book), ..self }
    }

    pub(super) fn is_book(&self, position: &Position) -> bool {
        self.is_book.is_some_and(|is_book| is_book(position))
    }

    /// Answers a question whose searches ask for about `percent` of the limits, scaled down if that is more than `most`.
    /// Whatever they ask for, together they get hardly more than `most`.
    pub(super) fn within<T>(&mut self, percent: u32, most: u32, answer: impl FnOnce(&mut Self) -> T) -> T {
        (self.unspent, self.divisor) = (Some(10 * most), (percent as f32 / most as f32).max(1.0));
        let answer = answer(self);
        (self.unspent, self.divisor) = (None, 1.0);
        answer
    }

    /// The best line, or `None` with no legal move.
    pub(crate) fn best(&mut self, game: &Game, budget: SearchBudget) -> Option<ScoredLine> {
        self.search(Query::new(game), budget).lines.into_iter().next()
    }

    /// The best line that does not start with `mv`; `None` if there is no other move.
    pub(super) fn best_but(&mut self, game: &Game, mv: Move, budget: SearchBudget) -> Option<ScoredLine> {
        let mut query = Query::new(game);
        query.searchmoves = game.position().legal_moves().into_iter().filter(|&other| other != mv).collect();
        query.searchmoves.first()?;
        self.search(query, budget).lines.into_iter().next()
    }

    /// The best line among the moves that keep a solved ending's result, which a search alone can misjudge.
    pub(super) fn best_by_theory(&mut self, game: &Game, budget: SearchBudget) -> Option<ScoredLine> {
        let (mut query, position) = (Query::new(game), game.position());
        let result = |position: &Position| Ending::solved(position)?.result;
        if let Some(known) = result(position) {
            let keeps = |&mv: &Move| result(&position.after(mv)).is_none_or(|after| after == known);
            query.searchmoves = position.legal_moves().into_iter().filter(keeps).collect();
        }
        self.search(query, budget).lines.into_iter().next()
    }

    /// What the endgame tables say of the game's position, if there are any for it.
    pub(super) fn result_by_tables(&mut self, game: &Game) -> Option<KnownResult> {
        let (position, tablebase) = (game.position(), self.tablebase.as_ref()?);
        if position.board().occupied().count() > tablebase.max_pieces() {
            return None;
        }
        Some(match self.search(Query::new(game), SearchBudget::shallow(0)).tablebase?.wdl {
            2 => KnownResult::Win(position.turn()),
            -2 => KnownResult::Win(!position.turn()),
            _ => KnownResult::Draw,
        })
    }

    pub(crate) fn search(&mut self, mut query: Query, budget: SearchBudget) -> Report {
        let mut granted = (budget.thousandths as f32 / self.divisor).ceil() as u32;
        if let Some(unspent) = &mut self.unspent {
            granted = granted.min((*unspent).max(LAST_RESORT));
            *unspent = unspent.saturating_sub(granted);
        }
        query.limits.movetime = self.limits.movetime.map(|time| (time / 1000).saturating_mul(granted));
        query.limits.nodes =
            self.limits.nodes.map(|nodes| nodes.saturating_mul(granted.into()).div_ceil(1000).max(1));
        query.limits.depth = self.limits.depth.map(|depth| depth.saturating_sub(budget.plies_less).max(1));
        query.tablebase = self.tablebase.clone();
        self.searcher.search(&query, self.table, self.control.unwrap_or(&Control::new()), &mut |_| {})
    }
}
