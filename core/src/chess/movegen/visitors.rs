//! What can be done with the moves as they are generated.

use std::mem::MaybeUninit;

use crate::chess::moves::MAX_MOVES;
use crate::chess::{Bitboard, Move, MoveList, Piece, Square};

/// Receives legal moves. The sets may be empty.
pub(crate) trait Visitor {
    /// Any one move.
    fn single(&mut self, mv: Move);

    /// Plain moves of the piece on `from`. Its kind is a constant, unless it is pinned.
    #[inline(always)]
    fn moves(&mut self, _: Piece, from: Square, targets: Bitboard) {
        for to in targets {
            self.single(Move::plain(from, to));
        }
    }

    /// Plain moves of pawns, each of which goes `step` indices to its target.
    #[inline(always)]
    fn pawn_moves(&mut self, step: i8, targets: Bitboard) {
        for to in targets {
            self.single(Move::plain(to.offset(-step), to));
        }
    }

    /// The same for pawns that become each of `pieces`.
    #[inline(always)]
    fn promotions(&mut self, step: i8, targets: Bitboard, pieces: &[Piece]) {
        for to in targets {
            for &piece in pieces {
                self.single(Move::promoting(to.offset(-step), to, piece));
            }
        }
    }
}

/// Calls a function with each move.
pub(crate) struct Each<F>(pub(crate) F);

impl<F: FnMut(Move)> Visitor for Each<F> {
    #[inline(always)]
    fn single(&mut self, mv: Move) {
        self.0(mv);
    }
}

/// Lists the moves, a batch at a time whether there are that many or not. Writing a few that are then
/// overwritten costs less than mispredicting where each piece's moves end.
pub(crate) struct List<'a> {
    /// The first `length` are moves. A batch never runs past the end: see [`MAX_MOVES`].
    slots: &'a mut [MaybeUninit<Move>; MAX_MOVES],
    length: usize,
}

impl List<'_> {
    /// Makes `moves` the list of what `generate` visits. They are written in place, as a list is large.
    #[inline(always)]
    pub(crate) fn fill(moves: &mut MoveList, generate: impl FnOnce(&mut List)) {
        // SAFETY: the pointer is to the list's buffer of `MAX_MOVES` slots, which need not be initialised.
        let mut list = List { slots: unsafe { &mut *moves.as_mut_ptr().cast() }, length: 0 };
        generate(&mut list);
        let length = list.length;
        // SAFETY: each slot that `length` counts was written, through a checked index.
        unsafe { moves.set_len(length) };
    }

    #[inline(always)]
    fn extend<const BATCH: usize>(
        &mut self,
        Bitboard(mut targets): Bitboard,
        to_move: impl Fn(Square) -> Move,
    ) {
        let mut start = self.length;
        self.length += targets.count_ones() as usize;
        loop {
            for slot in &mut self.slots[start..start + BATCH] {
                slot.write(to_move(Square::from_bits(targets.trailing_zeros())));
                targets &= targets.wrapping_sub(1);
            }
            if targets == 0 {
                break;
            }
            start += BATCH;
        }
    }
}

impl Visitor for List<'_> {
    #[inline(always)]
    fn single(&mut self, mv: Move) {
        self.slots[self.length].write(mv);
        self.length += 1;
    }

    #[inline(always)]
    fn moves(&mut self, _: Piece, from: Square, targets: Bitboard) {
        self.extend::<4>(targets, |to| Move::plain(from, to));
    }

    #[inline(always)]
    fn pawn_moves(&mut self, step: i8, targets: Bitboard) {
        let to_move = |to: Square| Move::plain(to.offset(-step), to);
        // Most pawns can step forward, and few can capture.
        match step.abs() {
            8 => self.extend::<8>(targets, to_move),
            16 => self.extend::<6>(targets, to_move),
            _ => self.extend::<1>(targets, to_move),
        }
    }
}

/// Counts the moves without making them.
pub(crate) struct Count(pub(crate) u32);

impl Visitor for Count {
    #[inline(always)]
    fn single(&mut self, _: Move) {
        self.0 += 1;
    }

    #[inline(always)]
    fn moves(&mut self, _: Piece, _: Square, targets: Bitboard) {
        self.0 += targets.count();
    }

    #[inline(always)]
    fn pawn_moves(&mut self, _: i8, targets: Bitboard) {
        self.0 += targets.count();
    }

    #[inline(always)]
    fn promotions(&mut self, _: i8, targets: Bitboard, pieces: &[Piece]) {
        self.0 += targets.count() * pieces.len() as u32;
    }
}

/// Looks for one move among those of the piece on its starting square.
pub(crate) struct Find {
    pub(crate) sought: Move,
    pub(crate) found: bool,
}

impl Visitor for Find {
    #[inline(always)]
    fn single(&mut self, mv: Move) {
        self.found |= mv == self.sought;
    }

    #[inline(always)]
    fn moves(&mut self, _: Piece, _: Square, targets: Bitboard) {
        self.found |= self.sought.is_plain() & targets.contains(self.sought.to());
    }

    #[inline(always)]
    fn pawn_moves(&mut self, _: i8, targets: Bitboard) {
        self.moves(Piece::Pawn, self.sought.from(), targets);
    }
}
