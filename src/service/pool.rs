//! The search threads, and the bounded queue in front of them.

use std::collections::VecDeque;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::{io, thread};

use super::Refusal;
use crate::engine::{self, Control, Searcher, Table};

/// Part of what makes `fresh` answers the same on every server, so not a setting.
const PRIVATE_TABLE_MEGABYTES: usize = 4;

/// What a thread keeps from job to job.
#[derive(Default)]
pub(super) struct Worker {
    pub(super) searcher: Searcher,
    private_table: Option<Table>,
}

impl Worker {
    /// A searcher and a table that hold nothing from any earlier job.
    pub(super) fn blank(&mut self) -> (&mut Searcher, &Table) {
        self.searcher.clear();
        self.private_table.iter().for_each(Table::clear);
        (&mut self.searcher, self.private_table.get_or_insert_with(|| Table::new(PRIVATE_TABLE_MEGABYTES)))
    }
}

struct Job {
    control: Arc<Control>,
    work: Box<dyn FnOnce(&mut Worker) + Send>,
}

/// Stops a job when dropped: whoever waits for the job holds this.
pub(super) struct Interest(Arc<Control>);

impl Drop for Interest {
    fn drop(&mut self) {
        self.0.stop();
    }
}

/// What the threads are doing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Load {
    pub(crate) threads: usize,
    pub(crate) working: usize,
    pub(crate) queued: usize,
}

/// A handle to the pool.
#[derive(Clone)]
pub(super) struct Pool(Arc<Shared>);

struct Shared {
    state: Mutex<State>,
    wake: Condvar,
    capacity: usize,
    /// Whether a request waits with no idle thread to take it. Searches poll this without the lock.
    contended: AtomicBool,
}

#[derive(Default)]
struct State {
    requests: VecDeque<Job>,
    /// Work for threads that have nothing better to do.
    assists: VecDeque<Job>,
    /// By thread: the control of the job that it runs.
    running: Vec<Option<Arc<Control>>>,
    closed: bool,
}

impl State {
    fn idle(&self) -> usize {
        self.running.iter().filter(|job| job.is_none()).count()
    }

    /// After closing, a stopped job still has a client, who is owed an answer.
    fn drop_abandoned(&mut self) {
        if !self.closed {
            self.requests.retain(|job| !job.control.is_stopped());
        }
    }
}

impl Pool {
    pub(super) fn start(threads: usize, capacity: usize) -> io::Result<Self> {
        let state = Mutex::new(State { running: vec![None; threads], ..State::default() });
        let pool = Self(Arc::new(Shared { state, wake: Condvar::new(), capacity, contended: false.into() }));
        for index in 0..threads {
            let builder =
                thread::Builder::new().name(format!("search-{index}")).stack_size(engine::STACK_BYTES);
            let handle = pool.clone();
            builder.spawn(move || handle.serve(index)).inspect_err(|_| pool.close())?;
        }
        Ok(pool)
    }

    /// Queues `work`, which must end soon after its control is stopped.
    pub(super) fn submit(
        &self,
        work: impl FnOnce(&mut Worker, &Arc<Control>) + Send + 'static,
    ) -> Result<Interest, Refusal> {
        let mut state = self.lock();
        state.drop_abandoned();
        if state.closed {
            return Err(Refusal::ShuttingDown);
        }
        if state.requests.len() >= self.0.capacity + state.idle() {
            return Err(Refusal::Busy);
        }
        let control = Arc::new(Control::new());
        let (for_work, interest) = (control.clone(), Interest(control.clone()));
        state.requests.push_back(Job { control, work: Box::new(move |worker| work(worker, &for_work)) });
        self.note_contention(&state);
        self.0.wake.notify_one();
        Ok(interest)
    }

    /// Runs `work` on up to `most` idle threads, and returns how many. It must end as soon as the
    /// pool [is contended](Self::is_contended).
    pub(super) fn lend(
        &self,
        most: usize,
        control: &Arc<Control>,
        work: impl FnOnce(&mut Worker) + Clone + Send + 'static,
    ) -> usize {
        let mut state = self.lock();
        let lent = most.min(state.idle().saturating_sub(state.requests.len() + state.assists.len()));
        for _ in 0..lent {
            state.assists.push_back(Job { control: control.clone(), work: Box::new(work.clone()) });
            self.0.wake.notify_one();
        }
        lent
    }

    pub(super) fn is_contended(&self) -> bool {
        self.0.contended.load(Relaxed)
    }

    pub(super) fn load(&self) -> Load {
        let mut state = self.lock();
        state.drop_abandoned();
        let threads = state.running.len();
        Load { threads, working: threads - state.idle(), queued: state.requests.len() }
    }

    /// Stops every job. The threads run what is left in the queue, and end.
    pub(super) fn close(&self) {
        let mut state = self.lock();
        state.drop_abandoned();
        state.closed = true;
        let waiting = state.requests.iter().map(|job| &job.control);
        waiting.chain(state.running.iter().flatten()).for_each(|control| control.stop());
        self.0.wake.notify_all();
    }

    fn serve(&self, index: usize) {
        let mut worker = Worker::default();
        while let Some(Job { control, work }) = self.next_job(index) {
            if panic::catch_unwind(AssertUnwindSafe(|| work(&mut worker))).is_err() {
                control.stop();
                worker = Worker::default();
            }
        }
    }

    fn next_job(&self, index: usize) -> Option<Job> {
        let mut state = self.lock();
        loop {
            state.drop_abandoned();
            let job = state.requests.pop_front().or_else(|| state.assists.pop_front());
            state.running[index] = job.as_ref().map(|job| job.control.clone());
            self.note_contention(&state);
            if job.is_some() || state.closed {
                return job;
            }
            state = self.0.wake.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
    }

    fn note_contention(&self, state: &State) {
        self.0.contended.store(state.requests.len() > state.idle(), Relaxed);
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn a_thread_outlives_a_job_that_panics() {
        let pool = Pool::start(1, 2).unwrap();
        let (sender, receiver) = mpsc::channel();
        let _first = pool.submit(|_, _| panic!("a faulty job")).unwrap();
        let _second = pool.submit(move |_, _| sender.send("done").unwrap()).unwrap();
        assert_eq!(receiver.recv(), Ok("done"));
        pool.close();
    }

    #[test]
    fn an_abandoned_job_gives_up_its_place_and_never_runs() {
        let pool = Pool::start(1, 1).unwrap();
        let (release, held) = mpsc::channel::<()>();
        let (sender, receiver) = mpsc::channel();
        let report = |name| {
            let sender = sender.clone();
            pool.submit(move |_, _| sender.send(name).unwrap())
        };
        let _running = pool.submit(move |_, _| held.recv().unwrap()).unwrap();
        let abandoned = report("abandoned").unwrap();
        assert_eq!(report("refused").err(), Some(Refusal::Busy));
        drop(abandoned);
        let _wanted = report("wanted").unwrap();
        release.send(()).unwrap();
        assert_eq!(receiver.recv(), Ok("wanted"));
        pool.close();
    }
}
