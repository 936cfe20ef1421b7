//! A back-rank mate: a rook or queen mates along the king's first rank, which its own pieces keep it on.

use super::moment::Moment;
use crate::chess::{Rank, attacks};
use crate::explain::board::replay::{Placed, placed};

pub(super) fn find(moment: &Moment) -> Option<Vec<Placed>> {
    let ply = moment.is_mate().then(|| moment.ply())?;
    let (board, king) = (ply.after.board(), ply.enemy_king());
    let back_rank = Rank::First.relative_to(!ply.color).bitboard();
    let checker = (ply.after.checkers() & back_rank).first().filter(|_| back_rank.contains(king))?;
    let exits = attacks::king(king) & !back_rank & !board.side(!ply.color);
    exits.is_empty().then(|| placed(board, [checker, king]))
}
