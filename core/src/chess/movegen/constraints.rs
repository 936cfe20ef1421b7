//! What checks and pins forbid the side to move.

use crate::chess::{Bitboard, Color, Piece, Position, attacks};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Constraints {
    /// The pieces that give check.
    pub(crate) checkers: Bitboard,
    /// Where a piece other than the king may go: anywhere, or onto a lone checker or into its way.
    pub(crate) check_mask: Bitboard,
    /// The rays, king excluded and pinner included, of the pins along ranks and files.
    pub(crate) straight_pins: Bitboard,
    /// The same along diagonals.
    pub(crate) diagonal_pins: Bitboard,
}

impl Constraints {
    /// No check and no pin.
    pub(super) const NONE: Self = Self {
        checkers: Bitboard::EMPTY,
        check_mask: Bitboard::FULL,
        straight_pins: Bitboard::EMPTY,
        diagonal_pins: Bitboard::EMPTY,
    };

    /// The constraints on `us`. They need no slider lookup, only the lines from the king.
    #[inline(always)]
    pub(crate) fn on(us: Color, position: &Position) -> Self {
        let board = position.board();
        let (king, them) = (position.king(us), board.side(!us));
        let mut checkers = them
            & ((attacks::knight(king) & board.pieces(Piece::Knight))
                | (attacks::pawn(us, king) & board.pieces(Piece::Pawn)));
        let mut check_rays = Bitboard::EMPTY;
        let mut pins = [Bitboard::EMPTY; 2];
        let aligned = [
            attacks::rook_rays(king) & board.straight_sliders(),
            attacks::bishop_rays(king) & board.diagonal_sliders(),
        ];
        for kind in 0..2 {
            for slider in aligned[kind] & them {
                let ray = attacks::between(king, slider);
                let in_the_way = ray & board.occupied();
                if in_the_way.is_empty() {
                    checkers |= slider.bitboard();
                    check_rays |= ray;
                } else if !in_the_way.has_several() && (in_the_way & them).is_empty() {
                    pins[kind] |= ray | slider.bitboard();
                }
            }
        }
        let check_mask = if checkers.is_empty() { Bitboard::FULL } else { checkers | check_rays };
        Self { checkers, check_mask, straight_pins: pins[0], diagonal_pins: pins[1] }
    }

    #[inline(always)]
    pub(super) fn forbid_nothing(&self) -> bool {
        (self.checkers | self.straight_pins | self.diagonal_pins).is_empty()
    }
}
