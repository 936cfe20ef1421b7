//! Singular extensions: a move that is far better than all the others deserves a deeper look.

use super::alpha_beta::NodeState;
use super::stack::Candidate;
use super::{Search, params};
use crate::chess::cpu::Cpu;
use crate::engine::table::Bound;
use crate::engine::value::{self, Value};

pub(super) enum Singularity {
    /// Search the move deeper by this many plies; shallower if negative.
    Extend(i32),
    /// Multi-cut: another move beats `beta` as well, so the node can be left with this score.
    MultiCut(Value),
}

impl<C: Cpu> Search<'_, C> {
    /// Searches the node without the table's move, to see whether anything else comes close.
    #[inline(always)]
    pub(super) fn test_singularity(&mut self, state: &NodeState, candidate: &Candidate) -> Singularity {
        let NodeState { beta, depth, .. } = *state;
        if state.tt_move != Some(candidate.mv) || self.ply as i32 >= 2 * self.root_depth {
            return Singularity::Extend(0);
        }
        let Some(entry) = state.tt_entry.filter(|entry| {
            depth >= params::singular_depth() + i32::from(state.was_pv)
                && entry.bound.is_lower()
                && entry.depth >= depth - params::singular_tt_depth_margin()
                && !value::is_decisive(entry.score)
        }) else {
            return Singularity::Extend(self.looks_singular(state).into());
        };

        let former_pv = i32::from(state.was_pv && !state.pv);
        let singular_beta = entry.score - params::singular_margin() * (1 + former_pv) * depth / 64;
        self.frame_mut().excluded = Some(candidate.mv);
        let others = self.search::<false>(singular_beta - 1, singular_beta, (depth - 1) / 2, state.cut_node);
        self.frame_mut().excluded = None;

        if others < singular_beta {
            let gap = singular_beta - others - params::pv_extension_margin() * i32::from(state.pv);
            let double = gap > params::double_extension_margin();
            let triple = gap > params::triple_extension_margin() && !candidate.noisy;
            Singularity::Extend(1 + i32::from(double) + i32::from(triple))
        } else if others >= beta && !state.pv && !value::is_decisive(others) {
            Singularity::MultiCut(others)
        } else if entry.score >= beta || state.cut_node {
            Singularity::Extend(-params::negative_extension())
        } else {
            Singularity::Extend(0)
        }
    }

    /// Too near the horizon for a test, a move that once failed high from a poor position is taken to be singular.
    #[inline(always)]
    fn looks_singular(&self, state: &NodeState) -> bool {
        state.cut_node
            && state.depth < params::singular_depth()
            && state.tt_entry.is_some_and(|entry| entry.bound == Bound::Lower)
            && self.frame().eval.is_some_and(|eval| eval < state.alpha - params::shallow_singular_margin())
    }
}
