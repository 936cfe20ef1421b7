//! The opposition: in a pawn ending the kings face each other, and the side to move must give way.

use super::{Feature, Found};
use crate::chess::{Color, Piece, Position};
use crate::explain::board::geometry::face_each_other;
use crate::explain::board::pawns;
use crate::explain::board::pieces::is_pawn_ending;

pub(super) fn find(position: &Position, color: Color) -> Vec<Found> {
    let board = position.board();
    // A spare pawn move hands the turn back.
    let steps = pawns::of(board, !color).shift((!color).forward());
    let has_spare_move = (steps & !board.occupied() & !pawns::cover(board, color)).any();
    let holds = is_pawn_ending(board)
        && position.turn() != color
        && face_each_other(position.king(color), position.king(!color))
        && !has_spare_move;
    vec![(Feature::Opposition, f32::from(holds), board.pieces(Piece::King))]
}
