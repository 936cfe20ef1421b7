//! How long a search may go on.

use std::cell::Cell;
use std::time::{Duration, Instant};

use super::params;
use crate::engine::{Clock, Control, Limits, MAX_DEPTH, StoppedBy};

pub(super) struct Budget<'a> {
    control: &'a Control,
    started: Instant,
    limits: Limits,
    /// The nodes at which the present stage of the search ends.
    nodes: u64,
    /// The search is cut off at this time.
    hard_limit: Option<Duration>,
    /// Under a game clock: no depth is begun after about this time.
    soft_limit: Option<Duration>,
    /// The time spent pondering, which does not count towards the hard limit.
    pondered: Cell<Duration>,
    /// Set if the soft limit passed while pondering, so that a ponder hit gets its move at once.
    stop_on_ponder_hit: Cell<bool>,
    helper: Option<Helper<'a>>,
}

/// What tells a helper thread to stop.
struct Helper<'a> {
    /// The control's epoch when the helper came.
    joined: u64,
    /// Returns true when the thread is needed elsewhere.
    leave: &'a dyn Fn() -> bool,
}

impl<'a> Budget<'a> {
    pub(super) fn new(limits: &Limits, control: &'a Control) -> Self {
        let (soft_limit, hard_limit) = limits.clock.map(allocate_time).unzip();
        Self {
            control,
            started: control.now(),
            limits: *limits,
            nodes: limits.nodes.unwrap_or(u64::MAX),
            hard_limit: limits.movetime.into_iter().chain(hard_limit).min(),
            soft_limit,
            pondered: Cell::default(),
            stop_on_ponder_hit: Cell::new(false),
            helper: None,
        }
    }

    /// For a thread that assists another's search for as long as that lasts.
    pub(super) fn assisting(control: &'a Control, leave: &'a dyn Fn() -> bool) -> Self {
        let helper = Helper { joined: control.epoch(), leave };
        Self { helper: Some(helper), ..Self::new(&Limits::default(), control) }
    }

    pub(super) fn depth(&self) -> u32 {
        self.limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH)
    }

    /// The reason to report on reaching [`Self::depth`]: the caller's limit, or else the engine's own.
    pub(super) fn reason_at_last_depth(&self) -> StoppedBy {
        if self.limits.depth.is_some() { StoppedBy::Depth } else { StoppedBy::Solved }
    }

    /// Sets a limit on nodes beside the one that was asked for, in place of any earlier cap.
    pub(super) fn cap(&mut self, nodes: u64) {
        self.nodes = self.limits.nodes.map_or(nodes, |limit| limit.min(nodes));
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.control.now() - self.started
    }

    /// Whether the hard limit, if any, is more than `time` away.
    pub(super) fn has_left(&self, time: Duration) -> bool {
        if self.control.is_pondering() {
            self.pondered.set(self.elapsed());
            return true;
        }
        let used = || self.elapsed().saturating_sub(self.pondered.get());
        !self.stop_on_ponder_hit.get() && self.hard_limit.is_none_or(|limit| used() + time < limit)
    }

    /// The nodes of all threads, given this one's.
    pub(super) fn total_nodes(&self, own: u64) -> u64 {
        own + self.control.assisted_nodes()
    }

    /// The node count at which to call [`Self::poll`] next.
    pub(super) fn next_poll(&self, nodes: u64) -> u64 {
        (nodes + params::POLL_INTERVAL).min(self.nodes.max(nodes + 1))
    }

    /// Why to stop, if it is time to. `recent` of this thread's `nodes` are new since the last call.
    pub(super) fn poll(&self, nodes: u64, recent: u64) -> Option<StoppedBy> {
        if let Some(Helper { joined, leave }) = self.helper {
            if self.control.is_finished(joined, self.elapsed()) {
                return Some(StoppedBy::Stop);
            }
            self.control.add_assisted_nodes(recent);
            return (self.control.checkpoint() || leave()).then_some(StoppedBy::Stop);
        }
        if self.total_nodes(nodes) >= self.nodes {
            Some(StoppedBy::Nodes)
        } else if !self.has_left(Duration::ZERO) {
            Some(StoppedBy::Movetime)
        } else {
            self.control.checkpoint().then_some(StoppedBy::Stop)
        }
    }

    /// Whether a game clock says to move now. The larger the share of the nodes that went into the
    /// best move, the clearer the choice, and the sooner.
    pub(super) fn reached_soft_limit(&self, best_share: f64, choices: usize) -> bool {
        let scale = params::SOFT_LIMIT_BASE - params::SOFT_LIMIT_SLOPE * best_share;
        let is_past = |limit: Duration| self.elapsed().as_secs_f64() >= limit.as_secs_f64() * scale;
        let reached = self.soft_limit.is_some_and(|limit| choices == 1 || is_past(limit));
        if self.control.is_pondering() {
            self.stop_on_ponder_hit.set(reached);
            return false;
        }
        reached
    }
}

