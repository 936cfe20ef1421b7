//! Probing and storing the transposition table (TT) from a node.

use super::Search;
use super::draws::FIFTY_MOVES;
use super::stack::Candidate;
use crate::chess::Move;
use crate::chess::cpu::Cpu;
use crate::engine::table::{Bound, Entry};
use crate::engine::value::{self, MAX_PLY, Value};

/// The depth stored for a search of captures alone.
pub(super) const QUIESCENCE_DEPTH: i32 = 0;

impl<C: Cpu> Search<'_, C> {
    /// The table's entry for this node, with a mate counted from the root.
    #[inline(always)]
    pub(super) fn probe_tt(&self) -> Option<Entry> {
        let mut entry = self.table.probe(self.frame().table_key)?;
        if value::is_decisive(entry.score) {
            // The mate may have been found with a lower clock, and come too late for this one.
            let plies_left = FIFTY_MOVES.saturating_sub(self.node().position.halfmove_clock());
            if value::distance(entry.score) > plies_left as i32 {
                entry.bound = Bound::None;
            }
            entry.score -= entry.score.signum() * self.ply as Value;
        }
        Some(entry)
    }

    /// The entry's best move, if it is legal here.
    #[inline(always)]
    pub(super) fn tt_move(&self, entry: Option<Entry>) -> Option<Move> {
        let mv = entry?.best?;
        self.prefetch_after(mv);
        self.is_legal(mv).then_some(mv)
    }

    /// The table's best moves from the root, one after another, up to `most` of them or a draw.
    pub(super) fn tt_line(&mut self, most: usize) -> Vec<Move> {
        let mut line = Vec::new();
        while line.len() < most.min(MAX_PLY)
            && (line.is_empty() || !self.is_draw())
            && let Some(mv) = self.tt_move(self.probe_tt())
        {
            self.make(&Candidate::new(self.node(), mv));
            line.push(mv);
        }
        line.iter().for_each(|_| self.unmake());
        line
    }

    /// Stores `entry` for this node, with a mate counted from here.
    #[inline(always)]
    pub(super) fn store_tt(&self, mut entry: Entry) {
        if value::is_decisive(entry.score) {
            entry.score += entry.score.signum() * self.ply as Value;
        }
        self.table.store(self.frame().table_key, entry, self.generation);
    }
}

/// An entry that only saves running the network again.
#[inline(always)]
pub(super) fn eval_only(eval: Value, was_pv: bool) -> Entry {
    Entry { best: None, score: 0, eval, depth: QUIESCENCE_DEPTH - 1, bound: Bound::None, was_pv }
}

/// `eval`, or the entry's score where that is known to be nearer the truth.
#[inline(always)]
pub(super) fn refine(eval: Value, entry: Option<Entry>) -> Value {
    entry
        .filter(|entry| entry.is_cutoff_at(eval) && !value::is_decisive(entry.score))
        .map_or(eval, |entry| entry.score)
}
