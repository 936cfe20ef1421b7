//! Finding the games in an export: one object, one on each line, an array of them, or `{"games": […]}`.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;
use serde_json::value::RawValue;

use super::{Entry, chess_com, entry, lichess};
use crate::chess::notation::SyntaxError;

/// A whole number. After a pass through pandas or a spreadsheet it may be `1500.0` or `"1500"`.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Value")]
pub(super) struct Whole(pub(super) i64);

impl TryFrom<Value> for Whole {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok());
        number
            .filter(|number| number.is_finite())
            .map(|number| Self(number as i64))
            .ok_or("expected a number")
    }
}

/// The members that tell what an object is.
#[derive(Deserialize)]
struct Shape<'a> {
    #[serde(borrow)]
    games: Option<Vec<&'a RawValue>>,
    players: Option<&'a RawValue>,
    white: Option<&'a RawValue>,
    pgn: Option<IgnoredAny>,
}

impl<'a> Shape<'a> {
    fn of(json: &'a str) -> serde_json::Result<Self> {
        // serde would also take an array for a struct.
        serde_json::from_str(if json.starts_with('[') { "0" } else { json })
    }
}

/// Whether `text` starts with games of Lichess or Chess.com in JSON, and not with any other JSON.
pub fn is_export(text: &str) -> bool {
    let is_game = |json: &str| {
        Shape::of(json).is_ok_and(|shape| {
            shape.games.is_some()
                || shape.players.or(shape.white).is_some_and(|side| side.get().starts_with('{'))
        })
    };
    let first = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>().next();
    let Some(Ok(first)) = first else { return false };
    is_game(first.get())
        || members(first.get()).is_some_and(|games| games.iter().any(|game| is_game(game.get())))
}

/// A PGN may open with a comment in braces, but not with a name in quotes and a colon.
pub(super) fn opens_as_json(head: &str) -> bool {
    let object = head.trim_start().trim_start_matches('[').trim_start().strip_prefix('{');
    let name = object.and_then(|object| object.trim_start().strip_prefix('"')?.split_once('"'));
    name.is_some_and(|(name, rest)| !name.contains(' ') && rest.trim_start().starts_with(':'))
}

/// The games. A line that is not JSON counts as one, so that it is reported and reading goes on.
pub(super) fn entries(text: &str) -> Vec<Entry> {
    let (mut entries, mut rest) = (Vec::new(), text);
    while let Some(value) = serde_json::Deserializer::from_str(rest).into_iter::<&RawValue>().next() {
        let json = match value {
            Ok(value) => value.get(),
            Err(_) => until_next_object(rest.trim_start()),
        };
        match members(json) {
            Some(games) => entries.extend(games.iter().map(|game| entry(text, game.get()))),
            None => entries.push(entry(text, json)),
        }
        rest = text[entry(text, json).end..].trim_start_matches(['\u{feff}', '\n', '\r', '\x1a']);
    }
    entries
}

/// Up to the next line that holds a whole object.
fn until_next_object(text: &str) -> &str {
    let is_object = |line: &&str| line.starts_with('{') && serde_json::from_str::<IgnoredAny>(line).is_ok();
    text.lines().skip(1).find(is_object).map_or(text, |line| &text[..entry(text, line).start])
}

fn members(json: &str) -> Option<Vec<&RawValue>> {
    serde_json::from_str(json).ok().or_else(|| Shape::of(json).ok()?.games)
}

pub(super) fn to_pgn(json: &str) -> Result<String, SyntaxError> {
    let unreadable = |error: serde_json::Error| {
        // The message for a wrong type quotes the whole value.
        SyntaxError(match error.is_data() {
            true => format!(
                "The JSON is not a game as Lichess or Chess.com exports it: see column {} of it.",
                error.column()
            ),
            false => format!("The JSON of the game is broken: {error} of it."),
        })
    };
    match Shape::of(json).map_err(unreadable)? {
        Shape { players: None, white: Some(_), .. } | Shape { players: None, pgn: Some(_), .. } => {
            serde_json::from_str::<chess_com::Game>(json).map_err(unreadable)?.into_pgn()
        }
        _ => serde_json::from_str::<lichess::Game>(json).map_err(unreadable)?.into_pgn(),
    }
}
