//! A rating from the moves alone. `docs/internals/review.md` describes the method.
//!
//! Public only for the lab, which fits it. Nothing here is promised to callers.

mod features;
mod fitted;

use std::fmt;
use std::ops::AddAssign;

pub use self::features::{CONTEXTS, FACTS, Features};
use self::fitted::{MOVE_SCATTER, POPULATION, WEIGHTS};

/// With fewer moves that were not forced, there is no estimate.
pub(super) const FEWEST_MOVES: u32 = 10;
/// The lowest rating.
pub const LOWEST: u16 = 400;
/// The width of a band of ratings.
pub const BAND: u16 = 200;
/// The ratings that are weighed are this far apart, and this many.
const STEP: u16 = 20;
const RATINGS: usize = POPULATION.len() * (BAND / STEP) as usize;
/// The standard deviation that no number of games removes: a rating also rests on what moves do not show.
pub const STYLE_SCATTER: f64 = 100.0;
/// The chance that is allowed for the two sides' being matched by rating, and the standard deviation of their gap then.
/// Nearly all games on a server are. A low chance keeps each side's estimate its own when the two play unalike.
const MATCHED: f64 = 1.0 / 3.0;
const MATCHED_GAP: f64 = 100.0;

/// The Lichess rapid rating that some moves suggest. It displays as `1450 (1210 to 1700)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rating {
    /// The true rating is as likely to be above as below.
    pub estimate: u16,
    /// One in ten such players is rated lower.
    pub low: u16,
    /// One in ten is rated higher.
    pub high: u16,
}

/// What a player's moves, and the opponents', say. That of many games is the sum.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Evidence {
    own: Signal,
    opponents: Signal,
}

/// Some moves, each scored so that its mean is the mover's rating.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Signal {
    /// How many.
    pub moves: u32,
    /// Their scores' sum.
    pub sum: f64,
}

impl Signal {
    /// By the weights that ship.
    pub fn of(features: &Features) -> Self {
        Self::weighed(features, WEIGHTS.as_flattened())
    }

    /// By other weights.
    pub fn weighed(features: &Features, weights: &[f64]) -> Self {
        let sum = features.sums.as_flattened().iter().zip(weights).map(|(sum, weight)| sum * weight).sum();
        Self { moves: features.moves, sum }
    }

    /// The mean score of a move.
    pub fn mean(self) -> f64 {
        self.sum / f64::from(self.moves.max(1))
    }

    /// How likely these moves are from a player of each rating, up to a factor.
    fn likelihoods(self) -> [f64; RATINGS] {
        let scatter = STYLE_SCATTER.hypot(MOVE_SCATTER / f64::from(self.moves).sqrt());
        // So far out that only the nearest end is likely, and no further, so that the numbers do not vanish.
        let mean = self.mean().clamp(rating_at(0) - 6.0 * scatter, rating_at(RATINGS) + 6.0 * scatter);
        std::array::from_fn(|index| bell((mean - rating_at(index)) / scatter))
    }
}

impl Evidence {
    /// White's and Black's, from the features of one game.
    pub fn of(features: &[Features; 2]) -> [Self; 2] {
        let [white, black] = features.each_ref().map(Signal::of);
        [Self { own: white, opponents: black }, Self { own: black, opponents: white }]
    }

    /// By Bayes's rule. `None` if the moves are too few.
    pub fn rating(&self) -> Option<Rating> {
        if self.own.moves < FEWEST_MOVES {
            return None;
        }
        let (own, theirs) = (self.own.likelihoods(), self.opponents.likelihoods());
        let prior: [f64; RATINGS] = std::array::from_fn(|index| population(rating_at(index)));
        let gaps: [f64; RATINGS] =
            std::array::from_fn(|steps| bell(steps as f64 * f64::from(STEP) / MATCHED_GAP));
        let unmatched = weighted_mean(&theirs, |index| prior[index]);
        let weights: [f64; RATINGS] = std::array::from_fn(|index| {
            let matched = weighted_mean(&theirs, |other| gaps[index.abs_diff(other)]);
            prior[index] * own[index] * (MATCHED * matched + (1.0 - MATCHED) * unmatched)
        });
        let [low, estimate, high] = [0.1, 0.5, 0.9].map(|share| quantile(&weights, share));
        Some(Rating { estimate, low, high })
    }
}

impl AddAssign for Evidence {
    fn add_assign(&mut self, other: Self) {
        for (signal, more) in [(&mut self.own, other.own), (&mut self.opponents, other.opponents)] {
            signal.moves += more.moves;
            signal.sum += more.sum;
        }
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({} to {})", self.estimate, self.low, self.high)
    }
}

fn rating_at(index: usize) -> f64 {
    f64::from(LOWEST) + index as f64 * f64::from(STEP)
}

fn bell(deviations: f64) -> f64 {
    (-0.5 * deviations * deviations).exp()
}

/// How common `rating` is, on a line through the middles of the bands.
fn population(rating: f64) -> f64 {
    let place = ((rating - f64::from(LOWEST)) / f64::from(BAND) - 0.5).max(0.0);
    let count = |band: usize| f64::from(POPULATION[band.min(POPULATION.len() - 1)]);
    count(place as usize) * (1.0 - place.fract()) + count(place as usize + 1) * place.fract()
}

fn weighted_mean(values: &[f64; RATINGS], weight: impl Fn(usize) -> f64) -> f64 {
    let total: f64 = (0..RATINGS).map(&weight).sum();
    values.iter().enumerate().map(|(index, value)| value * weight(index)).sum::<f64>() / total
}

/// The rating, to the nearest ten, below which `share` of the weight lies.
fn quantile(weights: &[f64; RATINGS], share: f64) -> u16 {
    let (mut left, mut index) = (share * weights.iter().sum::<f64>(), 0);
    while index < RATINGS - 1 && left > weights[index] {
        left -= weights[index];
        index += 1;
    }
    let rating = rating_at(index) + (left / weights[index] - 0.5) * f64::from(STEP);
    (rating / 10.0).round() as u16 * 10
}
