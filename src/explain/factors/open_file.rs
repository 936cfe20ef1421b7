//! Rooks on open and half-open files.

use super::{Feature, Found, each};
use crate::chess::{Color, Piece, Position};
use crate::explain::board::geometry::files_of;
use crate::explain::board::pawns;

pub(super) fn find(position: &Position, color: Color) -> Vec<Found> {
    let board = position.board();
    let free = board.pieces_of(color, Piece::Rook) & !files_of(pawns::of(board, color));
    let half_open = files_of(pawns::of(board, !color));
    // With few pawns left, every file is open and none is worth having.
    if board.pieces(Piece::Pawn).count() < 7 {
        return Vec::new();
    }
    vec![each(Feature::OpenFile, free & !half_open), each(Feature::HalfOpenFile, free & half_open)]
}
