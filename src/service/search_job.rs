//! One search, as it runs on a pool's thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::remote::Slot;
use super::results::Key;
use super::worker::Worker;
use super::{Analysis, Core, Cost, Effort, Ending, Found, Lane, SearchRequest, Service, Source};
use crate::chess::Position;
use crate::engine::{Control, Query, Report, StoppedBy};

/// Part of what makes `fresh` answers the same on every server, so not a setting.
const FRESH_TABLE_MEGABYTES: usize = 4;

pub(super) struct SearchJob {
    core: Arc<Core>,
    position: Position,
    query: Query,
    /// The size in megabytes of the table of a search that shares nothing.
    private_table: Option<usize>,
    lane: Lane,
    /// Set if other requests may have the result.
    pub(super) key: Option<Key>,
    pub(super) effort: Effort,
    pub(super) cost: Cost,
}

impl SearchJob {
    pub(super) fn new(service: &Service, request: SearchRequest) -> Self {
        let SearchRequest { position, mut query, effort, fresh } = request;
        let core = service.core.clone();
        let effort = Effort { threads: effort.threads.min(core.settings.threads), ..effort };
        query.limits.movetime = Some(effort.time(core.settings.longest_time).0);
        (query.limits.depth, query.limits.nodes) = (effort.depth, effort.nodes);
        (query.multipv, query.tablebase) = (effort.multipv, core.sources.tablebase.clone());

        let of_level = query.level.map(|level| Cost::of_nodes(level.nodes()));
        let cost = of_level.into_iter().fold(service.cost(&effort), Cost::min);
        let private_table =
            query.level.map(|level| level.table_megabytes()).or(fresh.then_some(FRESH_TABLE_MEGABYTES));
        // The tables' answer depends on the exact clock, which a key leaves out.
        let men = position.board().occupied().count();
        let in_tables = query.tablebase.as_ref().is_some_and(|tables| men <= tables.most_men());
        let key = (private_table.is_none() && !in_tables).then(|| Key::new(&query, *position.board()));
        Self { lane: service.lane(cost), core, position, query, private_table, key, effort, cost }
    }

    /// The result, if it needs no search.
    pub(super) fn known(&self) -> Option<Found> {
        let longest = self.core.settings.longest_time;
        let stored = self.key.as_ref().and_then(|key| self.core.results.find(key, &self.effort, longest));
        if let Some((analysis, ending)) = stored {
            self.core.counters.hits.inc();
            return Some(Found { analysis, ending, source: Source::Cache });
        }
        let nothing = || Analysis { solved: true, ..Analysis::default() }.into();
        (!self.position.has_legal_move()).then(|| Found {
            analysis: nothing(),
            ending: Ending::Solved,
            source: Source::Search,
        })
    }

    pub(super) fn slot(&self, key: &Key) -> Slot<'_> {
        let tables = self.query.tablebase.as_ref().map_or(0, |tablebase| tablebase.tables());
        Slot::new(key.digest(), tables, &self.position, &self.query.searchmoves)
    }

    pub(super) fn run(
        self: &Arc<Self>,
        worker: &mut Worker,
        control: &Arc<Control>,
        on_depth: &mut dyn FnMut(Analysis),
    ) -> Found {
        let left_early = Arc::new(AtomicUsize::new(0));
        let ((searcher, table), helpers) = match self.private_table {
            Some(megabytes) => (worker.blank(megabytes), 0),
            None => ((worker.searcher(), &self.core.table), self.call_helpers(control, &left_early)),
        };
        // Helpers also leave when the search ends, so count them at each depth and not after it.
        let mut threads = 1 + helpers;
        let report = searcher.search(&self.query, table, control, &mut |report| {
            threads = 1 + helpers - left_early.load(Relaxed);
            on_depth(self.analysis(report.clone(), threads));
        });
        self.core.counters.record(&report);
        let ending = self.ending(report.stopped_by);
        let analysis = Arc::new(self.analysis(report, threads));
        if let Some(key) = self.key.as_ref().filter(|_| ending != Ending::Shutdown) {
            self.core.results.store(key.clone(), &analysis);
        }
        Found { analysis, ending, source: Source::Search }
    }

    fn call_helpers(self: &Arc<Self>, control: &Arc<Control>, left: &Arc<AtomicUsize>) -> usize {
        let (job, shared_control, left) = (self.clone(), control.clone(), left.clone());
        self.core.lanes.pool(self.lane).lend(self.effort.threads - 1, control, move |helper| {
            let wanted = || job.core.lanes.pool(job.lane).is_contended();
            helper.searcher().assist(&job.query, &job.core.table, &shared_control, &wanted);
            left.fetch_add(1, Relaxed);
        })
    }

    fn analysis(&self, report: Report, threads: usize) -> Analysis {
        let Report { lines, depth, nodes, time, stopped_by, tablebase } = report;
        let (multipv, solved) = (self.effort.multipv, stopped_by == StoppedBy::Solved);
        Analysis { lines, depth, nodes, time, multipv, threads, solved, tablebase }
    }

    fn ending(&self, stopped_by: StoppedBy) -> Ending {
        match stopped_by {
            StoppedBy::Movetime => self.effort.time(self.core.settings.longest_time).1,
            StoppedBy::Depth => Ending::Depth,
            StoppedBy::Nodes => Ending::Nodes,
            StoppedBy::Solved => Ending::Solved,
            // The only other cause is that every listener has left, and then nobody reads this.
            StoppedBy::Stop => Ending::Shutdown,
        }
    }
}
