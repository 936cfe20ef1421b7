//! The parameters that a body holds: as JSON, as a form, or as a position alone.

use std::borrow::Cow;

use percent_encoding::percent_decode_str;
use serde_json::Value;

use super::body::{Body, Part};
use crate::api::{Code, Limits, Pairs, Problem, json_pairs};
use crate::chess::notation::{Listing, TextKind};
use crate::encoding;

/// What a resource takes a body for when it is like no notation, so that the error is the right reader's.
/// Set it with `app_data`; the default is a FEN.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::http) enum BareText {
    Fen,
    Pgn,
}

/// `None` if the body is empty.
pub(super) fn pairs(body: &Body, bare_text: BareText, limits: &Limits) -> Result<Option<Pairs>, Problem> {
    match body {
        Body::Plain { media_type, bytes } => {
            let text = encoding::decode(bytes);
            (!trimmed(&text).is_empty()).then(|| interpret(&text, media_type, bare_text, limits)).transpose()
        }
        Body::Multipart(parts) => {
            let (files, fields): (Vec<&Part>, _) = parts.iter().partition(|part| part.is_file);
            let field = |part: &Part| (part.name.clone(), encoding::decode(&part.bytes).into());
            let mut pairs: Pairs = fields.into_iter().map(field).collect();
            // Whatever their parts are called, files are read as if they were the body, one after another.
            let text =
                files.iter().map(|file| encoding::decode(&file.bytes)).collect::<Vec<_>>().join("\n\n");
            if !trimmed(&text).is_empty() {
                pairs.extend(interpret(&text, "", bare_text, limits)?);
            } else if !files.is_empty() {
                return Err(Problem::new(Code::InvalidParameter, "The file is empty."));
            }
            Ok((!pairs.is_empty()).then_some(pairs))
        }
    }
}

/// Only JSON's and PGN's media types are believed, since `curl -d` calls everything a form.
fn interpret(whole: &str, media_type: &str, bare_text: BareText, limits: &Limits) -> Result<Pairs, Problem> {
    let body = without_fence(trimmed(whole));
    // The Windows command prompt passes single quotes on.
    let unquoted = body.trim_matches('\'');
    let kind = if media_type.ends_with("pgn") { Some(TextKind::Pgn) } else { TextKind::of(body) };
    let is_pgn = kind == Some(TextKind::Pgn);
    if media_type.ends_with("json") || (unquoted.starts_with('{') && !is_pgn) {
        return json_pairs(unquoted, limits);
    }
    if is_form(unquoted) && !media_type.ends_with("pgn") {
        let pairs = form_pairs(unquoted).map(|(name, value)| (name.into(), value));
        let pairs: Pairs = pairs.take(limits.values() + 1).collect();
        return if pairs.len() > limits.values() { Err(limits.too_many_values()) } else { Ok(pairs) };
    }
    let name = match kind {
        Some(TextKind::Listing) => "listing",
        // JSON with something before it, which the JSON parser's message will point to.
        _ if !is_pgn && body.ends_with('}') && body.contains("\":") => return json_pairs(body, limits),
        Some(TextKind::Fen) => "fen",
        None if bare_text == BareText::Fen => "fen",
        Some(TextKind::Pgn) | None => "pgn",
    };
    if name == "pgn" && media_type.ends_with("urlencoded") && has_lost_its_lines(whole) {
        let detail = "The PGN is all on one line, so a comment runs over the moves after it. If this is a file, \
                      note that curl -d joins its lines: use --data-binary.";
        return Err(Problem::new(Code::InvalidPgn, detail).about("pgn"));
    }
    // A PGN keeps its leading blank lines, so that an error's line number is the file's.
    let text = if name == "pgn" && body.len() == trimmed(whole).len() { whole } else { body };
    Ok(vec![(name.into(), text.into())])
}

/// The names and values of a query or form. Its escapes may be in any encoding that a body may be in.
pub(super) fn form_pairs(form: &str) -> impl Iterator<Item = (Cow<'_, str>, Value)> {
    fn decode(text: &str) -> Cow<'_, str> {
        let spaced = if text.contains('+') { text.replace('+', " ").into() } else { Cow::from(text) };
        match percent_decode_str(&spaced).into() {
            Cow::<[u8]>::Owned(bytes) => encoding::decode(&bytes).into_owned().into(),
            Cow::Borrowed(_) => spaced,
        }
    }
    form.split('&').filter(|pair| !pair.is_empty()).map(|pair| {
        let (name, value) = pair.split_once('=').unwrap_or((pair, ""));
        (decode(name), decode(value).into())
    })
}

/// Without the white space, byte-order marks and end-of-file marks round it.
pub(in crate::http) fn trimmed(text: &str) -> &str {
    text.trim_matches(|symbol: char| symbol.is_whitespace() || matches!(symbol, '\u{feff}' | '\0' | '\x1a'))
}

/// What is inside a Markdown code block, if the body is one.
fn without_fence(body: &str) -> &str {
    let inside = || Some(body.strip_prefix("```")?.strip_suffix("```")?.split_once('\n')?.1.trim());
    inside().unwrap_or(body)
}

/// Whether the text is one line, in which a `;` comment takes in a move number or a result.
fn has_lost_its_lines(pgn: &str) -> bool {
    let mut closer = None;
    let opens_comment = |symbol| {
        match (closer, symbol) {
            (None, '{') => closer = Some('}'),
            (None, '[') => closer = Some(']'),
            _ => closer = closer.filter(|&closer| closer != symbol),
        }
        closer.is_none() && symbol == ';'
    };
    let is_movetext = |comment: &[u8]| {
        comment.windows(2).any(|pair| matches!(pair, [b'0'..=b'9', b'.' | b'-'] | [b' ', b'*']))
    };
    !pgn.contains(['\n', '\r'])
        && pgn.split_once(opens_comment).is_some_and(|(_, rest)| is_movetext(rest.as_bytes()))
}

/// A listing may start with `TURN=W`, and is still no form.
fn is_form(body: &str) -> bool {
    let is_name =
        |name: &str| name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-[]%&".contains(&byte));
    body.split_once('=').is_some_and(|(name, _)| is_name(name.trim_end())) && body.parse::<Listing>().is_err()
}
