//! The limit on a proof's work.

/// Nodes between two looks at the caller's stop signal: under a millisecond.
const POLL_INTERVAL: u64 = 2048;

/// The limit ran out, or the caller asked to stop.
pub(super) struct Spent;

/// Work that may still be done, in nodes: one is the cost of looking at one position.
pub(super) struct Budget<'a> {
    left: u64,
    until_poll: u64,
    stop: &'a dyn Fn() -> bool,
}

impl<'a> Budget<'a> {
    pub(super) fn new(nodes: u64, stop: &'a dyn Fn() -> bool) -> Self {
        Self { left: nodes, until_poll: 0, stop }
    }

    pub(super) fn left(&self) -> u64 {
        self.left
    }

    /// Pays for work before it is done.
    #[inline]
    pub(super) fn spend(&mut self, nodes: u64) -> Result<(), Spent> {
        self.left = self.left.checked_sub(nodes).ok_or(Spent)?;
        if nodes >= self.until_poll {
            self.until_poll = POLL_INTERVAL;
            return if (self.stop)() { Err(Spent) } else { Ok(()) };
        }
        self.until_poll -= nodes;
        Ok(())
    }
}
