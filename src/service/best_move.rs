//! The best move, whole or depth by depth.

use futures_util::{Stream, StreamExt, stream};

use super::search::Progress;
use super::{Refusal, Service};
use crate::api::{BestMoveAnswer, BestMoveRequest, Problem, SearchEvent, StopReason};

impl Service {
    /// The best move, or the one that a level or a rating chooses.
    pub async fn best_move(&self, request: BestMoveRequest) -> Result<BestMoveAnswer, Problem> {
        let (input, search) =
            self.compute(request.game.bytes(), move |service| request.read(service.limits())).await?;
        let result = self.search(search).await?;
        // Nobody is waiting to play a batch's move, and its line can be sent to another replica.
        if result.stop_reason == StopReason::Shutdown && self.bulk.is_some() {
            return Err(Refusal::ShuttingDown.into());
        }
        Ok(input.answer(&result))
    }

    /// [`Self::best_move`], after an event for each depth. Dropping the stream stops the search.
    pub async fn best_move_stream(
        &self,
        request: BestMoveRequest,
    ) -> Result<impl Stream<Item = Result<SearchEvent, Problem>> + use<>, Problem> {
        let (input, search) =
            self.compute(request.game.bytes(), move |service| request.read(service.limits())).await?;
        Ok(self.watch(search).await?.enumerate().flat_map(move |(index, progress)| {
            let (info, last) = match progress {
                Progress::Depth(analysis) => (input.info(&analysis), None),
                Progress::Done(result) => {
                    // A stored result has no depths to watch, but a client may draw only from `info`.
                    let stored = result.as_ref().ok().filter(|_| index == 0);
                    (stored.and_then(|result| input.info(&result.analysis)), Some(result))
                }
            };
            let last = last.map(|result| Ok(SearchEvent::BestMove(input.answer(&result?).into())));
            stream::iter(info.map(|info| Ok(SearchEvent::Info(info))).into_iter().chain(last))
        }))
    }
}
