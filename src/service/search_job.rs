//! One search, as it runs on the scheduler's threads.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::effort::FULL_SHARE;
use super::remote::Slot;
use super::results::Key;
use super::scheduler::{self, ProcessorTime};
use super::worker::Worker;
use super::{Core, Cost};
use crate::api::{Analysis, Effort, SearchRequest, SearchResult, Source, StopReason};
use crate::chess::Position;
use crate::engine::{Control, Query, Report, StoppedBy};
use crate::review::FRESH_TABLE_MEGABYTES;

pub(super) struct SearchJob {
    position: Position,
    query: Query,
    /// The size in megabytes of the table of a search that shares nothing.
    private_table: Option<usize>,
    /// Set if other requests may have the result.
    pub(super) key: Option<Key>,
    pub(super) effort: Effort,
    time_left: Option<Duration>,
}

impl SearchJob {
    pub(super) fn new(core: &Core, request: SearchRequest) -> Self {
        let SearchRequest { position, mut query, effort, time_left } = request;
        let effort = Effort { threads: effort.threads.min(core.settings.threads), ..effort };
        query.limits = effort.limits_within(core.settings.longest_time);
        query.multipv = effort.multipv;
        query.tablebase = core.sources.tablebase.clone();

        let private_table = query
            .strength()
            .map(|strength| strength.table_megabytes())
            .or(effort.fresh.then_some(FRESH_TABLE_MEGABYTES));
        // The tables' answer depends on the exact clock, which a key leaves out.
        let pieces = position.board().occupied().count();
        let in_tables = query.tablebase.as_ref().is_some_and(|tables| pieces <= tables.max_pieces());
        let key = (private_table.is_none() && !in_tables).then(|| Key::new(&query, *position.board()));
        Self { position, query, private_table, key, effort, time_left }
    }

    pub(super) fn cost(&self, core: &Core) -> Cost {
        let of_strength = self.query.strength().map(|strength| Cost::of_nodes(strength.nodes()));
        let mut cost = of_strength.into_iter().fold(self.effort.cost(core.settings.longest_time), Cost::min);
        // Half of what the search leaves, so that a caller who is refused can still ask another replica.
        cost.patience = self.time_left.map(|left| left.saturating_sub(cost.expected) / 2);
        cost
    }

    /// The result, if it needs no search.
    pub(super) fn known(&self, core: &Core) -> Option<SearchResult> {
        let longest = core.settings.longest_time;
        let stored = self.key.as_ref().and_then(|key| core.results.find(key, &self.effort, longest));
        if let Some((analysis, stop_reason)) = stored {
            core.counters.hits.inc();
            return Some(SearchResult { analysis, stop_reason, source: Source::Cache });
        }
        let nothing = || Analysis { solved: true, ..Analysis::default() }.into();
        (!self.position.has_legal_move()).then(|| SearchResult {
            analysis: nothing(),
            stop_reason: StopReason::Solved,
            source: Source::Search,
        })
    }

    pub(super) fn slot(&self, key: &Key) -> Slot {
        let tables = self.query.tablebase.as_ref().map_or(0, |tablebase| tablebase.tables());
        Slot::new(key.digest(), tables, &self.position, &self.query.searchmoves)
    }

    pub(super) fn run(
        self: &Arc<Self>,
        core: &Arc<Core>,
        worker: &mut Worker,
        control: &Arc<Control>,
        on_depth: &mut dyn FnMut(Analysis),
    ) -> SearchResult {
        let (searcher, table) = match self.private_table {
            Some(megabytes) => worker.blank(megabytes),
            None => (worker.searcher(), &core.table),
        };
        let helpers = (self.private_table.is_none() && self.effort.threads > 1)
            .then(|| self.call_helpers(core, control));
        let processor = ProcessorTime::start();
        let report = searcher.search(&self.query, table, control, &mut |report| {
            on_depth(self.analysis(report.clone()));
        });
        let processor_time = processor.elapsed();
        let helped = Duration::from_micros(helpers.map_or(0, |micros| micros.load(Relaxed)));
        core.counters.record(&report);

        let stop_reason = self.stop_reason(report.stopped_by, core.settings.longest_time);
        let threads = threads_worth(processor_time, helped).min(self.effort.threads);
        let analysis = Arc::new(Analysis { processor_time, threads, ..self.analysis(report) });
        if let Some(key) = self.key.as_ref().filter(|_| stop_reason != StopReason::Shutdown) {
            core.results.store(key.clone(), &analysis);
        }
        SearchResult { analysis, stop_reason, source: Source::Search }
    }

    /// Returns the count of the helpers' processor time, in microseconds, which they keep up to date.
    fn call_helpers(self: &Arc<Self>, core: &Arc<Core>, control: &Arc<Control>) -> Arc<AtomicU64> {
        let micros = Arc::new(AtomicU64::new(0));
        let shared = (self.clone(), core.clone(), control.clone(), micros.clone());
        core.scheduler.add_helpers(control, self.effort.threads - 1, move |helper| {
            let (job, core, control, micros) = shared;
            let processor = ProcessorTime::start();
            let leave = || {
                micros.fetch_add(processor.lap().as_micros() as u64, Relaxed);
                scheduler::is_thread_wanted()
            };
            helper.searcher().assist(&job.query, &core.table, &control, &leave);
        });
        micros
    }

    fn analysis(&self, report: Report) -> Analysis {
        let Report { lines, depth, nodes, time, stopped_by, tablebase, likely_moves, .. } = report;
        let solved = stopped_by == StoppedBy::Solved;
        Analysis {
            lines,
            depth,
            nodes,
            time,
            multipv: self.effort.multipv,
            solved,
            tablebase,
            likely_moves,
            ..Analysis::default()
        }
    }

    fn stop_reason(&self, stopped_by: StoppedBy, longest: Duration) -> StopReason {
        match stopped_by {
            StoppedBy::Movetime => self.effort.time(longest).1,
            StoppedBy::Depth => StopReason::Depth,
            StoppedBy::Nodes => StopReason::Nodes,
            StoppedBy::Solved => StopReason::Solved,
            // The only other cause is that every listener has left, and then nobody reads this.
            _ => StopReason::Shutdown,
        }
    }
}

/// The main thread, and each helper that ran for as long as it did.
fn threads_worth(main: Duration, helpers: Duration) -> usize {
    (helpers.div_duration_f64(main.mul_f64(FULL_SHARE)) as usize).saturating_add(1)
}
