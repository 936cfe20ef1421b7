//! Whole numbers within a range.

use std::ops::RangeInclusive;

use serde::de::Error;
use utoipa::openapi::{ObjectBuilder, RefOr, Schema, SchemaFormat, Type};

use super::expected;
use crate::chess::notation::text::quoted;
use crate::engine::{Elo, Level};

/// The largest whole number that JSON carries everywhere.
pub const LARGEST: u64 = (1 << 53) - 1;
/// How the error begins for an amount that is over its maximum.
pub const OVER_LIMIT: &str = "can be at most";

/// With no `unit`, the number is a point on a scale, so one too high is no more over a limit than one too low.
pub fn read_number<E: Error>(word: &str, range: RangeInclusive<u64>, unit: &str) -> Result<u64, E> {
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

pub fn integer_schema(range: RangeInclusive<u64>, example: u64) -> RefOr<Schema> {
    let (least, most) = range.into_inner();
    let format = SchemaFormat::Custom(if most <= i32::MAX as u64 { "int32" } else { "int64" }.into());
    let integer = ObjectBuilder::new().schema_type(Type::Integer).format(Some(format));
    integer.minimum(Some(least)).maximum(Some(most)).examples([example]).into()
}

/// Reads and describes a type that has a `new` for the numbers of `range`.
#[doc(hidden)]
#[macro_export]
macro_rules! number {
    ($type:ident, $range:expr, $unit:literal, $example:literal) => {
        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let word = $crate::scalars::word(deserializer)?;
                let number = $crate::scalars::read_number(&word, $range, $unit)?;
                Self::new(number as _).ok_or_else(|| serde::de::Error::custom("is out of range."))
            }
        }

        impl utoipa::PartialSchema for $type {
            fn schema() -> utoipa::openapi::RefOr<utoipa::openapi::Schema> {
                $crate::scalars::integer_schema($range, $example)
            }
        }

        impl utoipa::ToSchema for $type {}
    };
}

number!(Level, 1..=8, "", 3);
number!(Elo, Elo::MIN.rating().into()..=Elo::MAX.rating().into(), "", 1200);
