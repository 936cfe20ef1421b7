//! Moves, and lists of them.

use std::fmt;
use std::num::NonZeroU16;

use arrayvec::ArrayVec;

use super::{CastlingSide, Piece, Square};

/// More moves than any valid position has: fifteen queens with 27 each, and a king's ten. Only four
/// squares give a queen over 25, so at least 22 places are always spare.
pub(crate) const MAX_MOVES: usize = 15 * 27 + 10;

/// The legal moves of a position, held on the stack.
pub type MoveList = ArrayVec<Move, MAX_MOVES>;

/// A move, in two bytes. It has meaning only with the position that it came from.
///
/// Castling is the king's move onto its own rook, which is unambiguous in Chess960 too.
///
/// ```
/// use autochess::chess::{CastlingSide, Piece, Position, Rules, Square};
///
/// let position = Position::from_fen("4k3/P7/8/8/8/8/8/4K2R w K - 0 1", Rules::Standard)?;
/// let castling = position.parse_move("O-O")?;
/// assert_eq!((castling.from(), castling.to()), (Square::E1, Square::H1));
/// assert_eq!(castling.castling_side(), Some(CastlingSide::King));
/// assert_eq!(position.parse_move("a8=N")?.promotion(), Some(Piece::Knight));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(NonZeroU16);

// The top four bits. No kind is zero, so that `Option<Move>` is two bytes as well.
const PLAIN: u16 = 1;
const EN_PASSANT: u16 = 2;
const CASTLING: u16 = 3;
const NULL: u16 = 4;
/// Plus the new piece's index.
const PROMOTION: u16 = 8;

impl Move {
    #[inline(always)]
    const fn pack(from: Square, to: Square, kind: u16) -> Self {
        let bits = from.index() as u16 | (to.index() as u16) << 6 | kind << 12;
        Self(NonZeroU16::new(bits).expect("no kind is zero"))
    }

    #[inline(always)]
    pub(crate) const fn plain(from: Square, to: Square) -> Self {
        Self::pack(from, to, PLAIN)
    }

    #[inline(always)]
    pub(crate) const fn en_passant(from: Square, to: Square) -> Self {
        Self::pack(from, to, EN_PASSANT)
    }

    #[inline(always)]
    pub(crate) const fn castling(king: Square, rook: Square) -> Self {
        Self::pack(king, rook, CASTLING)
    }

    pub(super) const fn null(king: Square) -> Self {
        Self::pack(king, king, NULL)
    }

    /// A pawn's move to the last rank. Staying a pawn, as the house rules allow, is a plain move.
    #[inline(always)]
    pub(crate) const fn promoting(from: Square, to: Square, piece: Piece) -> Self {
        match piece {
            Piece::Pawn => Self::plain(from, to),
            _ => Self::pack(from, to, PROMOTION + piece as u16),
        }
    }

    /// Any bits make a move, so check it with [`Position::is_legal`](super::Position::is_legal).
    #[doc(hidden)]
    #[inline(always)]
    pub fn from_bits(bits: u16) -> Option<Self> {
        NonZeroU16::new(bits).map(Self)
    }

    #[doc(hidden)]
    #[inline(always)]
    pub const fn bits(self) -> u16 {
        self.0.get()
    }

    #[inline(always)]
    const fn kind(self) -> u16 {
        self.bits() >> 12
    }

    /// The square that the piece leaves.
    #[inline(always)]
    pub const fn from(self) -> Square {
        Square::from_bits(self.bits() as u32)
    }

    /// The square that the piece goes to; for castling, the rook's square.
    #[inline(always)]
    pub const fn to(self) -> Square {
        Square::from_bits(self.bits() as u32 >> 6)
    }

    /// What the pawn becomes.
    #[inline(always)]
    pub fn promotion(self) -> Option<Piece> {
        Piece::ALL.get(usize::from(self.kind().checked_sub(PROMOTION)?)).copied()
    }

    /// Whether a pawn takes en passant.
    #[inline(always)]
    pub const fn is_en_passant(self) -> bool {
        self.kind() == EN_PASSANT
    }

    /// Whether this is a [null move](super::Position::null_move), whose squares are both the king's.
    #[inline(always)]
    pub const fn is_null(self) -> bool {
        self.kind() == NULL
    }

    /// The wing, if the move is castling.
    #[inline(always)]
    pub fn castling_side(self) -> Option<CastlingSide> {
        (self.kind() == CASTLING).then(|| CastlingSide::of(self.from(), self.to()))
    }

    /// Whether the move is none of castling, en passant and promotion.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn is_plain(self) -> bool {
        self.kind() == PLAIN
    }

    /// Where a piece that this move takes would stand.
    #[inline(always)]
    pub const fn capture_square(self) -> Square {
        if self.is_en_passant() { Square::new(self.to().file(), self.from().rank()) } else { self.to() }
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.from(), self.to())?;
        self.promotion().map_or(Ok(()), |piece| write!(f, "{}", piece.letter().to_ascii_lowercase()))
    }
}
