//! An intermezzo: a recapture waits for a move, while a check or another capture is thrown in.

use super::moment::Moment;
use crate::explain::board::replay::{Placed, placed};

pub(super) fn find(moment: &Moment) -> Option<Vec<Placed>> {
    let (last, ply, next) = (moment.last_move()?, moment.ply(), moment.next()?);
    let could_recapture =
        last.captured.is_some() && ply.before.legal_moves().iter().any(|mv| mv.to() == last.to);
    let waits =
        ply.to != last.to && (ply.is_check() || ply.captured.is_some()) && moment.reply()?.from != last.to;
    (could_recapture && waits && next.takes_on(last.to)).then(|| placed(ply.after.board(), [ply.to, last.to]))
}
