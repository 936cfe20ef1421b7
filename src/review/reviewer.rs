//! The steps of a review, as tasks that any thread can run.
//!
//! A game's positions are searched first, from the last to the first, so that each search finds in
//! the table what its move led to. Each move that seems bad then gets a second look. Last, the moves are
//! judged, and each bad one is explained.

use std::collections::VecDeque;
use std::time::Duration;

use super::clock;
use super::positions::Histories;
use super::puzzle::{self, Candidate, Puzzle};
use super::report::Review;
use super::second_looks::{SecondLooks, Suspect};
use crate::chess::notation::pgn::PgnGame;
use crate::chess::{Game, Move};
use crate::engine::ScoredLine;
use crate::explain::{Analyst, Evaluation, Explanation, Findings, SearchBudget};

const SEARCH: SearchBudget = SearchBudget::at_full_depth(100);
/// For a move that seems bad, and likewise for its rival.
const SECOND_LOOK: SearchBudget = SearchBudget::at_full_depth(130);
/// For each of the small searches that carry on a bad move's lines, or check them.
const DETAIL: SearchBudget = SearchBudget::shallow(12);

/// What a review has beyond its usual parts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Looks for puzzles.
    pub puzzles: bool,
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

/// What the moves are judged by.
struct Searched {
    game: Game,
    result: &'static str,
    clocks: Vec<Option<Duration>>,
    /// The best line of each position, as it is found.
    best: Vec<Option<ScoredLine>>,
    /// Once those are all found.
    looks: Option<SecondLooks>,
    options: Options,
}

/// One search, a second look, the judging of a game's moves, or one bad move to explain. All that is slow is in a task.
pub struct Task {
    place: Place,
    work: Work,
}

#[derive(Clone, Copy)]
struct Place {
    game: usize,
    ply: usize,
}

enum Work {
    Search(Game),
    Judge(Box<Searched>),
    Look(Game, Box<Suspect>),
    Explain { history: Game, mv: Move, evaluations: Box<[Evaluation; 2]> },
    FindPuzzle(Box<Candidate>),
}

/// What a task found, for [`Reviewer::record`].
pub struct Finding {
    place: Place,
    found: Found,
}

enum Found {
    Best(Option<ScoredLine>),
    Suspects(Box<Searched>, Vec<Task>),
    Looked(Box<[Evaluation; 2]>),
    Judged(Box<Review>, Vec<Task>),
    Explanation(Option<Box<Explanation>>),
    Puzzle(Option<Box<Puzzle>>),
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
        Self { options, games: VecDeque::new(), popped: 0 }
    }

    /// Adds a game.
    pub fn push(&mut self, pgn: &PgnGame) {
        let histories = Histories::of(pgn.game());
        let positions = histories.len();
        let searched = Searched {
            game: pgn.game().clone(),
            result: pgn.result(),
            clocks: clock::of(pgn),
            best: vec![None; positions],
            looks: None,
            options: self.options,
        };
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
            (Found::Explanation(found), Stage::Explaining(review)) if ply < review.plies.len() => {
                review.plies[ply].explanation = found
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

impl Searched {
    /// The next round of second looks or, with none left to take, the figures and the tasks of the bad moves.
    fn judge(mut self: Box<Self>, game: usize) -> Found {
        let looks = self.looks.get_or_insert_with(|| SecondLooks::new(&self.game, &self.best));
        let (histories, suspects) = (Histories::of(&self.game), looks.next_round(&self.game));
        if !suspects.is_empty() {
            let task = |suspect: Suspect| Task {
                place: Place { game, ply: suspect.ply },
                work: Work::Look(histories.after(suspect.ply), suspect.into()),
            };
            return Found::Suspects(self, suspects.into_iter().map(task).collect());
        }
        let evaluations = looks.evaluations(&self.game);
        let mut review = Review::judge(&self.game, &evaluations, self.result);
        review.plies.iter_mut().zip(&self.clocks).for_each(|(ply, &clock)| ply.clock = clock);
        let mut tasks = Vec::new();
        for (index, ply) in review.plies.iter().enumerate().filter(|(_, ply)| ply.judgement.is_some()) {
            let (place, history) = (Place { game, ply: index }, histories.after(index));
            let (before, after) = (&evaluations[index], &evaluations[index + 1]);
            let evaluations = Box::new([before.clone(), after.clone()]);
            tasks.push(Task { place, work: Work::Explain { history, mv: ply.mv, evaluations } });
        }
        if self.options.puzzles {
            let candidates =
                review.plies.iter().zip(evaluations).enumerate().map(|(index, (ply, before))| Candidate {
                    ply: index,
                    game: histories.after(index),
                    played: ply.mv,
                    judgement: ply.judgement,
                    before,
                });
            tasks.extend(candidates.filter(Candidate::is_promising).map(|candidate| Task {
                place: Place { game, ply: candidate.ply },
                work: Work::FindPuzzle(candidate.into()),
            }));
        }
        Found::Judged(review.into(), tasks)
    }
}

impl Task {
    /// Does the work. The analyst's limits are those of each position.
    pub fn run(self, analyst: &mut Analyst) -> Finding {
        let found = match self.work {
            Work::Search(history) => Found::Best(analyst.best(&history, SEARCH)),
            Work::Judge(searched) => searched.judge(self.place.game),
            Work::Look(history, suspect) => {
                let Suspect { mv, evaluations, refutation, .. } = *suspect;
                Found::Looked(
                    analyst.second_look(&history, mv, evaluations.each_ref(), refutation, SECOND_LOOK).into(),
                )
            }
            Work::Explain { history, mv, evaluations } => {
                let findings =
                    Findings { evaluations: evaluations.each_ref(), next_best: None, before_last_move: None };
                Found::Explanation(analyst.explain_found(&history, mv, &findings, DETAIL).map(Box::new))
            }
            Work::FindPuzzle(candidate) => Found::Puzzle(candidate.search(analyst).map(Box::new)),
        };
        Finding { place: self.place, found }
    }

    /// If the task is one plain search: the game to search. A caller with a cache of searches can
    /// then use [`Self::searched`] in place of [`Self::run`].
    pub fn search(&self) -> Option<&Game> {
        if let Work::Search(history) = &self.work { Some(history) } else { None }
    }

    /// The finding of a plain search whose best line is `best`.
    pub fn searched(self, best: Option<ScoredLine>) -> Finding {
        Finding { place: self.place, found: Found::Best(best) }
    }
}
