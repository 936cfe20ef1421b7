//! `/v1/batch`.

mod receive;
mod split;

use actix_web::web::{Data, Payload};
use actix_web::{HttpMessage, HttpRequest, HttpResponse};
use futures_util::{StreamExt, stream};

use crate::api::batch::{BatchDefaults, InputLine};
use crate::api::{Code, Problem};
use crate::http::api::Api;
use crate::http::extract::in_query;
use crate::http::reply::{NDJSON, streamed};

/// Ask about many positions
///
/// Each line of the body is a FEN, an EPD record or a JSON object of parameters, for which those in the
/// query are the defaults. Each gets a line of the answer, in the same order: the route's answer or an
/// `error`, with the `line` number and any `id` that the input had.
#[utoipa::path(
    post,
    path = "/v1/batch",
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
    let defaults = in_query::<BatchDefaults>(&request)?;
    defaults.parse()?;
    if request.content_type().starts_with("multipart/") {
        return Err(Problem::new(
            Code::InvalidParameter,
            "Send the lines as the body, as curl --data-binary does.",
        ));
    }
    let service = api.service.begin_bulk()?;
    let mut groups = receive::lines(&request, body, &api.service).await?;
    let empty = || Problem::new(Code::InvalidParameter, "The body is empty. Send one position a line.");
    let mut first = groups.next().await.ok_or_else(empty)?;
    if let Some(InputLine { text: Err(problem), .. }) =
        first.pop_if(|line| line.ends_input && line.number == 1)
    {
        return Err(problem);
    }
    Ok(streamed(&request, NDJSON, service.batch(defaults, stream::iter([first]).chain(groups))))
}
