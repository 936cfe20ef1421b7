//! `/v1/position`.

use std::collections::BTreeMap;

use actix_web::HttpRequest;
use actix_web::web::Data;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::chess::{Bitboard, Board, Color, Piece};
use crate::http::answer::{About, Captured, Lost, OpeningAnswer};
use crate::http::api::Api;
use crate::http::extract::Params;
use crate::http::params::{GameInput, GameParams};
use crate::http::problem::Problem;
use crate::http::reply::{ANSWER, Answer, Format, Reply, UNCHANGED};
use crate::openings::Openings;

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
    request: HttpRequest,
    api: Data<Api>,
    Params(params): Params<PositionRequest>,
) -> Result<Reply, Problem> {
    let (format, shared) = (Format::choose(params.format, &request), api.clone());
    let bytes = params.game.bytes();
    let answer = move || {
        let input = params.game.read_now(&shared.limits)?.at_ply(params.ply)?;
        Ok(Reply::new(&PositionAnswer::new(&input, shared.service.openings()), format).cacheable())
    };
    api.compute(bytes, answer).await
}

/// A position to convert.
#[derive(Deserialize, ToSchema)]
pub(super) struct PositionRequest {
    #[serde(flatten)]
    pub(super) game: GameParams,
    /// The number of plies of the game to stop after; 0 is its start. By default it is all of them.
    #[schema(maximum = 2147483647, examples(0))]
    pub(super) ply: Option<u32>,
    /// The form of the answer; by default the one that `Accept` prefers, or else `json`.
    pub(super) format: Option<Format>,
}

/// A position in every form.
#[derive(Serialize, ToSchema)]
pub(super) struct PositionAnswer {
    #[serde(flatten)]
    about: About,
    /// The FEN letter on each occupied square.
    #[schema(examples(json!({"e1": "K", "e4": "P", "e8": "k"})))]
    pieces: BTreeMap<String, char>,
    #[serde(skip)]
    board: Board,
    /// Sixteen sets of squares: `white_` and `black_` `pawns`, `knights`, `bishops`, `rooks`, `queens`
    /// and `king`, then `white`, `black`, `occupied` and `empty`. Bit 0 is a8 and bit 63 is h1. They are
    /// decimal strings because JavaScript's numbers cannot hold 64 bits.
    bitboards: BTreeMap<String, String>,
    /// The pieces that each side has lost.
    lost: Lost,
    /// The pieces that were really captured, which after a promotion `lost` cannot tell.
    captured: Captured,
    /// The opening, or null.
    #[schema(required)]
    opening: Option<OpeningAnswer>,
}

impl PositionAnswer {
    pub(super) fn new(input: &GameInput, openings: &Openings) -> Self {
        let board = input.position().board();
        Self {
            about: About::new(input.position(), Some(input.numbering.unwrap_or_default()), &input.warnings),
            pieces: board.iter().map(|(square, piece)| (square.to_string(), piece.letter())).collect(),
            board: *board,
            bitboards: bitboards(board),
            lost: Lost::on(board),
            captured: Captured::during(&input.game),
            opening: OpeningAnswer::of(&input.game, openings),
        }
    }
}

fn bitboards(board: &Board) -> BTreeMap<String, String> {
    let mut sets = vec![("occupied".into(), board.occupied()), ("empty".into(), !board.occupied())];
    for color in Color::ALL {
        sets.push((color.name().into(), board.side(color)));
        for piece in Piece::ALL {
            let plural = if piece == Piece::King { "" } else { "s" };
            sets.push((format!("{}_{}{plural}", color.name(), piece.name()), board.pieces_of(color, piece)));
        }
    }
    // Swapping the ranks moves bit 0 from a1 to a8.
    sets.into_iter().map(|(name, Bitboard(bits))| (name, bits.swap_bytes().to_string())).collect()
}

impl Answer for PositionAnswer {
    fn text(&self) -> String {
        self.board.diagram()
    }
}
