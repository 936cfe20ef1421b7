//! Telling how a game stands.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::answer::{About, Answer, Format, ProofVerdict, Status};
use super::params::{DeclaredParams, GameInput, GameParams};
use crate::chess::Outcome;

/// A game, and what its players have declared.
#[derive(Default, Deserialize, ToSchema)]
pub struct StatusRequest {
    /// The game.
    #[serde(flatten)]
    pub game: GameParams,
    /// What the players have declared.
    #[serde(flatten)]
    pub endings: DeclaredParams,
    /// The form of the answer; by default the one that `Accept` prefers, or else `json`.
    pub format: Option<Format>,
}

/// A position, and how its game stands.
#[derive(Serialize, ToSchema)]
pub struct StatusAnswer {
    /// The position.
    #[serde(flatten)]
    pub about: About,
    /// How the game stands.
    pub status: Status,
    #[serde(skip)]
    state: &'static str,
}

impl StatusAnswer {
    pub(crate) fn new(input: &GameInput, outcome: &Outcome) -> Self {
        Self { about: input.about(), status: Status::new(&input.game, outcome), state: outcome.name() }
    }
}

impl Answer for StatusAnswer {
    fn warnings(&self) -> &[String] {
        &self.about.warnings
    }

    fn text(&self) -> String {
        format!("{}\n", self.state)
    }

    /// A proof may have run out of time, and not of nodes.
    fn is_cacheable(&self) -> bool {
        self.status.proof.as_ref().is_none_or(|proof| proof.verdict != ProofVerdict::Undetermined)
    }
}
