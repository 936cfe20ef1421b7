//! `/v1/batch`.

use std::io;
use std::time::Duration;

use actix_web::web::{self, Data, Payload};
use actix_web::{HttpMessage, HttpRequest, HttpResponse, rt};
use futures_util::StreamExt;
use tokio::time::timeout;

use crate::api::batch::BatchDefaults;
use crate::api::{Code, Problem};
use crate::encoding;
use crate::http::api::Api;
use crate::http::extract::{declared_charset, in_query, is_gzip};
use crate::http::reply::{NDJSON, streamed};
use crate::http::stall::HasBatch;
use crate::service::Spool;

const PROXY_HEADERS: [&str; 4] = ["x-forwarded-for", "forwarded", "via", "x-real-ip"];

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
    let (gzip, service) = (is_gzip(&request)?, api.service.begin_bulk()?);
    let (spool, limits) = (Spool::new(api.service.clone()), service.limits());
    // A proxy such as nginx stops sending the body once the answer begins.
    let proxied = PROXY_HEADERS.iter().any(|&name| request.headers().contains_key(name));
    let receiving = receive(body, spool.clone(), limits.idle_timeout, !proxied);
    if !proxied {
        rt::spawn(receiving);
    } else if !receiving.await {
        let detail = format!(
            "Behind a proxy, a batch is held whole before it is answered, and this one does not fit. The limit \
             is {} MB for all batches together, or {} MB each with no temporary folder. Send it in parts.",
            limits.spool_megabytes,
            Spool::IN_MEMORY >> 20
        );
        return Err(Problem::new(Code::TooLarge, detail));
    }
    request.conn_data::<HasBatch>().into_iter().for_each(|has_batch| has_batch.set(true));
    let charset = declared_charset(&request).and_then(|label| encoding::named(&label));
    Ok(streamed(&request, NDJSON, service.batch(defaults, spool, gzip, charset).await?))
}

/// Moves the body into the spool. False if it does not fit, and this may not wait for room.
async fn receive(mut body: Payload, spool: Spool, idle_timeout: Duration, may_wait: bool) -> bool {
    let end = loop {
        match timeout(idle_timeout, body.next()).await {
            Ok(Some(Ok(chunk))) => {
                let spool = spool.clone();
                if !web::block(move || spool.put(&chunk, may_wait)).await.unwrap_or(false) {
                    return false;
                }
            }
            Ok(Some(Err(error))) => break Err(io::Error::other(error)),
            Ok(None) => break Ok(()),
            Err(_) => {
                let detail = format!("Nothing arrived within the limit of {} ms.", idle_timeout.as_millis());
                break Err(io::Error::other(Problem::new(Code::TooSlow, detail)));
            }
        }
    };
    spool.close(end);
    true
}
