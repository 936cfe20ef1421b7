//! Where king and rook go when they castle.

use super::{Color, File, Position, Rank, Square};

/// The wing that a king castles to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CastlingSide {
    /// `O-O`, with the rook towards the h-file.
    King,
    /// `O-O-O`, with the rook towards the a-file.
    Queen,
}

impl CastlingSide {
    /// The king's side, then the queen's.
    pub const ALL: [Self; 2] = [Self::King, Self::Queen];

    /// `O-O` or `O-O-O`.
    pub const fn san(self) -> &'static str {
        ["O-O", "O-O-O"][self as usize]
    }

    /// The side on which `rook` stands of `king`.
    #[inline(always)]
    pub fn of(king: Square, rook: Square) -> Self {
        if rook > king { Self::King } else { Self::Queen }
    }

    /// Where the king lands.
    #[inline(always)]
    pub fn king_to(self, color: Color) -> Square {
        self.back_rank_square(color, File::G, File::C)
    }

    /// Where the rook lands.
    #[inline(always)]
    pub fn rook_to(self, color: Color) -> Square {
        self.back_rank_square(color, File::F, File::D)
    }

    /// Where the rook starts in standard chess.
    pub fn corner(self, color: Color) -> Square {
        self.back_rank_square(color, File::H, File::A)
    }

    #[inline(always)]
    fn back_rank_square(self, color: Color, king_side: File, queen_side: File) -> Square {
        Square::new(if self == Self::King { king_side } else { queen_side }, Rank::First.relative_to(color))
    }
}

impl Position {
    /// The rook with which `color` still has the right to castle on `side`.
    ///
    /// ```
    /// use autochess::chess::{CastlingSide, Color, Position, Rules, Square};
    ///
    /// let position = Position::from_fen("4k3/8/8/8/8/8/8/1R2K1R1 w G - 0 1", Rules::Chess960)?;
    /// assert_eq!(position.castling_rook(Color::White, CastlingSide::King), Some(Square::G1));
    /// assert_eq!(position.castling_rook(Color::White, CastlingSide::Queen), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn castling_rook(&self, color: Color, side: CastlingSide) -> Option<Square> {
        let rooks = self.castling_rooks() & Rank::First.relative_to(color).bitboard();
        rooks.into_iter().find(|&rook| CastlingSide::of(self.king(color), rook) == side)
    }
}
