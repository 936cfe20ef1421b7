//! The jobs that wait for one lane's threads, in the order that they will get them.

use std::collections::VecDeque;
use std::time::Duration;

use super::job::Job;
use super::{Lane, Priority};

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
        self.virtual_time = self.virtual_time.max(tag);
        Some(job)
    }

    pub(super) fn remove(&mut self, is_wanted: impl Fn(&Job) -> bool) -> Option<Job> {
        let index = self.jobs().position(is_wanted)?;
        self.jobs.remove(index).map(|(_, job)| job)
    }

    fn position(&self, tag: Duration) -> usize {
        self.jobs.partition_point(|(other, _)| *other <= tag)
    }

    /// Self-clocked fair queueing: each flow gets an equal share of the threads, so a flood of one kind of request
    /// delays little but itself.
    fn tag(&self, priority: Priority) -> Duration {
        let last = self.jobs.iter().rfind(|(_, job)| Flow::of(job.priority) == Flow::of(priority));
        last.map_or(self.virtual_time, |(tag, _)| *tag) + priority.cost.expected.max(LEAST_COST)
    }

    /// Notes that a job has `used` this much processor time, and held its thread for `took`.
    pub(super) fn record(&mut self, priority: Priority, used: Duration, took: Duration) {
        let expected = priority.cost.expected.max(LEAST_COST);
        // Its flow pays for what it really used, in place of the estimate.
        for (tag, _) in self.jobs.iter_mut().filter(|(_, job)| Flow::of(job.priority) == Flow::of(priority)) {
            *tag = (*tag + used.max(LEAST_COST)).saturating_sub(expected);
        }
        self.jobs.make_contiguous().sort_by_key(|(tag, _)| *tag);
        // Pauses and a slow machine count, as they will for those that wait.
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
        priority.cost.expected.mul_f64(if took > expected { took / expected } else { 1.0 })
    }
}

/// Jobs that wait their turn among themselves.
#[derive(PartialEq)]
enum Flow {
    /// Those of one review or batch.
    Bulk(u64),
    /// Those of players whose clocks are running.
    Clocked,
    /// In a lane whose jobs differ widely in size, those within a factor of two.
    Size(Option<u32>),
}

impl Flow {
    fn of(Priority { lane, cost, bulk }: Priority) -> Self {
        match (bulk, cost.patience, lane) {
            (Some(number), ..) => Self::Bulk(number),
            (_, Some(_), _) => Self::Clocked,
            (.., Lane::Brief | Lane::Bulk) => Self::Size(cost.expected.as_millis().checked_ilog2()),
            _ => Self::Size(None),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::service::Cost;

    fn priority(lane: Lane, milliseconds: u64, bulk: Option<u64>) -> Priority {
        Priority { lane, cost: Cost::of(Duration::from_millis(milliseconds)), bulk }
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
        let queue = flooded(priority(Lane::Brief, 16, None));
        assert_eq!(queue.ahead_of(priority(Lane::Brief, 2, None)).count(), 0);
        assert_eq!(queue.ahead_of(priority(Lane::Brief, 16, None)).count(), 100);
    }

    #[test]
    fn a_review_gets_its_share_among_pictures_and_a_running_clock_among_searches() {
        let pictures = flooded(priority(Lane::Bulk, 100, None));
        assert_eq!(pictures.ahead_of(priority(Lane::Bulk, 100, Some(1))).count(), 1);
        let mut clocked = priority(Lane::Game, 40, None);
        clocked.cost.patience = Some(Duration::from_secs(1));
        assert_eq!(flooded(priority(Lane::Game, 100, None)).ahead_of(clocked).count(), 0);
    }

    #[test]
    fn a_review_whose_jobs_outrun_their_estimates_gives_way_to_another() {
        let [greedy, modest] = [1, 2].map(|number| priority(Lane::Bulk, 10, Some(number)));
        let mut queue = flooded(greedy);
        assert_eq!(queue.ahead_of(modest).count(), 1);
        queue.record(greedy, Duration::from_millis(500), Duration::from_millis(500));
        assert_eq!(queue.ahead_of(modest).count(), 0);
    }

    #[test]
    fn the_estimate_follows_the_real_pace_while_jobs_wait() {
        let picture = priority(Lane::Bulk, 1000, None);
        let mut queue = flooded(picture);
        queue.record(picture, picture.cost.expected, picture.cost.expected * 4);
        assert_eq!(queue.likely_time(picture), picture.cost.expected * 4);
        while queue.pop().is_some() {}
        queue.record(picture, picture.cost.expected, picture.cost.expected * 4);
        assert_eq!(queue.likely_time(picture), picture.cost.expected);
    }
}
