//! Why a king cannot castle.

use super::IllegalReason::{
    CastlingRightLost, CastlingRookAttacked, CastlingThroughCheck, InCheck, IntoCheck,
};
use super::{IllegalMove, Refusal, blocked_by, refuse, the_piece_on};
use crate::chess::{CastlingSide, Position, Square, attacks};

/// Explains castling on `side`, where `rook` is the rook that has the right, if one does.
pub(in crate::chess) fn castling(
    position: &Position,
    side: CastlingSide,
    rook: Option<Square>,
) -> IllegalMove {
    let lost =
        || (CastlingRightLost, format!("{} has no right to castle with that rook", position.turn().name()));
    refuse(side.san().into(), rook.and_then(|rook| refusal(position, side, rook)).unwrap_or_else(lost))
}

fn refusal(position: &Position, side: CastlingSide, rook: Square) -> Option<Refusal> {
    let (us, king) = (position.turn(), position.king(position.turn()));
    let (king_to, rook_to) = (side.king_to(us), side.rook_to(us));
    let mut others = *position.board();
    others.remove(king);
    others.remove(rook);

    let crossed = attacks::between(king, king_to);
    let paths = crossed | king_to.bitboard() | attacks::between(rook, rook_to) | rook_to.bitboard();
    if let Some(obstacle) = (paths & others.occupied()).first() {
        return Some(blocked_by(&others, obstacle));
    }
    if let Some(checker) = position.checkers().first() {
        return Some((InCheck, format!("the king is in check from {}", the_piece_on(&others, checker))));
    }
    let attacked = |square, reason, what| {
        let attacker = the_piece_on(&others, others.attackers(square, !us).first()?);
        Some((reason, format!("{what} {square}, which {attacker} attacks")))
    };
    crossed
        .into_iter()
        .find_map(|square| attacked(square, CastlingThroughCheck, "the king would cross"))
        .or_else(|| attacked(king_to, IntoCheck, "the king would land on"))
        .or_else(|| attacked(rook, CastlingRookAttacked, "the house rules forbid castling with the rook on"))
}
