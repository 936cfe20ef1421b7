//! The centre: more pawns on the four middle squares.

use super::{Feature, Found};
use crate::chess::{Color, Position};
use crate::explain::board::geometry::CENTRE;
use crate::explain::board::pawns;
use crate::explain::board::pieces::is_ending;

pub(super) fn find(position: &Position, color: Color) -> Vec<Found> {
    let board = position.board();
    let [ours, theirs] = [color, !color].map(|color| pawns::of(board, color) & CENTRE);
    let lead = if is_ending(board) { 0 } else { ours.count().saturating_sub(theirs.count()) };
    vec![(Feature::PawnCentre, lead as f32, ours)]
}
