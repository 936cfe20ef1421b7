//! One scheduler for all slow work, which runs no more threads at once than there are cores.
//!
//! A job waits twice. First it queues for a thread of its [`Lane`], so that it is never behind a job that is
//! far longer. Then that thread waits for one of the [`cores`], which all lanes share. A running job gives
//! its core to a more urgent one at each [`Control::checkpoint`].
//!
//! An estimate only admits a job and chooses its lane. From there the processor time that it really uses decides.

mod clock;
mod cores;
mod job;
mod lane;
mod queue;
mod state;
#[cfg(test)]
mod tests;
mod threads;

use std::sync::Arc;
use std::{io, thread};

pub(super) use clock::ProcessorTime;
pub(super) use job::Account;
pub(super) use lane::Priority;
pub(crate) use lane::{Cost, Lane};
pub(crate) use state::Load;
pub(super) use state::Phase;
pub(super) use threads::is_thread_wanted;

use self::job::Job;
use self::threads::{Shared, Thread};
use super::worker::Worker;
use super::{Refusal, Settings};
use crate::engine::{self, Control, Pausing};

/// Its threads end when it is dropped.
pub(super) struct Scheduler(Arc<Shared>);

impl Scheduler {
    pub(super) fn start(settings: Settings) -> io::Result<Self> {
        let scheduler = Self(Arc::new(Shared::new(settings)));
        for index in scheduler.0.threads() {
            let thread = Thread { shared: scheduler.0.clone(), index };
            let builder = thread::Builder::new().name(format!("search-{index}"));
            builder.stack_size(engine::STACK_BYTES).spawn(move || thread.serve())?;
        }
        Ok(scheduler)
    }

    /// Queues `work`, which should call its control's checkpoint about every millisecond.
    pub(super) fn submit(
        &self,
        priority: Priority,
        account: Option<Account>,
        work: impl FnOnce(&mut Worker, &Arc<Control>) + Send + 'static,
    ) -> Result<CancelOnDrop, Refusal> {
        let now = if priority.cost.timed { clock::unpaused_now } else { clock::processor_now };
        let control = Arc::new(Control::pausing(Pausing { pause: threads::checkpoint, now }));
        let for_work = control.clone();
        let job = Job::new(control.clone(), priority, Box::new(move |worker| work(worker, &for_work)));
        let mut state = self.0.lock();
        state.admit(priority)?;
        let thread = state.add(Job { account, ..job });
        self.0.dispatch(&mut state, thread);
        Ok(CancelOnDrop { shared: self.0.clone(), control })
    }

    /// Runs `work` on up to `most` idle threads, to help the running job with this control. It must end as
    /// soon as its [thread is wanted](is_thread_wanted).
    pub(super) fn add_helpers(
        &self,
        control: &Arc<Control>,
        most: usize,
        work: impl FnOnce(&mut Worker) + Clone + Send + 'static,
    ) {
        let mut state = self.0.lock();
        let helped = state.threads_of(control).first().and_then(|&thread| state.job(thread));
        let Some(priority) = helped.map(|job| job.priority) else { return };
        for _ in 0..most {
            if state.idle_thread(priority.lane).is_some() {
                let job = Job::new(control.clone(), priority, Box::new(work.clone()));
                let thread = state.add(Job { is_helper: true, ..job });
                self.0.dispatch(&mut state, thread);
            }
        }
    }

    pub(super) fn load(&self, lane: Lane) -> Load {
        self.0.lock().load(lane)
    }

    pub(super) fn enter(&self, phase: Phase) {
        let mut state = self.0.lock();
        state.enter(phase);
        self.0.dispatch(&mut state, self.0.threads());
    }
}

impl Drop for Scheduler {
    fn drop(&mut self) {
        self.enter(Phase::Closed);
    }
}

/// Whoever waits for a job holds this. Dropping it stops the job, or takes it from the queue.
pub(super) struct CancelOnDrop {
    shared: Arc<Shared>,
    control: Arc<Control>,
}

impl CancelOnDrop {
    /// Priority inheritance: the job now has a listener with these `priority`, who must not wait longer for
    /// it than for a job of their own.
    pub(super) fn join(&self, priority: Priority) -> Result<(), Refusal> {
        if priority.bulk.is_none() {
            let mut state = self.shared.lock();
            let thread = state.promote(&self.control, priority)?;
            self.shared.dispatch(&mut state, thread);
        }
        Ok(())
    }
}

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.control.stop();
        let mut state = self.shared.lock();
        let threads = state.threads_of(&self.control);
        let withdrawn = state.withdraw(&self.control);
        self.shared.dispatch(&mut state, threads);
        drop(state);
        drop(withdrawn);
    }
}
