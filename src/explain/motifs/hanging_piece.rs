//! A hanging piece: the line starts by taking an undefended piece, and keeps the gain.

use super::moment::Moment;
use crate::chess::Piece;
use crate::explain::board::exchange::{defenders, value};
use crate::explain::board::replay::{Placed, placed};

pub(super) fn find(moment: &Moment) -> Option<Vec<Placed>> {
    let ply = moment.ply();
    let piece = ply.captured.filter(|&piece| moment.index == 0 && piece != Piece::Pawn)?;
    let completes_a_trade =
        moment.last_move().is_some_and(|last| last.to == ply.to && last.gain() >= value(piece));
    let is_kept = moment.mates || moment.material >= value(piece) - 1;
    let board = ply.before.board();
    let undefended =
        defenders(board, ply.to).is_empty() && ply.after.board().attackers(ply.to, !ply.color).is_empty();
    (undefended && is_kept && !completes_a_trade).then(|| placed(board, [ply.from, ply.to]))
}
