//! Whether a line's gain of material is forced, or comes of one defence among several.
//!
//! An engine that is worse off often has a choice of evils. If another that is about as good keeps the
//! material, then the material is not why the position is bad.

use std::ops::Range;

use super::analyst::{Analyst, SearchBudget};
use super::board::replay::Ply;
use super::evaluation::rank;
use super::forecast::{Forecast, material_after};
use super::line::Line;
use crate::engine::{self, Query, Score};

/// How many of the defender's moves are searched again.
const CHECKED_MOVES: usize = 2;
/// A defence within this many centipawns of the best is one that a good player might choose.
const AS_GOOD: i64 = 100;
/// A side with this score can afford to give material back, and a search will often do so for no reason.
const COMFORTABLE: i64 = 400;
/// The most moves that neither capture nor check nor answer a check, in a line with little at stake.
/// There, a slower gain is seldom what a deeper search finds.
const MOST_QUIET_MOVES: usize = 1;

impl Analyst<'_> {
    /// Cuts the gain of the first mover (`sign` 1) or the other side (-1) back to what stands against other defences.
    /// A slow one counts only if it `is_decisive`. Each search has `budget`.
    pub(super) fn keep_forced_gain(
        &mut self,
        forecast: &mut Forecast,
        sign: i32,
        is_decisive: bool,
        budget: SearchBudget,
    ) {
        let gain = |forecast: &Forecast| {
            forecast
                .point_for(&[sign], usize::MAX)
                .filter(|line| line.mate.or(line.mated).is_none() && line.draw.is_none())
        };
        if let Some(claim) = gain(forecast) {
            let is_quiet = |ply: &Ply| ply.is_quiet() && ply.before.checkers().is_empty();
            let mut quiet_moves = attack(&claim).filter(|&index| is_quiet(&forecast.plies[index]));
            let is_generous = claim.material > 0 && rank(forecast.score) <= -COMFORTABLE;
            let most = if is_generous { 0 } else { MOST_QUIET_MOVES };
            if let Some(index) = quiet_moves.nth(most).filter(|_| is_generous || !is_decisive) {
                forecast.doubt_beyond(index + 1, i32::MAX);
            }
        }

        let Some(claim) = gain(forecast) else { return };
        let has_choice = |&index: &usize| forecast.plies[index].before.legal_moves().len() > 1;
        let mut defences = attack(&claim).skip(1).step_by(2).filter(has_choice).take(CHECKED_MOVES);
        let escape = defences.find_map(|index| {
            let most = 2 * self.least_conceded(forecast, &claim, index, budget)?;
            (most < claim.material.abs()).then_some((index, most))
        });
        if let Some((index, most)) = escape {
            forecast.doubt_beyond(index, most);
        }
    }

    /// The least material that is given up by another good defence than the one at `index` of `claim`.
    fn least_conceded(
        &mut self,
        forecast: &Forecast,
        claim: &Line,
        index: usize,
        budget: SearchBudget,
    ) -> Option<i32> {
        let mut game = forecast.game.clone();
        claim.moves[..index].iter().for_each(|&mv| _ = game.play(mv));
        let mut query = Query::new(&game);
        query.multipv = 2;
        let lines = self.search(query, budget).lines;
        let best = rank(lines.first()?.score);
        let is_other_defence = |line: &&engine::Line| {
            line.moves.first() != Some(&claim.moves[index])
                && rank(line.score) >= best - AS_GOOD
                && !matches!(line.score, Score::Mate(..0))
        };
        let conceded = |line: &engine::Line| {
            let plies = [&forecast.plies[..index], &Ply::all(game.position(), &line.moves)].concat();
            claim.material.signum() * material_after(&plies, claim.moves.len())
        };
        lines.iter().filter(is_other_defence).map(conceded).min()
    }
}

/// The plies of `claim` from the gaining side's first, save the last. A line that loses material starts with
/// the move that allows it.
fn attack(claim: &Line) -> Range<usize> {
    usize::from(claim.material < 0)..claim.moves.len() - 1
}
