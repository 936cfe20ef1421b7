//! A list of moves that gives out the best one left. Most nodes need only a few, so this beats sorting.

use arrayvec::ArrayVec;

use crate::chess::cpu::Cpu;
use crate::chess::movegen::{self, List, Wanted};
use crate::chess::moves::MAX_MOVES;
use crate::chess::{Move, MoveList};

use super::node::Node;

/// Keys are compared a vector at a time.
const LANES: usize = 8;
const INDEX_BITS: u32 = MAX_MOVES.ilog2() + 1;
const TAKEN: i32 = i32::MIN;

pub(super) struct RankedMoves {
    moves: MoveList,
    /// Each move's score above its index, or `TAKEN`. More `TAKEN` follow, to fill the last vector.
    keys: ArrayVec<i32, { MAX_MOVES + LANES }>,
}

impl RankedMoves {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self { moves: MoveList::new(), keys: ArrayVec::new() }
    }

    /// Replaces the list with the wanted moves of `node`, each ranked by its `score`.
    #[inline(always)]
    pub(super) fn generate(
        &mut self,
        cpu: impl Cpu,
        node: &Node,
        wanted: Wanted,
        score: impl Fn(Move) -> i32,
    ) {
        List::fill(
            &mut self.moves,
            #[inline(always)]
            |list| movegen::generate(cpu, &node.position, &node.constraints, wanted, list),
        );
        self.keys.clear();
        for (&mv, index) in self.moves.iter().zip(0..) {
            self.keys.push(score(mv) << INDEX_BITS | index);
        }
        self.keys.try_extend_from_slice(&[TAKEN; LANES - 1]).ok();
    }

    /// Takes out the best move left, and returns it with its score.
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<(Move, i32)> {
        let mut best = [TAKEN; LANES];
        for keys in self.keys.as_chunks::<LANES>().0 {
            best = std::array::from_fn(|lane| best[lane].max(keys[lane]));
        }
        let key = Some(best.into_iter().fold(TAKEN, i32::max)).filter(|&key| key != TAKEN)?;
        let index = key as usize % (1 << INDEX_BITS);
        self.keys[index] = TAKEN;
        Some((self.moves[index], key >> INDEX_BITS))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::cpu::Portable;
    use crate::chess::{Position, Rules};
    use crate::engine::bench;

    #[test]
    fn every_move_comes_out_once_and_the_best_first() {
        let score = |mv: Move| mv.to().index() as i32 * 5000 - 200_000;
        for fen in bench::POSITIONS {
            let node = Node::new(&Position::from_fen(fen, Rules::Chess960).unwrap());
            let mut ranked = RankedMoves::new();
            ranked.generate(Portable, &node, Wanted::ALL, score);
            let popped: Vec<_> = std::iter::from_fn(|| ranked.pop()).collect();
            assert!(popped.is_sorted_by_key(|&(_, score)| -score));
            assert_eq!(popped.len(), node.position.legal_moves().len());
            assert!(node.position.legal_moves().iter().all(|&mv| popped.contains(&(mv, score(mv)))));
        }
    }
}
