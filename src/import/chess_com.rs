//! A game of Chess.com's archives, which holds its own PGN.

use serde::Deserialize;

use super::export::Whole;
use super::tag_lines;
use crate::chess::notation::SyntaxError;
use crate::chess::notation::text::quoted;

#[derive(Deserialize)]
pub(super) struct Game {
    pgn: Option<String>,
    rules: Option<String>,
    time_control: Option<String>,
    url: Option<String>,
    white: Option<Side>,
    black: Option<Side>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Side {
    Player {
        username: Option<String>,
        rating: Option<Whole>,
    },
    /// A daily game that is not over has only a link to the player.
    Other(serde::de::IgnoredAny),
}

impl Game {
    /// Its PGN, with the tags that only the JSON has.
    pub(super) fn into_pgn(self) -> Result<String, SyntaxError> {
        let variant = self.rules.filter(|rules| rules != "chess");
        let Some(pgn) = self.pgn else {
            let kind = variant.map(|rules| format!(" of {}", quoted(&rules))).unwrap_or_default();
            return Err(SyntaxError(format!("The export has no moves for this game{kind}.")));
        };
        let [(white, white_elo), (black, black_elo)] = [self.white, self.black].map(|side| match side {
            Some(Side::Player { username, rating }) => (username, rating.map(|rating| rating.0.to_string())),
            _ => (None, None),
        });
        let tags = [
            ("White", white),
            ("Black", black),
            ("WhiteElo", white_elo),
            ("BlackElo", black_elo),
            ("TimeControl", self.time_control),
            ("Variant", variant),
            ("Link", self.url),
        ];
        let missing = tags.map(|(name, value)| (name, value.filter(|_| !pgn.contains(&format!("[{name} ")))));
        Ok(tag_lines(missing) + &pgn)
    }
}
