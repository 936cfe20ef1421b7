//! Closing the connection of a client that has stopped reading, which actix does not do.

use std::cell::Cell;
use std::io;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use prometheus_client::metrics::counter::Counter;
use tokio::time::{Sleep, sleep};

/// Whether the connection's present request is a batch.
pub(super) type HasBatch = Rc<Cell<bool>>;

/// A client that takes a line of a batch now and then can be minutes from emptying its socket's buffer, and until
/// then looks like one that has stopped. So a batch is kept for as long as nobody is refused as busy.
pub(super) struct StallTimer {
    timeout: Duration,
    busy: Counter,
    pub(super) has_batch: HasBatch,
    /// While a write waits: when to give up, and the count of `busy` when that was set.
    timer: Option<(Pin<Box<Sleep>>, u64)>,
}

impl StallTimer {
    pub(super) fn new(timeout: Duration, busy: Counter) -> Self {
        Self { timeout, busy, has_batch: HasBatch::default(), timer: None }
    }

    /// A batch's client that is still sending has not stopped, though it may read only when it is done.
    pub(super) fn note_input(&mut self) {
        self.timer.take_if(|_| self.has_batch.get());
    }

    /// Passes the outcome of a write on, or an error if it has waited too long.
    pub(super) fn watch<T>(
        &mut self,
        context: &mut Context,
        write: Poll<io::Result<T>>,
    ) -> Poll<io::Result<T>> {
        while write.is_pending() {
            let (timer, busy) =
                self.timer.get_or_insert_with(|| (Box::pin(sleep(self.timeout)), self.busy.get()));
            ready!(timer.as_mut().poll(context));
            if !self.has_batch.get() || self.busy.get() > *busy {
                return Poll::Ready(Err(io::ErrorKind::TimedOut.into()));
            }
            self.timer = None;
        }
        self.timer = None;
        write
    }
}
