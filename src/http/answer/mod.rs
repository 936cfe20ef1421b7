//! The parts that answers are made of. Their doc comments are the OpenAPI file's descriptions.

mod about;
mod explanation;
mod game;
mod heading;
mod json;
mod legal_moves;
mod moves;
mod names;
mod score;
mod status;

pub(super) use self::about::About;
pub(super) use self::explanation::{ExplainedLine, ExplanationAnswer};
pub(super) use self::game::{Captured, Lost, OpeningAnswer};
pub(super) use self::heading::GameHeading;
pub(super) use self::json::{json_line, write_json};
pub(super) use self::legal_moves::{Dests, LegalMoves};
pub(super) use self::moves::{MoveAnswer, move_line};
pub(super) use self::score::{LineAnswer, ScoreAnswer, tenths};
pub(super) use self::status::Status;
