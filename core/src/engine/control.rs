//! The handle that stops a search, and ties its helper threads to it.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// How long a helper that finds a used `Control` idle waits for the next search. It cannot tell
/// whether it is early for that one or too late for the last.
const HELPER_GRACE: Duration = Duration::from_millis(20);

/// Shared by the threads of a search, and by whoever may stop it.
///
/// It can serve any number of searches, one after another. Once stopped, it stays so until
/// [`reset`](Self::reset), so that a stop which comes before its search is not lost.
///
/// ```
/// use autochess::chess::Game;
/// use autochess::engine::{Control, Limits, Query, Searcher, StoppedBy, Table};
///
/// let (mut searcher, table, control) = (Searcher::new(), Table::new(1), Control::new());
/// let mut query = Query::new(&Game::default());
/// let report = searcher.search(&query, &table, &control, &mut |report| {
///     if report.depth == 3 {
///         control.stop();
///     }
/// });
/// assert_eq!((report.depth, report.stopped_by), (3, StoppedBy::Stop));
///
/// control.reset();
/// query.limits = Limits::depth(5);
/// assert_eq!(searcher.search(&query, &table, &control, &mut |_| {}).depth, 5);
/// ```
#[derive(Debug, Default)]
pub struct Control {
    stopped: AtomicBool,
    pondering: AtomicBool,
    /// Counts the beginnings and ends of searches, so it is odd while one runs.
    epoch: AtomicU64,
    assisted_nodes: AtomicU64,
    pausing: Option<Pausing>,
}

/// How a scheduler takes a search off its core for a while.
#[derive(Clone, Copy, Debug)]
pub struct Pausing {
    /// Blocks the calling thread for as long as its core is needed elsewhere.
    pub pause: fn(),
    /// The calling thread's clock, which may stand still during pauses.
    pub now: fn() -> Instant,
}

impl Control {
    /// For a search that has not begun.
    pub fn new() -> Self {
        Self::default()
    }

    /// For work that is paused, if need be, each time that it calls [`Self::checkpoint`].
    #[doc(hidden)]
    pub fn pausing(pausing: Pausing) -> Self {
        Self { pausing: Some(pausing), ..Self::default() }
    }

    /// Ends the search within a millisecond or so.
    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    /// [`Self::is_stopped`], for the work itself to call about every millisecond. In a service, this is where the
    /// thread blocks for as long as more urgent work needs its core.
    pub fn checkpoint(&self) -> bool {
        if let Some(pausing) = self.pausing.filter(|_| !self.is_stopped()) {
            (pausing.pause)();
        }
        self.is_stopped()
    }

    /// Whether [`Self::stop`] was called.
    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    /// Undoes [`Self::stop`] and [`Self::ponder`], for the next search.
    pub fn reset(&self) {
        self.stopped.store(false, Relaxed);
        self.pondering.store(false, Relaxed);
    }

    /// Makes the next search one on the opponent's time: no time limit applies until [`Self::ponder_hit`].
    pub fn ponder(&self) {
        self.pondering.store(true, Relaxed);
    }

    /// Starts the clock of a pondering search. If it has thought for long enough already, it ends at once.
    pub fn ponder_hit(&self) {
        self.pondering.store(false, Relaxed);
    }

    /// Whether [`Self::ponder`] was called, and [`Self::ponder_hit`] not yet.
    pub fn is_pondering(&self) -> bool {
        self.pondering.load(Relaxed)
    }

    /// The clock that time limits are measured by.
    pub(super) fn now(&self) -> Instant {
        self.pausing.map_or_else(Instant::now, |pausing| (pausing.now)())
    }

    pub(super) fn begin(&self) {
        self.assisted_nodes.store(0, Relaxed);
        self.epoch.fetch_or(1, Relaxed);
    }

    pub(super) fn finish(&self) {
        self.epoch.store((self.epoch() | 1) + 1, Relaxed);
    }

    pub(super) fn epoch(&self) -> u64 {
        self.epoch.load(Relaxed)
    }

    /// Whether the search is over for a helper that came at the epoch `joined`, `elapsed` ago.
    pub(super) fn is_finished(&self, joined: u64, elapsed: Duration) -> bool {
        let (now, running) = (self.epoch(), joined | 1);
        now > running || (now < running && now > 0 && elapsed >= HELPER_GRACE)
    }

    pub(super) fn add_assisted_nodes(&self, nodes: u64) {
        self.assisted_nodes.fetch_add(nodes, Relaxed);
    }

    pub(super) fn assisted_nodes(&self) -> u64 {
        self.assisted_nodes.load(Relaxed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_helper_stays_for_one_search_whether_it_comes_before_or_during_it() {
        let control = Control::new();
        for _ in 0..3 {
            let early = control.epoch();
            assert!(!control.is_finished(early, Duration::ZERO));
            control.begin();
            let helpers = [early, control.epoch()];
            assert!(helpers.iter().all(|&joined| !control.is_finished(joined, Duration::MAX)));
            control.finish();
            assert!(helpers.iter().all(|&joined| control.is_finished(joined, Duration::ZERO)));
            assert!(control.is_finished(control.epoch(), HELPER_GRACE));
        }
    }
}
