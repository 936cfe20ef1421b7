//! Piece activity: how many moves each piece has, beside what is usual for its kind.

use super::{Feature, Found, each};
use crate::chess::{Color, Piece, Position, Square};
use crate::explain::board::geometry::{EDGE_FILES, rank_for};
use crate::explain::board::pieces::{mobility, officers};

pub(super) fn find(position: &Position, color: Color) -> Vec<Found> {
    let board = position.board();
    let activity = |square: Square| {
        let (usual, spread) = match board.piece_on(square) {
            Piece::Knight => (4.5, 2.0),
            Piece::Bishop => (5.0, 3.0),
            Piece::Rook => (5.5, 3.5),
            _ => (10.0, 7.0),
        };
        // The same moves are worth more in enemy ground.
        let depth = if rank_for(color, square) > 4 { 0.3 } else { 0.0 };
        ((mobility(board, square) as f32 - usual) / spread + depth).min(1.5)
    };
    let of_piece = |square: Square| match activity(square) {
        amount @ 0.0.. => (Feature::ActivePiece, amount, square.bitboard()),
        amount => (Feature::PassivePiece, -amount, square.bitboard()),
    };
    let offside = each(Feature::OffsideKnight, board.pieces_of(color, Piece::Knight) & EDGE_FILES);
    officers(board, color).into_iter().map(of_piece).chain([offside]).collect()
}
