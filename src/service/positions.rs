//! The operations that need no search.

use std::time::Duration;

use super::{Cost, Refusal, Service};
use crate::api::{
    BoardAnswer, BoardRequest, GameParams, GamesAnswer, GamesRequest, MovesAnswer, MovesRequest,
    PositionAnswer, PositionRequest, Problem,
};
use crate::picture::Picture;

const PIXEL_TIME: Duration = Duration::from_nanos(40);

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
}
