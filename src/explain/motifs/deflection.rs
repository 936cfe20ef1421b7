//! A deflection: a check or a bait draws a defender away, and the next move strikes where it stood guard.

use super::moment::Moment;
use crate::explain::board::exchange::attacks_from;
use crate::explain::board::replay::{Placed, placed};

pub(super) fn find(moment: &Moment) -> Option<Vec<Placed>> {
    let (ply, reply, next) = (moment.ply(), moment.reply()?, moment.next()?);
    let is_forced = ply.is_check() || reply.takes_on(ply.to);
    let strikes = next.gain() > 0 || next.after.is_checkmate();
    let guarded = attacks_from(ply.after.board(), reply.from).contains(next.to)
        && next.to != ply.to
        && next.to != reply.to;
    let unguarded = next.after.board().attackers(next.to, reply.color).is_empty();
    (is_forced && strikes && guarded && unguarded).then(|| placed(ply.after.board(), [ply.to, reply.from]))
}
