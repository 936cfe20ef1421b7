//! Slow work on behalf of many clients: the search threads, their queue and the shared caches.
//!
//! Nothing here knows of HTTP. Dropping a future that this module returns withdraws the request.

mod effort;
mod flights;
mod perft;
mod pool;
mod results;
mod search;

use std::io;
use std::sync::Arc;
use std::time::Duration;

pub(crate) use effort::{Analysis, Effort, Ending};
pub(crate) use perft::Division;
pub(crate) use pool::Load;
pub(crate) use search::{Found, SearchRequest, Source};

use self::flights::Flights;
use self::pool::Pool;
use self::results::Results;
use crate::engine::{self, Table};

/// How much of the machine the service takes.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub threads: usize,
    /// How many jobs may wait for a thread.
    pub queue: usize,
    pub table_megabytes: usize,
    pub results_megabytes: usize,
    /// No search or perft runs longer.
    pub longest_time: Duration,
}

/// Why a request got no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    /// The queue is full.
    Busy,
    ShuttingDown,
    /// The work has no partial result, and needs more than this, the longest time.
    TooLong(Duration),
    /// The job panicked.
    Crashed,
}

pub struct Service {
    settings: Settings,
    pool: Pool,
    table: Arc<Table>,
    results: Results,
    flights: Flights,
}

impl Service {
    pub fn start(settings: Settings) -> io::Result<Self> {
        engine::warm_up();
        Ok(Self {
            settings,
            pool: Pool::start(settings.threads, settings.queue)?,
            table: Arc::new(Table::new(settings.table_megabytes)),
            results: Results::new(settings.results_megabytes),
            flights: Flights::default(),
        })
    }

    pub(crate) fn load(&self) -> Load {
        self.pool.load()
    }

    /// Refuses new work, and has each running or waiting search answer with what it has.
    pub(crate) fn shut_down(&self) {
        self.pool.close();
    }
}

impl Drop for Service {
    fn drop(&mut self) {
        self.shut_down();
    }
}
