//! How a person uses a clock: how long a move takes, and what a lack of time costs.

use std::time::Duration;

use super::dice::{Dice, Roll};
use super::weigh;
use crate::chess::{Color, Game, Move};
use crate::engine::human::matrix::{exp, ln};
use crate::engine::human::{History, skill};
use crate::engine::{Clock, LikelyMove};

/// No move is made faster than this.
pub(super) const QUICKEST_MOVE: Duration = Duration::from_millis(100);
/// The moves that a player expects the clock to last for, and whose increments count as time in hand.
const MOVES_AHEAD: f32 = 25.0;
/// More time than this, in seconds, makes no move slower.
const LONGEST_CLOCK: f32 = 7200.0;
/// With this many seconds in hand, a player does not hurry.
const UNHURRIED: f32 = 120.0;
/// The rating points lost each time that the seconds in hand fall by a factor of e, below that.
const HASTE: f32 = 600.0;
/// Fewer seconds than this cost no more.
const MOST_HURRIED: f32 = 3.0;

/// The weights of [`think_features`] in the logarithm of a move's mean seconds, from `lab human clocks`.
pub const THINK_WEIGHTS: [f32; 9] = [-1.76, 0.55, -4.58, 0.49, -0.49, 0.21, 0.09, -0.5, 0.5];
/// The standard deviation of the logarithm of a move's time, from the same.
const THINK_SPREAD: f32 = 0.94;

/// The time in hand, in seconds: the clock, with what it will gain over the next moves.
pub fn seconds_in_hand(clock: Clock) -> f32 {
    let moves = clock.moves_to_go.filter(|&moves| moves > 0).map_or(MOVES_AHEAD, |moves| moves as f32);
    let spread = clock.remaining.as_secs_f32() * MOVES_AHEAD / moves.min(MOVES_AHEAD);
    (spread + MOVES_AHEAD * clock.increment.as_secs_f32()).min(LONGEST_CLOCK)
}

/// How many points below their rating people play on `clock`.
pub(super) fn rating_lost(clock: Clock) -> u16 {
    (HASTE * ln(UNHURRIED / seconds_in_hand(clock).clamp(MOST_HURRIED, UNHURRIED))) as u16
}

/// What a move's time depends on. `likely` is the model's view of the position.
pub fn think_features(game: &Game, likely: &[LikelyMove], mv: Move, rating: u16, clock: Clock) -> [f32; 9] {
    let position = game.position();
    let time = ln(1.0 + seconds_in_hand(clock));
    let material =
        Color::ALL.map(|color| position.board().material(color)).iter().sum::<i32>().min(78) as f32 / 78.0;
    // The pieces count too, since a FEN's move number is often a bare 1.
    let moves = position.fullmove_number().max(32u32.saturating_sub(position.board().occupied().count()));
    let opening = 1.0 - moves.min(12) as f32 / 12.0;
    let entropy = likely.iter().map(|likely| -likely.probability * ln(likely.probability)).sum();
    let probability = likely.iter().find(|likely| likely.mv == mv).map_or(1.0, |likely| likely.probability);
    let surprise = (-ln(probability)).min(5.0);
    let recapture = f32::from(History::of(game).is_recapture(mv));
    [1.0, time, opening, opening * time, opening * skill(rating), entropy, surprise, recapture, material]
}

/// A log-normal draw about the mean for such a move. It always leaves half of the clock.
pub(super) fn think_time(features: [f32; 9], clock: Clock, dice: &Dice) -> Duration {
    let noise = THINK_SPREAD * (dice.normal(Roll::ThinkTime) - THINK_SPREAD / 2.0);
    let seconds = exp(weigh(THINK_WEIGHTS, features) + noise);
    Duration::from_millis((1000.0 * seconds) as u64).max(QUICKEST_MOVE).min(clock.remaining / 2)
}

/// For a game without clocks: about what people have left at this move of a ten-minute game.
pub(super) fn usual_clock(fullmove_number: u32) -> Clock {
    let spent = fullmove_number.min(60) as f32 / 33.0;
    Clock::new(Duration::from_secs_f32(600.0 / (1.0 + spent * spent * spent.sqrt())), Duration::ZERO)
}