impl Clock {
    /// The time that the engine aims to spend on this move, for a caller that must fix it beforehand.
    ///
    /// ```
    /// use std::time::Duration;
    /// use autochess::engine::Clock;
    ///
    /// let clock = Clock::new(Duration::from_secs(60), Duration::from_secs(1));
    /// assert_eq!(clock.time_for_move().as_secs(), 3);
    /// ```
    pub fn time_for_move(self) -> Duration {
        allocate_time(self).0
    }
}

/// The soft and the hard limit for this move.
fn allocate_time(clock: Clock) -> (Duration, Duration) {
    let available = clock.remaining.saturating_sub(params::CLOCK_RESERVE).saturating_sub(clock.overhead);
    let moves = clock.moves_to_go.filter(|&moves| moves > 0).unwrap_or(u32::MAX).min(params::CLOCK_MOVES);
    let share = (available / moves).saturating_add(clock.increment / 4 * 3);
    // The later moves will lose the overhead too, but this one keeps some time to think.
    let soft_limit = share.saturating_sub(clock.overhead).max(share / 8);
    let hard_limit = soft_limit.saturating_mul(params::HARD_LIMIT_FACTOR).min(available / 4 * 3);
    (soft_limit.min(hard_limit), hard_limit)
}

#[cfg(test)]
mod tests {
    use super::*;

    const MINUTE: Duration = Duration::from_secs(60);

    #[test]
    fn a_move_never_takes_the_whole_clock() {
        for remaining in [0, 10, 100, 60_000].map(Duration::from_millis) {
            for increment in [Duration::ZERO, Duration::from_secs(30), Duration::MAX] {
                for moves_to_go in [None, Some(0), Some(1), Some(40)] {
                    let (soft, hard) =
                        allocate_time(Clock { moves_to_go, ..Clock::new(remaining, increment) });
                    assert!(soft <= hard && hard <= remaining * 3 / 4);
                }
            }
        }
        assert_eq!(allocate_time(Clock::new(MINUTE, Duration::ZERO)).0.as_secs(), 2);
    }

    #[test]
    fn no_moves_to_go_is_sudden_death() {
        let clock = Clock::new(MINUTE, Duration::ZERO);
        assert_eq!(allocate_time(Clock { moves_to_go: Some(0), ..clock }), allocate_time(clock));
    }

    #[test]
    fn a_long_game_on_a_slow_line_is_not_lost_on_time() {
        let mut clock = Clock { overhead: Duration::from_millis(100), ..Clock::new(MINUTE, Duration::ZERO) };
        for _ in 0..90 {
            let spent = allocate_time(clock).0 + clock.overhead;
            clock.remaining = clock.remaining.checked_sub(spent).expect("the flag fell");
        }
    }

    #[test]
    fn the_clock_runs_only_from_the_ponder_hit() {
        let control = Control::new();
        control.ponder();
        let timed = Budget::new(&Limits::movetime(Duration::ZERO), &control);
        let clock = Some(Clock::new(MINUTE, Duration::ZERO));
        let [decided, undecided] =
            [(); 2].map(|()| Budget::new(&Limits { clock, ..Limits::default() }, &control));
        assert!(!decided.reached_soft_limit(1.0, 1));
        let polls = || [&timed, &decided, &undecided].map(|budget| budget.poll(0, 0));
        assert_eq!(polls(), [None; 3]);
        control.ponder_hit();
        assert_eq!(polls(), [Some(StoppedBy::Movetime), Some(StoppedBy::Movetime), None]);
    }
}
