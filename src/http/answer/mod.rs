//! The parts that answers are made of. Their doc comments are the OpenAPI file's descriptions.

mod game;
mod legal_moves;
mod moves;
mod score;
mod status;

use serde::{Serialize, Serializer};
use utoipa::ToSchema;

pub(super) use self::game::{Lost, OpeningAnswer};
pub(super) use self::legal_moves::{Dests, LegalMoves};
pub(super) use self::moves::MoveAnswer;
pub(super) use self::score::{LineAnswer, ScoreAnswer, tenths};
pub(super) use self::status::Status;
use super::json;
use super::request::Subject;
use crate::chess::notation::Numbering;
use crate::chess::{Bitboard, Move, Position, Square};

/// A route's whole answer.
pub(super) trait Answer: Serialize + ToSchema + Sized {
    /// The answer under `format=text`.
    fn text(&self, subject: &Subject) -> String;

    /// Appends exactly what [`Serialize`] gives.
    fn write_json(&self, out: &mut Vec<u8>) {
        json::write(self, out);
    }

    /// False if the same request might be answered better another time.
    fn is_final(&self) -> bool {
        true
    }
}

/// The position that an answer is about.
#[derive(Serialize, ToSchema)]
pub(super) struct About {
    /// The position after `moves`, as a six-field FEN.
    #[serde(serialize_with = "as_fen")]
    #[schema(value_type = String)]
    fen: Position,
    /// The side to move: `white` or `black`.
    turn: &'static str,
    /// The same position as a listing: from `/v1/position`, and whenever the request used one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub(super) listing: Option<String>,
    /// What had to be assumed or dropped to read the position. Absent when nothing was.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) warnings: Vec<String>,
}

impl About {
    pub(super) fn new(subject: &Subject) -> Self {
        let position = subject.position();
        Self {
            fen: *position,
            turn: position.turn().name(),
            listing: subject.numbering.map(|numbering| position.listing(numbering)),
            warnings: subject.warnings.iter().map(ToString::to_string).collect(),
        }
    }
}

fn as_fen<S: Serializer>(position: &Position, serializer: S) -> Result<S::Ok, S::Error> {
    position.fen_text().serialize(serializer)
}

/// A chosen move as text: in UCI, in numbers beside a listing, or `none`.
pub(super) fn move_line(position: &Position, mv: Option<Move>, numbering: Option<Numbering>) -> String {
    let written =
        mv.map(|mv| numbering.map_or_else(|| position.uci(mv), |numbering| position.numbered(mv, numbering)));
    format!("{}\n", written.as_deref().unwrap_or("none"))
}

/// `e4`, with no allocation.
pub(super) fn name(square: Square) -> &'static str {
    const NAMES: &str = "a1b1c1d1e1f1g1h1a2b2c2d2e2f2g2h2a3b3c3d3e3f3g3h3a4b4c4d4e4f4g4h4\
                         a5b5c5d5e5f5g5h5a6b6c6d6e6f6g6h6a7b7c7d7e7f7g7h7a8b8c8d8e8f8g8h8";
    &NAMES[2 * square.index()..][..2]
}

/// In alphabetical order.
pub(super) fn names(squares: Bitboard) -> Vec<&'static str> {
    let mut names: Vec<_> = squares.into_iter().map(name).collect();
    names.sort_unstable();
    names
}
