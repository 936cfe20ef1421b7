//! Threads, and the queue in front of them, which is bounded by how long a new job would wait.

use std::collections::VecDeque;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{io, thread};

use super::Refusal;
use super::queue::{Admission, Job, Load, Phase, Queue, Running, Terms};
use super::worker::Worker;
use crate::engine::{self, Control};

/// Stops a job when dropped: whoever waits for the job holds this.
pub(super) struct Interest(Arc<Control>);

impl Drop for Interest {
    fn drop(&mut self) {
        self.0.stop();
    }
}

/// A handle to the pool.
#[derive(Clone)]
pub(super) struct Pool(Arc<Shared>);

struct Shared {
    queue: Mutex<Queue>,
    wake: Condvar,
    admission: Admission,
    /// Whether a request waits with no idle thread to take it. Searches poll this without the lock.
    contended: AtomicBool,
}

impl Pool {
    /// Each thread calls `prepare` first.
    pub(super) fn start(name: &str, threads: usize, admission: Admission, prepare: fn()) -> io::Result<Self> {
        let queue = Queue {
            requests: VecDeque::new(),
            assists: VecDeque::new(),
            running: vec![None; threads],
            phase: Phase::Open,
        };
        let shared = Shared { queue: queue.into(), wake: Condvar::new(), admission, contended: false.into() };
        let pool = Self(Arc::new(shared));
        for index in 0..threads {
            let builder =
                thread::Builder::new().name(format!("{name}-{index}")).stack_size(engine::STACK_BYTES);
            let handle = pool.clone();
            let serve = move || {
                prepare();
                handle.serve(index);
            };
            builder.spawn(serve).inspect_err(|_| pool.enter(Phase::Closed))?;
        }
        Ok(pool)
    }

    /// Queues `work`, which must end soon after its control is stopped.
    pub(super) fn submit(
        &self,
        terms: Terms,
        work: impl FnOnce(&mut Worker, &Arc<Control>) + Send + 'static,
    ) -> Result<Interest, Refusal> {
        let mut queue = self.lock();
        queue.admit(terms.bulk, self.0.admission)?;
        let control = Arc::new(Control::new());
        let (for_work, interest) = (control.clone(), Interest(control.clone()));
        queue.add(Job { control, terms, work: Box::new(move |worker| work(worker, &for_work)) });
        self.note_contention(&queue);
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
        let mut queue = self.lock();
        let lent = most.min(queue.idle().saturating_sub(queue.requests.len() + queue.assists.len()));
        for _ in 0..lent {
            let terms = Terms { expected: Duration::ZERO, bulk: true };
            queue.assists.push_back(Job { control: control.clone(), terms, work: Box::new(work.clone()) });
            self.0.wake.notify_one();
        }
        lent
    }

    pub(super) fn is_contended(&self) -> bool {
        self.0.contended.load(Relaxed)
    }

    pub(super) fn load(&self) -> Load {
        self.lock().load()
    }

    /// Stops the jobs that `phase` does not allow. Those that wait still run, to give an answer.
    pub(super) fn enter(&self, phase: Phase) {
        self.lock().enter(phase);
        self.0.wake.notify_all();
    }

    fn serve(&self, index: usize) {
        let mut worker = Worker::default();
        while let Some(Job { control, work, .. }) = self.next_job(index) {
            if panic::catch_unwind(AssertUnwindSafe(|| work(&mut worker))).is_err() {
                control.stop();
                worker = Worker::default();
            }
        }
    }

    fn next_job(&self, index: usize) -> Option<Job> {
        let mut queue = self.lock();
        loop {
            queue.drop_abandoned();
            let yields = queue.requests.is_empty();
            let job = queue.requests.pop_front().or_else(|| queue.assists.pop_front());
            queue.running[index] = job.as_ref().map(|job| Running {
                control: job.control.clone(),
                terms: job.terms,
                started: Instant::now(),
                yields,
            });
            self.note_contention(&queue);
            if job.is_some() || queue.phase == Phase::Closed {
                return job;
            }
            queue = self.0.wake.wait(queue).unwrap_or_else(PoisonError::into_inner);
        }
    }

    fn note_contention(&self, queue: &Queue) {
        self.0.contended.store(queue.requests.len() > queue.idle(), Relaxed);
    }

    fn lock(&self) -> MutexGuard<'_, Queue> {
        self.0.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    const MINUTE: Duration = Duration::from_secs(60);
    const BRIEF: Terms = Terms { expected: Duration::ZERO, bulk: false };

    fn one_thread(places: usize) -> Pool {
        Pool::start("test", 1, Admission { places, longest_wait: MINUTE * 5 }, || {}).unwrap()
    }

    #[test]
    fn a_thread_outlives_a_job_that_panics() {
        let pool = one_thread(2);
        let (sender, receiver) = mpsc::channel();
        let _first = pool.submit(BRIEF, |_, _| panic!("a faulty job")).unwrap();
        let _second = pool.submit(BRIEF, move |_, _| sender.send("done").unwrap()).unwrap();
        assert_eq!(receiver.recv(), Ok("done"));
    }

    #[test]
    fn an_abandoned_job_gives_up_its_place_and_never_runs() {
        let pool = one_thread(1);
        let (release, held) = mpsc::channel::<()>();
        let (sender, receiver) = mpsc::channel();
        let report = |name| {
            let sender = sender.clone();
            pool.submit(BRIEF, move |_, _| sender.send(name).unwrap())
        };
        let _running = pool.submit(BRIEF, move |_, _| held.recv().unwrap()).unwrap();
        let abandoned = report("abandoned").unwrap();
        assert!(matches!(report("refused"), Err(Refusal::Busy(_))));
        drop(abandoned);
        let _wanted = report("wanted").unwrap();
        release.send(()).unwrap();
        assert_eq!(receiver.recv(), Ok("wanted"));
    }

    #[test]
    fn the_queue_is_full_when_the_wait_is_too_long() {
        let pool = one_thread(100);
        let (_release, held) = mpsc::channel::<()>();
        let slow = Terms { expected: MINUTE * 4, bulk: false };
        let _running = pool.submit(slow, move |_, _| held.recv().unwrap_or_default()).unwrap();
        let _waiting = pool.submit(slow, |_, _| {}).unwrap();
        let Err(Refusal::Busy(retry_after)) = pool.submit(BRIEF, |_, _| {}) else { panic!("admitted") };
        assert!((MINUTE * 2..=MINUTE * 3).contains(&retry_after), "{retry_after:?}");
        assert!(pool.submit(Terms { bulk: true, ..slow }, |_, _| {}).is_ok());
    }
}
