//! The `/v1` routes, one to a file or folder.

mod batch;
mod bestmove;
mod board;
mod moves;
mod perft;
mod play;
mod position;
mod review;
mod status;
mod stream;

use super::endpoint::Route;

/// Something to do for every route.
pub(super) trait Visitor {
    fn visit<R: Route>(&mut self);
}

pub(super) fn each(visitor: &mut impl Visitor) {
    visitor.visit::<moves::Moves>();
    visitor.visit::<status::GameStatus>();
    visitor.visit::<bestmove::BestMove>();
    visitor.visit::<stream::BestMoveStream>();
    visitor.visit::<play::Play>();
    visitor.visit::<position::Convert>();
    visitor.visit::<board::Svg>();
    visitor.visit::<board::Png>();
    visitor.visit::<perft::Perft>();
    visitor.visit::<review::ReviewGames>();
    visitor.visit::<batch::Batch>();
}
