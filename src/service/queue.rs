//! The jobs of one pool, and whether there is room for another.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Refusal;
use super::worker::Worker;
use crate::engine::Control;

/// When a queue is full.
#[derive(Clone, Copy, Debug)]
pub(super) struct Admission {
    pub(super) places: usize,
    pub(super) longest_wait: Duration,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Terms {
    pub(super) expected: Duration,
    /// Part of a review or batch. That was admitted as a whole, and lets other callers go first.
    pub(super) bulk: bool,
}

pub(super) struct Job {
    pub(super) control: Arc<Control>,
    pub(super) terms: Terms,
    pub(super) work: Box<dyn FnOnce(&mut Worker) + Send>,
}

#[derive(Clone)]
pub(super) struct Running {
    pub(super) control: Arc<Control>,
    pub(super) terms: Terms,
    pub(super) started: Instant,
    /// Whether it leaves as soon as a request waits.
    pub(super) yields: bool,
}

impl Running {
    /// A job that has overrun is taken to need as long again as it has overrun by.
    fn remaining(&self) -> Duration {
        if self.yields { Duration::ZERO } else { self.terms.expected.abs_diff(self.started.elapsed()) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    Open,
    /// Only reviews and batches go on.
    WindingDown,
    Closed,
}

impl Phase {
    fn allows(self, bulk: bool) -> bool {
        self == Self::Open || (self == Self::WindingDown && bulk)
    }
}

/// What a pool's threads are doing.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Load {
    pub(crate) working: usize,
    pub(crate) queued: usize,
    /// How long a new job is expected to wait.
    pub(crate) wait: Duration,
}

pub(super) struct Queue {
    /// Those of reviews and batches come last.
    pub(super) requests: VecDeque<Job>,
    /// Work for threads that have nothing better to do.
    pub(super) assists: VecDeque<Job>,
    /// By thread.
    pub(super) running: Vec<Option<Running>>,
    pub(super) phase: Phase,
}

impl Queue {
    pub(super) fn idle(&self) -> usize {
        self.running.iter().filter(|job| job.is_none()).count()
    }

    /// In a shutdown, a stopped job still has a client, who is owed an answer.
    pub(super) fn drop_abandoned(&mut self) {
        if self.phase == Phase::Open {
            self.requests.retain(|job| !job.control.is_stopped());
        }
    }

    pub(super) fn admit(&mut self, bulk: bool, admission: Admission) -> Result<(), Refusal> {
        if !self.phase.allows(bulk) {
            return Err(Refusal::ShuttingDown);
        }
        if bulk {
            return Ok(());
        }
        let wait = self.load().wait;
        if wait > admission.longest_wait || self.ahead_of_bulk() >= admission.places + self.idle() {
            return Err(Refusal::Busy(wait.saturating_sub(admission.longest_wait)));
        }
        Ok(())
    }

    pub(super) fn add(&mut self, job: Job) {
        self.requests.insert(if job.terms.bulk { self.requests.len() } else { self.ahead_of_bulk() }, job);
    }

    fn ahead_of_bulk(&self) -> usize {
        self.requests.partition_point(|job| !job.terms.bulk)
    }

    pub(super) fn load(&mut self) -> Load {
        self.drop_abandoned();
        Load { working: self.running.len() - self.idle(), queued: self.requests.len(), wait: self.wait() }
    }

    /// Plays the queue out: each job goes to the thread that is free first.
    fn wait(&self) -> Duration {
        let mut free_in: Vec<_> =
            self.running.iter().map(|job| job.as_ref().map_or(Duration::ZERO, Running::remaining)).collect();
        for job in self.requests.range(..self.ahead_of_bulk()) {
            if let Some(soonest) = free_in.iter_mut().min() {
                *soonest += job.terms.expected;
            }
        }
        free_in.into_iter().min().unwrap_or_default()
    }

    pub(super) fn enter(&mut self, phase: Phase) {
        self.drop_abandoned();
        self.phase = phase;
        let waiting = self.requests.iter().map(|job| (&job.control, job.terms));
        let running = self.running.iter().flatten().map(|job| (&job.control, job.terms));
        for (control, _) in waiting.chain(running).filter(|(_, terms)| !phase.allows(terms.bulk)) {
            control.stop();
        }
    }
}
