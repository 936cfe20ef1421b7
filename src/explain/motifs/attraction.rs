//! An attraction: a king, queen or rook takes a bait, and on that square it is checked or won.

use super::moment::Moment;
use crate::chess::Piece;
use crate::explain::board::exchange::attacks_from;
use crate::explain::board::replay::{Placed, placed};

pub(super) fn find(moment: &Moment) -> Option<Vec<Placed>> {
    let (ply, reply, next) = (moment.ply(), moment.reply()?, moment.next()?);
    let is_attacked = reply.takes_on(ply.to) && attacks_from(next.after.board(), next.to).contains(ply.to);
    let suffers = match reply.piece {
        Piece::King => true,
        Piece::Queen | Piece::Rook => moment.win_of(reply.from).is_some(),
        _ => false,
    };
    (is_attacked && suffers).then(|| placed(ply.after.board(), [ply.to, reply.from]))
}
