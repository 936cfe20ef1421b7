//! A promotion.

use super::moment::Moment;
use crate::explain::board::replay::{Placed, placed};

pub(super) fn find(moment: &Moment) -> Option<Vec<Placed>> {
    let ply = moment.ply();
    ply.mv.promotion().map(|_| placed(ply.after.board(), [ply.to]))
}
