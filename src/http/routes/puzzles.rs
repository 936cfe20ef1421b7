//! The routes that set puzzles.

use actix_web::HttpRequest;
use actix_web::web::Data;

use crate::api::{Problem, PuzzleAnswer, PuzzleRequest, PuzzlesAnswer, PuzzlesRequest};
use crate::http::api::Api;
use crate::http::extract::Params;
use crate::http::reply::{ANSWER, Reply, UNCHANGED};

/// Get a puzzle, or try one
///
/// `rating` and `themes` choose a puzzle, and `id` names one. Send the answer's `next` back with a `move`, and
/// `attempt` says whether that is `correct`, with the opponent's `reply`; has `solved` it; or is `wrong`, with an
/// `explanation`. Any move that mates solves it. As text: the id, rating, FEN and solution between tabs, or the
/// attempt's word and the reply.
#[utoipa::path(
    method(get, post),
    path = "/v1/puzzle",
    request_body(content = PuzzleRequest, example = json!({"rating": 1200, "themes": ["fork"], "seed": 7})),
    responses(
        (status = OK, description = ANSWER, content(
            (PuzzleAnswer = "application/json"),
            (PuzzleAnswer = "text/plain", example = "correct e8d7\n"),
        )),
        (status = NOT_MODIFIED, description = UNCHANGED),
    ),
)]
pub(super) async fn puzzle(
    http: HttpRequest,
    api: Data<Api>,
    Params(request): Params<PuzzleRequest>,
) -> Result<Reply, Problem> {
    Reply::to(&http, request.format, api.service.puzzle(request)).await
}

/// Get several puzzles
///
/// `count` different puzzles, chosen as by `/v1/puzzle`, the easiest first. As text: a line for each, with its id,
/// rating, FEN and solution between tabs.
#[utoipa::path(
    method(get, post),
    path = "/v1/puzzles",
    request_body(content = PuzzlesRequest, example = json!({"rating": 900, "themes": ["mate_in_1"], "count": 3, "seed": 7})),
    responses(
        (status = OK, description = ANSWER, content(
            (PuzzlesAnswer = "application/json"),
            (PuzzlesAnswer = "text/plain", example = "p1…\t880\t6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1\ta1a8\n"),
        )),
        (status = NOT_MODIFIED, description = UNCHANGED),
    ),
)]
pub(super) async fn puzzles(
    http: HttpRequest,
    api: Data<Api>,
    Params(request): Params<PuzzlesRequest>,
) -> Result<Reply, Problem> {
    Reply::to(&http, request.format, api.service.puzzles(request)).await
}
