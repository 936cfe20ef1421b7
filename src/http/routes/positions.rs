//! The routes about the rules and the notations.

use actix_web::HttpRequest;
use actix_web::web::Data;

use crate::api::{
    Format, GamesAnswer, GamesRequest, MovesAnswer, MovesRequest, PerftAnswer, PerftRequest, PositionAnswer,
    PositionRequest, Problem, StatusAnswer, StatusRequest,
};
use crate::http::api::Api;
use crate::http::extract::Params;
use crate::http::reply::{ANSWER, Reply, UNCHANGED};

/// List the legal moves
///
/// Each move comes with its notations, its effects and the position that it leads to. As text: one UCI
/// move a line.
#[utoipa::path(
    method(get, post),
    path = "/v1/moves",
    request_body(content = MovesRequest, example = json!({"moves": ["e4"], "from": "g8"})),
    responses(
        (status = OK, description = ANSWER, content(
            (MovesAnswer = "application/json"),
            (MovesAnswer = "text/plain", example = "g8f6\ng8h6\n"),
        )),
        (status = NOT_MODIFIED, description = UNCHANGED),
    ),
)]
pub(super) async fn moves(
    http: HttpRequest,
    api: Data<Api>,
    Params(request): Params<MovesRequest>,
) -> Result<Reply, Problem> {
    Reply::to(&http, request.format, api.service.moves(request)).await
}

/// Tell how the game stands
///
/// Whether the game is over and why, the draws that can be claimed, and any check and pins. Send the game
/// as `moves` for repetitions to count, and declare what a position cannot show, such as a `timeout`. As
/// text: the state.
#[utoipa::path(
    method(get, post),
    path = "/v1/status",
    request_body(content = StatusRequest, example = json!({"moves": ["d4", "e6", "c4", "Bb4+"]})),
    responses(
        (status = OK, description = ANSWER, content(
            (StatusAnswer = "application/json"),
            (StatusAnswer = "text/plain", example = "ongoing\n"),
        )),
        (status = NOT_MODIFIED, description = UNCHANGED),
    ),
)]
pub(super) async fn status(
    http: HttpRequest,
    api: Data<Api>,
    Params(request): Params<StatusRequest>,
) -> Result<Reply, Problem> {
    Reply::to(&http, request.format, api.service.status(request)).await
}

/// Validate and convert a position
///
/// The position as FEN, as a listing, square by square and as bitboards. As text: a diagram.
#[utoipa::path(
    method(get, post),
    path = "/v1/position",
    request_body(content = PositionRequest, example = json!({"listing": "WK 60, WP 52, BK 04, TURN W", "moves": ["52-36"]})),
    responses(
        (status = OK, description = ANSWER, content(
            (PositionAnswer = "application/json"),
            (PositionAnswer = "text/plain", example = "8 . . . . k . . .\n7 . . . . . . . .\n…"),
        )),
        (status = NOT_MODIFIED, description = UNCHANGED),
    ),
)]
pub(super) async fn position(
    http: HttpRequest,
    api: Data<Api>,
    Params(request): Params<PositionRequest>,
) -> Result<Reply, Problem> {
    Reply::to(&http, request.format, api.service.position(request)).await
}

/// Count move sequences
///
/// For testing a move generator against this one. A count that would outrun the server's longest time is
/// refused, never cut short. As text: the count.
#[utoipa::path(
    method(get, post),
    path = "/v1/perft",
    request_body(content = PerftRequest, example = json!({"fen": "startpos", "depth": 3})),
    responses(
        (status = OK, description = ANSWER, content(
            (PerftAnswer = "application/json"),
            (PerftAnswer = "text/plain", example = "8902\n"),
        )),
    ),
)]
pub(super) async fn perft(
    http: HttpRequest,
    api: Data<Api>,
    Params(request): Params<PerftRequest>,
) -> Result<Reply, Problem> {
    Reply::to(&http, request.format, api.service.perft(request)).await
}

/// Read the games of a PGN
///
/// Each game's tags, result and clean PGN, with no search. With `game`, one game with its moves, comments
/// and variations. A FEN or a listing is read as a game too.
#[utoipa::path(
    post,
    path = "/v1/games",
    request_body(content = GamesRequest, example = json!({"pgn": "1. e4 e5 (1... c5 {Sharper}) 1-0", "game": 1})),
    responses((status = OK, description = "The games.", body = GamesAnswer)),
)]
pub(super) async fn games(
    http: HttpRequest,
    api: Data<Api>,
    Params(request): Params<GamesRequest>,
) -> Result<Reply, Problem> {
    Reply::to(&http, Some(Format::Json), api.service.games(request)).await
}
