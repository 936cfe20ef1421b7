//! The scheduler's threads: how each waits for a job and a core, and pauses in the middle of a job.

use std::cell::RefCell;
use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::Lane;
use super::clock::{self, ProcessorTime};
use super::job::Account;
use super::state::{Phase, State};
use crate::service::Settings;
use crate::service::worker::Worker;

/// A search pauses sooner than this. What does not, such as reading one huge game, is not waited for by a brief
/// job or by a running clock, which then runs beside it.
const PAUSE_TIMEOUT: Duration = Duration::from_millis(2);

thread_local! {
    /// Set while one of the scheduler's threads runs a job.
    static RUNNING: RefCell<Option<Running>> = const { RefCell::new(None) };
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

    pub(super) fn threads(&self) -> Range<usize> {
        0..self.wake.len()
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
    pub(super) index: usize,
}

/// A job, as its own thread sees it.
struct Running {
    thread: Thread,
    lane: Lane,
    account: Option<Account>,
    timer: ProcessorTime,
    used: Duration,
}

impl Running {
    fn charge(&mut self) -> Duration {
        let lap = self.timer.lap();
        self.account.iter().for_each(|account| _ = account.fetch_add(lap.as_nanos() as u64, Relaxed));
        self.used += lap;
        self.used
    }

    fn checkpoint(&mut self) {
        let (used, Thread { shared, index }) = (self.charge(), &self.thread);
        if self.lane.is_outrun(used) {
            let mut state = shared.lock();
            state.demote(*index, used);
            self.lane = state.lane_of(*index);
            shared.dispatch(&mut state, None);
        }
        if shared.cores_wanted.load(Relaxed) {
            let (mut state, now) = (shared.lock(), Instant::now());
            if state.cores.preempt(*index, now) {
                shared.dispatch(&mut state, None);
                drop(self.thread.wait_for_core(state));
                clock::add_pause(now.elapsed());
            }
        }
    }
}

impl Thread {
    /// Runs jobs until the scheduler is closed.
    pub(super) fn serve(self) {
        let mut worker = Worker::default();
        let mut state = self.wait_for_core(self.shared.lock());
        while let Some(work) = state.take_work(self.index) {
            let (lane, account) =
                (state.lane_of(self.index), state.job(self.index).and_then(|job| job.account.clone()));
            drop(state);
            let (thread, timer) = (self.clone(), ProcessorTime::start());
            RUNNING.set(Some(Running { thread, lane, account, timer, used: Duration::ZERO }));
            let panicked = panic::catch_unwind(AssertUnwindSafe(|| work(&mut worker))).is_err();
            if panicked {
                worker = Worker::default();
            }
            let used = RUNNING.take().map_or(Duration::ZERO, |mut running| running.charge());
            state = self.shared.lock();
            if let Some(job) = state.job(self.index).filter(|_| panicked) {
                // Otherwise its helpers would search on.
                job.control.stop();
            }
            state.finish(self.index, used);
            state.cores.preempt(self.index, Instant::now());
            self.shared.dispatch(&mut state, None);
            state = self.wait_for_core(state);
        }
    }

    /// Returns when the thread may run its job, or when it has none and the scheduler is closed.
    fn wait_for_core<'a>(&self, mut state: MutexGuard<'a, State>) -> MutexGuard<'a, State> {
        let wake = &self.shared.wake[self.index];
        while !state.cores.is_running(self.index) {
            match state.job(self.index).map(|job| job.priority) {
                None if state.phase == Phase::Closed => break,
                Some(priority) if priority.lane == Lane::Brief || priority.cost.patience.is_some() => {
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
}

/// Charges the calling thread's job for its time, and blocks for as long as more urgent work needs its core.
pub(super) fn checkpoint() {
    RUNNING.with_borrow_mut(|running| running.as_mut().map(Running::checkpoint));
}

/// Whether a job waits for a thread of the calling thread's lane.
pub(in crate::service) fn is_thread_wanted() -> bool {
    let is_wanted =
        |running: &Running| running.thread.shared.threads_wanted[running.lane as usize].load(Relaxed);
    RUNNING.with_borrow(|running| running.as_ref().is_some_and(is_wanted))
}
