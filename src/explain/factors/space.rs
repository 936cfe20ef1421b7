//! Space: pawns beyond the middle, with room for pieces behind them.

use super::{Feature, Found};
use crate::chess::{Color, Position};
use crate::explain::board::geometry::{EDGE_FILES, ahead, ranks};
use crate::explain::board::pawns;
use crate::explain::board::pieces::officers;

/// A lead of fewer squares than this is none.
const LEAST_LEAD: u32 = 1;

pub(super) fn find(position: &Position, color: Color) -> Vec<Found> {
    let board = position.board();
    let front =
        |color| pawns::of(board, color) & ranks(color, 4, 6) & !EDGE_FILES & !pawns::passed(board, color);
    let room = |color: Color| {
        (ahead(!color, front(color)) & ranks(color, 3, 5) & !pawns::cover(board, !color)).count()
    };
    // Only a side with pieces to place can be cramped.
    let crowding = officers(board, !color).count().min(6) as f32 / 6.0;
    vec![(
        Feature::Space,
        crowding * room(color).saturating_sub(room(!color) + LEAST_LEAD) as f32,
        front(color),
    )]
}
