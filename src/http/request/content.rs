//! Telling what a body is.

use super::body::refuse;
use super::encoding::trimmed;
use super::object::json_pairs;
use super::params::{FEN, LISTING, PGN};
use super::{Pairs, form_pairs};
use crate::chess::notation::{Listing, WrittenMove, text};
use crate::http::endpoint::Input;
use crate::http::limits::Limits;
use crate::http::problem::{Code, Problem};

/// What is inside a Markdown code block, if the body is one.
fn without_fence(body: &str) -> &str {
    let inside = || Some(body.strip_prefix("```")?.strip_suffix("```")?.split_once('\n')?.1.trim());
    inside().unwrap_or(body)
}

/// Only JSON's and PGN's media types are believed, since `curl -d` calls everything a form.
pub(super) fn interpret(
    whole: &str,
    media_type: &str,
    input: Input,
    limits: &Limits,
) -> Result<Pairs, Problem> {
    let body = without_fence(trimmed(whole));
    // The Windows command prompt passes single quotes on.
    let unquoted = body.trim_matches('\'');
    let only = |name: &str| Ok(vec![(name.into(), body.into())]);
    let pgn = || {
        if media_type.ends_with("urlencoded") && has_lost_its_lines(whole) {
            let detail = "The PGN is all on one line, so a comment runs over the moves after it. If this is a file, \
                          note that curl -d joins its lines: use --data-binary.";
            return Err(Problem::new(Code::InvalidPgn, detail).about(PGN.name));
        }
        // With its leading blank lines, so that an error's line number is the file's.
        Ok(vec![(PGN.name.into(), if body.len() == trimmed(whole).len() { whole } else { body }.into())])
    };
    if media_type.ends_with("pgn") {
        pgn()
    } else if media_type.ends_with("json") || (unquoted.starts_with('{') && !opens_with_comment(body)) {
        json_pairs(unquoted, limits)
    } else if media_type.starts_with("multipart/") {
        Err(refuse("Multipart forms are not read. Send JSON, a URL-encoded form, or the position alone."))
    } else if is_pgn(body) {
        pgn()
    } else if is_form(unquoted) {
        let pairs = form_pairs(unquoted).map(|(name, value)| (name.into(), value));
        let pairs: Pairs = pairs.take(limits.values() + 1).collect();
        if pairs.len() > limits.values() { Err(limits.too_many_values()) } else { Ok(pairs) }
    } else if Listing::resembles(body) {
        only(LISTING.name)
    } else if body.ends_with('}') && body.contains("\":") {
        // JSON with something before it, which the JSON parser's message will point to.
        json_pairs(body, limits)
    } else if is_bare_moves(body) || (input == Input::Games && !body.contains('/')) {
        pgn()
    } else {
        only(FEN.name)
    }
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
