//! Every job that is queued or has a thread, and whether there is room for another.

use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Lane;
use super::cores::Cores;
use super::job::{Job, Priority, Work};
use super::queue::Queue;
use crate::engine::Control;
use crate::service::{Refusal, Settings};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::service) enum Phase {
    Open,
    /// Long searches end, unless they are part of a review or batch.
    WindingDown,
    Closed,
}

impl Phase {
    fn allows(self, priority: Priority) -> bool {
        match self {
            Self::Open => true,
            Self::WindingDown => priority.bulk || priority.lane != Lane::Analysis,
            Self::Closed => false,
        }
    }
}

/// What a lane's threads are doing.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Load {
    /// The threads that have a job.
    pub(crate) working: usize,
    /// Those of them that wait for a core.
    pub(crate) paused: usize,
    pub(crate) queued: usize,
    /// How long a new job is expected to wait for a thread.
    pub(crate) wait: Duration,
}

pub(super) struct State {
    settings: Settings,
    queues: [Queue; Lane::ALL.len()],
    /// By thread, one lane after another: its job, and when it got it.
    assigned: Vec<Option<(Job, Instant)>>,
    pub(super) cores: Cores,
    pub(super) phase: Phase,
}

impl State {
    pub(super) fn new(settings: Settings) -> Self {
        let threads = Lane::ALL.len() * settings.threads;
        Self {
            settings,
            queues: [const { Queue::new() }; _],
            assigned: (0..threads).map(|_| None).collect(),
            cores: Cores::new(settings.threads, threads),
            phase: Phase::Open,
        }
    }

    pub(super) fn threads(&self, lane: Lane) -> Range<usize> {
        lane as usize * self.settings.threads..(lane as usize + 1) * self.settings.threads
    }

    pub(super) fn job(&self, thread: usize) -> Option<&Job> {
        self.assigned[thread].as_ref().map(|(job, _)| job)
    }

    /// The first that is idle, so that a quiet server uses few searchers.
    pub(super) fn idle_thread(&self, lane: Lane) -> Option<usize> {
        self.threads(lane).find(|&thread| self.job(thread).is_none())
    }

    pub(super) fn has_queued(&self, lane: Lane) -> bool {
        self.queues[lane as usize].jobs().len() > 0
    }

    /// The threads of the job with this control and of its helpers.
    pub(super) fn threads_of(&self, control: &Arc<Control>) -> Vec<usize> {
        (0..self.assigned.len())
            .filter(|&thread| self.job(thread).is_some_and(|job| job.has(control)))
            .collect()
    }

    pub(super) fn admit(&self, priority: Priority) -> Result<(), Refusal> {
        if !self.phase.allows(priority) {
            return Err(Refusal::ShuttingDown);
        }
        if priority.bulk || self.idle_thread(priority.lane).is_some() {
            return Ok(());
        }
        let ahead = self.queues[priority.lane as usize].ahead_of(priority);
        let wait = self.wait(priority.lane, ahead.clone());
        if wait > self.settings.longest_wait
            || ahead.filter(|job| !job.priority.bulk).count() >= self.settings.queue
        {
            return Err(Refusal::Busy(wait.saturating_sub(self.settings.longest_wait)));
        }
        Ok(())
    }

    /// Queues a job, or gives it to an idle thread and returns that.
    pub(super) fn add(&mut self, job: Job) -> Option<usize> {
        let idle = self.idle_thread(job.priority.lane);
        match idle {
            Some(thread) => self.assign(thread, Some(job)),
            None => self.queues[job.priority.lane as usize].push(job),
        }
        idle
    }

    fn assign(&mut self, thread: usize, job: Option<Job>) {
        let now = Instant::now();
        match &job {
            Some(job) => self.cores.claim(thread, job.priority.lane, now),
            None => self.cores.release(thread),
        }
        self.assigned[thread] = job.map(|job| (job, now));
    }

