//! `draw_board`.

use serde::Deserialize;
use utoipa::ToSchema;

use crate::api::{BoardRequest, Code, GameParams, MoveList, Problem, text};
use crate::chess::Color;
use crate::mcp::game::GameArguments;
use crate::mcp::place::Place;
use crate::mcp::reply::Reply;
use crate::mcp::tool::{Call, Tool};
use crate::mcp::words::side;

#[derive(Default, Deserialize, ToSchema)]
pub(super) struct DrawBoard {
    #[serde(flatten)]
    game: GameArguments,
    #[serde(flatten)]
    place: Place,
    /// The side at the bottom; by default white.
    orientation: Option<Color>,
    /// Moves or pairs of squares, each perhaps green, red, blue or yellow: Nf3, e7e5:red
    #[serde(default)]
    #[schema(value_type = String)]
    arrows: MoveList,
    /// Squares to tint: d5, f7:red
    #[serde(default)]
    #[schema(value_type = String)]
    highlights: MoveList,
    /// A classification to mark the last move with, such as blunder.
    #[serde(default, deserialize_with = "text")]
    badge: Option<String>,
}

impl Tool for DrawBoard {
    const NAME: &str = "draw_board";
    const TITLE: &str = "Draw a chessboard";
    const DESCRIPTION: &str = "Use to show the user a chess position. Returns a PNG image, with the last move marked. \
        To learn where the pieces are, use describe_position.";

    async fn call(self, Call { service, .. }: Call<'_>) -> Result<Reply, Problem> {
        let Self { game, place, orientation, arrows, highlights, badge } = self;
        let lone_fen =
            game.fen.clone().filter(|_| game.moves.is_none() && game.pgn.is_none() && place.then.is_none());
        let (game, mut reply) = match game.read_at(place, service).await {
            Ok(given) => (given.params(), given.reply_about_position()),
            // A diagram of how a knight moves needs no kings.
            Err(problem) if problem.0.code == Code::IllegalPosition && lone_fen.is_some() => {
                let mut reply = Reply::default();
                reply.say(format!("No game could have this position. {problem}"));
                (GameParams { fen: lone_fen, ..GameParams::default() }, reply)
            }
            Err(problem) => return Err(problem),
        };
        let request =
            BoardRequest { game, orientation, arrows, highlights, badge, ..BoardRequest::default() };
        let picture = service.board_png(request).await?;
        reply.say(format!("The picture has {} at the bottom.", side(orientation.unwrap_or(Color::White))));
        Ok(reply.with_png(picture.image))
    }
}
