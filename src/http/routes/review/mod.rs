//! `/v1/review`.

mod answer;
mod players;
mod request;
mod writer;

use actix_web::http::header::HeaderValue;
use actix_web::web::Data;
use actix_web::{Either, HttpRequest, HttpResponse};
use futures_util::{StreamExt, TryStreamExt, stream};

use self::answer::ReviewAnswer;
pub(super) use self::answer::ReviewEvent;
use self::request::{ReviewFormat, ReviewRequest, positions, read_games};
use self::writer::{Form, Writer};
use crate::http::answer::json_line;
use crate::http::api::Api;
use crate::http::extract::Params;
use crate::http::problem::Problem;
use crate::http::reply::{ANSWER, JSON, NDJSON, Reply, negotiate, streamed};
use crate::review::{DEFAULT_NODES, Options};
use crate::service::{Effort, Refusal, reviewable};

/// What a game takes while it is being reviewed, with the lines of each position.
const BYTES_A_PLY: usize = 2 << 10;
/// So that the games that people play are never refused for memory.
const UNCOUNTED_PLIES: usize = 600;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Media {
    Json,
    Pgn,
    Ndjson,
}

const OFFERS: [(Media, &str); 4] = [
    (Media::Json, "application/json"),
    (Media::Pgn, "application/x-chess-pgn"),
    (Media::Ndjson, "application/x-ndjson"),
    (Media::Ndjson, "application/ndjson"),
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
    request: HttpRequest,
    api: Data<Api>,
    Params(params): Params<ReviewRequest>,
) -> Result<Either<Reply, HttpResponse>, Problem> {
    let media = negotiate(&request, &OFFERS).unwrap_or(Media::Json);
    let as_pgn = params.format.map_or(media == Media::Pgn, |format| format != ReviewFormat::Json);
    let effort = params.limits.effort_or(Effort { nodes: Some(DEFAULT_NODES), ..Effort::UNLIMITED });
    let service = api.service.begin_bulk()?;
    let games = read_games(params.game, params.partial, service.review_pace(&effort), &api).await?;

    let lengths = games.iter().filter_map(reviewable).map(positions);
    let total = lengths.clone().sum();
    let mut memory = api.bodies.share();
    if !memory.grow(lengths.max().unwrap_or(0).saturating_sub(UNCOUNTED_PLIES) * BYTES_A_PLY) {
        return Err(Problem::busy("Too many very long games are being reviewed at once."));
    }

    let form = match media {
        Media::Ndjson => Form::Events { with_pgn: as_pgn },
        _ if as_pgn => Form::Pgn,
        _ => Form::Json,
    };
    let options = Options { puzzles: params.puzzles };
    let writer = Writer::new(service.clone(), form, options, games.len(), total);
    let first = stream::iter([Ok(writer.progress())]);
    let parts = first.chain(writer.parts(service.review(games, effort, params.limits.fresh, options)));
    let media_type = match form {
        Form::Json => JSON,
        Form::Pgn => HeaderValue::from_static("application/x-chess-pgn; charset=utf-8"),
        Form::Events { .. } => {
            let lines = parts.map(move |part| {
                let _held = &memory;
                part.unwrap_or_else(error_event)
            });
            return Ok(Either::Right(streamed(&request, NDJSON, lines)));
        }
    };
    Ok(Either::Left(Reply::collect(media_type, parts.err_into(), &api).await?))
}

fn error_event(refusal: Refusal) -> Vec<u8> {
    json_line(&ReviewEvent { error: Some(*Problem::from(refusal).0), ..ReviewEvent::default() })
}
