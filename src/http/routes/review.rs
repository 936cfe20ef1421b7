//! `/v1/review`.

use std::cell::RefCell;
use std::rc::Rc;

use actix_web::http::header::HeaderValue;
use actix_web::web::Data;
use actix_web::{HttpRequest, HttpResponse};
use futures_util::{StreamExt, TryStreamExt, stream};

use crate::api::{Problem, ReviewAnswer, ReviewEvent, ReviewFormat, ReviewRequest, json_line};
use crate::http::api::Api;
use crate::http::extract::Params;
use crate::http::reply::{ANSWER, JSON, NDJSON, add_warnings, gathered, negotiate, streamed};

const PGN: &str = "application/x-chess-pgn; charset=utf-8";
/// By the names in `Accept`. The second is the registered one, and the first is better known.
const PGN_TYPES: [(&str, &str); 2] = [
    (PGN, "application/x-chess-pgn"),
    ("application/vnd.chess-pgn; charset=utf-8", "application/vnd.chess-pgn"),
];

/// `None` is a stream of events.
const OFFERS: [(Option<ReviewFormat>, &str); 5] = [
    (Some(ReviewFormat::Json), "application/json"),
    (Some(ReviewFormat::Pgn), "application/x-chess-pgn"),
    (Some(ReviewFormat::Pgn), "application/vnd.chess-pgn"),
    (None, "application/x-ndjson"),
    (None, "application/ndjson"),
];

/// Review games
///
/// A score and a class for each move, with the reasons for the bad and the brilliant; the story of each game; and
/// each player's accuracy, rating, openings and weaknesses. The limits are for each position. With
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
    if *request.format.get_or_insert(accepted) == ReviewFormat::Json {
        let pieces = api.service.review_stream(request, ReviewEvent::json_piece).await?;
        let pieces = stream::iter([Ok(ReviewEvent::JSON_START.into())]).chain(pieces);
        return gathered(&http, JSON, pieces).await;
    }
    let (mut games, warnings) = (0, Rc::new(RefCell::new(Vec::new())));
    let found = warnings.clone();
    let pieces = api.service.review_stream(request, |event| (event.remarks(), event.pgn_piece())).await?;
    let pieces = pieces.map_ok(move |(remarks, piece)| {
        games += usize::from(remarks.is_some());
        found.borrow_mut().extend(remarks.into_iter().flatten().map(|text| numbered(games, text)));
        piece
    });
    let media_type = HeaderValue::from_static(negotiate(&http, &PGN_TYPES).unwrap_or(PGN));
    let mut response = gathered(&http, media_type, pieces).await?;
    add_warnings(response.headers_mut(), &warnings.borrow());
    Ok(response)
}

/// An error names its game already.
fn numbered(game: usize, remark: String) -> String {
    if remark.starts_with("Game ") { remark } else { format!("Game {game}: {remark}") }
}
