//! A discovered attack: a move opens a line for another piece, which checks, or goes on to take its target.

use super::moment::Moment;
use crate::chess::attacks;
use crate::explain::board::exchange::attacks_from;
use crate::explain::board::replay::{Placed, placed};

pub(super) fn find(moment: &Moment) -> Option<Vec<Placed>> {
    let ply = moment.ply();
    let board = ply.after.board();
    let is_uncovered = |slider, target| {
        slider != ply.to
            && attacks::between(slider, target).contains(ply.from)
            && attacks_from(board, slider).contains(target)
    };
    let king = ply.enemy_king();
    // A double check is a motif of its own.
    let checks = ply
        .after
        .checkers()
        .into_iter()
        .filter(|_| !ply.after.checkers().has_several())
        .map(|checker| (checker, king));
    let capture =
        moment.next().filter(|next| next.captured.is_some() && board.side(!ply.color).contains(next.to));
    let (slider, target) = checks
        .chain(capture.map(|next| (next.from, next.to)))
        .find(|&(slider, target)| is_uncovered(slider, target))?;
    ply.mv.castling_side().is_none().then(|| placed(board, [slider, target]))
}
