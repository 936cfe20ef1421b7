//! How time passes for the job of the calling thread.

use std::cell::Cell;
use std::time::{Duration, Instant};

thread_local! {
    /// How long the thread has been paused for, in all.
    static PAUSED: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

pub(super) fn add_pause(pause: Duration) {
    PAUSED.set(PAUSED.get() + pause);
}

/// The wall's clock, but standing still during pauses, so that a search gets all the time that it asked for.
pub(super) fn unpaused_now() -> Instant {
    Instant::now() - PAUSED.get()
}

/// A clock that runs only while the thread does, so that a limit is reached at the same point under any load.
pub(super) fn processor_now() -> Instant {
    cfg_select! {
        unix => {
            thread_local!(static EPOCH: Instant = Instant::now());
            EPOCH.with(|&epoch| epoch + cpu_time::ThreadTime::now().as_duration())
        }
        // Windows counts a thread's time in steps of 16 ms, so only pauses are left out there.
        _ => unpaused_now(),
    }
}

/// Measures the time that the calling thread really runs for: not while it is paused, throttled by a
/// container's quota, or kept waiting by another process.
pub(in crate::service) struct ProcessorTime(Cell<Instant>);

impl ProcessorTime {
    pub(in crate::service) fn start() -> Self {
        Self(processor_now().into())
    }

    pub(in crate::service) fn elapsed(&self) -> Duration {
        processor_now() - self.0.get()
    }

    /// [`Self::elapsed`], and starts again.
    pub(in crate::service) fn lap(&self) -> Duration {
        let now = processor_now();
        now - self.0.replace(now)
    }
}
