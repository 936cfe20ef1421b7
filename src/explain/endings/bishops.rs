//! The wrong bishop, and bishops of opposite colours.

use super::{Ending, EndingKind, army, is_bare, pieces};
use crate::chess::{Color, Piece, Position};
use crate::explain::board::geometry::{EDGE_FILES, distance, same_shade};
use crate::explain::board::pawns::promotion_square;

pub(super) fn find(position: &Position, attacker: Color) -> Option<Ending> {
    wrong_bishop(position, attacker).or_else(|| opposite_bishops(position, attacker))
}

/// It is a draw once the bare king is at the corner. Until then, it depends on the race.
pub(super) fn wrong_bishop(position: &Position, attacker: Color) -> Option<Ending> {
    let pawns = pieces(position, attacker, Piece::Pawn);
    let corner = promotion_square(attacker, (pawns & EDGE_FILES).first()?);
    let is_wrong = is_bare(position, !attacker)
        && matches!(army(position, attacker), [_, 0, (1..), 0, 0])
        && (pawns & !corner.file().bitboard()).is_empty()
        && (pieces(position, attacker, Piece::Bishop) & same_shade(corner)).is_empty();
    let holds = distance(position.king(!attacker), corner) <= 1;
    is_wrong.then(|| Ending::new(EndingKind::WrongBishop, attacker, holds.then_some(false), [corner]))
}

fn opposite_bishops(position: &Position, attacker: Color) -> Option<Ending> {
    let ([ours @ (1..), 0, 1, 0, 0], [theirs, 0, 1, 0, 0]) =
        (army(position, attacker), army(position, !attacker))
    else {
        return None;
    };
    let (our_bishop, their_bishop) = (
        pieces(position, attacker, Piece::Bishop).first()?,
        pieces(position, !attacker, Piece::Bishop).first()?,
    );
    (ours >= theirs && !same_shade(our_bishop).contains(their_bishop))
        .then(|| Ending::new(EndingKind::OppositeBishops, attacker, None, [our_bishop, their_bishop]))
}
