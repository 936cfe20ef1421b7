//! `/v1/status`.

use serde::Serialize;
use utoipa::ToSchema;

use crate::chess::winnable::Proof;
use crate::http::answer::{About, Answer, Status};
use crate::http::endpoint::{Input, Question, Spec};
use crate::http::problem::Problem;
use crate::http::request::params::COMMON;
use crate::http::request::{Arguments, Subject, declared};
use crate::service::{Service, Standing};

pub(super) struct GameStatus;

impl Question for GameStatus {
    type Answer = StatusAnswer;

    const SPEC: Spec = Spec {
        name: "status",
        summary: "Tell how the game stands",
        description: "Whether the game is over and why, the draws that can be claimed, and any check and pins. Send \
                      the game as `moves` for repetitions to count, and declare what a position cannot show, such \
                      as a `timeout`. As text: the state.",
        params: &[COMMON, declared::PARAMS],
        input: Input::Position,
        lasts: true,
        example: r#"{"moves": ["d4", "e6", "c4", "Bb4+"]}"#,
    };

    async fn answer(
        subject: &Subject,
        arguments: &Arguments,
        service: &Service,
    ) -> Result<StatusAnswer, Problem> {
        Ok(StatusAnswer::new(subject, &service.judge(&subject.game, declared::read(arguments)?).await?))
    }

    fn example(subject: &Subject) -> StatusAnswer {
        StatusAnswer::new(subject, &Standing::of(&subject.game))
    }
}

/// A position, and how its game stands.
#[derive(Serialize, ToSchema)]
pub(super) struct StatusAnswer {
    #[serde(flatten)]
    about: About,
    /// How the game stands.
    status: Status,
    #[serde(skip)]
    undetermined: bool,
}

impl StatusAnswer {
    fn new(subject: &Subject, standing: &Standing) -> Self {
        Self {
            about: About::new(subject),
            status: Status::new(&subject.game, standing),
            undetermined: matches!(standing.proof(), Some(Proof::Undetermined)),
        }
    }
}

impl Answer for StatusAnswer {
    fn text(&self, _: &Subject) -> String {
        format!("{}\n", self.status.state)
    }

    /// A proof may have run out of time, and not of nodes.
    fn is_final(&self) -> bool {
        !self.undetermined
    }
}
