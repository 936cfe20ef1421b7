//! Slider attacks in one lookup, for processors with a fast PEXT instruction.

use super::lines;
use crate::chess::{Bitboard, File, Rank, Square};

/// The next power of two above the 107,648 entries in use, so that a mask is the bounds check.
const ENTRIES: usize = 1 << 17;

/// One slider on one square.
pub(crate) struct Slot {
    /// The squares whose occupation matters.
    pub(crate) blockers: Bitboard,
    start: usize,
}

pub(crate) struct Tables {
    pub(crate) bishops: [Slot; 64],
    pub(crate) rooks: [Slot; 64],
    attacks: Box<[Bitboard; ENTRIES]>,
}

impl Tables {
    pub(crate) fn new() -> Self {
        let mut attacks = Vec::with_capacity(ENTRIES);
        let mut slots = |slider: fn(Square, Bitboard) -> Bitboard| {
            std::array::from_fn(|index| fill(&mut attacks, Square::from_bits(index as u32), slider))
        };
        let (bishops, rooks) = (slots(lines::bishop), slots(lines::rook));
        attacks.resize(ENTRIES, Bitboard::EMPTY);
        Self { bishops, rooks, attacks: attacks.try_into().expect("just resized to fit") }
    }

    /// The attacks for `index`, the occupied squares extracted by the slot's blockers.
    #[inline(always)]
    pub(crate) fn attacks(&self, slot: &Slot, index: u64) -> Bitboard {
        self.attacks[(slot.start + index as usize) % ENTRIES]
    }
}

/// Appends the attacks for every subset of the blockers, in the order that PEXT numbers them.
fn fill(attacks: &mut Vec<Bitboard>, square: Square, slider: fn(Square, Bitboard) -> Bitboard) -> Slot {
    let edge_ranks = (Rank::First.bitboard() | Rank::Eighth.bitboard()) & !square.rank().bitboard();
    let edge_files = (File::A.bitboard() | File::H.bitboard()) & !square.file().bitboard();
    let blockers = slider(square, Bitboard::EMPTY) & !(edge_ranks | edge_files);
    let start = attacks.len();
    let mut occupied = Bitboard::EMPTY;
    for _ in 0..1 << blockers.count() {
        attacks.push(slider(square, occupied));
        occupied = Bitboard(occupied.0.wrapping_sub(blockers.0)) & blockers;
    }
    Slot { blockers, start }
}
