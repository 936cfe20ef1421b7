//! The jobs that wait for one lane's threads, in the order that they will get them.

use std::collections::VecDeque;
use std::time::Duration;

use super::Lane;
use super::job::{Job, Priority};

/// Charged for even the smallest job, which still has to be handed to a thread.
const LEAST_COST: Duration = Duration::from_micros(100);
/// One job that was badly misjudged must not close the lane.
const MOST_SLOWDOWN: u32 = 20;

pub(super) struct Queue {
    /// Each with its tag, by which they are sorted.
    jobs: VecDeque<(Duration, Job)>,
    /// The tag of the last job to leave.
    virtual_time: Duration,
    /// What recent jobs were expected to take and what they took, in seconds. Older ones count for less.
    recent: (f64, f64),
}

impl Queue {
    pub(super) const fn new() -> Self {
        Self { jobs: VecDeque::new(), virtual_time: Duration::ZERO, recent: (0.0, 0.0) }
    }

    pub(super) fn jobs(&self) -> impl ExactSizeIterator<Item = &Job> {
        self.jobs.iter().map(|(_, job)| job)
    }

    /// The jobs that a new one would wait behind.
    pub(super) fn ahead_of(&self, priority: Priority) -> impl Iterator<Item = &Job> + Clone {
        self.jobs.range(..self.position(self.tag(priority))).map(|(_, job)| job)
    }

    pub(super) fn push(&mut self, job: Job) {
        let tag = self.tag(job.priority);
        self.jobs.insert(self.position(tag), (tag, job));
    }

    pub(super) fn pop(&mut self) -> Option<Job> {
        let (tag, job) = self.jobs.pop_front()?;
        self.virtual_time = tag;
        Some(job)
    }

    pub(super) fn remove(&mut self, is_wanted: impl Fn(&Job) -> bool) -> Option<Job> {
        let index = self.jobs().position(is_wanted)?;
        self.jobs.remove(index).map(|(_, job)| job)
    }

    fn position(&self, tag: Duration) -> usize {
        self.jobs.partition_point(|(other, _)| *other <= tag)
    }

    /// Where the jobs of a lane differ widely in size, this is self-clocked fair queueing: each size gets
    /// an equal share of the threads, so a flood of one kind of request delays little but itself.
    fn tag(&self, priority: Priority) -> Duration {
        match priority.lane {
            Lane::Brief | Lane::Bulk => {
                let last = self.jobs.iter().rfind(|(_, job)| class(job.priority) == class(priority));
                last.map_or(self.virtual_time, |(tag, _)| *tag) + priority.expected.max(LEAST_COST)
            }
            Lane::Game | Lane::Analysis if priority.bulk => Duration::MAX,
            Lane::Game | Lane::Analysis => Duration::ZERO,
        }
    }

    /// Notes how long a job held its thread. Pauses and a slow machine count, as they will for those that wait.
    pub(super) fn record(&mut self, expected: Duration, took: Duration) {
        let expected = expected.max(LEAST_COST);
        let took = took.min(expected.saturating_mul(MOST_SLOWDOWN));
        // With nothing waiting, the next job may come at a quieter time.
        self.recent = if self.jobs.is_empty() {
            (0.0, 0.0)
        } else {
            (0.75 * self.recent.0 + expected.as_secs_f64(), 0.75 * self.recent.1 + took.as_secs_f64())
        };
    }

    /// How long a job is likely to hold its thread, at the pace of recent ones.
    pub(super) fn likely_time(&self, priority: Priority) -> Duration {
        let (expected, took) = self.recent;
        if took > expected { priority.expected.mul_f64(took / expected) } else { priority.expected }
    }
}

/// Jobs within a factor of two in size are one class, and the parts of all reviews and batches are another.
fn class(priority: Priority) -> Option<u32> {
    (!priority.bulk).then(|| priority.expected.as_millis().checked_ilog2().map_or(0, |log| log + 1))
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;

    fn priority(lane: Lane, milliseconds: u64, bulk: bool) -> Priority {
        Priority { lane, expected: Duration::from_millis(milliseconds), bulk }
    }

    fn flooded(priority: Priority) -> Queue {
        let mut queue = Queue::new();
        for _ in 0..100 {
            queue.push(Job::new(Arc::default(), priority, Box::new(|_| {})));
        }
        queue
    }

    #[test]
    fn a_flood_of_one_size_delays_only_that_size() {
        let queue = flooded(priority(Lane::Brief, 16, false));
        assert_eq!(queue.ahead_of(priority(Lane::Brief, 2, false)).count(), 0);
        assert_eq!(queue.ahead_of(priority(Lane::Brief, 16, false)).count(), 100);
    }

    #[test]
    fn a_review_gets_its_share_among_pictures_and_waits_behind_analyses() {
        let pictures = flooded(priority(Lane::Bulk, 100, false));
        assert_eq!(pictures.ahead_of(priority(Lane::Bulk, 100, true)).count(), 1);
        let parts = flooded(priority(Lane::Analysis, 1000, true));
        assert_eq!(parts.ahead_of(priority(Lane::Analysis, 9000, false)).count(), 0);
    }

    #[test]
    fn the_estimate_follows_the_real_pace_while_jobs_wait() {
        let picture = priority(Lane::Bulk, 1000, false);
        let mut queue = flooded(picture);
        queue.record(picture.expected, picture.expected * 4);
        assert_eq!(queue.likely_time(picture), picture.expected * 4);
        while queue.pop().is_some() {}
        queue.record(picture.expected, picture.expected * 4);
        assert_eq!(queue.likely_time(picture), picture.expected);
    }
}
