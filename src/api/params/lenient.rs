//! Reading flags and text as people write them. Each error is a sentence that lacks only its subject,
//! the parameter's name.

use autochess_core::scalars::{expected, plain_text, word};
use serde::de::{Deserialize, Deserializer, Error};
use serde_json::Value;

/// A bare `?fresh` is true.
pub(crate) fn flag<'de, D: Deserializer<'de>>(deserializer: D) -> Result<bool, D::Error> {
    let word = word(deserializer)?;
    if word.is_empty() { Ok(true) } else { boolean(&word) }
}

/// For a flag that is true unless it is given.
pub(crate) fn optional_flag<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<bool>, D::Error> {
    flag(deserializer).map(Some)
}

/// For a flag that ends a game, which a form's empty field must not do.
pub(crate) fn explicit_flag<'de, D: Deserializer<'de>>(deserializer: D) -> Result<bool, D::Error> {
    boolean(&word(deserializer)?)
}

fn boolean<E: Error>(word: &str) -> Result<bool, E> {
    match word {
        "false" | "0" | "no" | "off" | "null" => Ok(false),
        "true" | "1" | "yes" | "on" => Ok(true),
        _ => Err(expected("true or false", word)),
    }
}

/// A square's name, or its number in a listing.
pub(crate) fn square<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    Ok(Option::deserialize(deserializer)?.map(|value| plain_text(&value).to_lowercase()))
}

/// An array of strings, such as a listing's entries, is their lines.
pub(crate) fn text<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    match Value::deserialize(deserializer)? {
        Value::Null => Ok(None),
        Value::String(text) => Ok(Some(text)),
        other => {
            let lines: Option<Vec<_>> =
                other.as_array().and_then(|items| items.iter().map(Value::as_str).collect());
            lines.map(|lines| Some(lines.join("\n"))).ok_or_else(|| expected("a string", &other.to_string()))
        }
    }
}
