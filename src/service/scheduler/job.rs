//! A piece of work for a thread.

use std::sync::Arc;
use std::time::Duration;

use super::Lane;
use crate::engine::Control;
use crate::service::worker::Worker;

pub(super) type Work = Box<dyn FnOnce(&mut Worker) + Send>;

/// What decides a job's place.
#[derive(Clone, Copy, Debug)]
pub(in crate::service) struct Priority {
    pub(in crate::service) lane: Lane,
    pub(in crate::service) expected: Duration,
    /// Part of a review or batch, which was admitted as a whole.
    pub(in crate::service) bulk: bool,
}

pub(super) struct Job {
    /// It also identifies the job. A search's helpers share its control.
    pub(super) control: Arc<Control>,
    pub(super) priority: Priority,
    /// A helper leaves as soon as another job needs its thread.
    pub(super) is_helper: bool,
    /// `None` once it has begun.
    pub(super) work: Option<Work>,
}

impl Job {
    pub(super) fn new(control: Arc<Control>, priority: Priority, work: Work) -> Self {
        Self { control, priority, is_helper: false, work: Some(work) }
    }

    pub(super) fn has(&self, control: &Arc<Control>) -> bool {
        Arc::ptr_eq(&self.control, control)
    }
}
