//! A sacrifice: more than a pawn is given up and not won straight back, in a line that wins in the end.

use super::moment::Moment;
use crate::explain::board::replay::{Placed, balance, placed};

pub(super) fn find(moment: &Moment) -> Option<Vec<Placed>> {
    let (ply, reply) = (moment.ply(), moment.reply()?);
    let cost = -balance(moment.line.get(moment.index..moment.index + 3)?);
    let wins = moment.mates || moment.material > 0;
    (cost > 1 && wins && reply.captured.is_some())
        .then(|| placed(ply.after.board(), [reply.mv.capture_square(), reply.from]))
}
