//! Moves in the order of their UCI, which falls out of the sets with no sorting.

use super::{Visitor, Wanted};
use crate::chess::cpu::{Cpu, dispatch};
use crate::chess::{Bitboard, Move, Piece, Position, Square};

struct BySquare {
    /// By the mover's square: where its plain moves go.
    targets: [Bitboard; 64],
    movers: Bitboard,
    others: Vec<Move>,
}

impl Visitor for BySquare {
    fn single(&mut self, mv: Move) {
        self.others.push(mv);
    }

    #[inline(always)]
    fn moves(&mut self, _: Piece, from: Square, targets: Bitboard) {
        self.targets[from.index()] |= targets;
        self.movers |= Bitboard(u64::from(targets.any()) << from.index());
    }

    #[inline(always)]
    fn pawn_moves(&mut self, step: i8, targets: Bitboard) {
        self.movers |= targets.shift(-step);
        for to in targets {
            self.targets[to.offset(-step).index()] |= to.bitboard();
        }
    }
}

impl Position {
    /// The legal moves of the pieces on `from`, in the order of their UCI.
    #[doc(hidden)]
    pub fn alphabetical_moves(&self, from: Bitboard) -> Vec<Move> {
        dispatch!(cpu => cpu.run(
            #[inline(always)]
            || self.alphabetical_moves_on(cpu, from)
        ))
    }

    #[inline(always)]
    fn alphabetical_moves_on(&self, cpu: impl Cpu, from: Bitboard) -> Vec<Move> {
        let mut found =
            BySquare { targets: [Bitboard::EMPTY; 64], movers: Bitboard::EMPTY, others: Vec::new() };
        super::generate(cpu, self, &self.constraints(), Wanted { from, ..Wanted::ALL }, &mut found);
        let mut moves = Vec::with_capacity(64);
        for from in by_name(found.movers) {
            for to in by_name(found.targets[from.index()]) {
                moves.push(Move::plain(from, to));
            }
        }
        for other in found.others {
            let name = self.uci_text(other);
            moves.insert(moves.partition_point(|&mv| self.uci_text(mv).as_bytes() < name.as_bytes()), other);
        }
        moves
    }
}

/// a1, a2, … h8: the squares of the board mirrored in its long diagonal, mirrored back.
#[inline(always)]
fn by_name(Bitboard(mut bits): Bitboard) -> impl Iterator<Item = Square> {
    for (mask, distance) in
        [(0x0f0f_0f0f_0000_0000, 28), (0x3333_0000_3333_0000, 14), (0x5500_5500_5500_5500, 7)]
    {
        let swapped = mask & (bits ^ bits << distance);
        bits ^= swapped ^ swapped >> distance;
    }
    Bitboard(bits).into_iter().map(|square| Square::from_bits((square.index() as u32 * 65) >> 3))
}
