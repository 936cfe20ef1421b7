//! The operations, for a Rust program and for every door, over shared search threads and caches.
//!
//! [`Service`] has one method for each request of [`api`](crate::api). Nothing here knows of HTTP. Dropping a
//! future or a stream that this module returns withdraws the request.
//!
//! ```
//! use autochess::api::PlayRequest;
//! use autochess::engine::Elo;
//! use autochess::service::{Service, Settings, Sources};
//!
//! let mut settings = Settings::default();
//! settings.table_megabytes = 8;
//! let service = Service::start(settings, Sources::default())?;
//!
//! let mut request = PlayRequest { r#move: Some("e4".into()), ..PlayRequest::default() };
//! request.strength.elo = Elo::new(1200);
//! let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
//! let turn = runtime.block_on(service.play(request))?;
//! assert!(turn.reply.is_some() && turn.next.moves.len() == 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod batch;
mod best_move;
mod budget;
mod effort;
mod explain;
mod flights;
mod metrics;
mod perft;
mod play;
mod positions;
mod puzzle;
mod refusal;
mod remote;
mod results;
mod review;
mod scheduler;
mod search;
mod search_job;
mod settings;
mod status;
mod worker;

use std::io;
use std::sync::Arc;
use std::time::Duration;

pub(crate) use batch::Spool;
pub(crate) use budget::{Budgets, reserve};
pub(crate) use refusal::Refusal;
pub use remote::Remote;
pub(crate) use scheduler::{Cost, Lane, Load};
pub use settings::{Settings, Sources};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};

use self::flights::Flights;
use self::metrics::Counters;
use self::results::Results;
use self::scheduler::{Account, CancelOnDrop, Phase, Priority, Scheduler};
use self::worker::Worker;
use crate::api::{Limits, Problem};
use crate::engine::{self, Control, Table};
use crate::openings::Openings;

/// The most text that is read on the caller's own thread: under a millisecond's worth.
const INLINE_BYTES: usize = 4 << 10;
/// The longest job that is never paused and still has the priority of a game. Any game that people play is
/// read in less.
const LONGEST_URGENT_WORK: Duration = Duration::from_millis(10);

/// The search threads and caches. Start one for the process, and clone it freely.
#[derive(Clone)]
pub struct Service {
    core: Arc<Core>,
    limits: Arc<(Limits, Budgets)>,
    /// On the handle of a review or batch.
    bulk: Option<Arc<Bulk>>,
}

/// A review or a batch that has been admitted.
struct Bulk {
    number: u64,
    account: Account,
    _place: OwnedSemaphorePermit,
}

struct Core {
    settings: Settings,
    sources: Sources,
    scheduler: Scheduler,
    bulk_places: Arc<Semaphore>,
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
            bulk_places: Semaphore::new(settings.bulk_requests).into(),
            table: Table::new(settings.table_megabytes),
            results: Results::new(settings.results_megabytes),
            flights: Flights::default(),
            counters: Counters::default(),
        };
        let limits = Arc::new((Limits::DEFAULT, Budgets::new(&Limits::DEFAULT)));
        Ok(Self { core: Arc::new(core), limits, bulk: None })
    }

    /// The same service, for requests within `limits`.
    #[must_use]
    pub fn within(self, limits: Limits) -> Self {
        Self { limits: Arc::new((limits, Budgets::new(&limits))), ..self }
    }

    pub(crate) fn limits(&self) -> &Limits {
        &self.limits.0
    }

    pub(crate) fn budgets(&self) -> &Budgets {
        &self.limits.1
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
    pub(crate) fn begin_bulk(&self) -> Result<Self, Problem> {
        let most = self.most_bulk_requests();
        let full =
            |_| Problem::busy(&format!("This server is at its limit of {most} reviews and batches at once."));
        let place = self.core.bulk_places.clone().try_acquire_owned().map_err(full)?;
        Ok(Self {
            bulk: Some(Bulk { number: fastrand::u64(..), account: Account::default(), _place: place }.into()),
            ..self.clone()
        })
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

    /// Runs `work`, which is like reading `bytes` of text: at once if that is quick, and otherwise on a search
    /// thread, so that the other requests of the caller's thread do not wait for it.
    pub(crate) async fn compute<T: Send + 'static>(
        &self,
        bytes: usize,
        work: impl FnOnce(&Self) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        self.compute_in_steps(bytes, |service, _| work(service)).await
    }

    /// [`Self::compute`], for work that can call a checkpoint.
    async fn compute_in_steps<T: Send + 'static>(
        &self,
        bytes: usize,
        work: impl FnOnce(&Self, &Control) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        if bytes <= INLINE_BYTES {
            return work(self, &Control::new());
        }
        let (cost, service) = (Cost::of_reading(bytes), self.clone());
        let cost = if cost.expected > LONGEST_URGENT_WORK { cost.deferrable() } else { cost };
        Box::pin(self.run(cost, move |_, control| work(&service, control))).await?
    }

    /// Runs `work` on a search thread. Long work calls its control's [`checkpoint`](Control::checkpoint) often.
    /// What comes of work that was stopped is not to be trusted, so that is a refusal.
    async fn run<T: Send + 'static>(
        &self,
        cost: Cost,
        work: impl FnOnce(&mut Worker, &Control) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let (sender, outcome) = oneshot::channel();
        let _job = self.submit(cost, move |worker, control| {
            let result = work(worker, control);
            drop(sender.send(if control.is_stopped() { Err(Refusal::ShuttingDown) } else { Ok(result) }));
        })?;
        outcome.await.map_err(|_| Refusal::Crashed)?
    }

    fn priority(&self, cost: Cost) -> Priority {
        cost.priority(self.bulk.as_ref().map(|bulk| bulk.number), self.core.settings.longest_time)
    }

    fn submit(
        &self,
        cost: Cost,
        work: impl FnOnce(&mut Worker, &Arc<Control>) + Send + 'static,
    ) -> Result<CancelOnDrop, Refusal> {
        self.core.scheduler.submit(
            self.priority(cost),
            self.bulk.as_ref().map(|bulk| bulk.account.clone()),
            work,
        )
    }
}
