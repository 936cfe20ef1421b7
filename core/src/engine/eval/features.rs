//! The network's inputs: each piece on its square, as one side sees it from where its king stands.

use crate::chess::{Board, Color, ColoredPiece, Square};

/// Inputs for one place of the king: twelve pieces on 64 squares.
pub const PER_KING_ZONE: usize = 12 * 64;
/// Places of the king that have their own weights.
pub const KING_ZONES: usize = 8;
/// All inputs.
pub const INPUTS: usize = KING_ZONES * PER_KING_ZONE;
/// Output layers, of which the number of pieces chooses one.
pub const PHASES: usize = 8;

/// By the king's rank, and its distance from the nearer side of the board.
#[rustfmt::skip]
const ZONE: [[u8; 4]; 8] = [
    [0, 0, 1, 2],
    [3, 3, 4, 4],
    [5; 4],
    [6; 4],
    [7; 4], [7; 4], [7; 4], [7; 4],
];

/// How one side sees the board: from its own first rank, mirrored to put its king on files a to d.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    color: Color,
    /// XORed into a square's index.
    flip: u8,
    zone: u8,
}

impl View {
    /// The view of `color` with its king on `king`.
    #[inline(always)]
    pub fn new(color: Color, king: Square) -> Self {
        let flip = color as u8 * 56 + if king.file().index() >= 4 { 7 } else { 0 };
        let seen = king.index() ^ usize::from(flip);
        Self { color, flip, zone: ZONE[seen / 8 % 8][seen % 4] }
    }

    /// The king's zone.
    #[inline(always)]
    pub fn zone(self) -> usize {
        self.zone.into()
    }

    /// The input that is on when `colored` stands on `square`.
    #[inline(always)]
    pub fn input(self, colored: ColoredPiece, square: Square) -> usize {
        let plane = usize::from(colored.color != self.color) * 6 + colored.piece.index();
        self.zone() * PER_KING_ZONE + plane * 64 + (square.index() ^ usize::from(self.flip))
    }

    /// How many different views there are.
    pub(super) const COUNT: usize = KING_ZONES * 4;

    /// Below [`Self::COUNT`], and different for each view.
    #[inline(always)]
    pub(super) fn index(self) -> usize {
        self.zone() * 4 + self.color.index() * 2 + usize::from(self.flip & 1)
    }
}

/// The output layer for a board with this many pieces, from 2 to 32.
#[inline(always)]
pub fn phase(pieces: u32) -> usize {
    (pieces.saturating_sub(1) as usize / 4).min(PHASES - 1)
}

#[inline(always)]
pub(super) fn phase_of(board: &Board) -> usize {
    phase(board.occupied().count())
}
