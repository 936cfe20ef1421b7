//! What the waiting side may enter ahead of its turn.

use serde::{Serialize, Serializer};

use crate::chess::{Bitboard, Position, Square};

/// It serialises as [`Dests`](super::Dests) does: a map from each starting square to its targets.
pub struct Premoves(Vec<(Square, Vec<Square>)>);

impl Premoves {
    /// Those of the pieces on `from`. There are none if the side to move has no move to make first.
    pub(crate) fn new(position: &Position, from: Bitboard) -> Self {
        let from = if position.has_legal_move() { from } else { Bitboard::EMPTY };
        let wanted = position.premoves().filter(|&(square, _)| from.contains(square));
        let mut all: Vec<_> = wanted.map(|(square, targets)| (square, Vec::from_iter(targets))).collect();
        all.sort_by_key(|(square, _)| square.letters());
        all.iter_mut().for_each(|(_, targets)| targets.sort_by_key(|square| square.letters()));
        Self(all)
    }
}

impl Serialize for Premoves {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(from, targets)| (from, targets)))
    }
}
