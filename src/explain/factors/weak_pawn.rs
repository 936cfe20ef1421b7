//! Weak pawns: isolated, doubled, backward, or tying pieces to their defence.

use super::{Feature, Found, each};
use crate::chess::{Color, Position};
use crate::explain::board::geometry::those;
use crate::explain::board::pawns;

pub(super) fn find(position: &Position, color: Color) -> Vec<Found> {
    let board = position.board();
    let doubled = pawns::doubled(board, color);
    let is_pressed = |pawn| {
        let attackers = board.attackers(pawn, !color) & !pawns::of(board, !color);
        attackers.any() && attackers.count() >= board.attackers(pawn, color).count()
    };
    vec![
        each(Feature::IsolatedPawn, pawns::isolated(board, color) & !pawns::passed(board, color)),
        (Feature::DoubledPawns, doubled.count() as f32 / 2.0, doubled),
        each(Feature::BackwardPawn, pawns::backward(board, color)),
        each(
            Feature::PawnUnderPressure,
            those(pawns::of(board, color) & !pawns::cover(board, color), is_pressed),
        ),
    ]
}
