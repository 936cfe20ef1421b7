//! A smothered mate: a knight mates a king that has its own pieces on every side.

use super::moment::Moment;
use crate::chess::{Piece, attacks};
use crate::explain::board::replay::{Placed, placed};

pub(super) fn find(moment: &Moment) -> Option<Vec<Placed>> {
    let ply = moment.is_mate().then(|| moment.ply())?;
    let (board, king) = (ply.after.board(), ply.enemy_king());
    let knight = (ply.after.checkers() & board.pieces(Piece::Knight)).first()?;
    (attacks::king(king) & !board.side(!ply.color)).is_empty().then(|| placed(board, [knight, king]))
}
