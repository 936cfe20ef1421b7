//! The mates of a bare king.

use super::{Ending, EndingKind, army, is_bare, pieces};
use crate::chess::{Bitboard, Color, Piece, Position, Square};
use crate::explain::board::geometry::same_shade;

pub(super) fn find(position: &Position, attacker: Color) -> Option<Ending> {
    let king = is_bare(position, !attacker).then(|| position.king(!attacker))?;
    let bishops = pieces(position, attacker, Piece::Bishop);
    let won = |kind| Some(Ending::new(kind, attacker, Some(true), [king]));
    match army(position, attacker) {
        [.., (1..)] => won(EndingKind::QueenMate),
        [.., (1..), _] => won(EndingKind::RookMate),
        [0, _, (2..), ..] if (bishops & Bitboard::DARK).any() && (bishops & !Bitboard::DARK).any() => {
            won(EndingKind::TwoBishopsMate)
        }
        [0, 1, 1, ..] => {
            let shade = same_shade(bishops.first()?);
            let corners = [Square::A1, Square::H1, Square::A8, Square::H8]
                .into_iter()
                .filter(|&corner| shade.contains(corner));
            Some(Ending::new(EndingKind::BishopAndKnightMate, attacker, Some(true), corners))
        }
        [0, 2, 0, ..] => Some(Ending::new(EndingKind::TwoKnights, attacker, Some(false), [king])),
        _ => None,
    }
}
