//! A double check: two pieces check at once, so the king must move.

use super::moment::Moment;
use crate::explain::board::replay::{Placed, placed};

pub(super) fn find(moment: &Moment) -> Option<Vec<Placed>> {
    let ply = moment.ply();
    let checkers = ply.after.checkers();
    checkers.has_several().then(|| placed(ply.after.board(), checkers.into_iter().chain([ply.enemy_king()])))
}
