//! The king's steps, and castling.

use super::{Generator, Visitor};
use crate::chess::cpu::Cpu;
use crate::chess::{Bitboard, CastlingSide, Move, Piece, Rank, Rules, Square, attacks};

/// The files that matter to one castling.
#[derive(Clone, Copy)]
struct Paths {
    /// Those that the king crosses or lands on.
    king: u8,
    /// Those that king or rook cross or land on, but for the two that they start from.
    clear: u8,
}

/// By the king's file and the rook's.
static PATHS: [[Paths; 8]; 8] = {
    const fn path(from: usize, to: usize) -> u8 {
        (1u8 << from).abs_diff(1 << to) & !(1 << from) | 1 << to
    }
    let (mut paths, mut i) = ([[Paths { king: 0, clear: 0 }; 8]; 8], 0);
    while i < 64 {
        let (king, rook) = (i / 8, i % 8);
        let (king_to, rook_to) = if rook > king { (6, 5) } else { (2, 3) };
        let clear = (path(king, king_to) | path(rook, rook_to)) & !(1 << king | 1 << rook);
        paths[king][rook] = Paths { king: path(king, king_to), clear };
        i += 1;
    }
    paths
};

impl<C: Cpu> Generator<'_, C> {
    #[inline(always)]
    pub(super) fn king_moves(&self, visitor: &mut impl Visitor) {
        let king = self.position.king(self.us);
        if !self.wanted.from.contains(king) {
            return;
        }
        let occupied = self.position.board().occupied();
        let steps = attacks::king(king) & self.destinations();
        let mut rooks = self.position.castling_rooks() & Rank::First.relative_to(self.us).bitboard();
        if !self.wanted.quiet || self.constraints.checkers.any() {
            rooks = Bitboard::EMPTY;
        } else if rooks.any() {
            // The squares between the two must be empty, in Chess960 too.
            rooks &= self.cpu.rook(king, occupied);
        }
        if (steps | rooks).is_empty() {
            return;
        }
        let attacked = self.attacked(occupied ^ king.bitboard());
        visitor.moves(Piece::King, king, steps & !attacked);
        for rook in rooks {
            let in_the_way = self.on_home_rank(paths(king, rook).clear) & occupied;
            let unsafe_squares = self.must_be_safe(king, rook) & attacked;
            if (in_the_way | unsafe_squares).is_empty() && !self.is_shielded_by(king, rook) {
                visitor.single(Move::castling(king, rook));
            }
        }
    }

    #[inline(always)]
    fn on_home_rank(&self, files: u8) -> Bitboard {
        Bitboard(u64::from(files) << (8 * Rank::First.relative_to(self.us).index()))
    }

    #[inline(always)]
    fn must_be_safe(&self, king: Square, rook: Square) -> Bitboard {
        let house_rules = self.position.rules() == Rules::Autochess;
        self.on_home_rank(paths(king, rook).king) | Bitboard(u64::from(house_rules) << rook.index())
    }

    /// In Chess960, the rook may be all that stands between the king's new square and an enemy behind it.
    #[inline(always)]
    fn is_shielded_by(&self, king: Square, rook: Square) -> bool {
        let board = self.position.board();
        let enemies = board.side(!self.us) & board.straight_sliders() & self.on_home_rank(u8::MAX);
        let others = board.occupied() ^ king.bitboard() ^ rook.bitboard();
        enemies.any()
            && (self.cpu.rook(CastlingSide::of(king, rook).king_to(self.us), others) & enemies).any()
    }

    /// The squares that the other side attacks, were only `occupied` in its sliders' way.
    #[inline(always)]
    fn attacked(&self, occupied: Bitboard) -> Bitboard {
        let (them, board) = (!self.us, self.position.board());
        let [knights, diagonal, straight] =
            [board.pieces(Piece::Knight), board.diagonal_sliders(), board.straight_sliders()];
        let theirs = board.side(them);
        self.cpu.attacked([knights & theirs, diagonal & theirs, straight & theirs], occupied)
            | attacks::pawns(them, board.pieces_of(them, Piece::Pawn))
            | attacks::king(self.position.king(them))
    }
}

#[inline(always)]
fn paths(king: Square, rook: Square) -> Paths {
    PATHS[king.index() % 8][rook.index() % 8]
}
