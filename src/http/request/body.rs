//! Reading a body, and telling what it is.

use std::borrow::Cow;
use std::fmt;
use std::time::Duration;

use actix_web::web::Payload;
use actix_web::{HttpMessage, HttpRequest};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use serde::de::{Deserializer, MapAccess, Visitor};

use super::params::{FEN, LISTING};
use super::{Pairs, form_pairs};
use crate::chess::notation::{Listing, text};
use crate::http::problem::{Code, Problem};

/// Room for the longest game that the 75-move rule allows.
const LARGEST_BODY: usize = 256 << 10;
const PATIENCE: Duration = Duration::from_secs(10);

/// The body's arguments, or `None` if it is empty.
pub(super) async fn read(request: &HttpRequest, payload: Payload) -> Result<Option<Pairs>, Problem> {
    let bytes = tokio::time::timeout(PATIENCE, payload.to_bytes_limited(LARGEST_BODY))
        .await
        .map_err(|_| body_too_slow())?
        .map_err(|_| body_too_large())?
        .map_err(|fault| refuse(format!("The body could not be read: {fault}.")))?;
    let body = decode(&bytes);
    let body = body
        .trim_matches(|symbol: char| symbol.is_whitespace() || matches!(symbol, '\u{feff}' | '\0' | '\x1a'));
    if body.is_empty() {
        return Ok(None);
    }
    if request.headers().get("content-encoding").is_some_and(|encoding| encoding != "identity") {
        return Err(refuse("Send the body uncompressed."));
    }
    interpret(without_fence(body), &request.content_type().to_ascii_lowercase()).map(Some)
}

pub(in crate::http) fn body_too_large() -> Problem {
    Problem::new(Code::BodyTooLarge, format!("The body is over {} kB.", LARGEST_BODY >> 10))
}

pub(in crate::http) fn body_too_slow() -> Problem {
    Problem::new(Code::TooSlow, format!("The body did not arrive within {} seconds.", PATIENCE.as_secs()))
}

fn refuse(detail: impl ToString) -> Problem {
    Problem::new(Code::InvalidParameter, detail)
}

/// Files come as Windows saves them too. All that can start a body is ASCII, which gives UTF-16 away.
fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let guess: &Encoding = match bytes {
        [0, 1..=127, ..] => UTF_16BE,
        [1..=127, 0, ..] => UTF_16LE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    // A byte-order mark overrules the guess.
    guess.decode(bytes).0
}

/// What is inside a Markdown code block, if the body is one.
fn without_fence(body: &str) -> &str {
    let inside = || Some(body.strip_prefix("```")?.strip_suffix("```")?.split_once('\n')?.1.trim());
    inside().unwrap_or(body)
}

/// Only JSON's and PGN's media types are believed, since `curl -d` calls everything a form.
fn interpret(body: &str, media_type: &str) -> Result<Pairs, Problem> {
    let only = |name: &str| Ok(vec![(name.into(), body.into())]);
    // The Windows command prompt passes single quotes on.
    let unquoted = body.trim_matches('\'');
    if media_type.ends_with("json") || unquoted.starts_with('{') {
        json_pairs(unquoted)
    } else if media_type.starts_with("multipart/") {
        Err(refuse("Multipart forms are not read. Send JSON, a URL-encoded form, or the position alone."))
    } else if media_type.ends_with("pgn") || is_pgn(body) {
        only("pgn")
    } else if is_form(unquoted) {
        Ok(form_pairs(unquoted))
    } else if Listing::resembles(body) {
        only(LISTING.name)
    } else if body.ends_with('}') && body.contains("\":") {
        // JSON with something before it, which the JSON parser's message will point to.
        json_pairs(body)
    } else {
        only(FEN.name)
    }
}

/// A listing may start with `TURN=W`, and is still no form.
fn is_form(body: &str) -> bool {
    let is_name =
        |name: &str| name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-[]%&".contains(&byte));
    body.split_once('=').is_some_and(|(name, _)| is_name(name.trim_end())) && body.parse::<Listing>().is_err()
}

/// Tags or numbered moves. A lone `[FEN "…"]` tag is a FEN.
fn is_pgn(body: &str) -> bool {
    let Some(tags) = body.strip_prefix('[') else {
        return body.split_once('.').is_some_and(|(number, _)| number.parse::<u32>().is_ok());
    };
    let is_fen_tag = text::unwrapped(tags).get(..3).is_some_and(|name| name.eq_ignore_ascii_case("fen"));
    let is_alone = tags.find(']') == tags.len().checked_sub(1);
    tags.starts_with(char::is_alphabetic) && !(is_fen_tag && is_alone)
}

fn json_pairs(body: &str) -> Result<Pairs, Problem> {
    let mut json = serde_json::Deserializer::from_str(body);
    let pairs = json.deserialize_map(EveryMember).and_then(|pairs| json.end().map(|()| pairs));
    pairs.map_err(|fault| {
        let place = format!("line {}, column {}", fault.line(), fault.column());
        // The message for a wrong type quotes the whole value.
        refuse(if fault.is_data() {
            format!("The body must be a JSON object ({place}).")
        } else {
            format!("The body is not valid JSON: {fault}.")
        })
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
