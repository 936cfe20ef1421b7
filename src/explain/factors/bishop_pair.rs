//! The bishop pair, where the other side has none.

use super::{Feature, Found};
use crate::chess::{Bitboard, Color, Piece, Position};

pub(super) fn find(position: &Position, color: Color) -> Vec<Found> {
    let [ours, theirs] = [color, !color].map(|color| position.board().pieces_of(color, Piece::Bishop));
    let is_pair = |bishops: Bitboard| (bishops & Bitboard::DARK).any() && (bishops & !Bitboard::DARK).any();
    vec![(Feature::BishopPair, f32::from(is_pair(ours) && !is_pair(theirs)), ours)]
}
