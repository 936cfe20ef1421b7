//! A JSON object of parameters.

use std::fmt;

use serde::de::{Deserializer, MapAccess, Visitor};

use super::arguments::Pairs;
use crate::api::limits::Limits;
use crate::api::problem::{Code, Problem};

/// In memory, an object takes as much as this many short strings.
const OBJECT_WEIGHT: usize = 10;

/// About how many values the text holds. Reading it can take a hundred times its length, so this comes first.
fn count_values(json: &str) -> usize {
    let (mut in_string, mut escaped) = (false, false);
    let weigh = |byte| {
        let plain = !std::mem::replace(&mut escaped, false);
        match byte {
            b'"' if plain => in_string = !in_string,
            b'\\' if plain => escaped = true,
            b'{' if !in_string => return OBJECT_WEIGHT,
            b',' | b'[' if !in_string => return 1,
            _ => {}
        }
        0
    };
    json.bytes().map(weigh).sum()
}

pub(crate) fn json_pairs(body: &str, limits: &Limits) -> Result<Pairs, Problem> {
    if count_values(body) > limits.values() {
        return Err(limits.too_many_values());
    }
    let mut json = serde_json::Deserializer::from_str(body);
    let pairs = json.deserialize_map(EveryMember).and_then(|pairs| json.end().map(|()| pairs));
    pairs.map_err(|error| {
        let place = format!("line {}, column {}", error.line(), error.column());
        // The message for a wrong type quotes the whole value.
        let detail = if error.is_data() {
            format!("The body must be a JSON object ({place}).")
        } else {
            format!("The body is not valid JSON: {error}.")
        };
        Problem::new(Code::InvalidParameter, detail)
    })
}

/// Keeps repeated members, of which a map would silently keep one.
struct EveryMember;

impl<'de> Visitor<'de> for EveryMember {
    type Value = Pairs;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<Pairs, A::Error> {
        std::iter::from_fn(|| members.next_entry().transpose()).collect()
    }
}
