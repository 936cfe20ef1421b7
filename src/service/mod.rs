//! Slow work on behalf of many clients: the search threads, their queues and the shared caches.
//!
//! Nothing here knows of HTTP. Dropping a future that this module returns withdraws the request.

mod allowance;
mod effort;
mod flights;
mod lanes;
mod metrics;
mod perft;
mod pool;
mod proof;
mod queue;
mod remote;
mod results;
mod review;
mod search;
mod search_job;
mod standing;
mod worker;

use std::io;
use std::sync::Arc;
use std::time::Duration;

pub(crate) use allowance::{Allowance, Share};
pub(crate) use effort::{Analysis, Effort, Ending};
pub(crate) use lanes::{Cost, Lane};
pub(crate) use perft::Division;
pub(crate) use queue::Load;
pub use remote::Remote;
pub(crate) use review::Reviewed;
pub(crate) use search::{Found, Progress, SearchRequest, Source};
pub(crate) use standing::{Declared, Standing};
use tokio::sync::oneshot;

use self::flights::Flights;
use self::lanes::Lanes;
use self::metrics::Counters;
use self::pool::Interest;
use self::queue::{Admission, Phase, Terms};
use self::results::Results;
use self::worker::Worker;
use crate::engine::{self, Control, Table, Tablebase};
use crate::openings::Openings;

/// How much of the machine the service takes.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// In each lane.
    pub threads: usize,
    /// How many jobs may wait in each lane.
    pub queue: usize,
    /// A job that is expected to wait longer is refused.
    pub longest_wait: Duration,
    /// How many reviews and batches may run at once.
    pub bulk_requests: usize,
    pub table_megabytes: usize,
    pub results_megabytes: usize,
    /// No search, proof or perft runs longer.
    pub longest_time: Duration,
}

/// What the service knows beyond its own searches.
pub struct Sources {
    pub openings: Openings,
    pub tablebase: Option<Arc<Tablebase>>,
    pub remote: Option<Remote>,
}

/// Why a request got no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    /// The queue is full, and should have room after this long.
    Busy(Duration),
    /// This many reviews and batches are running, which is the most allowed.
    TooMuchBulk(usize),
    ShuttingDown,
    /// The work has no partial result, and needs more than this, the longest time.
    TooLong(Duration),
    /// The job panicked.
    Crashed,
}

/// A handle to the service.
#[derive(Clone)]
pub struct Service {
    core: Arc<Core>,
    /// On the handle of a review or batch: its place among them.
    bulk: Option<Arc<Share>>,
}

struct Core {
    settings: Settings,
    sources: Sources,
    lanes: Lanes,
    bulk_places: Allowance,
    table: Table,
    results: Results,
    flights: Flights,
    counters: Counters,
}

impl Service {
    pub fn start(settings: Settings, sources: Sources) -> io::Result<Self> {
        engine::warm_up();
        let admission = Admission { places: settings.queue, longest_wait: settings.longest_wait };
        let core = Core {
            settings,
            sources,
            lanes: Lanes::start(settings.threads, admission)?,
            bulk_places: Allowance::new(settings.bulk_requests),
            table: Table::new(settings.table_megabytes),
            results: Results::new(settings.results_megabytes),
            flights: Flights::default(),
            counters: Counters::default(),
        };
        Ok(Self { core: Arc::new(core), bulk: None })
    }

    /// Connects to the remote cache, if there is one, and stays connected while the runtime lasts.
    pub(crate) async fn connect(&self) {
        if let Some(remote) = &self.core.sources.remote {
            remote.keep_connected().await;
        }
    }

    pub(crate) fn openings(&self) -> &Openings {
        &self.core.sources.openings
    }

    pub(crate) fn threads(&self) -> usize {
        self.core.settings.threads
    }

    pub(crate) fn load(&self, lane: Lane) -> Load {
        self.core.lanes.pool(lane).load()
    }

    /// Admits a review or a batch. The jobs of the handle returned wait behind all others and are
    /// never refused as busy, so keep no more than [`Self::bulk_window`] of them waiting.
    pub(crate) fn begin_bulk(&self) -> Result<Self, Refusal> {
        let mut place = self.core.bulk_places.share();
        if !place.grow(1) {
            return Err(Refusal::TooMuchBulk(self.core.settings.bulk_requests));
        }
        Ok(Self { core: self.core.clone(), bulk: Some(Arc::new(place)) })
    }

    /// Enough jobs to keep every thread at work, and few enough that other callers get their turn.
    pub(crate) fn bulk_window(&self) -> usize {
        2 * self.threads()
    }

    /// Has each long search answer with what it has, and refuses more. Games, reviews and batches go on.
    pub(crate) fn wind_down(&self) {
        self.core.lanes.pool(Lane::Analysis).enter(Phase::WindingDown);
    }

    /// Refuses all new work, and has each running or waiting search answer with what it has.
    pub(crate) fn shut_down(&self) {
        for lane in Lane::ALL {
            self.core.lanes.pool(lane).enter(Phase::Closed);
        }
    }

    /// Runs `work` on a search thread. Long work must end soon after its control is stopped.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        cost: Cost,
        work: impl FnOnce(&Control) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let (sender, outcome) = oneshot::channel();
        let _interest = self.submit(cost, move |_, control| drop(sender.send(work(control))))?;
        outcome.await.map_err(|_| Refusal::Crashed)
    }

    fn lane(&self, cost: Cost) -> Lane {
        cost.lane(self.bulk.is_some())
    }

    fn submit(
        &self,
        cost: Cost,
        work: impl FnOnce(&mut Worker, &Arc<Control>) + Send + 'static,
    ) -> Result<Interest, Refusal> {
        let expected = cost.expected.min(self.core.settings.longest_time);
        self.core.lanes.pool(self.lane(cost)).submit(Terms { expected, bulk: self.bulk.is_some() }, work)
    }
}
