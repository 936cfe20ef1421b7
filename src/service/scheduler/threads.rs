//! The scheduler's threads: how each waits for a job and a core, and pauses in the middle of a job.

use std::cell::{Cell, OnceCell};
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::Lane;
use super::job::Work;
use super::state::{Phase, State};
use crate::engine::Pausing;
use crate::service::Settings;
use crate::service::worker::Worker;

/// A search pauses sooner than this. What does not, such as reading a large PGN, is not waited for by
/// a brief job, which then runs beside it.
const PAUSE_TIMEOUT: Duration = Duration::from_millis(2);
/// The most of a job's pauses that is added to its time limit.
const MOST_MADE_UP: Duration = Duration::from_secs(2);

/// For the control of every job.
pub(super) const PAUSING: Pausing = Pausing { pause, now };

thread_local! {
    /// Set on the scheduler's own threads.
    static THREAD: OnceCell<Thread> = const { OnceCell::new() };
    /// How long the present job has been paused for.
    static PAUSED: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

/// What the threads and the scheduler's handles share.
pub(super) struct Shared {
    state: Mutex<State>,
    /// By thread.
    wake: Vec<Condvar>,
    /// Whether a thread waits for a core. Running jobs read this, and the next, without the lock.
    cores_wanted: AtomicBool,
    /// By lane: whether a job waits for a thread.
    threads_wanted: [AtomicBool; Lane::ALL.len()],
}

impl Shared {
    pub(super) fn new(settings: Settings) -> Self {
        Self {
            state: State::new(settings).into(),
            wake: (0..Lane::ALL.len() * settings.threads).map(|_| Condvar::new()).collect(),
            cores_wanted: false.into(),
            threads_wanted: Default::default(),
        }
    }

    /// No job's work may be dropped while this is held, as it can own the last handle to the scheduler.
    pub(super) fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Call after every change: hands out the free cores, and wakes `threads` too.
    pub(super) fn dispatch(&self, state: &mut State, threads: impl IntoIterator<Item = usize>) {
        let granted = std::iter::from_fn(|| state.cores.grant(Instant::now()));
        granted.chain(threads).for_each(|thread| self.wake[thread].notify_one());
        self.cores_wanted.store(state.cores.is_contended(), Relaxed);
        for lane in Lane::ALL {
            self.threads_wanted[lane as usize].store(state.has_queued(lane), Relaxed);
        }
    }
}

#[derive(Clone)]
pub(super) struct Thread {
    pub(super) shared: Arc<Shared>,
    pub(super) lane: Lane,
    pub(super) index: usize,
}

impl Thread {
    /// Runs jobs until the scheduler is closed.
    pub(super) fn serve(self) {
        THREAD.with(|thread| drop(thread.set(self.clone())));
        let mut worker = Worker::default();
        let mut state = self.shared.lock();
        while let Some(work) = self.wait_for_work(state) {
            PAUSED.set(Duration::ZERO);
            let panicked = panic::catch_unwind(AssertUnwindSafe(|| work(&mut worker))).is_err();
            if panicked {
                worker = Worker::default();
            }
            state = self.shared.lock();
            if let Some(job) = state.job(self.index).filter(|_| panicked) {
                // Otherwise its helpers would search on.
                job.control.stop();
            }
            state.finish(self.index);
            state.cores.preempt(self.index, Instant::now());
            self.shared.dispatch(&mut state, None);
        }
    }

    fn wait_for_work(&self, state: MutexGuard<'_, State>) -> Option<Work> {
        self.wait_for_core(state).take_work(self.index)
    }

    /// Returns when the thread may run its job, or when it has none and the scheduler is closed.
    fn wait_for_core<'a>(&self, mut state: MutexGuard<'a, State>) -> MutexGuard<'a, State> {
        let wake = &self.shared.wake[self.index];
        while !state.cores.is_running(self.index) {
            match state.job(self.index).map(|job| job.priority.lane) {
                None if state.phase == Phase::Closed => break,
                Some(Lane::Brief) => {
                    let waited;
                    (state, waited) =
                        wake.wait_timeout(state, PAUSE_TIMEOUT).unwrap_or_else(PoisonError::into_inner);
                    if waited.timed_out() && state.cores.is_held_up(self.index, Instant::now()) {
                        break;
                    }
                }
                _ => state = wake.wait(state).unwrap_or_else(PoisonError::into_inner),
            }
        }
        state
    }

    fn pause(&self) {
        if !self.shared.cores_wanted.load(Relaxed) {
            return;
        }
        let mut state = self.shared.lock();
        let now = Instant::now();
        if state.cores.preempt(self.index, now) {
            self.shared.dispatch(&mut state, None);
            drop(self.wait_for_core(state));
            PAUSED.set(PAUSED.get() + now.elapsed());
        }
    }
}

fn with_thread<T>(read: impl FnOnce(&Thread) -> T) -> Option<T> {
    THREAD.with(|thread| thread.get().map(read))
}

/// Blocks the calling thread for as long as more urgent work needs its core.
fn pause() {
    with_thread(Thread::pause);
}

/// A clock that stands still during pauses, so that a short search gets all its time. A long one
/// answers when it was asked to, with what it has.
fn now() -> Instant {
    let is_short = with_thread(|thread| thread.lane != Lane::Analysis) == Some(true);
    Instant::now() - if is_short { PAUSED.get().min(MOST_MADE_UP) } else { Duration::ZERO }
}

/// Whether a job waits for a thread of the calling thread's lane.
pub(in crate::service) fn is_thread_wanted() -> bool {
    with_thread(|thread| thread.shared.threads_wanted[thread.lane as usize].load(Relaxed)) == Some(true)
}

/// Measures the time that the calling thread's job really runs for: not while it is paused, throttled by
/// a container's quota, or kept waiting by another process.
pub(in crate::service) struct ProcessorTime(Cell<Duration>);

impl ProcessorTime {
    pub(in crate::service) fn start() -> Self {
        Self(Self::read().into())
    }

    /// The time since the last call, or since the start.
    pub(in crate::service) fn lap(&self) -> Duration {
        let now = Self::read();
        now.saturating_sub(self.0.replace(now))
    }

    #[cfg(unix)]
    fn read() -> Duration {
        cpu_time::ThreadTime::now().as_duration()
    }

    /// Windows counts a thread's time in steps of 16 ms, so only pauses are left out there.
    #[cfg(not(unix))]
    fn read() -> Duration {
        thread_local!(static STARTED: Instant = Instant::now() - PAUSED.get());
        STARTED.with(Instant::elapsed).saturating_sub(PAUSED.get())
    }
}
