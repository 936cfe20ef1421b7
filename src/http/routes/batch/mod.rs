//! `/v1/batch`.

mod backlog;
mod lines;
mod request;
mod task;

use std::sync::Arc;
use std::time::Duration;

use actix_http::{Payload, Request};
use actix_web::HttpResponse;
use futures_util::{StreamExt, stream};

use self::backlog::Backlog;
use self::lines::Line;
use self::task::{BatchLine, Defaults, Piece};
use super::{bestmove, moves};
use crate::http::endpoint::{Context, Input, Route, Spec};
use crate::http::openapi::{Contents, Schemas};
use crate::http::problem::{Code, Problem};
use crate::http::request::params::{COMMON, Kind, Param};
use crate::http::request::{body, declared, effort, in_query};
use crate::http::response::{self, Media};
use crate::service::Cost;

/// Lines go to a search thread together, as handing one over costs more than answering it.
const LINES_A_JOB: usize = 128;
const LINE_TIME: Duration = Duration::from_micros(10);
const PROXY_HEADERS: [&str; 4] = ["x-forwarded-for", "forwarded", "via", "x-real-ip"];

const ROUTE: Param = Param {
    name: "route",
    kind: Kind::Choice(&["moves", "status", "bestmove", "position"]),
    description: "What to ask about each line; `moves` by default.",
    example: "bestmove",
};

pub(super) struct Batch;

impl Route for Batch {
    const SPEC: Spec = Spec {
        name: "batch",
        summary: "Ask about many positions",
        description: "Each line of the body is a FEN, an EPD record or a JSON object of parameters, for which those \
                      in the query are the defaults. Each gets a line of the answer, in the same order: the \
                      route's answer or an `error`, with the `line` number and any `id` that the input had.",
        params: &[
            &[ROUTE],
            COMMON,
            &[moves::FROM],
            declared::PARAMS,
            effort::LIMITS,
            effort::STRENGTH,
            bestmove::LINES,
        ],
        input: Input::Lines,
        lasts: false,
        example: "6k1/5ppp/8/8/8/8/8/R3K3 w Q - id \"back rank\";\n{\"id\": 2, \"moves\": [\"e4\"], \"route\": \"status\"}\n",
    };

    async fn respond(request: &Request, body: Payload, context: &Context) -> Result<HttpResponse, Problem> {
        let arguments = in_query(request, &Self::SPEC, context)?;
        arguments.check(Self::SPEC.params)?;
        body::refuse_compression(request)?;
        let service = context.service.begin_bulk()?;

        let mut backlog = Backlog::receive(body, context);
        // A proxy such as nginx stops sending the body once the answer begins.
        if PROXY_HEADERS.iter().any(|&name| request.head().headers.contains_key(name)) {
            backlog.wait_for_end().await?;
        }
        let mut groups = Box::pin(lines::split(backlog, context.limits.batch_line_kilobytes, LINES_A_JOB));
        let empty = || Problem::new(Code::InvalidParameter, "The body is empty. Send one position a line.");
        let mut first = groups.next().await.ok_or_else(empty)?;
        if let Some(Line { text: Err(problem), .. }) =
            first.pop_if(|line| line.ends_input && line.number == 1)
        {
            return Err(problem);
        }

        let window = service.bulk_window();
        let defaults = Arc::new(Defaults { arguments, limits: context.limits, service });
        let for_slow = defaults.clone();
        let answers = (stream::iter([first]).chain(groups))
            .map(move |lines| answer_quick(lines, defaults.clone()))
            .buffered(window)
            .flat_map(stream::iter)
            .map(move |piece| piece.finish(for_slow.clone()))
            .buffered(window);
        Ok(response::streamed(request, Media::Ndjson, answers))
    }

    fn contents(schemas: &mut Schemas) -> Contents {
        vec![(Media::Ndjson, schemas.lines(&BatchLine::example()))]
    }
}

/// On a search thread, answers the lines that need no search, and reads the others.
async fn answer_quick(lines: Vec<Line>, defaults: Arc<Defaults>) -> Vec<Piece> {
    let numbers: Vec<_> = lines.iter().map(|line| line.number).collect();
    let (cost, service) = (Cost::of(LINE_TIME * lines.len() as u32), defaults.service.clone());
    service.run(cost, move |_| task::begin_all(lines, &defaults)).await.unwrap_or_else(|refusal| {
        numbers.into_iter().map(|number| Piece::failed(number, refusal.into())).collect()
    })
}
