//! `/v1/board.svg` and `/v1/board.png`.

use std::time::Duration;

use actix_web::http::header::HeaderValue;
use actix_web::web::Data;
use serde::Deserialize;
use utoipa::ToSchema;

use crate::chess::Color;
use crate::chess::notation::split_moves;
use crate::engine::Control;
use crate::http::api::Api;
use crate::http::extract::Params;
use crate::http::limits::Limits;
use crate::http::params::{GameParams, MoveList};
use crate::http::problem::{Code, Problem};
use crate::http::reply::{Format, Reply, UNCHANGED};
use crate::picture::{ArrowReader, Picture};
use crate::service::{Cost, Refusal};

const MOST_ARROWS: usize = 64;
const PIXEL_TIME: Duration = Duration::from_nanos(40);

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
pub(super) async fn svg(api: Data<Api>, Params(params): Params<BoardRequest>) -> Result<Reply, Problem> {
    let svg = params.picture(&api).await?.svg();
    Ok(Reply::bytes(HeaderValue::from_static("image/svg+xml"), svg.into()).cacheable())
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
pub(super) async fn png(api: Data<Api>, Params(params): Params<BoardRequest>) -> Result<Reply, Problem> {
    let picture = params.picture(&api).await?;
    let cost = Cost::of(PIXEL_TIME * picture.size.pow(2));
    let draw = move |control: &Control| match picture.png_until(&|| control.checkpoint()) {
        Some(png) => Ok(png),
        None if control.checkpoint() => Err(Refusal::ShuttingDown),
        None => Err(Refusal::Crashed),
    };
    let png = api.service.run_background(cost, draw).await??;
    Ok(Reply::bytes(HeaderValue::from_static("image/png"), png).cacheable())
}

/// A position, and how to draw it.
#[derive(Deserialize, ToSchema)]
pub(super) struct BoardRequest {
    #[serde(flatten)]
    game: GameParams,
    /// The number of plies of the game to stop after; 0 is its start. By default it is all of them.
    #[schema(maximum = 2147483647, examples(0))]
    ply: Option<u32>,
    /// Has no effect on a picture.
    #[serde(rename = "format")]
    _format: Option<Format>,
    /// The side at the bottom; `white` by default.
    orientation: Option<Color>,
    /// The width and height in pixels; 480 by default.
    #[schema(minimum = 64, maximum = 2048, examples(320))]
    size: Option<u32>,
    /// The two squares to mark as the last move, in place of the last of `moves`.
    #[serde(default)]
    #[schema(value_type = String, format = "move", examples("e2e4"))]
    last_move: MoveList,
    /// Up to 64 arrows, each any two squares or a legal move, and then perhaps `:green`, `:red`, `:blue` or
    /// `:yellow`.
    #[serde(default)]
    #[schema(value_type = Vec<String>, examples("g8f6:red"))]
    arrows: MoveList,
}

#[derive(ToSchema)]
#[schema(value_type = String, format = Binary)]
#[expect(dead_code, reason = "it only describes the answers")]
struct Image(Vec<u8>);

impl BoardRequest {
    async fn picture(self, api: &Api) -> Result<Picture, Problem> {
        let limits = api.limits;
        api.compute(self.game.bytes() + self.arrows.bytes() + self.last_move.bytes(), move || {
            self.read(&limits)
        })
        .await
    }

    fn read(&self, limits: &Limits) -> Result<Picture, Problem> {
        let (mut picture, numbering, position) = match self.game.read_now(limits) {
            Ok(input) => {
                let input = input.at_ply(self.ply)?;
                (Picture::of_game(&input.game), input.numbering, Some(*input.position()))
            }
            Err(problem) => {
                let placement = self.game.placement().filter(|_| self.ply.unwrap_or(0) == 0);
                let (board, numbering) = placement.ok_or(problem)?;
                (Picture::of_board(board), numbering, None)
            }
        };
        let reader = ArrowReader { numbering, position, language: self.game.language };
        let words = |name, list: &MoveList, most| match split_moves(&list.text(), numbering) {
            words if words.len() <= most => Ok(words),
            words => {
                let detail = format!("{name} can hold at most {most}, not {}.", words.len());
                Err(Problem::new(Code::LimitExceeded, detail).about(name))
            }
        };
        let invalid = |name: &'static str| move |fault| Problem::invalid(name, format!("{name} {fault}"));
        for word in words("last_move", &self.last_move, 1)? {
            picture.last_move = Some(reader.pair(&word).map_err(invalid("last_move"))?);
        }
        for word in words("arrows", &self.arrows, MOST_ARROWS)? {
            picture.arrows.push(reader.arrow(&word).map_err(invalid("arrows"))?);
        }
        picture.orientation = self.orientation.unwrap_or(picture.orientation);
        picture.size = self.size.unwrap_or(picture.size);
        Ok(picture)
    }
}
