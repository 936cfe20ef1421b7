//! Slow work on behalf of many clients: the search threads, their queues and the shared caches.
//!
//! Nothing here knows of HTTP. Dropping a future that this module returns withdraws the request.
//!
//! ```
//! use autochess::service::{Service, Settings, Sources};
//!
//! let mut settings = Settings::default();
//! settings.table_megabytes = 8;
//! let service = Service::start(settings, Sources::default())?;
//! # Ok::<(), std::io::Error>(())
//! ```

mod allowance;
mod effort;
mod explain;
mod flights;
mod metrics;
mod perft;
mod proof;
mod remote;
mod results;
mod review;
mod scheduler;
mod search;
mod search_job;
mod settings;
mod spool;
mod turn;
mod worker;

use std::io;
use std::sync::Arc;
use std::time::Duration;

pub(crate) use allowance::{Allowance, Share};
pub(crate) use effort::{Analysis, Effort, Ending};
pub use remote::Remote;
pub(crate) use review::{Entry, Reviewed, reviewable};
pub(crate) use scheduler::{Cost, Lane, Load};
pub(crate) use search::{Found, Progress, SearchRequest, Source};
pub use settings::{Settings, Sources};
pub(crate) use spool::Spool;
use tokio::sync::oneshot;

use self::flights::Flights;
use self::metrics::Counters;
use self::results::Results;
use self::scheduler::{CancelOnDrop, Phase, Scheduler, Terms};
use self::worker::Worker;
use crate::engine::{self, Control, Table};
use crate::openings::Openings;

/// Reading or writing a game cannot be paused. That of any game that people play takes less than this.
const LONGEST_URGENT_WORK: Duration = Duration::from_millis(10);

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

/// The search threads and caches. Start one for the process, and give each HTTP worker a clone.
#[derive(Clone)]
pub struct Service {
    core: Arc<Core>,
    /// On the handle of a review or batch: its place among them.
    bulk: Option<Arc<Share>>,
}

struct Core {
    settings: Settings,
    sources: Sources,
    scheduler: Scheduler,
    bulk_places: Allowance,
    table: Table,
    results: Results,
    flights: Flights,
    counters: Counters,
}

impl Service {
    /// Starts the threads. Redis, if `sources` has one, is connected to when it is first needed.
    ///
    /// # Errors
    ///
    /// If the system will not start a thread.
    pub fn start(settings: Settings, sources: Sources) -> io::Result<Self> {
        engine::warm_up();
        let settings = Settings { threads: settings.threads.max(1), ..settings };
        let core = Core {
            settings,
            sources,
            scheduler: Scheduler::start(settings)?,
            bulk_places: Allowance::new(settings.bulk_requests),
            table: Table::new(settings.table_megabytes),
            results: Results::new(settings.results_megabytes),
            flights: Flights::default(),
            counters: Counters::default(),
        };
        Ok(Self { core: Arc::new(core), bulk: None })
    }

    /// Connects to the remote cache now, if there is one, and not at the first search.
    pub(crate) async fn connect(&self) {
        if let Some(remote) = &self.core.sources.remote {
            remote.connect().await;
        }
    }

    pub(crate) fn openings(&self) -> &Openings {
        &self.core.sources.openings
    }

    pub(crate) fn most_bulk_requests(&self) -> usize {
        self.core.settings.bulk_requests
    }

    pub(crate) fn threads(&self) -> usize {
        self.core.settings.threads
    }

    pub(crate) fn load(&self, lane: Lane) -> Load {
        self.core.scheduler.load(lane)
    }

    /// Admits a review or a batch. The jobs of the handle returned give way to games and are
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
        self.core.scheduler.enter(Phase::WindingDown);
    }

    /// Refuses all new work, and has each running or waiting search answer with what it has.
    pub(crate) fn shut_down(&self) {
        self.core.scheduler.enter(Phase::Closed);
    }

    /// Runs a game's own work on a search thread; at the priority of games only if it is short. Long work
    /// should often ask its control whether it is stopped, which is also where it is paused.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        cost: Cost,
        work: impl FnOnce(&Control) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let cost = if cost.expected > LONGEST_URGENT_WORK { cost.in_background() } else { cost };
        self.run_with_engine(cost, |_, _, control| work(control)).await
    }

    /// [`Self::run`], for work that gives way to games however short it is, such as a picture.
    pub(crate) async fn run_background<T: Send + 'static>(
        &self,
        cost: Cost,
        work: impl FnOnce(&Control) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        self.run(cost.in_background(), work).await
    }

    /// Runs `work` with its thread's searcher and the shared table. Give each search the control.
    pub(crate) async fn run_with_engine<T: Send + 'static>(
        &self,
        cost: Cost,
        work: impl FnOnce(&mut Worker, &Table, &Control) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let (sender, outcome) = oneshot::channel();
        let core = self.core.clone();
        let _job =
            self.submit(cost, move |worker, control| drop(sender.send(work(worker, &core.table, control))))?;
        outcome.await.map_err(|_| Refusal::Crashed)
    }

    fn terms(&self, cost: Cost) -> Terms {
        cost.terms(self.bulk.is_some(), self.core.settings.longest_time)
    }

    fn submit(
        &self,
        cost: Cost,
        work: impl FnOnce(&mut Worker, &Arc<Control>) + Send + 'static,
    ) -> Result<CancelOnDrop, Refusal> {
        self.core.scheduler.submit(self.terms(cost), work)
    }
}
