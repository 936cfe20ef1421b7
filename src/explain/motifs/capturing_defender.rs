//! Capturing the defender: a piece is taken, and then one that was safe only because of it.

use super::moment::Moment;
use crate::explain::board::exchange::{defenders, net_gain, profit};
use crate::explain::board::replay::{Placed, placed};

pub(super) fn find(moment: &Moment) -> Option<Vec<Placed>> {
    let (ply, reply, next) = (moment.ply(), moment.reply()?, moment.next()?);
    let (board, target) = (ply.before.board(), next.to);
    let was_defended =
        board.side(!ply.color).contains(target) && defenders(board, target) == ply.to.bitboard();
    let falls = next.takes_on(target)
        && reply.to != target
        && next.from != ply.to
        && net_gain(&next.before, next.mv) > profit(board, target);
    (ply.captured.is_some() && was_defended && falls).then(|| placed(board, [ply.from, ply.to, target]))
}
