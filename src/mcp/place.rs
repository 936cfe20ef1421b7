//! A place in a game as players name it, which spares a model the counting of half-moves.

use serde::{Deserialize, Deserializer};
use utoipa::ToSchema;

use super::move_number::{MoveNumber, last_move};
use super::words::side;
use crate::api::{MoveList, Problem, word};
use crate::chess::notation::text::{bare, quoted};
use crate::chess::{Color, Game};

#[derive(Default, Deserialize, ToSchema)]
pub(super) struct Place {
    /// Stop before this move: 12. (White's), 12... (Black's) or last.
    #[serde(default, deserialize_with = "move_name")]
    pub(super) before_move: Option<String>,
    /// A variation to play from where the game stops.
    #[schema(value_type = Option<String>)]
    pub(super) then: Option<MoveList>,
}

fn move_name<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    word(deserializer).map(Some)
}

/// The index of the move that `name` gives: `last`, `12`, `12.`, `12...`, `12b`, or one of those with its SAN.
pub(super) fn find_move(game: &Game, name: &str) -> Result<usize, Problem> {
    let refuse = |detail: String| Problem::invalid("before_move", detail);
    let (name, plies) = (bare(name), game.moves().len());
    if name == "last" {
        return plies
            .checked_sub(1)
            .ok_or_else(|| refuse("There is no last move: the game has no moves.".into()));
    }
    let rest = name.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    let number: u32 = name[..name.len() - rest.len()].parse().map_err(|_| {
        refuse(format!(
            "before_move must be like 12. for White, 12... for Black, or last, not {}.",
            quoted(&name)
        ))
    })?;
    let (color, san) = match rest.trim_start_matches(['.', ' ']) {
        "w" | "white" => (Color::White, ""),
        "b" | "black" => (Color::Black, ""),
        san => (if rest.matches('.').count() > 1 { Color::Black } else { Color::White }, san),
    };
    let wanted = MoveNumber { number, color };
    let Some(index) = game.positions().position(|position| MoveNumber::of(&position) == wanted) else {
        let end = last_move(game).map_or("has no moves".into(), |last| format!("ends with {last}"));
        return Err(refuse(format!("{} has no move {number}: the game {end}.", side(color))));
    };
    let letters =
        |san: &str| san.to_lowercase().replace('0', "o").replace(['x', '+', '#', '!', '?', '='], "");
    match game.moves().get(index).map(|&mv| game.up_to(index).position().san(mv)) {
        Some(played) if !san.is_empty() && letters(san) != letters(&played) => Err(refuse(format!(
            "The game has {} there, not {}. Write {number}. for White's move, and {number}... for Black's.",
            wanted.of_move(&played),
            quoted(san)
        ))),
        _ => Ok(index),
    }
}
