//! What an effort costs, and whether a finished search is enough for it.

use std::time::Duration;

use super::Cost;
use crate::api::{Analysis, Effort, StopReason};
use crate::engine::{Limits, MAX_DEPTH};

/// In a middlegame, each depth takes about this many times the nodes of the one before.
const BRANCHING: f64 = 1.6;
const FIRST_DEPTH_NODES: f64 = 200.0;

/// A search that was on a processor for this share of its time counts as one on an idle server.
pub(super) const FULL_SHARE: f64 = 0.9;

impl Effort {
    pub(super) fn cost(&self, longest: Duration) -> Cost {
        let guess = |depth: u32| {
            let nodes = FIRST_DEPTH_NODES * BRANCHING.powi(depth as i32 - 1) * self.multipv as f64;
            Cost::of_nodes(nodes as u64).at_most(longest)
        };
        let limits = self.nodes.map(Cost::of_nodes).into_iter().chain(self.depth.map(guess));
        let (time, stop_reason) = self.time(longest);
        let mut cost = limits.fold(Cost::of(time), Cost::min);
        cost.timed = stop_reason == StopReason::Movetime;
        cost
    }

    /// The engine's limits, with the server's `longest` time among them.
    pub(super) fn limits_within(&self, longest: Duration) -> Limits {
        let mut limits = self.limits();
        limits.movetime = Some(self.time(longest).0);
        limits
    }

    /// The time to search for, and what to call its end.
    pub(super) fn time(&self, longest: Duration) -> (Duration, StopReason) {
        match self.movetime {
            Some(movetime) if movetime <= longest => (movetime, StopReason::Movetime),
            _ => (longest, StopReason::ServerLimit),
        }
    }

    /// The limit at which a search with this effort would have ended, no later than `analysis` did.
    pub(super) fn met_by(&self, analysis: &Analysis, longest: Duration) -> Option<StopReason> {
        let (time, out_of_time) = self.time(longest);
        if analysis.multipv < self.multipv {
            None
        } else if analysis.solved {
            Some(StopReason::Solved)
        } else if analysis.depth >= self.depth.unwrap_or(MAX_DEPTH) {
            Some(StopReason::Depth)
        } else if analysis.multipv > self.multipv {
            // Nodes and time spread over more lines are worth less to each.
            None
        } else if self.nodes.is_some_and(|nodes| analysis.nodes >= nodes) {
            Some(StopReason::Nodes)
        } else {
            (analysis.idle_time() >= time && analysis.threads >= self.threads).then_some(out_of_time)
        }
    }
}

impl Analysis {
    /// The time that an idle server would have needed for as much work.
    fn idle_time(&self) -> Duration {
        self.time.min(self.processor_time.div_f64(FULL_SHARE))
    }

    /// Whether this serves every request that `other` does.
    pub(super) fn supersedes(&self, other: &Self) -> bool {
        let spent_more = self.multipv == other.multipv
            && self.depth >= other.depth
            && self.nodes >= other.nodes
            && self.idle_time() >= other.idle_time()
            && self.threads >= other.threads;
        (self.solved && self.multipv >= other.multipv) || (spent_more && !other.solved)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::service::Lane;

    const SECOND: Duration = Duration::from_secs(1);
    const UNLIMITED: Effort = Effort { multipv: 2, ..Effort::UNLIMITED };

    fn timed(movetime: Duration) -> Effort {
        Effort { movetime: Some(movetime), ..UNLIMITED }
    }

    fn second_of_search(processor_time: Duration) -> Analysis {
        Analysis {
            depth: 9,
            nodes: 500,
            time: SECOND,
            processor_time,
            multipv: 2,
            threads: 1,
            ..Analysis::default()
        }
    }

    #[test]
    fn a_search_on_a_busy_core_serves_only_the_time_that_it_got() {
        let (starved, full) = (second_of_search(SECOND / 5), second_of_search(SECOND * 19 / 20));
        assert_eq!(timed(SECOND).met_by(&full, SECOND), Some(StopReason::Movetime));
        assert_eq!(timed(SECOND).met_by(&starved, SECOND), None);
        assert_eq!(timed(SECOND / 5).met_by(&starved, SECOND), Some(StopReason::Movetime));
        assert!(full.supersedes(&starved) && !starved.supersedes(&full));
    }

    #[test]
    fn only_a_job_that_cannot_be_long_is_brief() {
        for (effort, lane) in [
            (Effort { nodes: Some(5000), ..UNLIMITED }, Lane::Brief),
            (Effort { depth: Some(1), ..UNLIMITED }, Lane::Bulk),
            (Effort { depth: Some(20), ..UNLIMITED }, Lane::Analysis),
            (Effort { depth: Some(100), movetime: Some(SECOND / 2), ..UNLIMITED }, Lane::Game),
            (Effort { nodes: Some(u64::MAX), ..UNLIMITED }, Lane::Analysis),
        ] {
            assert_eq!(effort.cost(SECOND * 10).priority(None, SECOND * 10).lane, lane, "{effort:?}");
        }
    }

    #[test]
    fn time_serves_only_as_many_lines_and_threads_as_it_was_spent_on() {
        let analysis = second_of_search(SECOND);
        for (effort, stop_reason) in [
            (timed(SECOND), Some(StopReason::Movetime)),
            (timed(SECOND * 2), None),
            (Effort { depth: Some(9), ..timed(SECOND * 2) }, Some(StopReason::Depth)),
            (Effort { threads: 2, ..timed(SECOND) }, None),
            (Effort { multipv: 1, ..timed(SECOND) }, None),
            (Effort { multipv: 1, depth: Some(9), ..UNLIMITED }, Some(StopReason::Depth)),
            (Effort { multipv: 3, depth: Some(1), ..UNLIMITED }, None),
        ] {
            assert_eq!(effort.met_by(&analysis, SECOND * 10), stop_reason, "{effort:?}");
        }
        assert_eq!(timed(SECOND * 2).met_by(&analysis, SECOND), Some(StopReason::ServerLimit));
    }
}
