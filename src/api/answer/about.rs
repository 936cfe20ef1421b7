//! What every answer begins with.

use serde::{Serialize, Serializer};
use utoipa::ToSchema;

use crate::chess::notation::{Numbering, Warning};
use crate::chess::{Color, Position};

/// The position that an answer is about.
#[derive(Serialize, ToSchema)]
pub struct About {
    /// The position after `moves`, as a six-field FEN.
    #[serde(rename = "fen", serialize_with = "as_fen")]
    #[schema(value_type = String, examples("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"))]
    pub position: Position,
    /// The side to move.
    pub turn: Color,
    /// The same position as a listing: from `/v1/position`, and whenever the request used one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub listing: Option<String>,
    /// What had to be assumed or dropped to read the position. Absent when nothing was.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

impl About {
    pub(crate) fn new(position: &Position, numbering: Option<Numbering>, warnings: &[Warning]) -> Self {
        Self {
            position: *position,
            turn: position.turn(),
            listing: numbering.map(|numbering| position.listing(numbering)),
            warnings: warnings.iter().map(ToString::to_string).collect(),
        }
    }
}

/// Only now, since an answer in text has no use for it.
fn as_fen<S: Serializer>(position: &Position, serializer: S) -> Result<S::Ok, S::Error> {
    position.fen_text().serialize(serializer)
}
