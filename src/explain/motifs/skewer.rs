//! A skewer: a piece steps out of an attack along a line, and the lesser one behind it is taken.

use super::moment::Moment;
use crate::explain::board::exchange::{attacks_from, importance};
use crate::explain::board::pins::behind;
use crate::explain::board::replay::{Placed, placed};

pub(super) fn find(moment: &Moment) -> Option<Vec<Placed>> {
    let (ply, reply, next) = (moment.ply(), moment.reply()?, moment.next()?);
    let board = ply.after.board();
    let (slider, front, back) = (next.from, reply.from, next.to);
    let lined_up = attacks_from(board, slider).contains(front) && behind(board, slider, front) == Some(back);
    let wins = moment.win_of(back).is_some() && !moment.mates;
    (lined_up && wins && importance(reply.piece) > importance(next.captured?))
        .then(|| placed(board, [slider, front, back]))
}
