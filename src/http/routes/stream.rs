//! `/v1/bestmove/stream`.

use actix_http::{Payload, Request};
use actix_web::HttpResponse;
use futures_util::StreamExt;
use serde::Serialize;
use utoipa::ToSchema;

use super::bestmove::{self, Asked, BestMove, BestMoveAnswer};
use crate::http::answer::{Answer, LineAnswer, ScoreAnswer, tenths};
use crate::http::endpoint::{Context, Input, Question, Route, Spec};
use crate::http::json;
use crate::http::openapi::{self, Contents, Schemas};
use crate::http::problem::Problem;
use crate::http::request::{self, Subject, params};
use crate::http::response::{self, Media};
use crate::service::{Analysis, Progress};

pub(super) struct BestMoveStream;

impl Route for BestMoveStream {
    const SPEC: Spec = Spec {
        name: "bestmove/stream",
        summary: "Watch a search",
        description: "`/v1/bestmove` as server-sent events: an `info` (a `SearchInfo`) for each depth, then one \
                      `bestmove` (a `BestMoveAnswer`), or one `error` (a `Problem`). Close an `EventSource` after \
                      that, or it asks again. Hanging up stops the search.",
        params: bestmove::PARAMS,
        input: Input::Position,
        lasts: false,
        example: r#"{"moves": ["e4"], "movetime": 100}"#,
    };

    async fn respond(request: &Request, body: Payload, context: &Context) -> Result<HttpResponse, Problem> {
        let (arguments, subject) =
            request::read_game(request, body, &Self::SPEC, context, Subject::from_arguments).await?;
        let as_text = arguments.choice(&params::FORMAT)? == Some("text");

        let (search, asked) = bestmove::read(&subject, &arguments)?;
        let mut informed = false;
        let events = context.service.watch(search).await?.map(move |progress| {
            let first = !std::mem::replace(&mut informed, true);
            match progress {
                Progress::Depth(analysis) => info(&subject, &analysis, asked),
                Progress::Done(Ok(found)) => {
                    // A stored result has no depths to watch, but a client may draw only from `info`.
                    let mut events = if first { info(&subject, &found.analysis, asked) } else { Vec::new() };
                    let answer = BestMoveAnswer::new(&subject, &found, asked);
                    let data = if as_text { answer.text(&subject).into() } else { json::line(&answer) };
                    events.extend(event("bestmove", &data));
                    events
                }
                Progress::Done(Err(refusal)) => event("error", &json::line(&Problem::from(refusal).0)),
            }
        });
        Ok(response::streamed(request, Media::Events, events))
    }

    fn contents(schemas: &mut Schemas) -> Contents {
        let subject = openapi::example_subject(&Self::SPEC);
        schemas.add::<SearchInfo>();
        let mut example =
            info(&subject, &bestmove::example_analysis(&subject), Asked { multipv: 1, seed: None });
        example.extend(event("bestmove", &json::line(&BestMove::example(&subject))));
        vec![(
            Media::Events,
            openapi::events(&["info", "bestmove", "error"], &String::from_utf8_lossy(&example)),
        )]
    }
}

/// What a search has found at one depth.
#[derive(Serialize, ToSchema)]
struct SearchInfo {
    /// The depth that was finished.
    depth: u32,
    /// The positions visited so far.
    nodes: u64,
    /// The time so far, in milliseconds.
    time_ms: u64,
    /// The best line's score.
    score: ScoreAnswer,
    /// White's winning chances, from 0 to 100.
    win_percent: f64,
    /// The best lines, best first.
    lines: Vec<LineAnswer>,
}

/// Nothing, if there is no legal move.
fn info(subject: &Subject, analysis: &Analysis, asked: Asked) -> Vec<u8> {
    let Some(best) = analysis.lines.first() else { return Vec::new() };
    let (position, lines) = (subject.position(), analysis.lines.iter().take(asked.multipv));
    let score = best.score.for_white(position.turn());
    let info = SearchInfo {
        depth: analysis.depth,
        nodes: analysis.nodes,
        time_ms: analysis.time.as_millis() as u64,
        score: score.into(),
        win_percent: tenths(score.win_percent()),
        lines: lines.map(|line| LineAnswer::new(position, line)).collect(),
    };
    event("info", &json::line(&info))
}

/// `data` is one line, with its end.
fn event(name: &str, data: &[u8]) -> Vec<u8> {
    [b"event: ", name.as_bytes(), b"\ndata: ", data, b"\n"].concat()
}
