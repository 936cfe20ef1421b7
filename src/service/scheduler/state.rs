//! Every job that is queued or has a thread, and whether there is room for another.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::cores::Cores;
use super::job::{Job, Work};
use super::queue::Queue;
use super::{Lane, Priority};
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
            Self::WindingDown => priority.bulk.is_some() || priority.lane != Lane::Analysis,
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
    /// By thread: the lane that it serves.
    lanes: Vec<Lane>,
    /// By thread: its job, and when it got it.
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
            lanes: Lane::ALL.repeat(settings.threads),
            assigned: (0..threads).map(|_| None).collect(),
            cores: Cores::new(settings.threads, threads),
            phase: Phase::Open,
        }
    }

    fn threads(&self, lane: Lane) -> impl Iterator<Item = usize> + Clone {
        (0..self.lanes.len()).filter(move |&thread| self.lanes[thread] == lane)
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
        if priority.bulk.is_some() || self.idle_thread(priority.lane).is_some() {
            return Ok(());
        }
        let ahead = self.queues[priority.lane as usize].ahead_of(priority);
        let wait = self.wait(priority.lane, ahead.clone());
        let patience = priority.cost.patience.unwrap_or(Duration::MAX).min(self.settings.longest_wait);
        let is_full = ahead.filter(|job| job.priority.bulk.is_none()).count() >= self.settings.queue;
        if is_full || wait > patience {
            let until_room =
                if is_full { self.wait(priority.lane, std::iter::empty()) } else { Duration::ZERO };
            return Err(Refusal::Busy(until_room.max(wait.saturating_sub(patience))));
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

    /// Ends a thread's job, which `used` this much processor time, and gives the thread its lane's next.
    pub(super) fn finish(&mut self, thread: usize, used: Duration) {
        let queue = &mut self.queues[self.lanes[thread] as usize];
        if let Some((job, since)) = self.assigned[thread].as_ref().filter(|(job, _)| !job.is_helper) {
            queue.record(job.priority, used, since.elapsed());
        }
        let next = queue.pop();
        self.assign(thread, next);
    }

    /// Moves a job that has outrun its estimate to the background. If a thread is idle there, the two threads
    /// change lanes, so that the job holds up nothing in its old one.
    pub(super) fn demote(&mut self, thread: usize, used: Duration) {
        self.cores.claim(thread, Lane::Background, Instant::now());
        let Some(idle) = self.idle_thread(Lane::Background) else { return };
        self.lanes.swap(thread, idle);
        let queue = &mut self.queues[self.lanes[idle] as usize];
        if let Some((job, since)) = &mut self.assigned[thread] {
            queue.record(job.priority, used, since.elapsed());
            job.priority.lane = Lane::Background;
        }
        let next = queue.pop();
        self.assign(idle, next);
    }

    pub(super) fn lane_of(&self, thread: usize) -> Lane {
        self.lanes[thread]
    }

    /// Removes what has not begun of the job with this control, and returns it.
    pub(super) fn withdraw(&mut self, control: &Arc<Control>) -> Vec<Work> {
        let mut withdrawn = Vec::from_iter(self.dequeue(control).and_then(|job| job.work));
        for thread in self.threads_of(control) {
            if let Some(work) = self.take_work(thread) {
                withdrawn.push(work);
                self.finish(thread, Duration::ZERO);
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
        let is_queued_part =
            |queue: &Queue| queue.jobs().any(|job| job.has(control) && job.priority.bulk.is_some());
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
            wait: self.wait(lane, queue.jobs().filter(|job| job.priority.bulk.is_none())),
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
        let mut free_in: Vec<_> =
            self.threads(lane).map(|thread| remaining(&self.assigned[thread])).collect();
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
