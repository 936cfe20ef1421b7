//! Words and whole numbers as parameters: how serde reads and writes them, and their OpenAPI schemas. Only this crate
//! can give its own types those traits, and `autochess` uses the same macros for the rest.
//!
//! Each error is a sentence that lacks only its subject, the parameter's name.

mod enums;
mod numbers;

pub use numbers::{LARGEST, OVER_LIMIT, integer_schema, read_number};
use serde::de::{Deserialize, Deserializer, Error};
use serde_json::Value;

use crate::chess::notation::text::{bare, quoted};

/// A value of any JSON type as bare text.
pub fn plain_text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), bare)
}

pub fn word<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    Ok(plain_text(&Value::deserialize(deserializer)?).to_lowercase())
}

pub fn expected<E: Error>(expected: &str, given: &str) -> E {
    E::custom(format_args!("must be {expected}, not {}.", quoted(given)))
}

/// One of `choices`, by its name.
pub fn choice<'de, D: Deserializer<'de>, T, I: Iterator<Item = (T, &'static str)>>(
    deserializer: D,
    choices: impl Fn() -> I,
) -> Result<T, D::Error> {
    let word = word(deserializer)?;
    // As in a FEN.
    let is_meant = |name| name == word || matches!((&*word, name), ("w", "white") | ("b", "black"));
    let names = || choices().map(|(_, name)| name).collect::<Vec<_>>().join(" or ");
    let found = choices().find(|&(_, name)| is_meant(name));
    found.map(|(choice, _)| choice).ok_or_else(|| expected(&names(), &word))
}
