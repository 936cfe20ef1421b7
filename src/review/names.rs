//! The names in a game's `White` and `Black` tags.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::chess::Color;
use crate::chess::notation::pgn::PgnGame;
use crate::chess::notation::text::quoted;
use crate::explain::{list, side};

const MOST_SUGGESTIONS: usize = 3;

/// The name of the player of `color`, unless it is missing or `?`.
pub fn player_name(pgn: &PgnGame, color: Color) -> Option<&str> {
    pgn.tag(side(color)).map(str::trim).filter(|name| !matches!(*name, "" | "?"))
}

/// Whether the player of `color` is called `name`, in any letter case and with any spacing.
pub fn is_played_by(pgn: &PgnGame, color: Color, name: &str) -> bool {
    let letters = |name: &str| name.to_lowercase().replace(char::is_whitespace, "");
    player_name(pgn, color).is_some_and(|other| letters(other) == letters(name))
}

/// The error for a `name` that is none of `names`, which has each name once for each of its games.
#[doc(hidden)]
pub fn no_such_player<'a>(name: &str, names: impl Iterator<Item = &'a str>) -> String {
    let mut games = BTreeMap::<_, usize>::new();
    names.for_each(|name| *games.entry(name).or_default() += 1);
    let mut games: Vec<_> = games.into_iter().collect();
    games.sort_by_key(|&(_, games)| Reverse(games));
    let commonest = list(games.iter().take(MOST_SUGGESTIONS).map(|(name, _)| quoted(name).to_string()));
    let known = match games.len() {
        0 => "no names".into(),
        1..=MOST_SUGGESTIONS => commonest,
        _ => format!("{commonest}, among others"),
    };
    format!("No game has a player called {}. The games have {known}.", quoted(name))
}
