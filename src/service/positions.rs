//! The operations that need no search.

use std::time::Duration;

use super::{Cost, Refusal, Service};
use crate::api::{
    AnimationRequest, BoardAnswer, BoardRequest, GameParams, GamesAnswer, GamesRequest, MovesAnswer,
    MovesRequest, PositionAnswer, PositionRequest, Problem,
};
use crate::picture::Picture;

const PIXEL_TIME: Duration = Duration::from_nanos(40);
/// To read the drawing of a frame, whatever its size.
const FRAME_TIME: Duration = Duration::from_millis(1);

impl Service {
    /// The legal moves.
    pub async fn moves(&self, request: MovesRequest) -> Result<MovesAnswer, Problem> {
        self.compute(request.game.bytes(), move |service| request.answer(service.limits())).await
    }

    /// A position in every form.
    pub async fn position(&self, request: PositionRequest) -> Result<PositionAnswer, Problem> {
        self.compute(request.game.bytes(), move |service| {
            request.answer(service.limits(), service.openings())
        })
        .await
    }

    /// What has to be assumed or dropped to read `game`, for an answer that begins before it is whole.
    pub(crate) async fn warnings(&self, game: GameParams) -> Result<Vec<String>, Problem> {
        self.compute(game.bytes(), move |service| Ok(game.read(service.limits())?.about().warnings)).await
    }

    /// The games of a PGN.
    pub async fn games(&self, request: GamesRequest) -> Result<GamesAnswer, Problem> {
        self.compute_in_steps(request.input.bytes(), move |service, control| {
            request.answer(service.limits(), control)
        })
        .await
    }

    /// A picture of the board, as an SVG document.
    pub async fn board_svg(&self, request: BoardRequest) -> Result<BoardAnswer<String>, Problem> {
        let draw = |BoardAnswer::<Picture> { image, warnings }| BoardAnswer { image: image.svg(), warnings };
        self.compute(request.bytes(), move |service| request.read(service.limits()).map(draw)).await
    }

    /// A picture of the board, as a PNG file.
    pub async fn board_png(&self, request: BoardRequest) -> Result<BoardAnswer<Vec<u8>>, Problem> {
        let BoardAnswer { image: picture, warnings } =
            self.compute(request.bytes(), move |service| request.read(service.limits())).await?;
        let cost = Cost::of(PIXEL_TIME * picture.size.pow(2)).deferrable();
        let drawing = self.run(cost, move |_, control| picture.png_until(&|| control.checkpoint()));
        Ok(BoardAnswer { image: drawing.await?.ok_or(Refusal::Crashed)?, warnings })
    }

    /// A game, as an animated GIF file.
    pub async fn board_gif(&self, request: AnimationRequest) -> Result<BoardAnswer<Vec<u8>>, Problem> {
        let BoardAnswer { image: animation, warnings } =
            self.compute(request.board.bytes(), move |service| request.read(service.limits())).await?;
        let time = animation.frames.iter().map(|frame| FRAME_TIME + PIXEL_TIME * frame.size.pow(2) / 4).sum();
        let drawing = self.run(Cost::of(time).deferrable(), move |_, control| {
            animation.gif_until(&|| control.checkpoint())
        });
        Ok(BoardAnswer { image: drawing.await?.ok_or(Refusal::Crashed)?, warnings })
    }
}
