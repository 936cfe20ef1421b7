//! King safety: the pawns in front of a king, whether it has left the centre, and the pieces aimed at it.

use super::{Feature, Found};
use crate::chess::{Bitboard, CastlingSide, Color, File, Piece, Position, attacks};
use crate::explain::board::exchange::attacks_from;
use crate::explain::board::geometry::{files_of, those};
use crate::explain::board::pawns;
use crate::explain::board::pieces::{has_queen, king_attackers, may_castle, missing_shelter, officers};

/// One pawn that has taken a step is no gap worth naming.
const USUAL_GAP: f32 = 0.6;

pub(super) fn find(position: &Position, color: Color) -> Vec<Found> {
    let (board, king) = (position.board(), position.king(color));
    let danger = firepower(position, !color);
    let havens = CastlingSide::ALL.into_iter().filter(|&side| position.castling_rook(color, side).is_some());
    let gaps = havens
        .map(|side| side.king_to(color))
        .chain([king])
        .map(|square| missing_shelter(board, color, square));
    let gap = gaps.fold(f32::MAX, f32::min);

    let middle = File::D.bitboard() | File::E.bitboard();
    let open_files = Color::ALL.map(|side| (middle & !files_of(pawns::of(board, side))).count() / 8);
    let openness = 1.0 + (open_files[0] + open_files[1]) as f32 / 2.0;
    let in_centre = if middle.contains(king) { danger * openness } else { 0.0 };
    let centre = if may_castle(position, color) { Feature::UncastledKing } else { Feature::KingInCentre };
    vec![
        (Feature::ExposedKing, danger * (gap - USUAL_GAP), king.bitboard()),
        (centre, in_centre, king.bitboard()),
        attack(position, color),
    ]
}

/// From 1 for a side with a queen and some help, to 0 for one that has too little to attack a king with.
fn firepower(position: &Position, color: Color) -> f32 {
    match (has_queen(position.board(), color), officers(position.board(), color).count()) {
        (true, 1) => 0.6,
        (true, _) => 1.0,
        (false, 4..) => 0.3,
        _ => 0.0,
    }
}

/// Grows with the attackers, the squares by the king that only it defends, and the safe checks.
fn attack(position: &Position, color: Color) -> Found {
    let (board, king) = (position.board(), position.king(!color));
    let attackers = king_attackers(position, color);
    if !attackers.has_several() {
        return (Feature::KingAttack, 0.0, attackers);
    }
    let guards = |square| board.attackers(square, !color) & !king.bitboard();
    let weak = those(attacks::king(king), |square| {
        board.attackers(square, color).any() && guards(square).is_empty()
    });
    let has_safe_check = |&piece: &Piece| {
        let reached = board
            .pieces_of(color, piece)
            .into_iter()
            .fold(Bitboard::EMPTY, |all, from| all | attacks_from(board, from));
        let checks = reached & board.reach(piece, king) & !board.side(color);
        let is_safe = |square| {
            guards(square).is_empty()
                && (!attacks::king(king).contains(square) || board.attackers(square, color).has_several())
        };
        those(checks, is_safe).any()
    };
    let checks =
        [Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen].into_iter().filter(has_safe_check).count();
    let units = (attackers.count() - 1 + weak.count()) as f32 + 1.5 * checks as f32;
    let scale = if has_queen(board, color) { 1.0 } else { 0.4 };
    (Feature::KingAttack, scale * units.powf(1.5) / 4.0, attackers)
}
