//! Rooks on the seventh rank. Two there are worth much more than one.

use super::{Feature, Found};
use crate::chess::{Color, Piece, Position};
use crate::explain::board::geometry::those;
use crate::explain::board::pieces::rules_seventh;

pub(super) fn find(position: &Position, color: Color) -> Vec<Found> {
    let board = position.board();
    let rooks = those(board.pieces_of(color, Piece::Rook), |rook| rules_seventh(board, rook));
    vec![(Feature::SeventhRank, rooks.count().pow(2) as f32, rooks)]
}
