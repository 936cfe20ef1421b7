//! Pieces that can be taken at a profit.

use super::exchange::{defenders, net_gain, profit};
use crate::chess::{Bitboard, Color, ColoredPiece, Piece, Position, Square};

/// A piece that the other side would win material by taking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hanging {
    /// Where it stands.
    pub square: Square,
    /// What it is.
    pub piece: Piece,
    /// Whose it is.
    pub color: Color,
    /// The pieces that attack it, pinned or not.
    pub attackers: Bitboard,
    /// The pieces that defend it, pinned or not.
    pub defenders: Bitboard,
}

/// Both sides' hanging pieces, counting only the exchange on each one's own square.
///
/// ```
/// use autochess::chess::{Position, Rules, Square};
///
/// let position = Position::from_fen("4k3/8/8/4n3/8/8/8/K3R3 w - - 0 1", Rules::Standard)?;
/// assert_eq!(autochess::explain::hanging(&position)[0].square, Square::E5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn hanging(position: &Position) -> Vec<Hanging> {
    let board = position.board();
    let mut en_passant = position.legal_moves();
    en_passant.retain(|mv| mv.is_en_passant() && net_gain(position, *mv) > 0);
    let hangs = |(square, one): (Square, ColoredPiece)| {
        let in_passing: Bitboard =
            en_passant.iter().filter(|mv| mv.capture_square() == square).map(|mv| mv.from()).collect();
        (in_passing.any() || profit(board, square) > 0).then(|| Hanging {
            square,
            piece: one.piece,
            color: one.color,
            attackers: board.attackers(square, !one.color) | in_passing,
            defenders: defenders(board, square),
        })
    };
    board.iter().filter_map(hangs).collect()
}
