//! The searches under way, so that equal requests share one (the "single flight" pattern).

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use tokio::sync::watch;

use super::Refusal;
use super::results::Key;
use super::scheduler::{CancelOnDrop, Priority};
use crate::api::{Effort, SearchResult};

/// One search. Each listener holds a reference, and when the last one goes the search is stopped.
pub(super) struct Flight {
    outcome: watch::Receiver<Option<SearchResult>>,
    reported: AtomicBool,
    job: CancelOnDrop,
}

impl Flight {
    pub(super) fn new(outcome: watch::Receiver<Option<SearchResult>>, job: CancelOnDrop) -> Self {
        Self { outcome, reported: false.into(), job }
    }

    /// True only for the first listener to call it, who then stores the result in Redis.
    pub(super) fn claim_report(&self) -> bool {
        !self.reported.swap(true, Relaxed)
    }

    pub(super) async fn outcome(&self) -> Result<SearchResult, Refusal> {
        let mut outcome = self.outcome.clone();
        let found = outcome.wait_for(Option::is_some).await;
        found.ok().and_then(|found| found.clone()).ok_or(Refusal::Crashed)
    }
}

/// Whether a request started its search, or joined another request's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Leader,
    Follower,
}

#[derive(Default)]
pub(super) struct Flights(Mutex<HashMap<(Key, Effort), Weak<Flight>>>);

impl Flights {
    /// The flight of an equal request, made as urgent as `priority`, or else the one that `start` makes.
    pub(super) fn join_or_start(
        &self,
        request: (Key, Effort),
        priority: Priority,
        start: impl FnOnce() -> Result<Flight, Refusal>,
    ) -> Result<(Arc<Flight>, Role), Refusal> {
        let mut flights = self.lock();
        if let Some(flight) = flights.get(&request).and_then(Weak::upgrade) {
            flight.job.join(priority)?;
            return Ok((flight, Role::Follower));
        }
        let flight = Arc::new(start()?);
        // The queue bounds the live flights, so this sweep is short.
        flights.retain(|_, flight| flight.strong_count() > 0);
        flights.insert(request, Arc::downgrade(&flight));
        Ok((flight, Role::Leader))
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<(Key, Effort), Weak<Flight>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
