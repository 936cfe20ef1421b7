//! Why a job got no result.

use std::time::Duration;

use crate::api::{Code, Problem};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    /// The queue is full, and should have room after this long.
    Busy(Duration),
    ShuttingDown,
    /// The work has no partial result, and needs more than this, the longest time.
    TooLong(Duration),
    /// The job panicked.
    Crashed,
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Busy(wait) => {
                Self::busy("Every search thread is at work, and the queue is full.").retry_after(wait)
            }
            Refusal::ShuttingDown => Self::busy("The server is shutting down."),
            Refusal::TooLong(longest) => {
                let longest = longest.as_millis();
                let detail = format!("That depth needs more than this server's longest time, {longest} ms.");
                Self::new(Code::LimitExceeded, detail).about("depth")
            }
            Refusal::Crashed => Self::new(Code::Internal, "The search failed. This is a bug in Autochess."),
        }
    }
}
