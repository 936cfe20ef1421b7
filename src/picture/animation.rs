//! A game as a series of pictures.

use std::time::Duration;

use super::{Badge, Picture};
use crate::chess::notation::pgn::PgnGame;
use crate::chess::{Color, Game};

/// What an animated picture shows.
pub struct Animation {
    /// At least one, all of one size.
    pub frames: Vec<Picture>,
    /// How long each is shown for.
    pub delay: Duration,
    /// White's and Black's names, to show beside the board.
    pub players: Option<[String; 2]>,
}

impl Animation {
    /// Each position of `game` from ply `first` on, with the names and the glyphs of the `pgn` that it began as.
    pub fn of_game(game: &Game, first: usize, pgn: Option<&PgnGame>, delay: Duration) -> Self {
        let last_moves = std::iter::once(None).chain(game.moves().iter().copied().map(Some));
        let frame = |(ply, (position, last_move)): (usize, _)| {
            let mut picture = Picture::of_position(&position, last_move);
            let notes = pgn.zip(ply.checked_sub(1)).and_then(|(pgn, index)| pgn.notes().get(index));
            let badge = notes.and_then(|notes| notes.nags.iter().copied().find_map(Badge::of_nag));
            picture.badge = picture.last_move.map(|(_, to)| to).zip(badge);
            picture
        };
        let frames = game.positions().zip(last_moves).enumerate().skip(first).map(frame).collect();
        let players = pgn.map(|pgn| Color::ALL.map(|color| player(pgn, color)));
        Self { frames, delay, players: players.filter(|names| names.iter().any(|name| !name.is_empty())) }
    }
}

fn player(pgn: &PgnGame, color: Color) -> String {
    let side = ["White", "Black"][color.index()];
    let known = |tag: &str| pgn.tag(tag).map(str::trim).filter(|value| !matches!(*value, "" | "?" | "-"));
    match (known(side), known(&format!("{side}Elo"))) {
        (Some(name), Some(rating)) => format!("{name} ({rating})"),
        (name, _) => name.unwrap_or_default().into(),
    }
}