    pub(super) fn take_work(&mut self, thread: usize) -> Option<Work> {
        self.assigned[thread].as_mut()?.0.work.take()
    }

    /// Ends a thread's job, and gives the thread its lane's next.
    pub(super) fn finish(&mut self, thread: usize) {
        let queue = &mut self.queues[thread / self.settings.threads];
        if let Some((job, since)) = self.assigned[thread].as_ref().filter(|(job, _)| !job.is_helper) {
            queue.record(job.priority.expected, since.elapsed());
        }
        let next = queue.pop();
        self.assign(thread, next);
    }

    /// Removes what has not begun of the job with this control, and returns it.
    pub(super) fn withdraw(&mut self, control: &Arc<Control>) -> Vec<Work> {
        let mut withdrawn = Vec::from_iter(self.dequeue(control).and_then(|job| job.work));
        for thread in self.threads_of(control) {
            if let Some(work) = self.take_work(thread) {
                withdrawn.push(work);
                self.finish(thread);
            }
        }
        withdrawn
    }

    fn dequeue(&mut self, control: &Arc<Control>) -> Option<Job> {
        self.queues.iter_mut().find_map(|queue| queue.remove(|job| job.has(control)))
    }

    /// Gives a part of a review or batch the `priority` of a caller who has joined it. If it is still queued,
    /// the caller is admitted as if alone. Returns the thread, if that gets the job one.
    pub(super) fn promote(
        &mut self,
        control: &Arc<Control>,
        priority: Priority,
    ) -> Result<Option<usize>, Refusal> {
        let is_queued_part = |queue: &Queue| queue.jobs().any(|job| job.has(control) && job.priority.bulk);
        if self.queues.iter().any(is_queued_part) {
            self.admit(priority)?;
            return Ok(self.dequeue(control).and_then(|job| self.add(Job { priority, ..job })));
        }
        for thread in self.threads_of(control) {
            if let Some((job, _)) = &mut self.assigned[thread] {
                job.priority.lane = priority.lane;
                self.cores.claim(thread, priority.lane, Instant::now());
            }
        }
        Ok(None)
    }

    pub(super) fn load(&self, lane: Lane) -> Load {
        let queue = &self.queues[lane as usize];
        let working = self.threads(lane).filter(|&thread| self.job(thread).is_some());
        Load {
            working: working.clone().count(),
            paused: working.filter(|&thread| !self.cores.is_running(thread)).count(),
            queued: queue.jobs().len(),
            wait: self.wait(lane, queue.jobs().filter(|job| !job.priority.bulk)),
        }
    }

    /// Plays the queue out: each job `ahead` goes to the thread that is free first.
    fn wait<'a>(&self, lane: Lane, ahead: impl Iterator<Item = &'a Job>) -> Duration {
        let queue = &self.queues[lane as usize];
        let remaining = |assigned: &Option<(Job, Instant)>| match assigned {
            None => Duration::ZERO,
            // These leave at their next look at their control.
            Some((job, _)) if job.is_helper || job.control.is_stopped() => Duration::ZERO,
            // A job that has overrun is taken to need as long again as it has overrun by.
            Some((job, since)) => queue.likely_time(job.priority).abs_diff(since.elapsed()),
        };
        let mut free_in: Vec<_> = self.assigned[self.threads(lane)].iter().map(remaining).collect();
        for job in ahead {
            if let Some(soonest) = free_in.iter_mut().min() {
                *soonest += queue.likely_time(job.priority);
            }
        }
        free_in.into_iter().min().unwrap_or_default()
    }

    /// Stops the jobs that `phase` does not allow. Those that are queued still run, to give an answer.
    pub(super) fn enter(&mut self, phase: Phase) {
        self.phase = self.phase.max(phase);
        let queued = self.queues.iter().flat_map(Queue::jobs);
        let assigned = self.assigned.iter().flatten().map(|(job, _)| job);
        for job in queued.chain(assigned).filter(|job| !phase.allows(job.priority)) {
            job.control.stop();
        }
    }
}
