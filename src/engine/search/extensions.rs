//! Singular extensions: a move that is far better than all the others deserves a deeper look.

use super::alpha_beta::Visit;
use super::stack::Candidate;
use super::{Search, params};
use crate::chess::cpu::Cpu;
use crate::engine::value::{self, Value};

pub(super) enum Singularity {
    /// Search the move deeper by this many plies; shallower if negative.
    Extend(i32),
    /// Multi-cut: another move beats `beta` as well, so the node can be left with this score.
    ManyCut(Value),
}

impl<C: Cpu> Search<'_, C> {
    /// Searches the node without the table's move, to see whether anything else comes close.
    #[inline(always)]
    pub(super) fn test_singularity(&mut self, visit: &Visit, candidate: &Candidate) -> Singularity {
        let Visit { beta, depth, .. } = *visit;
        let worth_testing = depth >= params::singular_depth() + i32::from(visit.was_pv)
            && visit.first == Some(candidate.mv)
            && (self.ply as i32) < 2 * self.root_depth;
        let Some(entry) = visit.entry.filter(|entry| {
            worth_testing
                && entry.bound.is_lower()
                && entry.depth >= depth - 3
                && !value::is_decisive(entry.score)
        }) else {
            return Singularity::Extend(0);
        };

        let left_pv = i32::from(visit.was_pv && !visit.pv);
        let bar = entry.score - params::singular_margin() * (1 + left_pv) * depth / 64;
        self.frame_mut().excluded = Some(candidate.mv);
        let others = self.search::<false>(bar - 1, bar, (depth - 1) / 2, visit.cut_node);
        self.frame_mut().excluded = None;

        if others < bar {
            let gap = bar - others - 300 * i32::from(visit.pv);
            let double = gap > params::double_extension_margin();
            let triple = gap > params::triple_extension_margin() && !candidate.noisy;
            Singularity::Extend(1 + i32::from(double) + i32::from(triple))
        } else if others >= beta && !visit.pv && !value::is_decisive(others) {
            Singularity::ManyCut(others)
        } else if entry.score >= beta || visit.cut_node {
            Singularity::Extend(-2)
        } else {
            Singularity::Extend(0)
        }
    }
}
