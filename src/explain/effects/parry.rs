//! How a move deals with a particular move of the other side's.

use super::{Effect, EffectKind};
use crate::chess::{Piece, Square, attacks};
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
    } else if guards && danger.captured.is_some() && after.side(ply.color).contains(danger.to) {
        (EffectKind::Protects, placed(after, [danger.to]).pop()?)
    } else if guards
        && danger.captured.is_none()
        && ply.after.is_legal(danger.mv)
        && net_gain(&ply.after, danger.mv) < 0
        && net_gain(&danger.before, danger.mv) >= 0
    {
        (EffectKind::KeepsOut, danger.moved())
    } else if let Some(square) = newly_defended(ply, danger) {
        (EffectKind::Protects, placed(after, [square]).pop()?)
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

/// A piece or pawn that `danger` would threaten to take, and that `ply` gives a defender.
fn newly_defended(ply: &Ply, danger: &Ply) -> Option<Square> {
    let (after, threatened) = (ply.after.board(), danger.after.board());
    let defended =
        attacks_from(after, ply.to) & !attacks_from(ply.before.board(), ply.from) & after.side(ply.color);
    let is_safe = |square| ply.after.play(danger.mv).is_some_and(|later| profit(later.board(), square) == 0);
    (defended & attacks_from(threatened, danger.to)).into_iter().find(|&square| {
        (threatened.side(ply.color) & !threatened.pieces(Piece::King)).contains(square)
            && profit(threatened, square) > 0
            && is_safe(square)
    })
}
