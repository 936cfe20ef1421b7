//! Outposts: a knight or bishop in enemy ground, which a pawn guards and no pawn can drive away.

use super::{Feature, Found};
use crate::chess::{Color, Piece, Position};
use crate::explain::board::pawns;
use crate::explain::board::pieces::minors;

pub(super) fn find(position: &Position, color: Color) -> Vec<Found> {
    let board = position.board();
    let posted = minors(board, color) & pawns::outposts(board, color);
    // A bishop works from afar, and gains half as much.
    let amount = (posted.count() + (posted & board.pieces(Piece::Knight)).count()) as f32 / 2.0;
    vec![(Feature::Outpost, amount, posted)]
}
