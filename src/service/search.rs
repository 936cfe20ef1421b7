//! A request for the best move: from a cache, from a search under way, or from a new one.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures_util::{Stream, StreamExt, future, stream};
use tokio::sync::{mpsc, watch};
use tokio::time::timeout;

use super::flights::{Flight, Role};
use super::results::best_for;
use super::search_job::SearchJob;
use super::{Cost, Lane, Refusal, Service};
use crate::api::{Analysis, Effort, SearchRequest, SearchResult, Source, StopReason};

/// What a search that is being watched reports.
pub(super) enum Progress {
    Depth(Analysis),
    Done(Result<SearchResult, Refusal>),
}

impl Service {
    pub(super) fn cost(&self, effort: &Effort) -> Cost {
        effort.cost(self.core.settings.longest_time)
    }

    pub(super) async fn search(&self, request: SearchRequest) -> Result<SearchResult, Refusal> {
        let job = SearchJob::new(&self.core, request);
        if let Some(found) = job.known(&self.core) {
            return Ok(found);
        }
        // Boxed, so that an answer from the cache does not pay for the size of all that follows.
        Box::pin(self.before_the_flag(job.cost(&self.core), self.search_uncached(Arc::new(job)))).await
    }

    /// Gives `search` up if other work has held it back for longer than a running clock allows.
    async fn before_the_flag<T>(
        &self,
        cost: Cost,
        search: impl Future<Output = Result<T, Refusal>>,
    ) -> Result<T, Refusal> {
        let Some(patience) = cost.patience.filter(|_| self.bulk.is_none()) else { return search.await };
        let mut search = pin!(search);
        let is_contended =
            || Lane::ALL.map(|lane| self.load(lane)).iter().any(|load| load.queued + load.paused > 0);
        match timeout(patience + cost.expected, &mut search).await {
            Ok(result) => result,
            Err(_) if is_contended() => Err(Refusal::Busy(Duration::ZERO)),
            Err(_) => search.await,
        }
    }

    /// [`Self::search`], where a search that was cut short is of no use. Another replica can be asked.
    pub(super) async fn finished_search(&self, request: SearchRequest) -> Result<SearchResult, Refusal> {
        let result = self.search(request).await?;
        if result.stop_reason == StopReason::Shutdown { Err(Refusal::ShuttingDown) } else { Ok(result) }
    }

    async fn search_uncached(&self, job: Arc<SearchJob>) -> Result<SearchResult, Refusal> {
        let start = || self.start_search(&job, |_| {});
        let Some(key) = job.key.clone() else { return start()?.outcome().await };
        if let Some(found) = self.ask_remote(&job).await {
            return Ok(found);
        }
        let priority = self.priority(job.cost(&self.core));
        let (flight, role) = self.core.flights.join_or_start((key, job.effort), priority, start)?;
        let found = self.finish(&job, &flight).await?;
        if role == Role::Leader {
            return Ok(found);
        }
        self.core.counters.joined.inc();
        Ok(SearchResult { source: Source::Cache, ..found })
    }

    /// [`Self::search`], with each depth as it is finished. Dropping the stream stops the search.
    pub(super) async fn watch(
        &self,
        request: SearchRequest,
    ) -> Result<impl Stream<Item = Progress> + use<>, Refusal> {
        let job = Arc::new(SearchJob::new(&self.core, request));
        let known = match job.known(&self.core) {
            None => self.ask_remote(&job).await,
            known => known,
        };
        if let Some(found) = known {
            return Ok(stream::once(future::ready(Progress::Done(Ok(found)))).left_stream());
        }
        // There are at most `MAX_DEPTH` reports, and the channel closes when the job ends.
        let (sender, mut depths) = mpsc::unbounded_channel();
        let flight = self.start_search(&job, move |analysis| drop(sender.send(Progress::Depth(analysis))))?;
        let service = self.clone();
        let done = stream::once(async move { Progress::Done(service.finish(&job, &flight).await) });
        Ok(stream::poll_fn(move |context| depths.poll_recv(context)).chain(done).right_stream())
    }

    fn start_search(
        &self,
        job: &Arc<SearchJob>,
        mut on_depth: impl FnMut(Analysis) + Send + 'static,
    ) -> Result<Flight, Refusal> {
        let (sender, outcome) = watch::channel(None);
        let job = job.clone();
        let core = self.core.clone();
        let submitted = self.submit(job.cost(&core), move |worker, control| {
            // The result may be stored by the time that the job leaves the queue.
            let found = job.known(&core).unwrap_or_else(|| job.run(&core, worker, control, &mut on_depth));
            drop(sender.send(Some(found)));
        })?;
        Ok(Flight::new(outcome, submitted))
    }

    /// Waits for a search, and passes its result on to the other replicas.
    async fn finish(&self, job: &SearchJob, flight: &Flight) -> Result<SearchResult, Refusal> {
        let found = flight.outcome().await?;
        let is_new = found.source == Source::Search && found.stop_reason != StopReason::Shutdown;
        if let (Some(remote), Some(key)) = (&self.core.sources.remote, &job.key)
            && is_new
            && flight.claim_report()
        {
            remote.store(job.slot(key), &found.analysis, job.effort.movetime).await;
        }
        Ok(found)
    }

    async fn ask_remote(&self, job: &SearchJob) -> Option<SearchResult> {
        let remote = self.core.sources.remote.as_ref()?;
        let key = job.key.as_ref()?;
        let stored = remote.fetch(&job.slot(key), job.effort.movetime).await;
        let (analysis, stop_reason) = best_for(&stored, &job.effort, self.core.settings.longest_time)?;
        self.core.results.store(key.clone(), &analysis);
        self.core.counters.remote_hits.inc();
        Some(SearchResult { analysis, stop_reason, source: Source::Cache })
    }
}
