//! `/v1/status`.

use serde::Serialize;
use utoipa::ToSchema;

use super::Route;
use crate::http::answer::{About, Answer, Status};
use crate::http::problem::Problem;
use crate::http::request::{Arguments, Subject};
use crate::service::Service;

pub(super) struct GameStatus;

impl Route for GameStatus {
    type Answer = StatusAnswer;

    const NAME: &str = "status";
    const SUMMARY: &str = "Tell how the game stands";
    const DESCRIPTION: &str = "Whether the game is over and why, the draws that can be claimed, and any check and \
                               pins. Send the game as `moves` for repetitions to count. As text: the state.";
    const EXAMPLE: &str = r#"{"moves": ["d4", "e6", "c4", "Bb4+"]}"#;

    async fn answer(subject: &Subject, _: &Arguments, _: &Service) -> Result<StatusAnswer, Problem> {
        Ok(StatusAnswer::new(subject))
    }

    fn example(subject: &Subject) -> StatusAnswer {
        StatusAnswer::new(subject)
    }
}

/// A position, and how its game stands.
#[derive(Serialize, ToSchema)]
pub(super) struct StatusAnswer {
    #[serde(flatten)]
    about: About,
    /// How the game stands.
    status: Status,
}

impl StatusAnswer {
    fn new(subject: &Subject) -> Self {
        Self { about: About::new(subject), status: Status::new(&subject.game) }
    }
}

impl Answer for StatusAnswer {
    fn text(&self, _: &Subject) -> String {
        format!("{}\n", self.status.state)
    }
}
