//! King activity: in an ending, the king that is nearer the centre and the enemy's pawns.

use super::{Feature, Found};
use crate::chess::{Color, Position};
use crate::explain::board::geometry::{distance, off_centre};
use crate::explain::board::pawns;
use crate::explain::board::pieces::is_ending;

pub(super) fn find(position: &Position, color: Color) -> Vec<Found> {
    let board = position.board();
    let remoteness = |color: Color| {
        let king = position.king(color);
        let targets = pawns::of(board, !color) & !pawns::cover(board, !color);
        off_centre(king) + targets.into_iter().map(|pawn| distance(king, pawn)).min().unwrap_or(4)
    };
    let lead = if is_ending(board) { remoteness(!color).saturating_sub(remoteness(color)) } else { 0 };
    vec![(Feature::ActiveKing, lead as f32, position.king(color).bitboard())]
}
