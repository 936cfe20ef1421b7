//! The rule sets that a position can be played under.

use super::{Board, Color, Piece};

/// Which rules a game is played by.
///
/// ```
/// use autochess::chess::{Position, Rules};
///
/// let fen = "7k/P7/8/8/8/8/8/1Q2K3 w - - 0 1";
/// assert!(Position::from_fen(fen, Rules::Standard)?.parse_move("a8=Q").is_ok());
/// assert!(Position::from_fen(fen, Rules::Autochess)?.parse_move("a8=Q").is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rules {
    /// The FIDE laws.
    #[default]
    Standard,
    /// The FIDE laws with kings and rooks that castle from any file.
    Chess960,
    /// Standard chess with two house rules. A rook that is attacked may not castle. A pawn
    /// promotes to the highest piece that its side lacks, and with none missing stays a pawn.
    Autochess,
}

impl Rules {
    /// Every rule set.
    pub const ALL: &[Self] = &[Self::Standard, Self::Chess960, Self::Autochess];

    /// `standard`, `chess960` or `autochess`.
    pub const fn name(self) -> &'static str {
        ["standard", "chess960", "autochess"][self as usize]
    }

    /// What a pawn of `color` may become on reaching the last rank, best first.
    #[inline(always)]
    pub(crate) fn promotions(self, board: &Board, color: Color) -> &'static [Piece] {
        const CHOICE: &[Piece] = &[Piece::Queen, Piece::Rook, Piece::Bishop, Piece::Knight];
        if self != Self::Autochess {
            return CHOICE;
        }
        let missing =
            CHOICE.iter().find(|&&piece| board.pieces_of(color, piece).count() < piece.initial_count());
        missing.map_or(&[Piece::Pawn], std::slice::from_ref)
    }
}
