//! Where the pieces stand.

use super::cpu::{Cpu, Portable};
use super::{Bitboard, Color, ColoredPiece, Piece, Square, attacks};

/// The pieces on their squares, and nothing else. Any arrangement can be held.
///
/// ```
/// use autochess::chess::{Board, Color, ColoredPiece, Piece, Square};
///
/// let mut board = Board::INITIAL;
/// board.remove(Square::D1);
/// board.put(Square::E4, ColoredPiece::new(Color::White, Piece::Knight));
/// assert_eq!(board.piece_at(Square::D1), None);
/// assert_eq!(board.pieces_of(Color::White, Piece::Knight).count(), 3);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Board {
    /// By kind. A queen is among the bishops and the rooks as well, since the generator asks for sliders.
    pieces: [Bitboard; 6],
    colors: [Bitboard; 2],
}

impl Board {
    /// The board at the start of a standard game.
    pub const INITIAL: Self = Self {
        pieces: [
            Bitboard(0x00ff_0000_0000_ff00),
            Bitboard(0x4200_0000_0000_0042),
            Bitboard(0x2c00_0000_0000_002c),
            Bitboard(0x8900_0000_0000_0089),
            Bitboard(0x0800_0000_0000_0008),
            Bitboard(0x1000_0000_0000_0010),
        ],
        colors: [Bitboard(0xffff), Bitboard(0xffff << 48)],
    };

    /// Both sides' pieces of one kind.
    #[inline(always)]
    pub fn pieces(&self, piece: Piece) -> Bitboard {
        let queens = self.pieces[Piece::Queen.index()];
        let is_shared = matches!(piece, Piece::Bishop | Piece::Rook);
        self.pieces[piece.index()] ^ if is_shared { queens } else { Bitboard::EMPTY }
    }

    /// All of one side's pieces.
    #[inline(always)]
    pub fn side(&self, color: Color) -> Bitboard {
        self.colors[color.index()]
    }

    /// One side's pieces of one kind.
    #[inline(always)]
    pub fn pieces_of(&self, color: Color, piece: Piece) -> Bitboard {
        self.side(color) & self.pieces(piece)
    }

