//! Threads that run a reviewer's tasks with one table.

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::{io, thread};

use autochess::chess::notation::pgn::PgnGame;
use autochess::engine::{Limits, STACK_BYTES, Searcher, Table};
use autochess::explain::Analyst;
use autochess::review::{FRESH_TABLE_MEGABYTES, Review, Reviewer};

use super::progress::Progress;

/// A handle to the threads, which last as long as the process.
#[derive(Clone)]
pub(super) struct Workers(Arc<Shared>);

struct Shared {
    /// `None` once a task has failed.
    reviewer: Mutex<Option<Reviewer>>,
    changed: Condvar,
    /// `None` if each task starts with an empty one.
    table: Option<Table>,
    limits: Limits,
}

impl Workers {
    pub(super) fn start(
        threads: usize,
        table: Option<Table>,
        limits: Limits,
        reviewer: Reviewer,
        progress: &Progress,
    ) -> io::Result<Self> {
        let reviewer = Mutex::new(Some(reviewer));
        let workers = Self(Arc::new(Shared { reviewer, changed: Condvar::new(), table, limits }));
        for _ in 0..threads {
            let (worker, progress) = (workers.clone(), progress.clone());
            thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
                panic::catch_unwind(AssertUnwindSafe(|| worker.work(&progress))).ok();
                worker.lock().take();
                worker.0.changed.notify_all();
            })?;
        }
        Ok(workers)
    }

    pub(super) fn push(&self, pgn: &PgnGame) {
        self.update(|reviewer| reviewer.push(pgn));
    }

    /// Waits for the review of the earliest game.
    pub(super) fn pop(&self) -> io::Result<Review> {
        self.wait_for(Reviewer::pop).ok_or_else(|| io::Error::other("a search failed"))
    }

    fn work(&self, progress: &Progress) {
        let (mut searcher, mut own_table) = (Searcher::new(), None);
        while let Some(task) = self.wait_for(Reviewer::next_task) {
            let table = self.0.table.as_ref().unwrap_or_else(|| {
                let table = own_table.get_or_insert_with(|| Table::new(FRESH_TABLE_MEGABYTES));
                table.clear();
                searcher.clear();
                table
            });
            let is_position = task.search().is_some();
            let finding = task.run(&mut Analyst::new(&mut searcher, table, self.0.limits));
            self.update(|reviewer| reviewer.record(finding));
            progress.advance(is_position.into());
        }
    }

    fn update(&self, change: impl FnOnce(&mut Reviewer)) {
        self.lock().as_mut().map(change);
        self.0.changed.notify_all();
    }

    fn wait_for<T>(&self, take: fn(&mut Reviewer) -> Option<T>) -> Option<T> {
        let mut reviewer = self.lock();
        loop {
            if let Some(taken) = take(reviewer.as_mut()?) {
                return Some(taken);
            }
            reviewer = self.0.changed.wait(reviewer).unwrap_or_else(PoisonError::into_inner);
        }
    }

    fn lock(&self) -> MutexGuard<'_, Option<Reviewer>> {
        self.0.reviewer.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
