//! The settings with which each rating turns the model's probabilities into a move.

use super::clock;
use crate::engine::Clock;

/// The nodes kept for the lines that follow the chosen one.
const OTHER_LINES: u64 = 600;

/// How the computer plays at an [`Elo`](crate::engine::Elo) or a [`Level`](crate::engine::Level), and what a
/// move costs.
///
/// The fields are public only for the lab, which calibrates them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Strength {
    /// The rating that the model is asked about.
    #[doc(hidden)]
    pub rating: u16,
    /// Under 1, the likelier moves are favoured more than people favour them.
    #[doc(hidden)]
    pub temperature: f32,
    /// A move with less than this share of the likeliest one's probability is never played.
    #[doc(hidden)]
    pub cutoff: f32,
    /// The share of turns on which the search verifies the choice.
    #[doc(hidden)]
    pub verify_probability: f32,
    /// On those turns, each loss of this many centipawns makes a move e times less likely.
    #[doc(hidden)]
    pub tolerance: f32,
    /// The nodes of that search.
    #[doc(hidden)]
    pub search_nodes: u64,
    /// From 1 for missing mates in one and loose pieces as often as the model expects, to 0 for never.
    #[doc(hidden)]
    pub oversight: f32,
    /// In a basic mate, each move of delay lowers a move's log probability by this.
    #[doc(hidden)]
    pub technique: f32,
}

/// A rating, its other fields in the order of [`Strength`]'s, and its nodes.
const fn knot(rating: u16, fields: [f32; 6], search_nodes: u64) -> Strength {
    let [temperature, cutoff, verify_probability, tolerance, oversight, technique] = fields;
    Strength {
        rating,
        temperature,
        cutoff,
        verify_probability,
        tolerance,
        search_nodes,
        oversight,
        technique,
    }
}

/// Ratings between two of these get a blend of both.
const KNOTS: [Strength; 11] = [
    knot(200, [1.8, 0.0, 0.0, 300.0, 1.0, 0.1], 900),
    knot(400, [1.3, 0.0, 0.0, 300.0, 1.0, 0.1], 950),
    knot(800, [1.05, 0.01, 0.0, 300.0, 1.0, 0.1], 1_000),
    knot(1000, [0.99, 0.015, 0.0, 200.0, 1.0, 0.15], 1_100),
    knot(1400, [0.87, 0.02, 0.0, 150.0, 1.0, 0.38], 1_300),
    knot(1800, [0.77, 0.03, 0.1, 100.0, 1.0, 0.5], 1_500),
    knot(2000, [0.72, 0.03, 0.27, 80.0, 1.0, 0.6], 1_600),
    knot(2400, [0.68, 0.02, 0.8, 40.0, 1.0, 1.5], 5_000),
    knot(2600, [0.8, 0.01, 1.0, 25.0, 0.6, 3.0], 12_000),
    knot(2800, [1.0, 0.0, 1.0, 10.0, 0.2, 5.0], 40_000),
    knot(3200, [1.0, 0.0, 1.0, 1.0, 0.0, 50.0], 599_400),
];

impl Strength {
    /// For a rating within the knots.
    pub(super) fn at(rating: u16) -> Self {
        let above = KNOTS.partition_point(|knot| knot.rating < rating).clamp(1, KNOTS.len() - 1);
        let (low, high) = (KNOTS[above - 1], KNOTS[above]);
        let share = f32::from(rating - low.rating) / f32::from(high.rating - low.rating);
        let blend = |field: fn(Self) -> f32| field(low) * (1.0 - share) + field(high) * share;
        Self {
            rating,
            temperature: blend(|knot| knot.temperature),
            cutoff: blend(|knot| knot.cutoff),
            verify_probability: blend(|knot| knot.verify_probability),
            tolerance: blend(|knot| knot.tolerance),
            search_nodes: blend(|knot| knot.search_nodes as f32) as u64,
            oversight: blend(|knot| knot.oversight),
            technique: blend(|knot| knot.technique),
        }
    }

    /// How the same player plays on `clock`: no differently with time in hand, and worse when short of it.
    #[must_use]
    pub fn on_clock(self, clock: Option<Clock>) -> Self {
        self.weakened(clock.map_or(0, clock::rating_lost))
    }

    /// The same player, choosing among its moves like one rated `points` lower.
    #[doc(hidden)]
    #[must_use]
    pub fn weakened(self, points: u16) -> Self {
        let lower = self.rating.saturating_sub(points).max(KNOTS[0].rating);
        if points == 0 { self } else { Self { rating: self.rating, ..Self::at(lower) } }
    }

    /// The most nodes that a move costs, save on a board so full of captures that one ply takes more.
    pub fn nodes(self) -> u64 {
        self.search_nodes + OTHER_LINES
    }

    /// The size of the cleared [`Table`](crate::engine::Table) to play with.
    pub fn table_megabytes(self) -> usize {
        if self.search_nodes > 100_000 { 16 } else { 1 }
    }
}
