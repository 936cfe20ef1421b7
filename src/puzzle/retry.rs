//! A bad move's position, to try again. Any good move solves it.

use super::bits::ordered_moves;
use super::finder::mate_in_one;
use super::{Goal, LARGEST_SCORE, Puzzle};
use crate::chess::{Game, Move};
use crate::engine::{Query, ScoredLine};
use crate::explain::{Analyst, Judgement, SearchBudget, centipawns};

/// The most that a move may lose, in points of win percent. It is half-way through what is called an inaccuracy, so
/// that a deeper search will seldom praise a move that was refused, or call one that was taken a mistake.
const TOLERANCE: f64 = 7.5;

impl Puzzle {
    /// The puzzle of doing better than `played`. `best` is the best line; the other moves share `budget`.
    pub(crate) fn retry(
        game: &Game,
        played: Move,
        best: &ScoredLine,
        analyst: &mut Analyst,
        budget: SearchBudget,
    ) -> Option<Self> {
        let position = game.position();
        if let Some(mate) = mate_in_one(position) {
            return Some(Self::unrated(game, Goal::Improve, &[mate], LARGEST_SCORE).rated());
        }
        let first = *best.moves.first().filter(|&&first| first != played)?;
        let mut query = Query::new(game);
        query.searchmoves = position.legal_moves().into_iter().filter(|&mv| mv != played).collect();
        query.multipv = query.searchmoves.len();
        let lines = analyst.search(query, budget).lines;
        // Each is held against the best move's score in this search, which is as shallow as its own.
        let standard = lines.iter().find(|line| line.moves[0] == first)?.score;
        let will_do = |line: &ScoredLine| {
            Judgement::of(standard, line.score) < Some(Judgement::Mistake)
                && standard.win_percent() - line.score.win_percent() < TOLERANCE
        };
        let is_good =
            |mv: &Move| *mv != first && lines.iter().any(|line| line.moves[0] == *mv && will_do(line));
        let alternatives = ordered_moves(position).into_iter().filter(is_good).collect();
        let shown = analyst.line_to_point(game, best, budget.part(10))?;
        let puzzle = Self::unrated(game, Goal::Improve, &shown.moves, centipawns(best.score));
        Some(Self { steps: 1, alternatives, ..puzzle }.rated())
    }
}
