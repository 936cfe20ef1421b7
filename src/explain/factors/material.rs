//! Material: what one side has and the other lacks.

use super::{Feature, Found};
use crate::chess::{Bitboard, Board, Color, Piece, Position};

const EXTRA: [Feature; 5] =
    [Feature::ExtraPawn, Feature::ExtraKnight, Feature::ExtraBishop, Feature::ExtraRook, Feature::ExtraQueen];

pub(super) fn find(position: &Position, color: Color) -> Vec<Found> {
    let found = |(piece, feature)| (feature, more(position.board(), color, piece) as f32, Bitboard::EMPTY);
    Piece::ALL.into_iter().zip(EXTRA).map(found).collect()
}

/// The pieces that `color` has more of, best first. A knight and a bishop cancel out.
pub(super) fn surplus(board: &Board, color: Color) -> Vec<Piece> {
    let count = |piece| match piece {
        Piece::Knight => more(board, color, piece).saturating_sub(more(board, !color, Piece::Bishop)),
        Piece::Bishop => more(board, color, piece).saturating_sub(more(board, !color, Piece::Knight)),
        _ => more(board, color, piece),
    };
    Piece::ALL.into_iter().rev().flat_map(|piece| std::iter::repeat_n(piece, count(piece) as usize)).collect()
}

fn more(board: &Board, color: Color, piece: Piece) -> u32 {
    board.pieces_of(color, piece).count().saturating_sub(board.pieces_of(!color, piece).count())
}
