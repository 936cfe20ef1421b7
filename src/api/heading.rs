//! What is said of each game of a PGN, whether or not it could be read.

use std::collections::BTreeMap;

use serde::Serialize;
use utoipa::ToSchema;

use crate::api::problem::{Problem, ProblemDetails};
use crate::chess::notation::pgn::{PgnError, PgnGame};

/// A game's tags and result, and how reading it went.
#[derive(Default, Serialize, ToSchema)]
pub struct GameHeading {
    /// The game's tags.
    pub tags: BTreeMap<String, String>,
    /// Why the game could not be read or, in a review under `partial`, where it stops.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub error: Option<ProblemDetails>,
    /// What had to be assumed or dropped to read it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
    /// The result as the PGN gives it: `1-0`, `0-1`, `1/2-1/2` or `*`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub result: Option<&'static str>,
}

impl GameHeading {
    /// For a game that was read whole, or as far as `error`.
    pub(crate) fn new(game: &PgnGame, error: Option<&PgnError>) -> Self {
        Self {
            tags: game.tags().iter().cloned().collect(),
            error: error.map(details),
            warnings: game.warnings().iter().map(ToString::to_string).collect(),
            result: Some(game.result()),
        }
    }

    /// The error and the warnings, as sentences.
    pub(crate) fn remarks(&self) -> impl Iterator<Item = &String> {
        self.error.iter().map(|error| &error.detail).chain(&self.warnings)
    }

    pub(crate) fn unreadable(error: &PgnError) -> Self {
        Self { tags: error.tags.iter().cloned().collect(), error: Some(details(error)), ..Self::default() }
    }
}

fn details(error: &PgnError) -> ProblemDetails {
    *Problem::from(error).0
}
