//! Listing the legal moves.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::answer::{About, Answer, Dests, Format, LegalMoves, MoveAnswer, Premoves, write_json};
use super::limits::Limits;
use super::params::{GameParams, flag, square};
use super::problem::Problem;
use crate::chess::{Bitboard, Square};

/// A position whose moves are wanted.
#[derive(Default, Deserialize, ToSchema)]
pub struct MovesRequest {
    /// The game.
    #[serde(flatten)]
    pub game: GameParams,
    /// The form of the answer; by default the one that `Accept` prefers, or else `json`.
    pub format: Option<Format>,
    /// Keeps only the moves of the piece on this square, which beside a listing may be a number.
    #[serde(default, deserialize_with = "square")]
    #[schema(examples("g8"))]
    pub from: Option<String>,
    /// Adds `premoves`.
    #[serde(default, deserialize_with = "flag")]
    pub premoves: bool,
}

/// The legal moves of a position.
#[derive(Serialize, ToSchema)]
pub struct MovesAnswer {
    /// The position.
    #[serde(flatten)]
    pub about: About,
    /// The moves, in the order of their UCI.
    #[schema(value_type = Vec<MoveAnswer>)]
    pub legal_moves: LegalMoves,
    /// For each piece that can move, the squares that it can be dropped on, as board widgets take them.
    #[schema(value_type = BTreeMap<String, Vec<Square>>, examples(json!({"g8": ["f6", "h6"]})))]
    pub dests: Dests,
    /// With `premoves`: like `dests`, for the side that is waiting. Only the way that a piece moves counts.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<BTreeMap<String, Vec<Square>>>, nullable = false, examples(json!({"g1": ["e2", "f3", "h3"]})))]
    pub premoves: Option<Premoves>,
}

impl MovesRequest {
    /// The answer, which needs no search.
    pub fn answer(&self, limits: &Limits) -> Result<MovesAnswer, Problem> {
        let input = self.game.read(limits)?;
        let from = self.from.as_ref().map(|from| input.square("from", from)).transpose()?;
        let from = from.map_or(Bitboard::FULL, Square::bitboard);
        let moves = LegalMoves::new(input.position(), input.numbering, from);
        let premoves = self.premoves.then(|| Premoves::new(input.position(), from));
        Ok(MovesAnswer { about: input.about(), dests: Dests(moves.clone()), legal_moves: moves, premoves })
    }
}

impl Answer for MovesAnswer {
    fn warnings(&self) -> &[String] {
        &self.about.warnings
    }

    fn text(&self) -> String {
        self.legal_moves.text()
    }

    fn is_cacheable(&self) -> bool {
        true
    }

    fn write_json(&self, out: &mut Vec<u8>) {
        write_json(&self.about, out);
        out.pop();
        out.extend_from_slice(br#","legal_moves":"#);
        self.legal_moves.write_json(out);
        out.extend_from_slice(br#","dests":"#);
        self.legal_moves.write_dests(out);
        if let Some(premoves) = &self.premoves {
            out.extend_from_slice(br#","premoves":"#);
            write_json(premoves, out);
        }
        out.push(b'}');
    }
}
