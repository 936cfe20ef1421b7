//! A win, or a tactic that saves the game, with one solution at every step.

use super::analyst::{Analyst, SearchBudget};
use super::evaluation::{Evaluation, rank};
use super::line::Line;
use crate::chess::Game;
use crate::engine::{Query, Score, ScoredLine};

/// The least score, in centipawns, that counts as a win, and the most that counts as none. The gap
/// keeps out what a deeper search could see the other way.
const WIN: i64 = 250;
const NO_WIN: i64 = 90;
/// Short of a win, a tactic saves the game if it scores at least the first, and every other move is as far
/// below it as the second is.
const SAVED: i64 = -90;
const LOST: i64 = -300;
const MOST_STEPS: usize = 5;
/// Of a review's effort on one position.
const STEP: SearchBudget = SearchBudget::at_full_depth(400);
const REPLY: SearchBudget = SearchBudget::at_full_depth(100);

impl Evaluation {
    /// Whether the side to move may have had a win or a rescue here, and has none `after` its move.
    pub(crate) fn misses_win(&self, after: &Self) -> bool {
        let [had, has] = [self, after].map(|evaluation| rank(evaluation.for_side(self.turn)));
        (had >= WIN - 50 && has < WIN) || (had >= SAVED - 50 && has <= LOST + 50)
    }
}

impl Analyst<'_> {
    /// The line that wins mate or material in `game`, if each of the winner's moves in it is the only good one.
    pub(crate) fn only_win(&mut self, game: &Game) -> Option<Line> {
        let mut so_far = game.clone();
        for step in 1..=MOST_STEPS {
            let mut query = Query::new(&so_far);
            query.multipv = 2;
            let lines = self.search(query, STEP).lines;
            let best = lines.first().filter(|best| rank(best.score) >= SAVED)?;
            let most =
                if rank(best.score) >= WIN { NO_WIN } else { rank(best.score).min(NO_WIN) + LOST - SAVED };
            // With one legal move there is nothing to solve, but a solution may pass through one.
            if lines.get(1).map_or(step == 1, |second| rank(second.score) > most) {
                return None;
            }
            let known = &so_far.moves()[game.moves().len()..];
            let score = match best.score {
                Score::Mate(moves) => Score::Mate(moves + step as i32 - 1),
                score => score,
            };
            let whole = ScoredLine { score, moves: [known, &best.moves].concat() };
            let forecast = self.forecast(game, &whole, known.len(), REPLY);
            let wins = |line: &Line| line.mate.is_some() || (line.material > 1 && line.draw.is_none());
            if let Some(point) = forecast.point().filter(wins) {
                // Once the prize is taken, what is picked up on either side afterwards is no part of the solution.
                let has_prize = |line: &Line| {
                    point.mate.is_none()
                        && line.material >= (point.material - 1).max(2)
                        && line.plies()[2 * step - 2].gain() > 1
                };
                if let Some(line) = Some(point.clone())
                    .filter(|line| line.moves.len() <= 2 * step)
                    .or_else(|| forecast.part(0, 2 * step).filter(has_prize))
                {
                    return Some(line);
                }
            }
            so_far.play(*best.moves.first()?)?;
            let reply = self.best(&so_far, REPLY)?;
            so_far.play(*reply.moves.first()?)?;
        }
        None
    }
}
