//! Threads that take positions from one queue, and search them with one table.

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread;

use autochess::chess::Game;
use autochess::engine::{Control, Limits, Line, Query, STACK_BYTES, Searcher, Table};
use autochess::review;

/// A position's place in its game, and its best line.
type Found = (usize, Option<Line>);

struct Task {
    index: usize,
    query: Query,
    answer: Sender<Found>,
}

/// The threads end when this is dropped and the queue is empty.
pub(super) struct Searches {
    tasks: Sender<Task>,
    limits: Limits,
}

/// The searches of one game.
pub(super) struct Pending {
    positions: usize,
    answers: Receiver<Found>,
}

impl Searches {
    pub(super) fn start(threads: usize, hash_mb: usize, limits: Limits) -> io::Result<Self> {
        let (tasks, queue) = mpsc::channel();
        let shared = Arc::new((Mutex::new(queue), Table::new(hash_mb)));
        for _ in 0..threads {
            let shared = shared.clone();
            thread::Builder::new().stack_size(STACK_BYTES).spawn(move || work(&shared.0, &shared.1))?;
        }
        Ok(Self { tasks, limits })
    }

    /// Queues the positions of `game` from the last to the first, so that each search finds in the
    /// table what its move led to.
    pub(super) fn queue(&self, game: &Game) -> Pending {
        let (answer, answers) = mpsc::channel();
        let queries = review::queries(game);
        let positions = queries.len();
        for (index, mut query) in queries.into_iter().enumerate().rev() {
            query.limits = self.limits;
            // A task that no thread takes is missed in `wait`.
            self.tasks.send(Task { index, query, answer: answer.clone() }).ok();
        }
        Pending { positions, answers }
    }
}

fn work(queue: &Mutex<Receiver<Task>>, table: &Table) {
    let mut searcher = Searcher::new();
    let next = || queue.lock().ok()?.recv().ok();
    while let Some(Task { index, query, answer }) = next() {
        let report = searcher.search(&query, table, &Control::new(), &mut |_| {});
        answer.send((index, report.lines.into_iter().next())).ok();
    }
}

impl Pending {
    /// The best line in each position. Calls `on_each` as they come.
    pub(super) fn wait(self, on_each: impl Fn()) -> io::Result<Vec<Option<Line>>> {
        let mut best = vec![None; self.positions];
        for _ in 0..self.positions {
            let (index, line) = self.answers.recv().map_err(|_| io::Error::other("a search failed"))?;
            best[index] = line;
            on_each();
        }
        Ok(best)
    }
}
