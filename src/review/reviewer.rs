//! The steps of a review, as tasks that any thread can run.
//!
//! A game's positions are searched first, from the last to the first, so that each search finds in
//! the table what its move led to. Each move that seems bad then gets a second look. Last, the moves are
//! judged and classified, and the notable ones are explained.

use std::collections::VecDeque;

use super::positions::Histories;
use super::puzzle;
use super::report::Review;
use super::task::{Finding, Found, Place, Searched, Task, Work};
use crate::chess::notation::pgn::PgnGame;
use crate::explain::Analyst;
use crate::openings::Openings;

/// What a review has beyond its usual parts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Looks for puzzles.
    pub puzzles: bool,
    /// Explains every move, and not only the bad, great and brilliant ones.
    pub explain: bool,
}

/// Reviews games in the order that they are pushed. It only hands out tasks and takes their findings,
/// so the caller chooses the threads.
///
/// ```
/// use autochess::chess::notation::pgn::Reader;
/// use autochess::engine::{Limits, Searcher, Table};
/// use autochess::explain::Analyst;
/// use autochess::review::{Options, Reviewer};
///
/// let mut reviewer = Reviewer::new(Options::default());
/// for pgn in Reader::new("1. f3 e5 2. g4 Qh4# 0-1\n\n1. e4 *".as_bytes()) {
///     reviewer.push(&pgn?);
/// }
/// let (mut searcher, table) = (Searcher::new(), Table::new(1));
/// let limits = Limits::depth(4);
/// while let Some(task) = reviewer.next_task() {
///     reviewer.record(task.run(&mut Analyst::new(&mut searcher, &table, limits)));
/// }
/// assert_eq!(reviewer.pop().map(|review| review.plies.len()), Some(4));
/// assert_eq!(reviewer.pop().map(|review| review.plies.len()), Some(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Reviewer {
    options: Options,
    openings: Openings,
    player: Option<String>,
    games: VecDeque<Underway>,
    /// How many games have been popped, which is the number of the first in `games`.
    popped: usize,
}

struct Underway {
    histories: Histories,
    /// The positions whose searches are not yet handed out, which are the first ones.
    unsearched: usize,
    stage: Stage,
    /// The later tasks that are not yet handed out. The last is next.
    waiting: Vec<Task>,
    /// The tasks of this stage that are not yet recorded.
    unfinished: usize,
}

enum Stage {
    Searching(Box<Searched>),
    Judging,
    Looking(Box<Searched>),
    Explaining(Box<Review>),
}

impl Review {
    /// Reviews `pgn` on this thread. The analyst's limits are those of each position.
    pub fn of(pgn: &PgnGame, analyst: &mut Analyst, options: Options) -> Self {
        let mut reviewer = Reviewer::new(options);
        reviewer.push(pgn);
        while let Some(task) = reviewer.next_task() {
            reviewer.record(task.run(analyst));
        }
        reviewer.pop().expect("every task has been run")
    }

    /// The text of `pgn`, the game reviewed, [annotated](Self::annotate); or with [`Options::puzzles`], of its puzzles.
    pub fn to_pgn(&self, mut pgn: PgnGame, options: Options) -> String {
        if options.puzzles {
            return self.puzzles.iter().map(|puzzle| puzzle.to_pgn(&pgn).to_string()).collect();
        }
        self.annotate(&mut pgn);
        pgn.to_string()
    }
}

impl Reviewer {
    /// With no game yet.
    pub fn new(options: Options) -> Self {
        Self { options, openings: Openings::default(), player: None, games: VecDeque::new(), popped: 0 }
    }

    /// With a `name`, finds puzzles only in that player's moves. See [`is_played_by`](super::is_played_by).
    #[must_use]
    pub fn for_player(self, name: Option<&str>) -> Self {
        Self { player: name.map(Into::into), ..self }
    }

    /// Uses these names of openings, in place of the built-in ones.
    #[doc(hidden)]
    #[must_use]
    pub fn with_openings(self, openings: Openings) -> Self {
        Self { openings, ..self }
    }

    /// Adds a game.
    pub fn push(&mut self, pgn: &PgnGame) {
        let histories = Histories::of(pgn.game());
        let positions = histories.len();
        let searched = Searched::new(pgn, self.options, self.openings.clone(), self.player.as_deref());
        self.games.push_back(Underway {
            histories,
            unsearched: positions,
            stage: Stage::Searching(searched.into()),
            waiting: Vec::new(),
            unfinished: positions,
        });
    }

    /// A task of the earliest game that has one. With `None`, more may come once those that are out are recorded.
    pub fn next_task(&mut self) -> Option<Task> {
        self.games.iter_mut().zip(self.popped..).find_map(|(game, number)| game.next_task(number))
    }

    /// Takes the finding of one of this reviewer's tasks.
    pub fn record(&mut self, Finding { place, found }: Finding) {
        if let Some(game) = place.game.checked_sub(self.popped).and_then(|index| self.games.get_mut(index)) {
            game.record(place, found);
        }
    }

    /// The review of the earliest game, if it is finished.
    pub fn pop(&mut self) -> Option<Review> {
        let finished = self.games.pop_front_if(|game| game.unfinished == 0)?;
        self.popped += 1;
        let Stage::Explaining(mut review) = finished.stage else { return None };
        puzzle::arrange(&mut review.puzzles);
        review.sum_up();
        Some(*review)
    }
}

impl Underway {
    fn next_task(&mut self, game: usize) -> Option<Task> {
        let Some(ply) = self.unsearched.checked_sub(1) else { return self.waiting.pop() };
        self.unsearched = ply;
        Some(Task { place: Place { game, ply }, work: Work::Search(self.histories.after(ply)) })
    }

    fn record(&mut self, place: Place, found: Found) {
        let ply = place.ply;
        self.unfinished = self.unfinished.saturating_sub(1);
        match (found, &mut self.stage) {
            (Found::Best(line), Stage::Searching(searched)) if ply < searched.best.len() => {
                searched.best[ply] = line;
                self.judge_if_finished(place);
            }
            (Found::Suspects(searched, tasks), Stage::Judging) => {
                self.stage = Stage::Looking(searched);
                self.queue(tasks);
            }
            (Found::Looked(evaluations), Stage::Looking(searched)) if ply < searched.game.moves().len() => {
                searched.looks.iter_mut().for_each(|looks| looks.record(ply, (*evaluations).clone()));
                self.judge_if_finished(place);
            }
            (Found::Judged(review, tasks), Stage::Judging) => {
                self.stage = Stage::Explaining(review);
                self.queue(tasks);
            }
            (Found::Class(class, explanation), Stage::Explaining(review)) if ply < review.plies.len() => {
                (review.plies[ply].classification, review.plies[ply].explanation) = (class, explanation);
            }
            (Found::Ratings(sides), Stage::Explaining(review)) => {
                [
                    (review.white.evidence, review.white.rating),
                    (review.black.evidence, review.black.rating),
                ] = sides;
            }
            (Found::Puzzle(Some(puzzle)), Stage::Explaining(review)) => review.puzzles.push(*puzzle),
            _ => {}
        }
    }

    fn judge_if_finished(&mut self, place: Place) {
        if self.unfinished == 0
            && let Stage::Searching(searched) | Stage::Looking(searched) =
                std::mem::replace(&mut self.stage, Stage::Judging)
        {
            self.queue(vec![Task { place, work: Work::Judge(searched) }]);
        }
    }

    fn queue(&mut self, tasks: Vec<Task>) {
        self.unfinished = tasks.len();
        self.waiting = tasks;
    }
}
