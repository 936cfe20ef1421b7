//! Bad bishops: hemmed in by their own pawns, which are fixed on the bishop's colour.

use super::{Feature, Found};
use crate::chess::{Color, Piece, Position, Square};
use crate::explain::board::geometry::{CENTRE_FILES, rank_for, same_shade, those};
use crate::explain::board::pawns;
use crate::explain::board::pieces::mobility;

/// A bishop with more moves than this has found a way round its pawns.
const MOST_MOVES: i32 = 5;

pub(super) fn find(position: &Position, color: Color) -> Vec<Found> {
    let board = position.board();
    let fixed = pawns::of(board, color) & pawns::of(board, !color).shift(-color.forward());
    let badness = |bishop: Square| {
        let in_the_way = those(pawns::of(board, color) & same_shade(bishop), |pawn| {
            rank_for(color, pawn) >= rank_for(color, bishop)
        });
        let is_bad = (in_the_way & fixed & CENTRE_FILES).any() && mobility(board, bishop) <= MOST_MOVES;
        if is_bad { (in_the_way.count() + (in_the_way & fixed).count()).saturating_sub(4) } else { 0 }
    };
    let bad = those(board.pieces_of(color, Piece::Bishop), |bishop| badness(bishop) > 0);
    vec![(Feature::BadBishop, bad.into_iter().map(badness).sum::<u32>() as f32, bad)]
}
