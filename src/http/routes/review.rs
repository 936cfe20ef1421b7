//! `/v1/review`.

use actix_web::http::header::HeaderValue;
use actix_web::web::Data;
use actix_web::{HttpRequest, HttpResponse};
use futures_util::{StreamExt, stream};

use crate::api::{Problem, ReviewAnswer, ReviewEvent, ReviewFormat, ReviewRequest, json_line};
use crate::http::api::Api;
use crate::http::extract::Params;
use crate::http::reply::{ANSWER, JSON, NDJSON, gathered, negotiate, streamed};

const PGN: HeaderValue = HeaderValue::from_static("application/x-chess-pgn; charset=utf-8");

/// `None` is a stream of events.
const OFFERS: [(Option<ReviewFormat>, &str); 4] = [
    (Some(ReviewFormat::Json), "application/json"),
    (Some(ReviewFormat::Pgn), "application/x-chess-pgn"),
    (None, "application/x-ndjson"),
    (None, "application/ndjson"),
];

/// Review games
///
/// A score for each move; inaccuracies, mistakes and blunders, each with its reason and the better line; the
/// turning point; and each player's accuracy. The limits are for each position. With
/// `Accept: application/x-ndjson`, each line is a `ReviewEvent`, sent when it is ready.
#[utoipa::path(
    post,
    path = "/v1/review",
    request_body(content = ReviewRequest, example = json!({"pgn": "1. e4 e5 2. Qh5 Ke7 3. Qxe5#"})),
    responses((status = OK, description = ANSWER, content(
        (ReviewAnswer = "application/json"),
        (ReviewAnswer = "application/x-chess-pgn", example = "1. e4 { [%eval 0.3] } 1... e5 …"),
        (ReviewAnswer = "application/x-ndjson", example = "{\"progress\":{\"done\":0,\"total\":6}}\n…"),
    ))),
)]
pub(super) async fn review(
    http: HttpRequest,
    api: Data<Api>,
    Params(mut request): Params<ReviewRequest>,
) -> Result<HttpResponse, Problem> {
    let Some(accepted) = negotiate(&http, &OFFERS).unwrap_or(Some(ReviewFormat::Json)) else {
        let lines = api.service.review_stream(request, |event| json_line(&event)).await?;
        let error =
            |problem: Problem| json_line(&ReviewEvent { error: Some(*problem.0), ..ReviewEvent::default() });
        return Ok(streamed(&http, NDJSON, lines.map(move |line| line.unwrap_or_else(error))));
    };
    let (media_type, start, write): (_, _, fn(_) -> _) = match request.format.get_or_insert(accepted) {
        ReviewFormat::Json => (JSON, ReviewEvent::JSON_START.into(), ReviewEvent::json_piece),
        ReviewFormat::Pgn | ReviewFormat::Text => (PGN, Vec::new(), ReviewEvent::pgn_piece),
    };
    let pieces = stream::iter([Ok(start)]).chain(api.service.review_stream(request, write).await?);
    gathered(&http, media_type, pieces).await
}
