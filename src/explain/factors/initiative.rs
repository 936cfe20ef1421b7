//! The initiative: attacks on pieces, which the other side must spend its move on.

use super::{Feature, Found, each};
use crate::chess::{Color, Position};
use crate::explain::board::exchange::profit;
use crate::explain::board::geometry::those;
use crate::explain::board::pieces::officers;

pub(super) fn find(position: &Position, color: Color) -> Vec<Found> {
    let board = position.board();
    vec![each(Feature::Threats, those(officers(board, !color), |square| profit(board, square) > 0))]
}
