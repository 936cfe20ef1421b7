//! Whole numbers, each with a type that holds its range and its unit.

use std::ops::RangeInclusive;

use serde::de::{Deserialize, Deserializer, Error};
use serde::{Serialize, Serializer};
use utoipa::openapi::{ObjectBuilder, RefOr, Schema, SchemaFormat, Type};
use utoipa::{PartialSchema, ToSchema};

use super::lenient::{expected, word};
use crate::chess::notation::text::quoted;
use crate::engine::{Elo, Level, MAX_DEPTH};
use crate::picture::{LARGEST_SIZE, SMALLEST_SIZE};

/// The largest whole number that JSON carries everywhere.
const LARGEST: u64 = (1 << 53) - 1;
/// How the error begins for an amount that is over its maximum.
pub(super) const OVER_LIMIT: &str = "can be at most";

/// With no `unit`, the number is a point on a scale, so one too high is no more over a limit than one too low.
fn read<E: Error>(word: &str, range: RangeInclusive<u64>, unit: &str) -> Result<u64, E> {
    let (least, most) = (*range.start(), *range.end());
    // Read as a float, since JSON writers send `1e6` and `8.0`. `1.000` may mean a thousand.
    match word.parse::<f64>().ok().filter(|number| number.fract() == 0.0 && !word.ends_with(".000")) {
        Some(number) if (least as f64..=most as f64).contains(&number) => Ok(number as u64),
        Some(number) if number > most as f64 && !unit.is_empty() => {
            Err(E::custom(format_args!("{OVER_LIMIT} {most} {unit}, not {}.", quoted(word))))
        }
        _ => {
            let of = if unit.is_empty() { "" } else { " of " };
            let to = if most == LARGEST && !unit.is_empty() { "up".into() } else { format!("to {most}") };
            Err(expected(&format!("a whole number{of}{unit} from {least} {to}"), word))
        }
    }
}

/// Reads and describes a type that has a `new` for the numbers of `range`.
macro_rules! number {
    ($type:ident, $range:expr, $unit:literal, $example:literal) => {
        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let number = read(&word(deserializer)?, $range, $unit)?;
                Self::new(number as _).ok_or_else(|| D::Error::custom("is out of range."))
            }
        }

        impl PartialSchema for $type {
            fn schema() -> RefOr<Schema> {
                let (least, most) = RangeInclusive::<u64>::into_inner($range);
                let format =
                    SchemaFormat::Custom(if most <= i32::MAX as u64 { "int32" } else { "int64" }.into());
                let integer = ObjectBuilder::new().schema_type(Type::Integer).format(Some(format));
                integer.minimum(Some(least)).maximum(Some(most)).examples([$example]).into()
            }
        }

        impl ToSchema for $type {}
    };
}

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

number!(Level, 1..=8, "", 3);
number!(Elo, Elo::MIN.rating().into()..=Elo::MAX.rating().into(), "", 1200);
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
