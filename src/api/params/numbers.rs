//! Whole numbers, each with a type that holds its range and its unit.

use autochess_core::number;
use autochess_core::scalars::LARGEST;
use serde::{Serialize, Serializer};

use crate::engine::MAX_DEPTH;
use crate::picture::{LARGEST_SIZE, SMALLEST_SIZE};

/// Defines types for numbers, each with its range, its unit and an example.
macro_rules! numbers {
    ($($(#[$doc:meta])* $type:ident($inner:ty), $range:expr, $unit:literal, $example:literal;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $type($inner);

        impl $type {
            /// `None` if `number` is out of range.
            pub fn new(number: $inner) -> Option<Self> {
                ($range).contains(&(number as u64)).then_some(Self(number))
            }

            /// The number.
            pub fn get(self) -> $inner {
                self.0
            }
        }

        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                self.0.serialize(serializer)
            }
        }

        number!($type, $range, $unit, $example);
    )*};
}

numbers! {
    /// A search's time, in milliseconds.
    Movetime(u64), 1..=LARGEST, "milliseconds", 100;
    /// A time on a clock, in milliseconds.
    ClockTime(u64), 0..=LARGEST, "milliseconds", 60_000;
    /// The moves until a time control.
    MovesToGo(u32), 0..=10_000, "moves", 40;
    /// A search's depth, in plies.
    Depth(u32), 1..=u64::from(MAX_DEPTH), "plies", 12;
    /// The length of the sequences that perft counts, in plies.
    PerftDepth(u32), 0..=32, "plies", 3;
    /// The positions that a search or a proof may visit.
    Nodes(u64), 1..=LARGEST, "positions", 200_000;
    /// How many best lines to give.
    MultiPv(usize), 1..=10, "lines", 3;
    /// How many candidate moves to explain.
    Candidates(usize), 0..=10, "moves", 3;
    /// How many threads may search.
    Threads(usize), 1..=1024, "threads", 2;
    /// What makes a random choice repeatable.
    Seed(u64), 0..=LARGEST, "", 7;
    /// A count of half-moves.
    Plies(usize), 0..=i32::MAX as u64, "plies", 0;
    /// A game's place in a file, from 1.
    GameNumber(usize), 1..=i32::MAX as u64, "games", 1;
    /// How long a frame is shown for, in milliseconds. Browsers slow down a GIF that asks for less.
    Delay(u64), 20..=60_000, "milliseconds", 500;
    /// How hard a puzzle should be, on the scale of Lichess's puzzles.
    PuzzleRating(u16), 0..=4000, "", 1200;
    /// How many puzzles to give.
    PuzzleCount(usize), 1..=100, "puzzles", 3;
    /// A picture's width and height.
    Pixels(u32), u64::from(SMALLEST_SIZE)..=u64::from(LARGEST_SIZE), "pixels", 320;
}
