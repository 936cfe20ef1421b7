//! Whether a line's gain of material is forced, or comes of one defence among several.
//!
//! An engine that is worse off often has a choice of evils. If another that is about as good keeps the
//! material, then the material is not why the position is bad.

use std::ops::Range;

use super::analyst::{Analyst, SearchBudget};
use super::board::exchange::profit;
use super::board::replay::{Ply, balance, moves_of};
use super::evaluation::{negated, rank};
use super::forecast::{Forecast, accounts_for, quiet_from};
use super::line::Line;
use super::obvious_reply::declined_capture;
use crate::engine::{Query, Score, ScoredLine};

/// How many of the defender's moves are searched again.
const CHECKED_MOVES: usize = 2;
/// A defence within this many centipawns of the best is one that a good player might choose.
const AS_GOOD: i64 = 60;

impl Analyst<'_> {
    /// Cuts the gain of the first mover (`sign` 1) or the other side (-1) back to what stands against other defences.
    /// Each search has `budget`.
    pub(super) fn keep_forced_gain(&mut self, forecast: &mut Forecast, sign: i32, budget: SearchBudget) {
        let is_gain = |line: &Line| line.mate.or(line.mated).is_none() && line.draw.is_none();
        let Some(claim) = forecast.point_for(&[sign], usize::MAX).filter(is_gain) else { return };
        let has_choice = |&index: &usize| forecast.plies[index].before.legal_moves().len() > 1;
        let mut defences =
            attack(&claim, &forecast.plies).skip(1).step_by(2).filter(has_choice).take(CHECKED_MOVES);
        let escape = defences.find_map(|index| {
            let (conceded, line) = self.best_other_defence(forecast, &claim, index, budget)?;
            (2 * conceded < claim.material.abs()).then_some((index, conceded, line))
        });
        match escape {
            // It is the defence that a person would find, and what it gives up is what is won.
            Some((index, 1.., line)) => {
                *forecast = self.forecast(&forecast.game, &line, index, budget.part(50))
            }
            Some((index, ..)) => forecast.doubt_beyond(index, 0),
            None => {}
        }
    }

    /// If the move at `index` of `forecast` does not take back, where that is about as good: makes it do so, as a person would.
    pub(super) fn prefer_recapture(
        &mut self,
        forecast: &mut Forecast,
        index: usize,
        budget: SearchBudget,
    ) -> Option<()> {
        let taken =
            forecast.plies.get(index - 1..).filter(|rest| rest.first().is_some_and(|ply| ply.gain() > 1))?;
        let recapture = declined_capture(taken).filter(|_| matches!(forecast.score, Score::Centipawns(_)))?;
        let game = forecast.game_after(index);
        let line = self.evaluate_after(&game, recapture, budget).reached_by(recapture);
        let expected = if index.is_multiple_of(2) { forecast.score } else { negated(forecast.score) };
        if rank(line.score) >= rank(expected) - AS_GOOD {
            let moves = [moves_of(&forecast.plies[..index]), line.moves].concat();
            *forecast = self.forecast(
                &forecast.game,
                &ScoredLine { score: forecast.score, moves },
                index,
                budget.part(50),
            );
        }
        Some(())
    }

    /// The good defence, other than the one at `index` of `claim`, that gives up least: how much, and the whole line with it.
    fn best_other_defence(
        &mut self,
        forecast: &Forecast,
        claim: &Line,
        index: usize,
        budget: SearchBudget,
    ) -> Option<(i32, ScoredLine)> {
        let mut query = Query::new(&forecast.game_after(index));
        query.multipv = 2;
        let lines = self.search(query, budget).lines;
        let best = rank(lines.first()?.score);
        let is_other_defence = |line: &&ScoredLine| {
            line.moves.first() != Some(&claim.moves[index])
                && rank(line.score) >= best - AS_GOOD
                && !matches!(line.score, Score::Mate(..0))
        };
        // A defence that only puts the loss off still has the score of one, and a board that does not account for it.
        let conceded = |line: &ScoredLine| {
            let whole =
                ScoredLine { score: forecast.score, moves: [&claim.moves[..index], &line.moves].concat() };
            let plies = Ply::all(&claim.start, &whole.moves);
            let stop = quiet_from(&plies, claim.moves.len().min(plies.len()))
                .filter(|&stop| accounts_for(&plies[..stop], forecast.score))?;
            Some((claim.material.signum() * balance(&plies[..stop]), whole))
        };
        lines.iter().filter(is_other_defence).filter_map(conceded).min_by_key(|&(conceded, _)| conceded)
    }
}

/// The plies of `claim` from the gaining side's first, save the last unless that fails to take back. A line that loses
/// material starts with the move that allows it.
fn attack(claim: &Line, plies: &[Ply]) -> Range<usize> {
    let declines = match &plies[..claim.moves.len()] {
        [.., capture, answer] => {
            capture.captured.is_some()
                && !answer.takes_on(capture.to)
                && profit(capture.after.board(), capture.to) > 0
        }
        _ => false,
    };
    usize::from(claim.material < 0)..claim.moves.len() - usize::from(!declines)
}
