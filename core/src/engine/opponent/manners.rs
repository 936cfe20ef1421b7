//! When a person resigns, claims a draw or offers one.

use super::dice::{Dice, Roll};
use super::{offers, weigh};
use crate::chess::{Game, Move};
use crate::engine::Score;
use crate::engine::human::matrix::{exp, ln};
use crate::engine::human::{History, skill};

/// Nobody resigns who is less than this many centipawns behind.
pub const LOST: i32 = 400;
/// A greater deficit than this, or a mate, is no more hopeless.
const HOPELESS: i32 = 1500;
/// The weights of [`resign_features`] in the log odds of resigning on a turn, from `lab human resigning`.
pub const RESIGN_WEIGHTS: [f32; 4] = [-3.21, 0.45, 1.4, 1.56];
/// The weights of [`rating_features`] in the log odds that a player never resigns, from the same.
pub const NEVER_RESIGN_WEIGHTS: [f32; 2] = [-1.04, -0.49];
/// The same for offering a draw, at each chance to.
const OFFER_WEIGHTS: [f32; 2] = [0.3, 0.8];
/// The moves from one chance to offer a draw to the next, so that nobody is pestered.
const OFFER_INTERVAL: u32 = 8;

/// 1, and the rating within the range that there are games of.
pub fn rating_features(rating: u16) -> [f32; 2] {
    [1.0, skill(rating.clamp(600, 2600))]
}

/// What resigning depends on: the rating, the score and the material just lost. `None` unless the side to
/// move, whose `score` it is, has lost.
pub fn resign_features(game: &Game, rating: u16, score: Score) -> Option<[f32; 4]> {
    let deficit = match score {
        Score::Centipawns(centipawns) => centipawns.saturating_neg().min(HOPELESS),
        Score::Mate(moves) => -HOPELESS * moves.signum(),
    };
    let (position, [one, skill]) = (game.position(), rating_features(rating));
    let last_turn = History::of(game).back(2).map_or(*position, |&(position, _)| position);
    let just_lost =
        (last_turn.board().lead(position.turn()) - position.board().lead(position.turn())).clamp(0, 9);
    (deficit >= LOST).then(|| [one, skill, ln(deficit as f32 / LOST as f32), just_lost as f32 / 9.0])
}

/// The probability with these log odds.
fn logistic(log_odds: f32) -> f32 {
    1.0 / (1.0 + exp(-log_odds))
}

/// Whether the side to move resigns. Some seeds are players who never do.
pub(super) fn resigns(game: &Game, rating: u16, seed: u64, score: Score) -> bool {
    let never = logistic(weigh(NEVER_RESIGN_WEIGHTS, rating_features(rating)));
    let now = resign_features(game, rating, score).map_or(0.0, |lost| logistic(weigh(RESIGN_WEIGHTS, lost)));
    !Dice::for_game(seed).chance(Roll::NeverResign, never)
        && Dice::for_turn(seed, game.position()).chance(Roll::Resign, now)
}

/// Whether the side to move claims a draw: one that stands now, or that `mv` brings about.
pub(super) fn claims_draw(game: &Game, mv: Move, score: Score) -> bool {
    let mut after = game.clone();
    let after_move = after.play(mv).is_some() && !after.claims().is_empty();
    !offers::is_better(score) && (after_move || !game.claims().is_empty())
}

/// Whether the side to move offers a draw with its move. It never asks for one in a worse position.
pub(super) fn offers_draw(game: &Game, rating: u16, seed: u64, score: Score) -> bool {
    let timing = (Dice::for_game(seed).uniform(Roll::OfferTiming) * OFFER_INTERVAL as f32) as u32;
    let probability = logistic(weigh(OFFER_WEIGHTS, rating_features(rating)));
    game.position().fullmove_number() % OFFER_INTERVAL == timing
        && offers::is_level(score)
        && offers::is_drawish(game)
        && Dice::for_turn(seed, game.position()).chance(Roll::OfferDraw, probability)
}
