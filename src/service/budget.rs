//! The memory and the temporary files that all requests draw on together.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::api::Limits;

/// How many bodies of the largest size may be held at once.
const LARGEST_BODIES: usize = 16;
/// So that a low limit on one body does not also limit how many small ones may come.
const LEAST_KILOBYTES: usize = 64 << 10;

/// Each semaphore has a permit for each kilobyte.
pub(crate) struct Budgets {
    /// Memory for the bodies of the requests under way.
    pub(crate) bodies: Arc<Semaphore>,
    /// Memory for the answers that are not yet sent.
    pub(crate) answers: Arc<Semaphore>,
    /// Temporary files for batches.
    pub(crate) spool: Arc<Semaphore>,
}

impl Budgets {
    pub(super) fn new(limits: &Limits) -> Self {
        let memory = LEAST_KILOBYTES.max(LARGEST_BODIES * limits.body_kilobytes);
        let [bodies, answers, spool] =
            [memory, memory, limits.spool_megabytes << 10].map(Semaphore::new).map(Arc::new);
        Self { bodies, answers, spool }
    }
}

/// Makes `held` cover `bytes`, if `budget` has enough left.
#[must_use]
pub(crate) fn reserve(
    budget: &Arc<Semaphore>,
    held: &mut Option<OwnedSemaphorePermit>,
    bytes: usize,
) -> bool {
    let lacking =
        bytes.div_ceil(1024).saturating_sub(held.as_ref().map_or(0, OwnedSemaphorePermit::num_permits));
    let Ok(more) = budget.clone().try_acquire_many_owned(lacking.try_into().unwrap_or(u32::MAX)) else {
        return false;
    };
    match held {
        Some(held) => held.merge(more),
        None => *held = Some(more),
    }
    true
}
