//! The routes that draw.

use actix_web::http::header::HeaderValue;
use actix_web::web::Data;
use utoipa::ToSchema;

use crate::api::{AnimationRequest, BoardAnswer, BoardRequest, Problem};
use crate::http::api::Api;
use crate::http::extract::Params;
use crate::http::reply::{Reply, UNCHANGED};

#[derive(ToSchema)]
#[schema(value_type = String, format = Binary)]
#[expect(dead_code, reason = "it only describes the answers")]
struct Image(Vec<u8>);

/// Draw the board as SVG
///
/// The picture marks the last move and any check. Without `moves`, the pieces may stand in any way.
#[utoipa::path(
    method(get, post),
    path = "/v1/board.svg",
    request_body(content = BoardRequest, example = json!({"moves": ["e4"], "arrows": ["g8f6"]})),
    responses(
        (status = OK, description = "The picture.", body = inline(Image), content_type = "image/svg+xml"),
        (status = NOT_MODIFIED, description = UNCHANGED),
    ),
)]
pub(super) async fn svg(api: Data<Api>, Params(request): Params<BoardRequest>) -> Result<Reply, Problem> {
    Ok(picture("image/svg+xml", api.service.board_svg(request).await?))
}

/// Draw the board as PNG
///
/// The same picture as `/v1/board.svg`, for chat and mail, which do not show SVG.
#[utoipa::path(
    method(get, post),
    path = "/v1/board.png",
    request_body(content = BoardRequest, example = json!({"moves": ["e4"], "arrows": ["g8f6"]})),
    responses(
        (status = OK, description = "The picture.", body = inline(Image), content_type = "image/png"),
        (status = NOT_MODIFIED, description = UNCHANGED),
    ),
)]
pub(super) async fn png(api: Data<Api>, Params(request): Params<BoardRequest>) -> Result<Reply, Problem> {
    Ok(picture("image/png", api.service.board_png(request).await?))
}

/// Animate a game as GIF
///
/// One frame for each position, with a PGN's names beside the board and its glyphs as badges. It can be 1024 pixels
/// wide, and show 600 positions at the default size.
#[utoipa::path(
    method(get, post),
    path = "/v1/board.gif",
    request_body(content = AnimationRequest, example = json!({"pgn": "1. f3? e5 2. g4?? Qh4#", "size": 240})),
    responses(
        (status = OK, description = "The animation.", body = inline(Image), content_type = "image/gif"),
        (status = NOT_MODIFIED, description = UNCHANGED),
    ),
)]
pub(super) async fn gif(api: Data<Api>, Params(request): Params<AnimationRequest>) -> Result<Reply, Problem> {
    Ok(picture("image/gif", api.service.board_gif(request).await?))
}

fn picture(
    media_type: &'static str,
    BoardAnswer { image, warnings }: BoardAnswer<impl Into<Vec<u8>>>,
) -> Reply {
    Reply::bytes(HeaderValue::from_static(media_type), image.into()).with_warnings(warnings).cacheable()
}
