//! The puzzles in a game: the chances that were taken or missed, the only defences, and the blunders.

use super::Judgement;
use crate::chess::notation::pgn::{Note, PgnGame};
use crate::chess::{Game, Move};
use crate::explain::{Analyst, Evaluation, Line, SearchBudget, centipawns};
use crate::puzzle::{self, Goal};

/// The tags that a puzzle takes from its game.
const KEPT_TAGS: [&str; 6] = ["Event", "Site", "Date", "Round", "White", "Black"];
/// For each step of a solution; and before that, where the move was not bad, to see whether it is worth the search.
const PROOF: SearchBudget = SearchBudget::at_full_depth(400);
const TRIAL: SearchBudget = SearchBudget::shallow(8);
/// A side that scores less, in centipawns, has nothing to win or save.
const HOPELESS: i32 = -140;
/// A defence that the player found is no puzzle if people find it more often than this.
const OBVIOUS: f32 = 0.5;

/// A position of the game, set as a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// The ply that was played from it, from 1.
    pub ply: usize,
    /// It starts at the puzzle's position, and may go on after the solver's last step.
    pub solution: Line,
    /// Whether that ply was the solution's first move.
    pub found: bool,
    /// Its id, rating, themes and goal.
    pub puzzle: puzzle::Puzzle,
}

/// A move whose position may be a puzzle.
pub(super) struct Candidate {
    /// From 0.
    pub(super) ply: usize,
    /// The game before the move.
    pub(super) game: Game,
    pub(super) played: Move,
    pub(super) judgement: Option<Judgement>,
    pub(super) before: Evaluation,
}

impl Candidate {
    /// Whether it is worth a search.
    pub(super) fn is_promising(&self) -> bool {
        let has_hope = centipawns(self.before.best().score) >= HOPELESS;
        !self.before.over
            && !self.played.is_null()
            && (has_hope || self.judgement == Some(Judgement::Blunder))
    }

    pub(super) fn search(&self, analyst: &mut Analyst) -> Option<Puzzle> {
        let only = self.only_solution(analyst);
        let found = only.is_some() && self.judgement.is_none();
        let puzzle = only.or_else(|| self.retry(analyst))?;
        Some(Puzzle { ply: self.ply + 1, solution: puzzle.solution(), found, puzzle })
    }

    fn only_solution(&self, analyst: &mut Analyst) -> Option<puzzle::Puzzle> {
        let is_bad = self.judgement.is_some();
        let mut find = |budget| {
            // The finder must agree with the review about the move.
            puzzle::Puzzle::find_within(&self.game, analyst, budget).filter(|puzzle| {
                puzzle.starts_with(self.played) != is_bad
                    && (is_bad || puzzle.goal() == Goal::Win || puzzle.first_move_chance() <= OBVIOUS)
            })
        };
        if !is_bad {
            find(TRIAL)?;
        }
        find(PROOF)
    }

    fn retry(&self, analyst: &mut Analyst) -> Option<puzzle::Puzzle> {
        let position = self.game.position();
        let misses_mate =
            !position.after(self.played).is_checkmate() && puzzle::mate_in_one(position).is_some();
        (self.judgement == Some(Judgement::Blunder) || misses_mate)
            .then(|| puzzle::Puzzle::retry(&self.game, self.played, &self.before.best(), analyst, PROOF))?
    }
}

/// Puts `puzzles` in the game's order, less those that the player found and that are only the rest of an earlier one.
pub(super) fn arrange(puzzles: &mut Vec<Puzzle>) {
    puzzles.sort_by_key(|puzzle| puzzle.ply);
    // For each side, the ply at which the solution that it last found would end.
    let mut ends = [0; 2];
    puzzles.retain(|Puzzle { ply, found, puzzle, .. }| {
        let end = &mut ends[ply % 2];
        let is_rest = *found && *ply < *end;
        if *found {
            *end = (*end).max(ply + 2 * puzzle.steps());
        }
        !is_rest
    });
}

impl Puzzle {
    /// The puzzle as a game of its own, with the names of `source`, the game that it is from.
    /// The solution is the main line, and its sentence follows the last move.
    pub fn to_pgn(&self, source: &PgnGame) -> PgnGame {
        let (puzzle, start) = (&self.puzzle, self.solution.start);
        let mut game = Game::new(start);
        self.solution.moves.iter().try_for_each(|&mv| game.play(mv).map(drop));
        let mut pgn = PgnGame::new(&game);
        for name in KEPT_TAGS {
            source.tag(name).iter().for_each(|value| pgn.set_tag(name, value));
        }
        let themes: Vec<_> = puzzle.themes().iter().map(|theme| theme.name()).collect();
        pgn.set_tag("Themes", &themes.join(" "));
        pgn.set_tag("PuzzleId", &puzzle.id());
        pgn.set_tag("PuzzleRating", &puzzle.rating().to_string());
        pgn.set_tag("PuzzleGoal", puzzle.goal().name());
        let others: Vec<_> = puzzle.alternatives().iter().map(|&mv| start.san(mv)).collect();
        let others =
            if others.is_empty() { String::new() } else { format!(" Also good: {}.", others.join(", ")) };
        if let Some(notes) = pgn.notes_mut().last_mut() {
            notes.list.push(Note::Comment(format!("{}{others}", puzzle.describe(&self.solution))));
        }
        pgn
    }
}
