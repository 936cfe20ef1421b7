//! The searches under way, so that equal requests share one.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use tokio::sync::watch;

use super::pool::Interest;
use super::results::Key;
use super::{Effort, Found, Refusal};

/// One search. Each listener holds a reference, and when the last one goes the search is stopped.
pub(super) struct Flight {
    outcome: watch::Receiver<Option<Found>>,
    reported: AtomicBool,
    _interest: Interest,
}

impl Flight {
    pub(super) fn new(outcome: watch::Receiver<Option<Found>>, interest: Interest) -> Self {
        Self { outcome, reported: false.into(), _interest: interest }
    }

    /// True for one listener alone, whichever of them stayed to the end and asks first.
    pub(super) fn is_first_to_hear(&self) -> bool {
        !self.reported.swap(true, Relaxed)
    }

    pub(super) async fn outcome(&self) -> Result<Found, Refusal> {
        let mut outcome = self.outcome.clone();
        let found = outcome.wait_for(Option::is_some).await;
        found.ok().and_then(|found| found.clone()).ok_or(Refusal::Crashed)
    }
}

/// Whether a request started its flight.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Boarding {
    First,
    Joined,
}

#[derive(Default)]
pub(super) struct Flights(Mutex<HashMap<(Key, Effort), Weak<Flight>>>);

impl Flights {
    /// The flight of an equal request, or else the one that `start` makes.
    pub(super) fn board(
        &self,
        request: (Key, Effort),
        start: impl FnOnce() -> Result<Flight, Refusal>,
    ) -> Result<(Arc<Flight>, Boarding), Refusal> {
        let mut flights = self.lock();
        if let Some(flight) = flights.get(&request).and_then(Weak::upgrade) {
            return Ok((flight, Boarding::Joined));
        }
        let flight = Arc::new(start()?);
        // The queue bounds the live flights, so this sweep is short.
        flights.retain(|_, flight| flight.strong_count() > 0);
        flights.insert(request, Arc::downgrade(&flight));
        Ok((flight, Boarding::First))
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<(Key, Effort), Weak<Flight>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
