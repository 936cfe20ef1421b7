//! The parameters that a body holds: as JSON, as a form, or as a position alone.

use serde_json::Value;

use super::body::{Body, Part};
use super::form::{self, CHARSET_FIELD};
use crate::api::{Code, GamesFile, Limits, Pairs, Problem, json_pairs};
use crate::chess::notation::text::quoted;
use crate::chess::notation::{Listing, TextKind};
use crate::encoding::{self, Encoding};
use crate::import::{self, Link};

/// What people call a file of games or a position. Such a file is read by what it holds.
const FILE_NAMES: [&str; 5] = ["fen", "listing", "pgn", "moves", "game"];

/// What a resource takes a body for when it is like no notation, so that the error is the right reader's.
/// Set it with `app_data`; the default is a FEN.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::http) enum BareText {
    Fen,
    Pgn,
}

/// What reading a body needs to know of its route.
pub(super) struct Route<'a> {
    pub(super) bare_text: BareText,
    pub(super) limits: &'a Limits,
    /// Whether a name is one of its parameters.
    pub(super) takes: fn(&str) -> bool,
}

/// What a body or a file holds.
enum Content {
    Nothing,
    Pairs(Pairs),
    Games(GamesFile),
}

impl Route<'_> {
    /// `None` if the body is empty.
    pub(super) fn pairs(&self, body: &Body) -> Result<Option<Pairs>, Problem> {
        let contents = match body {
            Body::Plain { media_type, part } => vec![self.content(part, media_type)?],
            Body::Multipart(parts) => self.form(parts)?,
        };
        if contents.iter().all(|content| matches!(content, Content::Nothing)) {
            return Ok(None);
        }
        let (mut pairs, mut files) = (Pairs::new(), Vec::new());
        for content in contents {
            match content {
                Content::Nothing => {}
                Content::Pairs(more) => pairs.extend(more),
                Content::Games(file) => files.push(file),
            }
        }
        match &mut files[..] {
            [] => {}
            [GamesFile { bytes, encoding: None, guess: None, .. }]
                if let Ok(text) = str::from_utf8(bytes) =>
            {
                pairs.push(("pgn".into(), text.into()));
            }
            _ => pairs.push(("pgn".into(), GamesFile::to_value(files))),
        }
        Ok(Some(pairs))
    }

    fn form(&self, parts: &[Part]) -> Result<Vec<Content>, Problem> {
        let charset_field = parts.iter().find(|part| part.name == CHARSET_FIELD);
        let of_fields = charset_field.and_then(|part| Encoding::for_label_no_replacement(&part.bytes));
        // A browser sends the file inputs and the text areas that were left alone, too.
        let is_unused = |part: &Part| {
            part.bytes.trim_ascii().is_empty()
                && part
                    .file_name
                    .as_ref()
                    .map_or(FILE_NAMES.contains(&&*part.name) && parts.len() > 1, String::is_empty)
        };
        let mut contents = Vec::new();
        for part in parts.iter().filter(|part| part.name != CHARSET_FIELD && !is_unused(part)) {
            let charset = charset(part)?.or(of_fields);
            contents.push(match &part.file_name {
                Some(name) if !self.is_parameter(&part.name, name) => self.content(part, "")?,
                _ if part.name == "pgn" => Content::Games(file(part, charset)),
                _ => Content::Pairs(vec![(part.name.clone(), form::value(&part.name, &part.bytes, charset))]),
            });
        }
        let is_empty = |content: &Content| matches!(content, Content::Nothing);
        let has_games = contents.iter().any(|content| matches!(content, Content::Games(_)));
        if contents.iter().any(is_empty) && !has_games {
            return Err(Problem::new(Code::InvalidParameter, "The file is empty."));
        }
        Ok(contents)
    }

    /// Python's `requests` gives each field its own name as a file name, and a `Blob` has one too.
    fn is_parameter(&self, name: &str, file_name: &str) -> bool {
        (self.takes)(name)
            && (!FILE_NAMES.contains(&name) || (file_name == name && matches!(name, "moves" | "game")))
    }

    fn content(&self, part: &Part, media_type: &str) -> Result<Content, Problem> {
        let charset = charset(part)?;
        let decoded = encoding::decode_as(&part.bytes, charset);
        let whole = &*decoded.text;
        let body = without_fence(trimmed(whole));
        if trimmed(whole).is_empty() {
            return Ok(Content::Nothing);
        }
        let mut pairs = match self.interpret(body, media_type, charset)? {
            Some(pairs) => pairs,
            None if media_type.ends_with("urlencoded") && has_lost_its_lines(whole) => {
                let detail = "The PGN is all on one line, so a comment runs over the moves after it. If this is a \
                              file, note that curl -d joins its lines: use --data-binary.";
                return Err(Problem::new(Code::InvalidPgn, detail).about("pgn"));
            }
            // Games stay as they came, so that an error's line number is the file's.
            None if body.len() == trimmed(whole).len() => return Ok(Content::Games(file(part, charset))),
            None => vec![("pgn".into(), body.into())],
        };
        if decoded.is_mixed {
            let detail = "The body mixes UTF-8 with another encoding. Save it in one, or name the one to use as charset.";
            return Err(Problem::new(Code::InvalidParameter, detail));
        }
        for (_, value) in pairs.iter_mut().filter(|(name, _)| name == "pgn" && decoded.guess.is_some()) {
            if let Value::String(text) = value {
                let file = GamesFile {
                    bytes: std::mem::take(text).into(),
                    guess: decoded.guess,
                    ..GamesFile::default()
                };
                *value = GamesFile::to_value(vec![file]);
            }
        }
        Ok(Content::Pairs(pairs))
    }

    /// `None` if the body is games. Only JSON's and PGN's media types are believed, since `curl -d` calls
    /// everything a form.
    fn interpret(
        &self,
        body: &str,
        media_type: &str,
        charset: Option<&'static Encoding>,
    ) -> Result<Option<Pairs>, Problem> {
        let alone = |name: &str| Ok(Some(vec![(name.into(), body.into())]));
        // The Windows command prompt passes single quotes on.
        let unquoted = body.trim_matches('\'');
        let kind = if media_type.ends_with("pgn") { Some(TextKind::Pgn) } else { TextKind::of(body) };
        let is_pgn = kind == Some(TextKind::Pgn);
        if body.lines().next().and_then(Link::read).is_some() {
            return if self.bare_text == BareText::Fen && !body.contains('\n') {
                alone("fen")
            } else {
                Ok(None)
            };
        }
        if media_type.ends_with("json") || (unquoted.starts_with('{') && !is_pgn) {
            let pairs = json_pairs(unquoted, self.limits);
            let is_request =
                pairs.as_ref().is_ok_and(|pairs| pairs.iter().all(|(name, _)| (self.takes)(name)));
            return if !is_request && import::is_export(body) { Ok(None) } else { pairs.map(Some) };
        }
        if is_form(unquoted) && !media_type.ends_with("pgn") {
            let most = self.limits.values();
            let pairs = form::pairs(unquoted, charset).map(|(name, value)| (name.into(), value));
            let pairs: Pairs = pairs.take(most + 1).collect();
            return if pairs.len() > most { Err(self.limits.too_many_values()) } else { Ok(Some(pairs)) };
        }
        match kind {
            _ if body.starts_with('[') && import::is_export(body) => Ok(None),
            Some(TextKind::Listing) => alone("listing"),
            // JSON with something before it, which the JSON parser's message will point to.
            _ if !is_pgn && body.ends_with('}') && body.contains("\":") => {
                json_pairs(body, self.limits).map(Some)
            }
            Some(TextKind::Fen) => alone("fen"),
            None if self.bare_text == BareText::Fen => alone("fen"),
            Some(TextKind::Pgn) | None => Ok(None),
        }
    }
}

fn file(part: &Part, encoding: Option<&'static Encoding>) -> GamesFile {
    GamesFile { name: part.file_name.clone(), bytes: part.bytes.to_vec(), encoding, guess: None }
}

/// A label that names no encoding, such as `binary`, matters only if the text is not UTF-8.
fn charset(part: &Part) -> Result<Option<&'static Encoding>, Problem> {
    let Some(label) = &part.charset else { return Ok(None) };
    match encoding::named(label) {
        None if str::from_utf8(&part.bytes).is_err() => {
            let detail = format!(
                "The charset {} is not known. Use a WHATWG label, such as windows-1250.",
                quoted(label)
            );
            Err(Problem::new(Code::UnsupportedMediaType, detail))
        }
        known => Ok(known),
    }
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
