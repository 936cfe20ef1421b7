//! Pieces that are pinned to their king or queen.

use super::{Feature, Found, each};
use crate::chess::{Color, Position};
use crate::explain::board::pins::{Pin, pins_by};

pub(super) fn find(position: &Position, color: Color) -> Vec<Found> {
    let board = position.board();
    let pinned = pins_by(board, !color).filter(|pin| pin.binds(board)).map(|Pin { square, .. }| square);
    vec![each(Feature::PinnedPiece, pinned.collect())]
}
