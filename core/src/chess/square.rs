//! Files, ranks and squares.

use std::fmt;

use super::{Bitboard, Color};

macro_rules! coordinate {
    ($(#[$doc:meta])* $name:ident, $first:literal, $($variant:ident)*) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[allow(missing_docs)]
        pub enum $name { $($variant),* }

        impl $name {
            /// All eight, in rising order.
            pub const ALL: [Self; 8] = [$(Self::$variant),*];

            /// From 0 to 7.
            #[inline(always)]
            pub const fn index(self) -> usize {
                self as usize
            }

            /// The character that names it in a square.
            pub const fn to_char(self) -> char {
                ($first + self as u8) as char
            }

            /// Reads what [`Self::to_char`] writes.
            pub fn from_char(name: char) -> Option<Self> {
                Self::ALL.into_iter().find(|candidate| candidate.to_char() == name)
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.to_char().fmt(f)
            }
        }
    };
}

coordinate!(
    /// A column of the board.
    File, b'a', A B C D E F G H
);
coordinate!(
    /// A row of the board, counted from White's side.
    Rank, b'1', First Second Third Fourth Fifth Sixth Seventh Eighth
);

impl File {
    /// The file's eight squares.
    #[inline(always)]
    pub const fn bitboard(self) -> Bitboard {
        Bitboard(0x0101_0101_0101_0101 << self.index())
    }
}

impl Rank {
    /// The rank's eight squares.
    #[inline(always)]
    pub const fn bitboard(self) -> Bitboard {
        Bitboard(0xff << (8 * self.index()))
    }

    /// The rank as counted from `color`'s side: Black's second rank is the seventh.
    #[inline(always)]
    pub const fn relative_to(self, color: Color) -> Self {
        match color {
            Color::White => self,
            Color::Black => Self::ALL[7 - self.index()],
        }
    }
}

/// One of the 64 squares.
///
/// ```
/// use autochess::chess::{File, Rank, Square};
///
/// assert_eq!(Square::new(File::E, Rank::Fourth), Square::E4);
/// assert_eq!(Square::from_name("e4"), Some(Square::E4));
/// assert_eq!(Square::E4.to_string(), "e4");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

macro_rules! name_squares {
    ($($name:ident)*) => {
        enum Order { $($name),* }
        #[allow(missing_docs)]
        impl Square { $(pub const $name: Self = Self(Order::$name as u8);)* }
    };
}

name_squares! {
    A1 B1 C1 D1 E1 F1 G1 H1 A2 B2 C2 D2 E2 F2 G2 H2 A3 B3 C3 D3 E3 F3 G3 H3 A4 B4 C4 D4 E4 F4 G4 H4
    A5 B5 C5 D5 E5 F5 G5 H5 A6 B6 C6 D6 E6 F6 G6 H6 A7 B7 C7 D7 E7 F7 G7 H7 A8 B8 C8 D8 E8 F8 G8 H8
}

impl Square {
    /// The square where a file and a rank cross.
    #[inline(always)]
    pub const fn new(file: File, rank: Rank) -> Self {
        Self(rank as u8 * 8 + file as u8)
    }

    /// The square with this [`index`](Self::index), if there is one.
    pub const fn from_index(index: usize) -> Option<Self> {
        if index < 64 { Some(Self(index as u8)) } else { None }
    }

    /// The square in the low six bits.
    #[inline(always)]
    pub(crate) const fn from_bits(bits: u32) -> Self {
        Self(bits as u8 & 63)
    }

    /// Reads a name such as `e4`, in either letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        let &[file, rank] = name.as_bytes() else { return None };
        Some(Self::new(File::from_char(file.to_ascii_lowercase().into())?, Rank::from_char(rank.into())?))
    }

    /// The two bytes of its name.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn letters(self) -> [u8; 2] {
        const NAMES: &[[u8; 2]; 64] = &{
            let (mut names, mut index) = ([[0; 2]; 64], 0);
            while index < 64 {
                names[index as usize] = [b'a' + index % 8, b'1' + index / 8];
                index += 1;
            }
            names
        };
        NAMES[self.index()]
    }

    /// 0 for a1, 7 for h1, 63 for h8.
    #[inline(always)]
    pub const fn index(self) -> usize {
        // The mask changes nothing, and lets the compiler drop bounds checks.
        (self.0 & 63) as usize
    }

    /// The square's file.
    #[inline(always)]
    pub const fn file(self) -> File {
        File::ALL[self.index() % 8]
    }

    /// The square's rank.
    #[inline(always)]
    pub const fn rank(self) -> Rank {
        Rank::ALL[self.index() / 8]
    }

    /// The same file, on the rank as counted from the other side.
    #[inline(always)]
    pub const fn flip_rank(self) -> Self {
        Self(self.0 ^ 56)
    }

    /// The set of this square alone.
    #[inline(always)]
    pub const fn bitboard(self) -> Bitboard {
        Bitboard(1 << self.index())
    }

    /// The square `step` indices away, wrapping round the board.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn offset(self, step: i8) -> Self {
        Self(self.0.wrapping_add_signed(step) & 63)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.file(), self.rank())
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
