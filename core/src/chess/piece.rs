//! The two sides and their pieces.

use std::ops::Not;

/// A side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Color {
    White,
    Black,
}

impl Color {
    /// White, then Black.
    pub const ALL: [Self; 2] = [Self::White, Self::Black];

    /// 0 for White, 1 for Black.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// `white` or `black`.
    pub const fn name(self) -> &'static str {
        ["white", "black"][self.index()]
    }

    /// What a step towards the other side adds to a square's index.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn forward(self) -> i8 {
        match self {
            Self::White => 8,
            Self::Black => -8,
        }
    }
}

impl Not for Color {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }
}

/// A kind of piece, of either colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Piece {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
}

impl Piece {
    /// From pawn to king.
    pub const ALL: [Self; 6] = [Self::Pawn, Self::Knight, Self::Bishop, Self::Rook, Self::Queen, Self::King];

    /// The place in [`Self::ALL`].
    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// `pawn` to `king`.
    pub const fn name(self) -> &'static str {
        const NAMES: &[&str; 6] = &["pawn", "knight", "bishop", "rook", "queen", "king"];
        NAMES[self.index()]
    }

    /// The English capital letter.
    #[inline(always)]
    pub const fn letter(self) -> char {
        b"PNBRQK"[self.index()] as char
    }

    /// Reads an English letter in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|piece| piece.letter() == letter.to_ascii_uppercase())
    }

    /// How many of it a side starts with.
    pub const fn initial_count(self) -> u32 {
        [8, 2, 2, 2, 1, 1][self.index()]
    }
}

/// A piece of one colour.
///
/// ```
/// use autochess::chess::{Color, ColoredPiece, Piece};
///
/// let knight = ColoredPiece::new(Color::Black, Piece::Knight);
/// assert_eq!(knight.letter(), 'n');
/// assert_eq!(ColoredPiece::from_letter('n'), Some(knight));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ColoredPiece {
    /// Whose it is.
    pub color: Color,
    /// What it is.
    pub piece: Piece,
}

impl ColoredPiece {
    /// The `piece` of `color`.
    #[inline(always)]
    pub const fn new(color: Color, piece: Piece) -> Self {
        Self { color, piece }
    }

    /// From 0 to 11: White's pawn to king, then Black's.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.color.index() * 6 + self.piece.index()
    }

    /// The letter in a FEN: a capital for White.
    #[inline(always)]
    pub const fn letter(self) -> char {
        b"PNBRQKpnbrqk"[self.index()] as char
    }

    /// Reads what [`Self::letter`] writes.
    pub fn from_letter(letter: char) -> Option<Self> {
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        Piece::from_letter(letter).map(|piece| Self::new(color, piece))
    }
}