    /// Every square with a piece on it.
    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.colors[0] | self.colors[1]
    }

    /// By colour: the square of its king, on a board that has one of each.
    pub(super) fn kings(&self) -> [Square; 2] {
        Color::ALL.map(|color| Square::from_bits(self.pieces_of(color, Piece::King).0.trailing_zeros()))
    }

    /// The kind of piece on `square`.
    #[inline]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.occupied().contains(square).then(|| self.piece_on(square))
    }

    /// The kind of piece on `square`, which is occupied. Its index is put together bit by bit, with no branch.
    #[doc(hidden)]
    #[inline(always)]
    pub fn piece_on(&self, square: Square) -> Piece {
        use Piece::{Bishop, King, Knight, Pawn, Queen, Rook};
        let [_, knights, bishops, rooks, queens, kings] = self.pieces;
        let bit = |set: Bitboard| usize::from(set.contains(square));
        let index = bit(knights | rooks) | bit(bishops | rooks) << 1 | bit(queens | kings) << 2;
        const BY_INDEX: &[Piece; 8] = &[Pawn, Knight, Bishop, Rook, King, King, Queen, Queen];
        BY_INDEX[index]
    }

    /// The piece on `square`.
    #[inline]
    pub fn colored_piece_at(&self, square: Square) -> Option<ColoredPiece> {
        self.piece_at(square).map(|piece| ColoredPiece::new(self.color_on(square), piece))
    }

    /// Whose piece is on `square`, which is occupied.
    #[doc(hidden)]
    #[inline(always)]
    pub fn color_on(&self, square: Square) -> Color {
        Color::ALL[usize::from(self.side(Color::Black).contains(square))]
    }

    /// Every piece with its square, from a1 up.
    ///
    /// ```
    /// use autochess::chess::{Board, Color, ColoredPiece, Piece, Square};
    ///
    /// let rook = ColoredPiece::new(Color::White, Piece::Rook);
    /// assert_eq!(Board::INITIAL.iter().next(), Some((Square::A1, rook)));
    /// ```
    pub fn iter(&self) -> impl Iterator<Item = (Square, ColoredPiece)> {
        self.occupied().into_iter().filter_map(|square| Some((square, self.colored_piece_at(square)?)))
    }

    /// The squares where the two boards differ.
    #[doc(hidden)]
    #[inline(always)]
    pub fn differences(&self, other: &Self) -> Bitboard {
        let pairs = self.pieces.iter().zip(other.pieces).chain(self.colors.iter().zip(other.colors));
        pairs.fold(Bitboard::EMPTY, |changed, (&ours, theirs)| changed | (ours ^ theirs))
    }

    /// Puts `colored` on `square`, in place of whatever stood there.
    pub fn put(&mut self, square: Square, colored: ColoredPiece) {
        self.remove(square);
        self.toggle(colored, square.bitboard());
    }

    /// Empties `square`.
    #[inline(always)]
    pub fn remove(&mut self, square: Square) {
        for set in &mut self.pieces {
            *set &= !square.bitboard();
        }
        for set in &mut self.colors {
            *set &= !square.bitboard();
        }
    }

    /// The pieces of `color` that attack `square`, pinned or not.
    ///
    /// ```
    /// use autochess::chess::{Board, Color, Square};
    ///
    /// let attackers = Board::INITIAL.attackers(Square::F3, Color::White);
    /// assert_eq!(Vec::from_iter(attackers), [Square::G1, Square::E2, Square::G2]);
    /// ```
    pub fn attackers(&self, square: Square, color: Color) -> Bitboard {
        self.attackers_through(Portable, square, self.occupied()) & self.side(color)
    }

    /// What a `piece` on `square` would attack; nothing for a pawn, which needs a colour.
    #[doc(hidden)]
    #[inline(always)]
    pub fn reach(&self, piece: Piece, square: Square) -> Bitboard {
        let occupied = self.occupied();
        match piece {
            Piece::Pawn => Bitboard::EMPTY,
            Piece::Knight => attacks::knight(square),
            Piece::Bishop => Portable.bishop(square, occupied),
            Piece::Rook => Portable.rook(square, occupied),
            Piece::Queen => Portable.bishop(square, occupied) | Portable.rook(square, occupied),
            Piece::King => attacks::king(square),
        }
    }

    /// Both sides' attackers of `square`, were only `occupied` in the sliders' way.
    #[inline(always)]
    pub(crate) fn attackers_through(&self, cpu: impl Cpu, square: Square, occupied: Bitboard) -> Bitboard {
        (attacks::pawn(Color::White, square) & self.pieces_of(Color::Black, Piece::Pawn))
            | (attacks::pawn(Color::Black, square) & self.pieces_of(Color::White, Piece::Pawn))
            | (attacks::knight(square) & self.pieces(Piece::Knight))
            | (attacks::king(square) & self.pieces(Piece::King))
            | (cpu.bishop(square, occupied) & self.diagonal_sliders())
            | (cpu.rook(square, occupied) & self.straight_sliders())
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn diagonal_sliders(&self) -> Bitboard {
        self.pieces[Piece::Bishop.index()]
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn straight_sliders(&self) -> Bitboard {
        self.pieces[Piece::Rook.index()]
    }

    /// Adds `colored` to each of `squares` that is empty, and takes it off each that holds it.
    #[inline(always)]
    pub(crate) fn toggle(&mut self, colored: ColoredPiece, squares: Bitboard) {
        self.pieces[colored.piece.index()] ^= squares;
        self.colors[colored.color.index()] ^= squares;
        if colored.piece == Piece::Queen {
            self.pieces[Piece::Bishop.index()] ^= squares;
            self.pieces[Piece::Rook.index()] ^= squares;
        }
    }

    /// Whether the material alone shows that neither side can ever mate: kings with at most one
    /// knight, or with bishops that all stand on one colour.
    #[inline(always)]
    pub fn has_insufficient_material(&self) -> bool {
        if (self.pieces(Piece::Pawn) | self.straight_sliders()).any() {
            return false;
        }
        let (knights, bishops) = (self.pieces(Piece::Knight), self.pieces(Piece::Bishop));
        let one_colour = (bishops & Bitboard::DARK).is_empty() || (bishops & !Bitboard::DARK).is_empty();
        !(knights | bishops).has_several() || (knights.is_empty() && one_colour)
    }
}
