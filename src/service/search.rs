//! A request for the best move: from the cache, from a search under way, or from a new one.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use tokio::sync::watch;

use super::flights::{Boarding, Flight};
use super::pool::{Pool, Worker};
use super::results::{Key, Results};
use super::{Analysis, Effort, Ending, Refusal, Service};
use crate::chess::{Game, Move};
use crate::engine::{Control, Query, Report, StoppedBy, Table};

pub(crate) struct SearchRequest<'a> {
    pub(crate) game: &'a Game,
    pub(crate) effort: Effort,
    /// Empty for all moves.
    pub(crate) searchmoves: Vec<Move>,
    /// Share nothing with other requests, and use one thread, so that the answer repeats.
    pub(crate) fresh: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Search,
    /// A stored result, or another request's search.
    Cache,
}

#[derive(Clone, Debug)]
pub(crate) struct Found {
    /// It may have more lines than were asked for.
    pub(crate) analysis: Arc<Analysis>,
    pub(crate) ending: Ending,
    pub(crate) source: Source,
}

impl Service {
    pub(crate) async fn search(&self, request: SearchRequest<'_>) -> Result<Found, Refusal> {
        if !request.game.position().has_legal_move() {
            return Ok(nothing_to_search());
        }
        let fresh = request.fresh;
        let job = SearchJob::new(self, request);
        if fresh {
            return self.launch(move |worker, control| job.run_alone(worker, control))?.outcome().await;
        }
        if let Some(found) = job.stored() {
            return Ok(found);
        }
        let (flight, boarding) = self.flights.board((job.key.clone(), job.effort), || {
            // The result may be stored by the time that the job leaves the queue.
            self.launch(move |worker, control| {
                job.stored().unwrap_or_else(|| job.run_shared(worker, control))
            })
        })?;
        let found = flight.outcome().await?;
        Ok(if boarding == Boarding::Joined { Found { source: Source::Cache, ..found } } else { found })
    }

    fn launch(
        &self,
        search: impl FnOnce(&mut Worker, &Arc<Control>) -> Found + Send + 'static,
    ) -> Result<Flight, Refusal> {
        let (sender, outcome) = watch::channel(None);
        let interest =
            self.pool.submit(move |worker, control| drop(sender.send(Some(search(worker, control)))))?;
        Ok(Flight::new(outcome, interest))
    }
}

fn nothing_to_search() -> Found {
    let analysis = Analysis {
        lines: vec![],
        depth: 0,
        nodes: 0,
        time: Duration::ZERO,
        multipv: 1,
        threads: 1,
        solved: true,
    };
    Found { analysis: analysis.into(), ending: Ending::Solved, source: Source::Search }
}

/// All that a search needs on a pool's thread.
struct SearchJob {
    query: Query,
    key: Key,
    effort: Effort,
    longest_time: Duration,
    pool: Pool,
    table: Arc<Table>,
    results: Results,
}

impl SearchJob {
    fn new(service: &Service, request: SearchRequest) -> Self {
        let longest_time = service.settings.longest_time;
        let effort =
            Effort { threads: request.effort.threads.min(service.settings.threads), ..request.effort };
        let mut query = Query::new(request.game);
        query.limits.movetime = Some(effort.time(longest_time).0);
        (query.limits.depth, query.limits.nodes) = (effort.depth, effort.nodes);
        (query.multipv, query.searchmoves) = (effort.multipv, request.searchmoves);
        Self {
            key: Key::new(&query, *request.game.position().board()),
            query,
            effort,
            longest_time,
            pool: service.pool.clone(),
            table: service.table.clone(),
            results: service.results.clone(),
        }
    }

    fn stored(&self) -> Option<Found> {
        let (analysis, ending) = self.results.find(&self.key, &self.effort, self.longest_time)?;
        Some(Found { analysis, ending, source: Source::Cache })
    }

    fn run_alone(&self, worker: &mut Worker, control: &Control) -> Found {
        let (searcher, table) = worker.blank();
        self.conclude(searcher.search(&self.query, table, control, &mut |_| {}), 1)
    }

    fn run_shared(self, worker: &mut Worker, control: &Arc<Control>) -> Found {
        let (job, left_early) = (Arc::new(self), Arc::new(AtomicUsize::new(0)));
        let assist = {
            let (job, control, left_early) = (job.clone(), control.clone(), left_early.clone());
            move |helper: &mut Worker| {
                helper.searcher.assist(&job.query, &job.table, &control, &|| job.pool.is_contended());
                left_early.fetch_add(1, Relaxed);
            }
        };
        let helpers = job.pool.lend(job.effort.threads - 1, control, assist);
        // Helpers also leave when the search ends, so count them at each depth and not after it.
        let mut threads = 1 + helpers;
        let count_threads = &mut |_: &Report| threads = 1 + helpers - left_early.load(Relaxed);
        let report = worker.searcher.search(&job.query, &job.table, control, count_threads);
        let found = job.conclude(report, threads);
        if found.ending != Ending::Shutdown {
            job.results.store(job.key.clone(), &found.analysis);
        }
        found
    }

    fn conclude(&self, report: Report, threads: usize) -> Found {
        let Report { lines, depth, nodes, time, stopped_by, .. } = report;
        let ending = match stopped_by {
            StoppedBy::Movetime => self.effort.time(self.longest_time).1,
            StoppedBy::Depth => Ending::Depth,
            StoppedBy::Nodes => Ending::Nodes,
            StoppedBy::Solved => Ending::Solved,
            // The only other cause is that every listener has left, and then nobody reads this.
            StoppedBy::Stop => Ending::Shutdown,
        };
        let (multipv, solved) = (self.effort.multipv, ending == Ending::Solved);
        let analysis = Analysis { lines, depth, nodes, time, multipv, threads, solved };
        Found { analysis: analysis.into(), ending, source: Source::Search }
    }
}
