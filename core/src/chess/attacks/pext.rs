//! Slider attacks in one lookup, for processors with a fast PEXT instruction.

use std::arch::x86_64::_pext_u64;

use super::lines;
use crate::chess::{Bitboard, File, Rank, Square};

/// The most entries that a square has: a rook in a corner has twelve blockers.
const MOST: usize = 1 << 12;

/// The attacks of one kind of slider. The arrays are by its square.
pub(crate) struct Table {
    /// The squares whose occupation matters.
    blockers: [Bitboard; 64],
    /// An entry for every subset of the blockers, in the order that PEXT numbers them. Other squares' entries
    /// fill the rest: with one length for all, these pointers are a word each, and quicker to index.
    attacks: [&'static [Bitboard; MOST]; 64],
}

pub(crate) struct Tables {
    pub(crate) bishops: Table,
    pub(crate) rooks: Table,
}

impl Tables {
    pub(crate) fn new() -> Self {
        Self { bishops: Table::new(lines::bishop), rooks: Table::new(lines::rook) }
    }
}

impl Table {
    fn new(slider: fn(Square, Bitboard) -> Bitboard) -> Self {
        let squares: [Square; 64] = std::array::from_fn(|index| Square::from_bits(index as u32));
        let blockers = squares.map(|square| {
            let edge_ranks = (Rank::First.bitboard() | Rank::Eighth.bitboard()) & !square.rank().bitboard();
            let edge_files = (File::A.bitboard() | File::H.bitboard()) & !square.file().bitboard();
            slider(square, Bitboard::EMPTY) & !(edge_ranks | edge_files)
        });
        let mut entries = Vec::new();
        let starts = squares.map(|square| {
            let (start, all) = (entries.len(), blockers[square.index()]);
            let next = |subset: &Bitboard| Some(Bitboard(subset.0.wrapping_sub(all.0)) & all);
            let subsets = std::iter::successors(Some(Bitboard::EMPTY), next).take(1 << all.count());
            entries.extend(subsets.map(|occupied| slider(square, occupied)));
            start
        });
        entries.resize(starts[63] + MOST, Bitboard::EMPTY);
        let entries = &*entries.leak();
        let attacks = starts.map(|start| entries[start..].first_chunk().expect("the end is padded"));
        Self { blockers, attacks }
    }

    #[target_feature(enable = "bmi2")]
    #[inline]
    pub(crate) fn attacks(&self, square: Square, occupied: Bitboard) -> Bitboard {
        let index = _pext_u64(occupied.0, self.blockers[square.index()].0) as usize;
        // SAFETY: PEXT gives one bit for each blocker, so the index is below `MOST`.
        unsafe { *self.attacks[square.index()].get_unchecked(index) }
    }
}
