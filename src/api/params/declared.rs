//! The parameters that declare what a position cannot show.

use std::ops::Not;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::lenient::{explicit_flag, flag};
use super::numbers::Nodes;
use crate::chess::{Color, Declared};

/// What a position cannot show.
#[derive(Clone, Copy, Default, Deserialize, Serialize, ToSchema)]
pub struct DeclaredParams {
    /// The side that ran out of time. It loses, unless the other cannot mate by any series of legal moves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timeout: Option<Color>,
    /// The side that resigned. It loses, unless the other cannot mate by any series of legal moves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resign: Option<Color>,
    /// The side that forfeited. It always loses.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub forfeit: Option<Color>,
    /// The players have agreed a draw.
    #[serde(default, deserialize_with = "explicit_flag", skip_serializing_if = "Not::not")]
    pub agreed: bool,
    /// Claims a draw by repetition or by the fifty-move rule, if there is one to claim after the last move.
    #[serde(default, deserialize_with = "flag", skip_serializing_if = "Not::not")]
    pub claim: bool,
    /// The number of positions to try, after a timeout or resignation, before the verdict is
    /// `undetermined`. The default takes about a second. The server's longest time applies as well.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proof_nodes: Option<Nodes>,
}

impl DeclaredParams {
    pub(crate) fn new(declared: Declared, proof_nodes: Option<Nodes>) -> Self {
        let Declared { timeout, resign, forfeit, agreed, claim } = declared;
        Self { timeout, resign, forfeit, agreed, claim, proof_nodes }
    }

    pub(crate) fn declared(self) -> Declared {
        let Self { timeout, resign, forfeit, agreed, claim, .. } = self;
        Declared { timeout, resign, forfeit, agreed, claim }
    }
}
