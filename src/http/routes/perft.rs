//! `/v1/perft`.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;
use utoipa::ToSchema;

use crate::http::answer::{About, Answer};
use crate::http::endpoint::{Input, Question, Spec};
use crate::http::problem::Problem;
use crate::http::request::params::{COMMON, Kind, Param};
use crate::http::request::{Arguments, Subject};
use crate::service::{Division, Service};

const DEPTH: Param = Param {
    name: "depth",
    kind: Kind::Count { least: 0, most: 32, required: true },
    description: "The length of the sequences to count, in plies.",
    example: "3",
};

pub(super) struct Perft;

impl Question for Perft {
    type Answer = PerftAnswer;

    const SPEC: Spec = Spec {
        name: "perft",
        summary: "Count move sequences",
        description: "For testing a move generator against this one. A count that would outrun the server's longest \
                      time is refused, never cut short. As text: the count.",
        params: &[COMMON, &[DEPTH]],
        input: Input::Position,
        lasts: false,
        example: r#"{"fen": "4k3/8/8/8/8/8/P7/K7 w - - 0 1", "depth": 3}"#,
    };

    async fn answer(
        subject: &Subject,
        arguments: &Arguments,
        service: &Service,
    ) -> Result<PerftAnswer, Problem> {
        let depth = arguments.count(&DEPTH)?.unwrap_or_default() as u32;
        Ok(PerftAnswer::new(subject, service.perft(*subject.position(), depth).await?))
    }

    fn example(subject: &Subject) -> PerftAnswer {
        let position = subject.position();
        let below = |mv| (mv, crate::chess::perft(&position.after(mv), 2));
        let by_move = position.legal_moves().into_iter().map(below).collect();
        PerftAnswer::new(
            subject,
            Division { nodes: crate::chess::perft(position, 3), by_move, time: Duration::ZERO },
        )
    }
}

/// How many sequences of legal moves start from a position.
#[derive(Serialize, ToSchema)]
pub(super) struct PerftAnswer {
    #[serde(flatten)]
    about: About,
    /// The count.
    nodes: u64,
    /// The count by first move, in UCI.
    divide: BTreeMap<String, u64>,
    /// How long the count took, in milliseconds.
    time_ms: u64,
}

impl PerftAnswer {
    fn new(subject: &Subject, division: Division) -> Self {
        Self {
            about: About::new(subject),
            nodes: division.nodes,
            divide: division
                .by_move
                .into_iter()
                .map(|(mv, nodes)| (subject.position().uci(mv), nodes))
                .collect(),
            time_ms: division.time.as_millis() as u64,
        }
    }
}

impl Answer for PerftAnswer {
    fn text(&self, _: &Subject) -> String {
        format!("{}\n", self.nodes)
    }
}
