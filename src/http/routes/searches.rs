//! The routes that search one position.

use actix_web::http::header::HeaderValue;
use actix_web::web::Data;
use actix_web::{HttpRequest, HttpResponse};
use futures_util::StreamExt;
use utoipa::ToSchema;

use crate::api::{
    Answer, BestMoveAnswer, BestMoveRequest, ExplainAnswer, ExplainRequest, Format, PlayAnswer, PlayRequest,
    Problem, SearchEvent, json_line,
};
use crate::http::api::Api;
use crate::http::extract::Params;
use crate::http::reply::{ANSWER, Reply, add_warnings, streamed};

/// Search for the best move
///
/// The first limit reached ends the search; with no limit, `level` or `elo`, `movetime` is 100. A stored
/// result of at least the effort asked for is returned at once. As text: the move in UCI, in numbers for a
/// listing, or `none`.
#[utoipa::path(
    method(get, post),
    path = "/v1/bestmove",
    request_body(content = BestMoveRequest, example = json!({"moves": ["e4"], "movetime": 100})),
    responses(
        (status = OK, description = ANSWER, content(
            (BestMoveAnswer = "application/json"),
            (BestMoveAnswer = "text/plain", example = "e7e5\n"),
        )),
    ),
)]
pub(super) async fn bestmove(
    http: HttpRequest,
    api: Data<Api>,
    Params(request): Params<BestMoveRequest>,
) -> Result<Reply, Problem> {
    Reply::to(&http, request.format, api.service.best_move(request)).await
}

/// Watch a search
///
/// `/v1/bestmove` as server-sent events: an `info` (a `SearchInfo`) for each depth, then one `bestmove` (a
/// `BestMoveAnswer`), or one `error` (a `Problem`). Close an `EventSource` after that, or it asks again.
/// Hanging up stops the search.
#[utoipa::path(
    method(get, post),
    path = "/v1/bestmove/stream",
    request_body(content = BestMoveRequest, example = json!({"moves": ["e4"], "movetime": 100})),
    responses((
        status = OK,
        description = "The events. The schema is that of each.",
        body = Event,
        content_type = "text/event-stream",
        example = "event: info\ndata: {\"depth\":1,…}\n\nevent: bestmove\ndata: {\"fen\":…}\n\n",
    )),
)]
pub(super) async fn stream(
    http: HttpRequest,
    api: Data<Api>,
    Params(request): Params<BestMoveRequest>,
) -> Result<HttpResponse, Problem> {
    let as_text = request.format == Some(Format::Text);
    let warnings = if as_text { api.service.warnings(request.game.clone()).await? } else { Vec::new() };
    let events = api.service.best_move_stream(request).await?.map(move |event| {
        let (name, line) = match event {
            Ok(SearchEvent::Info(info)) => ("info", json_line(&info)),
            Ok(SearchEvent::BestMove(answer)) if as_text => ("bestmove", answer.text().into()),
            Ok(SearchEvent::BestMove(answer)) => ("bestmove", json_line(&answer)),
            Err(problem) => ("error", json_line(&problem.0)),
        };
        [b"event: ", name.as_bytes(), b"\ndata: ", &line, b"\n"].concat()
    });
    let mut response = streamed(&http, HeaderValue::from_static("text/event-stream"), events);
    add_warnings(response.headers_mut(), &warnings);
    Ok(response)
}

/// A server-sent event.
#[derive(ToSchema)]
#[expect(dead_code, reason = "it only describes what `stream` writes")]
struct Event {
    /// `info`, `bestmove` or `error`.
    event: String,
    /// One line: JSON, or for `bestmove` under `format=text` the move.
    data: String,
}

/// Play a turn
///
/// In this order: `undo`; a declared ending; `move`; `claim` or `offer_draw`; and with `level` or `elo`, the
/// computer's reply. The answer has all that a board shows. Send its `next` back with a `move` to play on,
/// or alone to see the same again. `fen=random960` starts a game of Chess960. As text: the reply, or `none`.
#[utoipa::path(
    method(get, post),
    path = "/v1/play",
    request_body(content = PlayRequest, example = json!({"move": "e4", "level": 3})),
    responses(
        (status = OK, description = ANSWER, content(
            (PlayAnswer = "application/json"),
            (PlayAnswer = "text/plain", example = "c7c5\n"),
        )),
    ),
)]
pub(super) async fn play(
    http: HttpRequest,
    api: Data<Api>,
    Params(request): Params<PlayRequest>,
) -> Result<Reply, Problem> {
    Reply::to(&http, request.format, api.service.play(request)).await
}

/// Explain a position or a move
///
/// Who is better and why, the plans, what hangs, what is threatened and what is best. With `move` or `line`, why that
/// is good or bad. Every claim of mate or material is what its line shows when replayed. `movetime` and `nodes` are
/// for the whole answer; with no limit, `movetime` is 100. As text: the sentences.
#[utoipa::path(
    method(get, post),
    path = "/v1/explain",
    request_body(content = ExplainRequest, example = json!({"moves": ["e4", "e5", "Bc4", "Nc6", "Qh5"], "move": "Nf6"})),
    responses(
        (status = OK, description = ANSWER, content(
            (ExplainAnswer = "application/json"),
            (ExplainAnswer = "text/plain", example = "The position is about equal.\nNf6 allows mate in one, Qxf7#. g6 would have stopped it.\n…"),
        )),
    ),
)]
pub(super) async fn explain(
    http: HttpRequest,
    api: Data<Api>,
    Params(request): Params<ExplainRequest>,
) -> Result<Reply, Problem> {
    Reply::to(&http, request.format, api.service.explain(request)).await
}
