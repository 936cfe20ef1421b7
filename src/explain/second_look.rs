//! Before a move is blamed, it and its rival are searched again, deeper and alike.
//!
//! A search of a position gives most of its nodes to the move that it likes. So its score and that of the position
//! after another move are not to be compared: one may have seen what the other has not.

use std::ops::Range;

use super::analyst::{Analyst, SearchBudget};
use super::board::pieces::is_pawn_ending;
use super::endings::Ending;
use super::evaluation::{Evaluation, rank};
use crate::chess::{Game, Move};
use crate::engine::Score;

/// A rival that loses this much win percent on a second look was no rival.
const COLLAPSE: f64 = 5.0;
/// The centipawns of a pawn ending that is neither drawn nor plainly won.
const UNSURE: Range<i64> = 100..1000;

impl Analyst<'_> {
    /// How the game stands. Either player may claim a draw, so if the game `stops` at a claim it is drawn.
    pub(super) fn evaluate(&mut self, game: &Game, budget: SearchBudget, stops: bool) -> Evaluation {
        let best = if game.is_over() { None } else { self.best_by_theory(game, budget) };
        let evaluation = Evaluation::new(game, best, stops);
        self.played_out(game, &evaluation, budget).unwrap_or(evaluation)
    }

    /// In a pawn ending, a score leaps once a search sees the new queen. So one that is not sure is read at the end of its line.
    fn played_out(&mut self, game: &Game, first: &Evaluation, budget: SearchBudget) -> Option<Evaluation> {
        let is_open = first.known.is_none() && UNSURE.contains(&rank(first.score).abs());
        (is_open && is_pawn_ending(game.position().board())).then_some(())?;
        let mut end = game.clone();
        first.moves.iter().take(first.moves.len() * 2 / 3).for_each(|&mv| _ = end.play(mv));
        let last = Evaluation::new(&end, self.best_by_theory(&end, budget.part(30)), false);
        let (had, has) = (rank(first.score), rank(last.score).clamp(-UNSURE.end, UNSURE.end));
        let score = Score::Centipawns(has as i32);
        (has.signum() == had.signum() && has.abs() > had.abs()).then(|| Evaluation { score, ..first.clone() })
    }

    /// How it stands after `mv`.
    pub(super) fn evaluate_after(&mut self, game: &Game, mv: Move, budget: SearchBudget) -> Evaluation {
        self.evaluate(&after(game, mv), budget, true)
    }

    /// How the game stands before and after `mv`, by a second look. `first` is what the first look found, and
    /// `refutation` a reply that the game showed to be stronger than the search thought. Each search has `budget`.
    pub(crate) fn second_look(
        &mut self,
        game: &Game,
        mv: Move,
        first: [&Evaluation; 2],
        refutation: Option<Move>,
        budget: SearchBudget,
    ) -> [Evaluation; 2] {
        let [first_before, first_after] = first;
        let stops = first_after.known.is_some();
        let played = deeper(first_after, self.evaluate(&after(game, mv), budget, stops));
        let mut before = first_before.clone();
        if (before.moves.first() == Some(&mv) || before.known.is_some())
            && let Some(line) = self.best_other(game, mv, budget)
        {
            before = line;
        }
        [self.with_rival_searched(game, mv, &before, refutation, budget), played]
    }

    /// The position's worth without `mv`.
    fn best_other(&mut self, game: &Game, mv: Move, budget: SearchBudget) -> Option<Evaluation> {
        let by_theory = Ending::solved(game.position()).and_then(|_| self.best_by_theory(game, budget));
        let line = by_theory
            .filter(|line| line.moves.first() != Some(&mv))
            .or_else(|| self.best_but(game, mv, budget))?;
        Some(Evaluation::new(game, Some(line), false))
    }

    /// `before`, with its best move searched as thoroughly as `mv` was. If that move fails, the next best takes its place.
    pub(super) fn with_rival_searched(
        &mut self,
        game: &Game,
        mv: Move,
        before: &Evaluation,
        refutation: Option<Move>,
        budget: SearchBudget,
    ) -> Evaluation {
        let Some(&rival) = before.moves.first().filter(|&&rival| rival != mv) else { return before.clone() };
        let mut second = self.look_at(game, rival, before, refutation, budget);
        if before.fall_to(&second) >= COLLAPSE
            && let Some(other) = self.best_but(game, rival, budget.part(40))
            && let Some(&third) = other.moves.first().filter(|&&third| third != mv)
            && rank(other.score) > rank(second.for_side(second.turn))
        {
            let third = self.look_at(
                game,
                third,
                &Evaluation::new(game, Some(other), false),
                refutation,
                budget.part(60),
            );
            second =
                std::cmp::max_by_key(second, third, |evaluation| rank(evaluation.for_side(evaluation.turn)));
        }
        second
    }

    /// `before`, whose best move is `mv`, by a search of the position after that.
    fn look_at(
        &mut self,
        game: &Game,
        mv: Move,
        before: &Evaluation,
        refutation: Option<Move>,
        budget: SearchBudget,
    ) -> Evaluation {
        let next = after(game, mv);
        let mut reached = self.evaluate(&next, budget, true);
        // What refutes the move that was played may refute this one too.
        if let Some(reply) = refutation
            .filter(|&reply| next.position().is_legal(reply) && reached.moves.first() != Some(&reply))
        {
            reached.learn_from(reply, &self.evaluate_after(&next, reply, budget.part(70)));
        }
        let mut second = before.clone();
        second.adopt(mv, &reached);
        deeper(before, second)
    }
}

fn after(game: &Game, mv: Move) -> Game {
    let mut next = game.clone();
    _ = next.play(mv);
    next
}

/// The second look, unless only the first found a mate, or a quicker one, for the side to move. That is a proof.
fn deeper(first: &Evaluation, second: Evaluation) -> Evaluation {
    let [earlier, later] = [first, &second].map(|evaluation| evaluation.for_side(first.turn));
    if matches!(earlier, Score::Mate(1..)) && rank(earlier) > rank(later) { first.clone() } else { second }
}
