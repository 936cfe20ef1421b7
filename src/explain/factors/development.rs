//! Development: fewer knights and bishops left at home.

use super::{Feature, Found};
use crate::chess::{Color, Position};
use crate::explain::board::pieces::{minors, undeveloped};

pub(super) fn find(position: &Position, color: Color) -> Vec<Found> {
    let [ours, theirs] = [color, !color].map(|color| undeveloped(position, color));
    // A side whose pieces are off the board has not developed them.
    let is_out = (minors(position.board(), color) & !ours).any();
    vec![(
        Feature::Development,
        f32::from(is_out) * theirs.count().saturating_sub(ours.count()) as f32,
        theirs,
    )]
}
