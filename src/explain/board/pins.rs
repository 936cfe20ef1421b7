//! Pieces that shield a better one.

use super::exchange::{attacks_from, defenders, importance};
use crate::chess::{Board, Color, Piece, Position, Square};

/// A piece that cannot leave a line without exposing its king, or a better piece, to capture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pin {
    /// The pinned piece.
    pub square: Square,
    /// The bishop, rook or queen that pins it.
    pub by: Square,
    /// The piece behind it.
    pub to: Square,
}

impl Pin {
    /// Whether it ties a piece, and no mere pawn, to the king or queen, with no way of taking the pinner.
    pub(crate) fn binds(&self, board: &Board) -> bool {
        board.piece_on(self.square) != Piece::Pawn
            && matches!(board.piece_on(self.to), Piece::King | Piece::Queen)
            && !attacks_from(board, self.square).contains(self.by)
    }
}

/// Both sides' pins: to the king, or to a better piece that the pinner would profit by taking.
pub fn pins(position: &Position) -> Vec<Pin> {
    Color::ALL.into_iter().flat_map(|color| pins_by(position.board(), color)).collect()
}

pub(crate) fn pins_by(board: &Board, color: Color) -> impl Iterator<Item = Pin> {
    let sliders = (board.diagonal_sliders() | board.straight_sliders()) & board.side(color);
    let pins_of = move |by| {
        (attacks_from(board, by) & board.side(!color)).into_iter().filter_map(move |square| {
            let to = behind(board, by, square)?;
            let [pinner, front, back] = [by, square, to].map(|square| importance(board.piece_on(square)));
            let undefended = (defenders(board, to) & !square.bitboard()).is_empty();
            (back > front && (back > pinner || undefended)).then_some(Pin { square, by, to })
        })
    };
    sliders.into_iter().flat_map(pins_of)
}

/// The enemy piece that `slider` would attack if the one on `front` were gone.
pub(crate) fn behind(board: &Board, slider: Square, front: Square) -> Option<Square> {
    let mut opened = *board;
    opened.remove(front);
    let uncovered = attacks_from(&opened, slider) & !attacks_from(board, slider);
    (uncovered & board.side(!board.color_on(slider))).first()
}
