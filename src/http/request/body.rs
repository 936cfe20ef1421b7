//! Reading a body, and telling what it is.

use std::borrow::Cow;
use std::fmt;
use std::time::Duration;

use actix_web::dev::Payload;
use actix_web::http::header;
use actix_web::{HttpMessage, HttpRequest};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use futures_util::StreamExt;
use serde::de::{Deserializer, MapAccess, Visitor};

use super::params::{FEN, LISTING, PGN};
use super::{Pairs, form_pairs};
use crate::chess::notation::{Listing, WrittenMove, text};
use crate::http::endpoint::Context;
use crate::http::problem::{Code, Problem};

/// A body's first bytes are not counted against the memory for all, so large ones cannot shut games out.
const FREE_BYTES: usize = 16 << 10;

/// The body's arguments, or `None` if it is empty.
pub(super) async fn read(
    request: &HttpRequest,
    payload: Payload,
    context: &Context,
) -> Result<Option<Pairs>, Problem> {
    let limits = &context.limits;
    let promised =
        request.headers().get(header::CONTENT_LENGTH).and_then(|length| length.to_str().ok()?.parse().ok());
    if promised.is_some_and(|length: u64| length > (limits.body_kilobytes as u64) << 10) {
        return Err(limits.body_too_large());
    }
    refuse_compression(request)?;
    let receiving = tokio::time::timeout(limits.read_timeout, receive(payload, context));
    let bytes = receiving.await.map_err(|_| limits.body_too_slow())??;
    let body = decode(&bytes);
    if trimmed(&body).is_empty() {
        return Ok(None);
    }
    interpret(&body, &request.content_type().to_ascii_lowercase()).map(Some)
}

async fn receive(mut payload: Payload, context: &Context) -> Result<Vec<u8>, Problem> {
    let (mut bytes, mut memory) = (Vec::new(), context.bodies.share());
    while let Some(chunk) = payload.next().await {
        let chunk = chunk.map_err(unreadable)?;
        let length = bytes.len() + chunk.len();
        if length > context.limits.body_kilobytes << 10 {
            return Err(context.limits.body_too_large());
        }
        if length > FREE_BYTES && !memory.grow(chunk.len()) {
            let problem = Problem::new(Code::Busy, "Too many large bodies are on their way in at once.");
            return Err(problem.retry_after(Duration::from_secs(1)));
        }
        bytes.extend_from_slice(&chunk);
    }
    Ok(bytes)
}

pub(in crate::http) fn refuse_compression(request: &HttpRequest) -> Result<(), Problem> {
    let compressed =
        request.headers().get(header::CONTENT_ENCODING).is_some_and(|encoding| encoding != "identity");
    if compressed { Err(refuse("Send the body uncompressed.")) } else { Ok(()) }
}

pub(in crate::http) fn unreadable(fault: impl fmt::Display) -> Problem {
    refuse(format!("The body could not be read: {fault}."))
}

/// Without the white space, byte-order marks and end-of-file marks round it.
pub(in crate::http) fn trimmed(text: &str) -> &str {
    text.trim_matches(|symbol: char| symbol.is_whitespace() || matches!(symbol, '\u{feff}' | '\0' | '\x1a'))
}

fn refuse(detail: impl ToString) -> Problem {
    Problem::new(Code::InvalidParameter, detail)
}

/// Files come as Windows saves them too.
fn decode(bytes: &[u8]) -> Cow<'_, str> {
    utf_16(bytes).unwrap_or_else(|| narrow_encoding(bytes)).decode(bytes).0
}

/// All that can start a body is ASCII, which gives UTF-16 away even with no byte-order mark.
pub(in crate::http) fn utf_16(start: &[u8]) -> Option<&'static Encoding> {
    match start {
        [0xfe, 0xff, ..] | [0, 1..=127, ..] => Some(UTF_16BE),
        [0xff, 0xfe, ..] | [1..=127, 0, ..] => Some(UTF_16LE),
        _ => None,
    }
}

pub(in crate::http) fn narrow_encoding(bytes: &[u8]) -> &'static Encoding {
    if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 }
}

/// What is inside a Markdown code block, if the body is one.
fn without_fence(body: &str) -> &str {
    let inside = || Some(body.strip_prefix("```")?.strip_suffix("```")?.split_once('\n')?.1.trim());
    inside().unwrap_or(body)
}

/// Only JSON's and PGN's media types are believed, since `curl -d` calls everything a form.
fn interpret(whole: &str, media_type: &str) -> Result<Pairs, Problem> {
    let body = without_fence(trimmed(whole));
    let only = |name: &str| Ok(vec![(name.into(), body.into())]);
    // The Windows command prompt passes single quotes on.
    let unquoted = body.trim_matches('\'');
    if media_type.ends_with("json") || (unquoted.starts_with('{') && !opens_with_comment(body)) {
        json_pairs(unquoted)
    } else if media_type.starts_with("multipart/") {
        Err(refuse("Multipart forms are not read. Send JSON, a URL-encoded form, or the position alone."))
    } else if media_type.ends_with("pgn") || is_pgn(body) {
        // With its leading blank lines, so that an error's line number is the file's.
        let pgn = if body.len() == trimmed(whole).len() { whole } else { body };
        Ok(vec![(PGN.name.into(), pgn.into())])
    } else if is_form(unquoted) {
        Ok(form_pairs(unquoted).map(|(name, value)| (name.into(), value)).collect())
    } else if Listing::resembles(body) {
        only(LISTING.name)
    } else if body.ends_with('}') && body.contains("\":") {
        // JSON with something before it, which the JSON parser's message will point to.
        json_pairs(body)
    } else if is_bare_moves(body) {
        only(PGN.name)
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

/// A PGN may start with a brace as JSON does, but then goes on after its first closing one.
fn opens_with_comment(body: &str) -> bool {
    let Some((comment, rest)) = body.strip_prefix('{').and_then(|body| body.split_once('}')) else {
        return false;
    };
    !comment.trim_start().starts_with('"')
        && rest.trim_start().starts_with(|next: char| next.is_alphanumeric() || "[{*".contains(next))
}

/// Moves with no numbers, as in `e4 e5`, or after a line of heading.
fn is_bare_moves(body: &str) -> bool {
    let opens_with_move = body
        .split_whitespace()
        .find(|&word| word != "1")
        .is_some_and(|word| !word.contains('/') && WrittenMove::read(word, None).is_ok());
    opens_with_move || body.lines().any(|line| line.starts_with("[Event ") || line.starts_with("1."))
}

/// Tags, a comment or numbered moves. A lone `[FEN "…"]` tag is a FEN.
fn is_pgn(body: &str) -> bool {
    let Some(tags) = body.strip_prefix('[') else {
        let is_numbered =
            body.split_once('.').is_some_and(|(number, _)| number.trim_end().parse::<u32>().is_ok());
        let is_comment = body.starts_with(['%', ';']) && body.contains(['\n', '\r']);
        return is_numbered || is_comment || opens_with_comment(body);
    };
    let is_fen_tag = text::unwrapped(tags).get(..3).is_some_and(|name| name.eq_ignore_ascii_case("fen"));
    let is_alone = tags.find(']') == tags.len().checked_sub(1);
    tags.starts_with(char::is_alphabetic) && !(is_fen_tag && is_alone)
}

pub(in crate::http) fn json_pairs(body: &str) -> Result<Pairs, Problem> {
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
