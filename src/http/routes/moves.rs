//! `/v1/moves`.

use serde::Serialize;
use utoipa::ToSchema;

use crate::chess::{Bitboard, Square};
use crate::http::answer::{About, Answer, Dests, LegalMoves, MoveAnswer};
use crate::http::endpoint::{Input, Question, Spec};
use crate::http::json;
use crate::http::problem::Problem;
use crate::http::request::params::{COMMON, Kind, Param};
use crate::http::request::{Arguments, Subject};
use crate::service::Service;

pub(super) const FROM: Param = Param {
    name: "from",
    kind: Kind::Text,
    description: "Keeps only the moves of the man on this square, which beside a listing may be a number.",
    example: "g8",
};

pub(super) struct Moves;

impl Question for Moves {
    type Answer = MovesAnswer;

    const SPEC: Spec = Spec {
        name: "moves",
        summary: "List the legal moves",
        description: "Each move comes with its notations, its effects and the position that it leads to. As text: \
                      one UCI move a line.",
        params: &[COMMON, &[FROM]],
        input: Input::Position,
        lasts: true,
        example: r#"{"moves": ["e4"], "from": "g8"}"#,
    };

    async fn answer(subject: &Subject, arguments: &Arguments, _: &Service) -> Result<MovesAnswer, Problem> {
        Ok(MovesAnswer::new(subject, subject.square(arguments, &FROM)?))
    }

    fn example(subject: &Subject) -> MovesAnswer {
        MovesAnswer::new(subject, Some(Square::G8))
    }
}

/// The legal moves of a position.
#[derive(Serialize, ToSchema)]
pub(super) struct MovesAnswer {
    #[serde(flatten)]
    about: About,
    /// The moves, in the order of their UCI.
    #[schema(value_type = Vec<MoveAnswer>)]
    legal_moves: LegalMoves,
    /// For each man that can move, the squares that it can be dropped on, as board widgets take them.
    #[schema(value_type = BTreeMap<String, Vec<String>>)]
    dests: Dests,
}

impl MovesAnswer {
    fn new(subject: &Subject, only_from: Option<Square>) -> Self {
        let moves = LegalMoves::new(
            subject.position(),
            subject.numbering,
            only_from.map_or(Bitboard::FULL, Square::bitboard),
        );
        Self { about: About::new(subject), dests: Dests(moves.clone()), legal_moves: moves }
    }
}

impl Answer for MovesAnswer {
    fn text(&self, _: &Subject) -> String {
        self.legal_moves.text()
    }

    fn write_json(&self, out: &mut Vec<u8>) {
        json::write(&self.about, out);
        out.pop();
        out.extend_from_slice(br#","legal_moves":"#);
        self.legal_moves.write_json(out);
        out.extend_from_slice(br#","dests":"#);
        self.legal_moves.write_dests(out);
        out.push(b'}');
    }
}
