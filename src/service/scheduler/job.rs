//! A piece of work for a thread.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use super::Priority;
use crate::engine::Control;
use crate::service::worker::Worker;

pub(super) type Work = Box<dyn FnOnce(&mut Worker) + Send>;

/// The processor time that the jobs of one review or batch have used, in nanoseconds.
pub(in crate::service) type Account = Arc<AtomicU64>;

pub(super) struct Job {
    /// It also identifies the job. A search's helpers share its control.
    pub(super) control: Arc<Control>,
    pub(super) priority: Priority,
    pub(super) account: Option<Account>,
    /// A helper leaves as soon as another job needs its thread.
    pub(super) is_helper: bool,
    /// `None` once it has begun.
    pub(super) work: Option<Work>,
}

impl Job {
    pub(super) fn new(control: Arc<Control>, priority: Priority, work: Work) -> Self {
        Self { control, priority, account: None, is_helper: false, work: Some(work) }
    }

    pub(super) fn has(&self, control: &Arc<Control>) -> bool {
        Arc::ptr_eq(&self.control, control)
    }
}
