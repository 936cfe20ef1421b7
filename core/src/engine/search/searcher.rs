//! The memory that one thread searches with.

use std::sync::Arc;

use arrayvec::ArrayVec;

use super::budget::Budget;
use super::choices::Choices;
use super::stack::Stack;
use super::{Histories, Search};
use crate::chess::cpu::{Cpu, dispatch};
use crate::chess::{Move, Position};
use crate::engine::eval::{Accumulators, Network};
use crate::engine::memory::Pages;
use crate::engine::value::{MAX_PLY, Value};
use crate::engine::{Control, Query, Report, Table};

/// Searches positions, one at a time. Keep one for each thread: it takes about 3 MB, and orders
/// moves better for having searched before.
///
/// A new or cleared searcher with a new or cleared [`Table`] of the same size, limited by depth or
/// nodes, gives the same result on every run and every processor.
pub struct Searcher {
    histories: Pages<Histories>,
    accumulators: Accumulators,
    stack: Box<Stack>,
    pv_lines: Vec<ArrayVec<Move, MAX_PLY>>,
    evaluated: Option<Vec<(Position, Value)>>,
}

impl Searcher {
    /// A searcher that has learnt nothing yet.
    pub fn new() -> Self {
        Self::with_network(Network::embedded())
    }

    #[doc(hidden)]
    pub fn with_network(network: Arc<Network>) -> Self {
        Self {
            histories: Pages::zeroed(1),
            accumulators: Accumulators::new(network),
            stack: Stack::new(),
            pv_lines: vec![ArrayVec::new(); MAX_PLY + 2],
            evaluated: None,
        }
    }

    /// From the first call on, searches add each position that they evaluate, with its value.
    #[doc(hidden)]
    pub fn evaluated(&mut self) -> &mut Vec<(Position, i32)> {
        self.evaluated.get_or_insert_default()
    }

    /// Forgets what earlier searches taught it.
    pub fn clear(&mut self) {
        bytemuck::fill_zeroes(&mut self.histories);
        self.stack.clear();
    }

    /// Searches until a limit is reached or `control` is stopped, calling `on_depth` after each depth.
    pub fn search(
        &mut self,
        query: &Query,
        table: &Table,
        control: &Control,
        on_depth: &mut dyn FnMut(&Report),
    ) -> Report {
        control.begin();
        let budget = Budget::new(&query.limits, control);
        let report = dispatch!(small_tables, cpu => self.run(cpu, query, table, budget, on_depth));
        control.finish();
        report
    }

    /// Helps another thread's [`search`](Self::search) of the same query by filling the same table.
    /// Returns when that search ends, or `leave` is true. A level or a rating takes no help.
    pub fn assist(&mut self, query: &Query, table: &Table, control: &Control, leave: &dyn Fn() -> bool) {
        if query.strength().is_none() {
            let budget = Budget::assisting(control, leave);
            dispatch!(small_tables, cpu => self.run(cpu, query, table, budget, &mut |_| {}));
        }
    }

    pub(super) fn run<'a>(
        &'a mut self,
        cpu: impl Cpu,
        query: &'a Query,
        table: &'a Table,
        budget: Budget<'a>,
        on_depth: &mut dyn FnMut(&Report),
    ) -> Report {
        self.stack.reset(&query.position);
        self.stack[0].table_key = query.table_key();
        cpu.run(
            #[inline(always)]
            || self.accumulators.reset(&query.position),
        );
        let mut search = Search {
            cpu,
            table,
            tablebase: query.tablebase.as_deref().filter(|_| query.strength().is_none()),
            repetitions: &query.repetitions,
            next_poll: budget.next_poll(0),
            budget,
            histories: &mut self.histories[0],
            accumulators: &mut self.accumulators,
            stack: &mut self.stack,
            pv_lines: &mut self.pv_lines,
            evaluated: self.evaluated.as_mut(),
            ply: 0,
            root_depth: 0,
            no_null_before: 0,
            probed_ply: 0,
            nodes: 0,
            last_poll: 0,
            generation: table.advance(0),
            stopped: None,
            skip_quiescence: false,
        };
        search.locate_corrections();
        if let Some(strength) = query.strength() {
            search.play_rated(query, strength, on_depth)
        } else if let Some(report) = search.probe_root(query) {
            on_depth(&report);
            report
        } else if let Some(report) = search.search_within_result(query, on_depth) {
            report
        } else {
            search.iterative_deepening(&mut Choices::of(query), on_depth)
        }
    }
}

impl Default for Searcher {
    fn default() -> Self {
        Self::new()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// glibc does not reuse such a block once a small one has split it, so a server would grow with each.
    #[test]
    fn clearing_allocates_no_new_stack() {
        let mut searcher = Searcher::new();
        let before = &raw const *searcher.stack;
        searcher.clear();
        assert_eq!(&raw const *searcher.stack, before);
    }
}
