//! `/v1/moves`.

use std::collections::BTreeMap;

use serde::Serialize;
use utoipa::ToSchema;

use super::Route;
use crate::chess::{Bitboard, Square};
use crate::http::answer::{About, Answer, MoveAnswer, name, names};
use crate::http::problem::Problem;
use crate::http::request::params::{Kind, Param};
use crate::http::request::{Arguments, Subject};
use crate::service::Service;

const FROM: Param = Param {
    name: "from",
    kind: Kind::Text,
    description: "Keeps only the moves of the man on this square, which beside a listing may be a number.",
    example: "g8",
};

pub(super) struct Moves;

impl Route for Moves {
    type Answer = MovesAnswer;

    const NAME: &str = "moves";
    const SUMMARY: &str = "List the legal moves";
    const DESCRIPTION: &str = "Each move comes with its notations, its effects and the position that it leads to. \
                               As text: one UCI move a line.";
    const PARAMS: &[Param] = &[FROM];
    const EXAMPLE: &str = r#"{"moves": ["e4"], "from": "g8"}"#;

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
    legal_moves: Vec<MoveAnswer>,
    /// For each man that can move, the squares that it can be dropped on, as board widgets take them.
    dests: BTreeMap<&'static str, Vec<&'static str>>,
}

impl MovesAnswer {
    fn new(subject: &Subject, only_from: Option<Square>) -> Self {
        let position = subject.position();
        let mut moves = position.legal_moves();
        moves.retain(|mv| only_from.is_none_or(|from| mv.from() == from));
        let mut targets = BTreeMap::<_, Bitboard>::new();
        for &mv in &moves {
            *targets.entry(name(mv.from())).or_default() |= position.destination(mv).bitboard();
        }
        Self {
            about: About::new(subject),
            legal_moves: MoveAnswer::sorted(position, &moves, subject.numbering),
            dests: targets.into_iter().map(|(from, targets)| (from, names(targets))).collect(),
        }
    }
}

impl Answer for MovesAnswer {
    fn text(&self, _: &Subject) -> String {
        self.legal_moves.iter().flat_map(|mv| [&mv.uci, "\n"]).collect()
    }
}
