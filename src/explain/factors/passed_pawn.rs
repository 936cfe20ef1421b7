//! Passed pawns: they count for more as they advance, side by side, and far from the enemy king.

use super::{Feature, Found};
use crate::chess::{Color, Position, Square};
use crate::explain::board::geometry::{ahead, beside, distance, files_of, rank_for, those};
use crate::explain::board::pawns;
use crate::explain::board::pieces::officers;

pub(super) fn find(position: &Position, color: Color) -> Vec<Found> {
    let (board, enemy_king) = (position.board(), position.king(!color));
    let passed = pawns::passed(board, color);
    let strength = |pawn: Square| {
        let path = ahead(color, pawn.bitboard());
        let is_blocked = (pawn.bitboard().shift(color.forward()) & board.side(!color)).any();
        let freedom = match (is_blocked, (path & board.side(!color)).any()) {
            (true, _) => 0.45,
            (false, true) => 0.7,
            (false, false) => 1.0,
        };
        freedom * [0.0, 0.15, 0.2, 0.5, 1.0, 2.0, 3.2, 0.0][rank_for(color, pawn) - 1]
    };
    // How much nearer its own king is than the enemy's.
    let remoteness = |pawn: Square| {
        let stop = ahead(color, pawn.bitboard())
            .into_iter()
            .min_by_key(|&square| distance(square, pawn))
            .unwrap_or(pawn);
        let runs =
            officers(board, !color).is_empty() && pawns::outruns(color, pawn, enemy_king, position.turn());
        let lead = distance(enemy_king, stop) as f32 - distance(position.king(color), stop) as f32 / 2.0;
        (lead - 1.0).max(0.0) * strength(pawn) + if runs { 8.0 } else { 0.0 }
    };
    let connected = passed & beside(files_of(passed));
    let distant = those(passed, |pawn| remoteness(pawn) > 0.0);
    vec![
        (Feature::PassedPawn, passed.into_iter().map(strength).sum(), passed),
        (Feature::ConnectedPassedPawns, connected.into_iter().map(strength).sum(), connected),
        (Feature::DistantPassedPawn, distant.into_iter().map(remoteness).sum(), distant),
    ]
}
