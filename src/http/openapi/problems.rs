//! The error responses, with an example of every code.

use std::time::Duration;

use crate::api::{Arguments, Code, GameParams, Limits, Problem, json_pairs};
use crate::compression::Compression;
use crate::http::middleware;
use crate::http::problem::MEDIA_TYPE;
use crate::service::Refusal;
use utoipa::Modify;
use utoipa::openapi::example::ExampleBuilder;
use utoipa::openapi::{
    ContentBuilder, HeaderBuilder, ObjectBuilder, OpenApi, Ref, Response, ResponseBuilder, Type,
};

/// Status, name and description.
const RESPONSES: [(u16, &str, &str); 10] = [
    (400, "Unreadable", "A parameter cannot be read, or is past a limit."),
    (401, "Unauthorized", "The server has API keys, and none of them was sent."),
    (408, "TooSlow", "The body did not arrive in time."),
    (413, "BodyTooLarge", "The body is too large."),
    (414, "UrlTooLong", "The query is too long."),
    (415, "UnsupportedBody", "The body is compressed or encoded in a way that is not read."),
    (422, "AgainstTheRules", "The request was read, but breaks the rules, is incomplete, or fits no puzzle."),
    (
        429,
        "RateLimited",
        "The server has a rate limit, and this client is past it. Try again after `Retry-After`.",
    ),
    (500, "Internal", "The search failed through a bug in Autochess."),
    (503, "Busy", "There is no room for another search. Try again after `Retry-After`."),
];

const BAD_REQUESTS: [&str; 9] = [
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

/// Gives each operation the errors that it can answer with.
pub(super) struct Problems;

impl Modify for Problems {
    fn modify(&self, openapi: &mut OpenApi) {
        let examples = examples();
        for (status, name, description) in RESPONSES {
            let components = openapi.components.get_or_insert_default();
            components.responses.insert(name.into(), response(status, description, &examples).into());
            for (path, item) in &mut openapi.paths.paths {
                let can_give = match path.as_str() {
                    "/healthz" => false,
                    "/readyz" => status == 503,
                    "/metrics" => matches!(status, 401 | 429),
                    _ => true,
                };
                let get = item.get.as_mut().filter(|_| !matches!(status, 408 | 413 | 415));
                for operation in get.into_iter().chain(&mut item.post).filter(|_| can_give) {
                    operation
                        .responses
                        .responses
                        .insert(status.to_string(), Ref::from_response_name(name).into());
                }
            }
        }
    }
}

/// They go through the real readers, so that they stay true.
fn examples() -> Vec<Problem> {
    let limits = Limits::DEFAULT;
    let read = |json| Arguments::<GameParams>::new(json_pairs(json, &limits)?)?.parse()?.read(&limits);
    let refusals =
        [Refusal::TooLong(Duration::from_secs(10)), Refusal::Crashed, Refusal::Busy(Duration::ZERO)];
    (BAD_REQUESTS.into_iter().filter_map(|json| read(json).err()))
        .chain(refusals.map(Problem::from))
        .chain([limits.body_too_slow(), limits.body_too_large(), limits.url_too_long()])
        .chain([Problem::new(Code::UnsupportedMediaType, Compression::Zstd)])
        .chain([middleware::unauthorized(), middleware::too_many(10.0, Duration::ZERO)])
        .chain([Problem::new(Code::GameOver, "The game is over. White wins by checkmate.").about("move")])
        .chain([Problem::new(Code::NoPuzzle, "No puzzle has all of these themes.").about("themes")])
        .collect()
}

fn response(status: u16, description: &str, examples: &[Problem]) -> Response {
    let examples = examples.iter().filter(|problem| problem.0.status == status).map(|Problem(details)| {
        (details.code.name(), ExampleBuilder::new().value(serde_json::to_value(details).ok()))
    });
    let content =
        ContentBuilder::new().schema(Some(Ref::from_schema_name("Problem"))).examples_from_iter(examples);
    let mut response = ResponseBuilder::new().description(description).content(MEDIA_TYPE, content.build());
    if matches!(status, 429 | 503) {
        let seconds = ObjectBuilder::new().schema_type(Type::Integer);
        let header = HeaderBuilder::new().schema(Some(seconds)).description(Some("Seconds to wait."));
        response = response.header("Retry-After", header.build());
    }
    response.build()
}
