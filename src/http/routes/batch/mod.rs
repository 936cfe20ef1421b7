//! `/v1/batch`.

mod line;
mod receive;
mod split;
mod task;

use std::sync::Arc;
use std::time::Duration;

use actix_web::web::{Data, Payload};
use actix_web::{HttpMessage, HttpRequest, HttpResponse};
use futures_util::{StreamExt, stream};
use serde::Deserialize;
use utoipa::openapi::path::{Parameter, ParameterIn};
use utoipa::{IntoParams, PartialSchema, ToSchema};

use self::split::Line;
use self::task::{Batch, Part, RouteParams};
pub(super) use self::task::{BatchLine, BatchRoute};
use super::bestmove::BestMoveRequest;
use super::explain::ExplainRequest;
use super::moves::MovesRequest;
use super::position::PositionRequest;
use super::status::StatusRequest;
use crate::http::api::Api;
use crate::http::extract::in_query;
use crate::http::problem::{Code, Problem};
use crate::http::reply::{NDJSON, streamed};
use crate::http::schema;
use crate::service::Cost;

const LINE_TIME: Duration = Duration::from_micros(10);

/// Ask about many positions
///
/// Each line of the body is a FEN, an EPD record or a JSON object of parameters, for which those in the
/// query are the defaults. Each gets a line of the answer, in the same order: the route's answer or an
/// `error`, with the `line` number and any `id` that the input had.
#[utoipa::path(
    post,
    path = "/v1/batch",
    params(BatchQuery),
    request_body(
        content = String,
        content_type = "text/plain",
        example = "6k1/5ppp/8/8/8/8/8/R3K3 w Q - id \"back rank\";\n{\"moves\": [\"e4\"], \"route\": \"status\"}\n",
    ),
    responses((
        status = OK,
        description = "A `BatchLine` on each line.",
        body = String,
        content_type = "application/x-ndjson",
        example = "{\"line\":1,\"id\":\"back rank\",\"text\":\"a1a8\"}\n",
    )),
)]
pub(super) async fn batch(
    request: HttpRequest,
    api: Data<Api>,
    body: Payload,
) -> Result<HttpResponse, Problem> {
    let defaults = in_query::<BatchQuery>(&request)?.into_pairs()?;
    if request.content_type().starts_with("multipart/") {
        return Err(Problem::new(
            Code::InvalidParameter,
            "Send the lines as the body, as curl --data-binary does.",
        ));
    }
    let service = api.service.begin_bulk()?;
    let mut groups = receive::lines(&request, body, &api).await?;
    let empty = || Problem::new(Code::InvalidParameter, "The body is empty. Send one position a line.");
    let mut first = groups.next().await.ok_or_else(empty)?;
    if let Some(Line { text: Err(problem), .. }) = first.pop_if(|line| line.ends_input && line.number == 1) {
        return Err(problem);
    }

    let window = service.bulk_window();
    let batch = Arc::new(Batch { defaults, limits: api.limits, service });
    let answers = (stream::iter([first]).chain(groups))
        .map(move |lines| begin(batch.clone(), lines))
        .buffered(window)
        .flat_map(stream::iter)
        .map(Part::finish)
        .buffered(window);
    Ok(streamed(&request, NDJSON, answers))
}

/// Hands a group of lines to a search thread.
async fn begin(batch: Arc<Batch>, lines: Vec<Line>) -> Vec<Part> {
    let numbers: Vec<_> = lines.iter().map(|line| line.number).collect();
    let (cost, service) = (Cost::of(LINE_TIME * lines.len() as u32), batch.service.clone());
    service.run(cost, move |_| batch.begin_all(lines)).await.unwrap_or_else(|refusal| {
        numbers
            .into_iter()
            .map(|number| Part::Written(BatchLine::new(number).failed(refusal.into())))
            .collect()
    })
}

/// The parameters of every route that a line can ask.
#[derive(Deserialize, ToSchema)]
#[expect(dead_code, reason = "each line reads them as the request of its own route")]
struct BatchQuery {
    #[serde(flatten)]
    route: RouteParams,
    #[serde(flatten)]
    moves: MovesRequest,
    #[serde(flatten)]
    status: StatusRequest,
    #[serde(flatten)]
    bestmove: BestMoveRequest,
    #[serde(flatten)]
    position: PositionRequest,
    #[serde(flatten)]
    explain: ExplainRequest,
}

impl IntoParams for BatchQuery {
    fn into_params(_: impl Fn() -> Option<ParameterIn>) -> Vec<Parameter> {
        schema::query_parameters(&Self::schema(), &schema::components::<Self>())
    }
}
