//! A fork: one piece attacks two or more that it could win, and one of them falls.

use std::cmp::Reverse;

use super::moment::Moment;
use crate::chess::{Piece, Square};
use crate::explain::board::exchange::{attacks_from, defenders, importance, profit};
use crate::explain::board::replay::{Placed, placed};

pub(super) fn find(moment: &Moment) -> Option<Vec<Placed>> {
    let ply = moment.ply();
    let board = ply.after.board();
    let rank = |square| importance(board.piece_on(square));
    let is_target = |&square: &Square| {
        board.piece_on(square) != Piece::Pawn
            && (rank(square) > rank(ply.to) || defenders(board, square).is_empty())
    };
    let mut targets: Vec<_> =
        (attacks_from(board, ply.to) & board.side(!ply.color)).into_iter().filter(is_target).collect();
    targets.sort_by_key(|&square| Reverse(rank(square)));
    // A target may give itself up for the forking piece.
    let is_taken = moment.reply()?.takes_on(ply.to);
    let pays =
        targets.iter().any(|&target| moment.win_of(target).is_some_and(|win| is_taken || win.from == ply.to));
    (targets.len() > 1 && pays && profit(board, ply.to) == 0)
        .then(|| placed(board, [ply.to].into_iter().chain(targets)))
}
