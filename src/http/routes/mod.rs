//! The `/v1` routes. Each makes one call of the service.

mod batch;
mod pictures;
mod positions;
mod puzzles;
mod review;
mod searches;

use actix_web::web::ServiceConfig;
use utoipa::OpenApi;

use super::extract::BareText;
use super::routing::{get_or_post, post};
use crate::api::batch::{BatchLine, BatchRoute};
use crate::api::{ReviewEvent, SearchInfo};

#[derive(OpenApi)]
#[openapi(
    paths(
        positions::moves,
        positions::status,
        searches::bestmove,
        searches::stream,
        searches::play,
        searches::explain,
        positions::position,
        pictures::svg,
        pictures::png,
        pictures::gif,
        positions::perft,
        positions::games,
        review::review,
        puzzles::puzzle,
        puzzles::puzzles,
        batch::batch,
    ),
    // What streams hold, which a response can only name.
    components(schemas(SearchInfo, ReviewEvent, BatchLine, BatchRoute)),
)]
pub(super) struct Description;

/// For the scope `/v1`.
pub(super) fn configure(config: &mut ServiceConfig) {
    for ending in ["", "/"] {
        let path = |name: &str| format!("/{name}{ending}");
        config
            .service(get_or_post(&path("moves"), positions::moves))
            .service(get_or_post(&path("status"), positions::status))
            .service(get_or_post(&path("bestmove"), searches::bestmove))
            .service(get_or_post(&path("bestmove/stream"), searches::stream))
            .service(get_or_post(&path("play"), searches::play))
            .service(get_or_post(&path("explain"), searches::explain))
            .service(get_or_post(&path("position"), positions::position))
            .service(get_or_post(&path("board.svg"), pictures::svg))
            .service(get_or_post(&path("board.png"), pictures::png))
            .service(get_or_post(&path("board.gif"), pictures::gif))
            .service(get_or_post(&path("perft"), positions::perft))
            .service(get_or_post(&path("puzzle"), puzzles::puzzle))
            .service(get_or_post(&path("puzzles"), puzzles::puzzles))
            .service(post(&path("games"), positions::games).app_data(BareText::Pgn))
            .service(post(&path("review"), review::review).app_data(BareText::Pgn))
            .service(post(&path("batch"), batch::batch));
    }
}
