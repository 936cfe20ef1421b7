//! The slow steps of a review, and what each finds.

use super::clock::{self, Timing};
use super::finish::Finish;
use super::names::is_played_by;
use super::positions::Histories;
use super::puzzle::{Candidate, Puzzle};
use super::rating::{Evidence, FEWEST_MOVES, Features, Rating};
use super::report::{Review, reviewed_moves};
use super::reviewer::Options;
use super::second_looks::{SecondLooks, Suspect};
use crate::chess::notation::pgn::PgnGame;
use crate::chess::{Color, Game};
use crate::engine::{Control, Elo, ScoredLine};
use crate::explain::{Analyst, Classification, Evaluation, Explanation, ReviewedMove, SearchBudget, side};
use crate::openings::Openings;

const SEARCH: SearchBudget = SearchBudget::at_full_depth(100);
/// For a move that seems bad, and likewise for its rival.
const SECOND_LOOK: SearchBudget = SearchBudget::at_full_depth(130);

/// One search, a second look, the judging of a game's moves, one move to classify and explain, or the players to
/// rate. All that is slow is in a task.
pub struct Task {
    pub(super) place: Place,
    pub(super) work: Work,
}

#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) game: usize,
    pub(super) ply: usize,
}

pub(super) enum Work {
    Search(Game),
    Judge(Box<Searched>),
    Look(Game, Box<Suspect>),
    Classify { reviewed: Box<ReviewedMove>, explain: bool },
    Rate(Game),
    FindPuzzle(Box<Candidate>),
}

/// What a task found, for [`Reviewer::record`](super::Reviewer::record).
pub struct Finding {
    pub(super) place: Place,
    pub(super) found: Found,
}

pub(super) enum Found {
    Best(Option<ScoredLine>),
    Suspects(Box<Searched>, Vec<Task>),
    Looked(Box<[Evaluation; 2]>),
    Judged(Box<Review>, Vec<Task>),
    Class(Classification, Option<Box<Explanation>>),
    Ratings([(Evidence, Option<Rating>); 2]),
    Puzzle(Option<Box<Puzzle>>),
}

/// What the moves are judged by.
pub(super) struct Searched {
    pub(super) game: Game,
    /// The best line of each position, as it is found.
    pub(super) best: Vec<Option<ScoredLine>>,
    /// Once those are all found.
    pub(super) looks: Option<SecondLooks>,
    result: &'static str,
    finish: Finish,
    timings: Vec<Timing>,
    /// Each side's rating by the tags, which says what is hard for it to find and how to word its reasons.
    elos: [Option<Elo>; 2],
    wants_puzzles: [bool; 2],
    explain: bool,
    openings: Openings,
}

impl Searched {
    pub(super) fn new(pgn: &PgnGame, options: Options, openings: Openings, player: Option<&str>) -> Self {
        let elo = |color| {
            let rating: u16 =
                pgn.tag(&format!("{}Elo", side(color)))?.trim().parse().ok().filter(|&rating| rating > 0)?;
            Elo::new(rating.clamp(Elo::MIN.rating(), Elo::MAX.rating()))
        };
        let wants_puzzles =
            |color| options.puzzles && player.is_none_or(|name| is_played_by(pgn, color, name));
        Self {
            game: pgn.game().clone(),
            best: vec![None; pgn.game().moves().len() + 1],
            looks: None,
            result: pgn.result(),
            finish: Finish::of(pgn),
            timings: clock::of(pgn),
            elos: Color::ALL.map(elo),
            wants_puzzles: Color::ALL.map(wants_puzzles),
            explain: options.explain,
            openings,
        }
    }

    /// The next round of second looks or, with none left to take, the figures and the last tasks.
    fn judge(mut self: Box<Self>, game: usize) -> Found {
        let looks = self.looks.get_or_insert_with(|| SecondLooks::new(&self.game, &self.best));
        let (histories, suspects) = (Histories::of(&self.game), looks.next_round(&self.game));
        let task = |ply, work| Task { place: Place { game, ply }, work };
        if !suspects.is_empty() {
            let look = |suspect: Suspect| {
                task(suspect.ply, Work::Look(histories.after(suspect.ply), suspect.into()))
            };
            return Found::Suspects(self, suspects.into_iter().map(look).collect());
        }
        let evaluations = looks.evaluations(&self.game);
        let mut review = Review::judge(&self.game, &evaluations, self.finish, self.result);
        review.opening = self.openings.of_game(&self.game);
        for (ply, timing) in review.plies.iter_mut().zip(&self.timings) {
            (ply.clock, ply.spent, ply.time_trouble) = (timing.clock, timing.spent, timing.time_trouble);
        }

        let theory = review.opening.as_ref().map_or(0, |opening| opening.plies);
        let moves = reviewed_moves(&self.game, &evaluations)
            .enumerate()
            .filter(|(_, reviewed)| !reviewed.mv.is_null());
        let classify = |(ply, reviewed): (usize, ReviewedMove)| {
            let elo = self.elos[reviewed.game.position().turn().index()];
            let reviewed = ReviewedMove { is_book: ply < theory, elo, ..reviewed }.into();
            task(ply, Work::Classify { reviewed, explain: self.explain })
        };
        let mut tasks: Vec<_> = moves.map(classify).collect();
        let candidates = review.plies.iter().zip(evaluations).enumerate();
        let candidates = candidates
            .filter(|(_, (ply, _))| self.wants_puzzles[ply.position.turn().index()])
            .map(|(index, (ply, before))| Candidate {
                ply: index,
                game: histories.after(index),
                played: ply.mv,
                judgement: ply.judgement,
                before,
            });
        tasks.extend(
            candidates
                .filter(Candidate::is_promising)
                .map(|candidate| task(candidate.ply, Work::FindPuzzle(candidate.into()))),
        );
        if review.plies.len().div_ceil(2) >= FEWEST_MOVES as usize {
            tasks.push(task(0, Work::Rate(self.game)));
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
            Work::Classify { reviewed, explain } => {
                let (class, explanation) = analyst.review_move(&reviewed, explain);
                Found::Class(class, explanation.map(Box::new))
            }
            Work::Rate(game) => {
                let features = Features::of(&game, analyst.control.unwrap_or(&Control::new()));
                Found::Ratings(Evidence::of(&features).map(|evidence| (evidence, evidence.rating())))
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
