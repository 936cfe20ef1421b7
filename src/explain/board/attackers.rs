//! Who attacks each square.

use super::exchange::takes_safely;
use super::geometry::those;
use crate::chess::{Bitboard, Color, Position, Square};

/// The pieces that attack one square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attackers {
    /// The square.
    pub square: Square,
    /// White's pieces that attack or defend it, pinned or not.
    pub white: Bitboard,
    /// Black's, likewise.
    pub black: Bitboard,
    /// Those that could take the piece there, were it their move, and lose nothing in the exchange.
    pub safe_captures: Bitboard,
}

/// The attackers of each square that has any, from a1 to h8.
///
/// ```
/// use autochess::chess::{Position, Square};
///
/// let position: Position = "4k3/8/3p4/4p3/3P4/5N2/8/4K3 w - - 0 1".parse()?;
/// let all = autochess::explain::attacks(&position);
/// let e5 = all.iter().find(|attackers| attackers.square == Square::E5).ok_or("not attacked")?;
/// assert_eq!((e5.white.count(), e5.black.count()), (2, 1));
/// assert_eq!(e5.safe_captures, Square::D4.bitboard());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn attacks(position: &Position) -> Vec<Attackers> {
    let board = position.board();
    let of_square = |square: Square| {
        let [white, black] = Color::ALL.map(|color| board.attackers(square, color));
        let safe_captures = those(white | black, |from| takes_safely(board, from, square));
        (white | black).any().then_some(Attackers { square, white, black, safe_captures })
    };
    Bitboard::FULL.into_iter().filter_map(of_square).collect()
}
