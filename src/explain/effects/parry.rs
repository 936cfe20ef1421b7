//! How a move deals with a particular move of the other side's.

use super::{Effect, EffectKind};
use crate::chess::{Piece, attacks};
use crate::explain::board::exchange::{attacks_from, net_gain, profit};
use crate::explain::board::replay::{Ply, placed};

/// How `ply` takes the sting out of `danger`, a move that the other side has in a neighbouring position.
pub(in crate::explain) fn parry(ply: &Ply, danger: &Ply) -> Option<Effect> {
    let (before, after) = (ply.before.board(), ply.after.board());
    if ply.captured.is_some() || ply.is_check() || after.piece_at(danger.from) != Some(danger.piece) {
        return None;
    }
    let guards = attacks_from(after, ply.to).contains(danger.to)
        && !attacks_from(before, ply.from).contains(danger.to);
    let is_target = |square| {
        let board = danger.after.board();
        board.piece_at(square) == Some(ply.piece)
            && attacks_from(board, danger.to).contains(square)
            && (ply.piece == Piece::King || (ply.piece != Piece::Pawn && profit(board, square) > 0))
    };
    let (kind, piece) = if attacks::between(danger.from, danger.to).contains(ply.to) {
        (EffectKind::Blocks, placed(after, [danger.from]).pop()?)
    } else if guards && after.side(ply.color).contains(danger.to) {
        (EffectKind::Protects, placed(after, [danger.to]).pop()?)
    } else if guards
        && danger.captured.is_none()
        && ply.after.is_legal(danger.mv)
        && net_gain(&ply.after, danger.mv) < 0
        && net_gain(&danger.before, danger.mv) >= 0
    {
        (EffectKind::KeepsOut, danger.moved())
    } else if is_target(ply.from)
        && !attacks_from(danger.after.board(), danger.to).contains(ply.to)
        && profit(before, ply.from) == 0
    {
        (EffectKind::Sidesteps, ply.moved())
    } else {
        return None;
    };
    Some(Effect { kind, piece })
}
