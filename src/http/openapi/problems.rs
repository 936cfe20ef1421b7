//! The error responses, with an example of every code.

use std::time::Duration;

use utoipa::openapi::example::ExampleBuilder;
use utoipa::openapi::path::OperationBuilder;
use utoipa::openapi::{Components, ContentBuilder, HeaderBuilder, ObjectBuilder, Ref, ResponseBuilder, Type};

use super::read_example;
use crate::http::gateway;
use crate::http::json;
use crate::http::limits::Limits;
use crate::http::problem::{Code, MEDIA_TYPE, Problem};
use crate::http::request::params::COMMON;
use crate::service::Refusal;

/// Status, name and description.
const RESPONSES: [(u16, &str, &str); 9] = [
    (400, "Unreadable", "A parameter cannot be read, or is past a limit."),
    (401, "Unauthorized", "The server has API keys, and none of them was sent."),
    (408, "TooSlow", "The body did not arrive in time."),
    (413, "BodyTooLarge", "The body is too large."),
    (414, "UrlTooLong", "The query is too long."),
    (422, "AgainstTheRules", "The position or a move was read, but breaks the rules or is incomplete."),
    (
        429,
        "RateLimited",
        "The server has a rate limit, and this client is past it. Try again after `Retry-After`.",
    ),
    (500, "Internal", "The search failed through a fault in Autochess."),
    (503, "Busy", "There is no room for another search. Try again after `Retry-After`."),
];

const FAULTY_REQUESTS: [&str; 9] = [
    r#"{"pgn": "1. e4 {never closed"}"#,
    r#"{"fne": "startpos"}"#,
    r#"{"fen": "4k3/8/8/8/8/8/7/4K3 w - - 0 1"}"#,
    r#"{"listing": "WK 64, BK 04"}"#,
    r#"{"moves": "e4 e9"}"#,
    r#"{"fen": "8/8/8/8/8/8/8/4K3 w - - 0 1"}"#,
    r#"{"moves": "d4 e6 Nc3 Bb4 Ne4"}"#,
    r#"{"moves": "d4 d5 Nf3 Nf6 Nd2"}"#,
    r#"{"fen": "7k/P7/8/8/8/8/8/4K3 w - - 0 1", "moves": "a8"}"#,
];

pub(super) fn add_responses(components: &mut Components) {
    let refusals =
        [Refusal::TooLong(Duration::from_secs(10)), Refusal::Crashed, Refusal::Busy(Duration::ZERO)];
    let limits = Limits::DEFAULT;
    let problems: Vec<_> =
        (FAULTY_REQUESTS.iter().filter_map(|request| read_example(request, &[COMMON]).err()))
            .chain(refusals.map(Problem::from))
            .chain([limits.body_too_slow(), limits.body_too_large(), limits.url_too_long()])
            .chain([gateway::unauthorized(), gateway::too_many(10.0, Duration::ZERO)])
            .chain([Problem::new(Code::GameOver, "The game is over. White wins by checkmate.").about("move")])
            .collect();
    for (status, name, description) in RESPONSES {
        let examples = (problems.iter().filter(|problem| problem.0.status == status))
            .map(|problem| (problem.0.code, ExampleBuilder::new().value(json::to_value(&problem.0))));
        let content =
            ContentBuilder::new().schema(Some(Ref::from_schema_name("Problem"))).examples_from_iter(examples);
        let mut response =
            ResponseBuilder::new().description(description).content(MEDIA_TYPE, content.build());
        if matches!(status, 429 | 503) {
            let seconds = ObjectBuilder::new().schema_type(Type::Integer);
            let header = HeaderBuilder::new().schema(Some(seconds)).description(Some("Seconds to wait."));
            response = response.header("Retry-After", header.build());
        }
        components.responses.insert(name.into(), response.build().into());
    }
}

/// Adds the responses that an operation can give.
pub(super) fn attach(operation: OperationBuilder, has_body: bool) -> OperationBuilder {
    let can_give = |status| has_body || !matches!(status, 408 | 413);
    (RESPONSES.into_iter().filter(|&(status, ..)| can_give(status)))
        .fold(operation, |operation, (status, name, _)| {
            operation.response(status.to_string(), Ref::from_response_name(name))
        })
}
