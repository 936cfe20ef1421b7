//! Reductions: searching less deeply where little is expected, and again in full if that was wrong.

use super::alpha_beta::NodeState;
use super::stack::Candidate;
use super::{Search, params};
use crate::chess::cpu::Cpu;
use crate::engine::value::{self, Value};

/// One ply of reduction.
pub(super) const PLY: i32 = 1024;

/// 32 times the binary logarithm. In integers, so that every machine searches the same tree.
static LOG: [u8; 64] = {
    let (mut table, mut n) = ([0; 64], 1);
    while n < 64 {
        table[n] = ((n as u128).pow(16).ilog2() * 2) as u8;
        n += 1;
    }
    table
};

#[inline(always)]
fn log(n: i32) -> i32 {
    LOG[n.clamp(0, 63) as usize].into()
}

/// The part of a late move reduction (LMR) that does not depend on the move itself.
#[inline(always)]
pub(super) fn base_lmr(state: &NodeState, move_count: i32) -> i32 {
    params::reduction_base()
        + log(state.depth) * log(move_count) * params::reduction_slope() / 1024
        + params::reduction_not_improving() * i32::from(!state.improving)
}

impl<C: Cpu> Search<'_, C> {
    /// Searches a node's move number `move_count`. All but the first get a null window, and a full
    /// search only if they beat `alpha`.
    #[inline(always)]
    pub(super) fn search_move<const PV: bool>(
        &mut self,
        state: &NodeState,
        candidate: &Candidate,
        move_count: i32,
        history: i32,
        extension: i32,
    ) -> Value {
        let NodeState { alpha, beta, .. } = *state;
        let mut depth = state.depth - 1 + extension;
        let tt_move_is_noisy = state.tt_move.is_some_and(|mv| self.node().is_noisy(mv));
        self.frame_mut().move_count = move_count;
        self.frame_mut().history = history;
        self.make(candidate);

        let reduction = self.late_move_reduction(state, candidate, move_count, history, tt_move_is_noisy);
        let mut score = alpha + 1;
        if move_count > 1 && state.depth >= params::reduction_depth() {
            let reduced = (depth - reduction / PLY).clamp(1, depth + i32::from(PV));
            self.stack[self.ply - 1].reduction = reduction;
            score = -self.search::<false>(-alpha - 1, -alpha, reduced, true);
            self.stack[self.ply - 1].reduction = 0;
            if score > alpha && reduced < depth {
                depth += i32::from(score > alpha + params::deeper_margin() + params::deeper_slope() * depth)
                    - i32::from(!PV && score < alpha + params::shallower_margin());
                if reduced < depth {
                    score = -self.search::<false>(-alpha - 1, -alpha, depth, !state.cut_node);
                }
                if score > alpha && !candidate.noisy {
                    self.reward_continuations(self.ply - 1, candidate.piece_to(), params::bonus_cap() / 2);
                }
            }
        } else if !PV || move_count > 1 {
            // A first move that is not from the table, and that would be much reduced if it came later.
            let doubtful = state.tt_move.is_none() && reduction > params::doubtful_reduction() && depth > 1;
            score = -self.search::<false>(-alpha - 1, -alpha, depth - i32::from(doubtful), !state.cut_node);
        }
        if PV && score > alpha {
            score = -self.search::<true>(-beta, -alpha, depth, false);
        }
        self.unmake();
        score
    }

    /// Late move reduction, for a move that has just been made.
    #[inline(always)]
    fn late_move_reduction(
        &self,
        state: &NodeState,
        candidate: &Candidate,
        move_count: i32,
        history: i32,
        tt_move_is_noisy: bool,
    ) -> i32 {
        let when = |condition: bool, amount: i32| i32::from(condition) * amount;
        // The further below `alpha` the mover stood, the less likely a quiet move is to make it up.
        let is_quiet = !candidate.noisy && !self.node().in_check();
        let shortfall = self.earlier(1).eval.filter(|_| is_quiet).map_or(0, |eval| state.alpha - eval);
        base_lmr(state, move_count)
            + params::reduction_shortfall() * shortfall / (shortfall.abs() + params::half_shortfall())
            + when(state.cut_node, params::reduction_cut_node())
            + when(tt_move_is_noisy && !candidate.noisy, params::reduction_noisy_best())
            + when(self.frame().cutoffs > params::reduction_cutoff_count(), params::reduction_cutoffs())
            - when(candidate.noisy, params::reduction_noisy())
            - when(state.was_pv, params::reduction_was_pv())
            - when(
                state.was_pv && state.tt_entry.is_some_and(|entry| entry.depth >= state.depth),
                params::reduction_deep_entry(),
            )
            + when(
                state.was_pv
                    && state
                        .tt_entry
                        .is_some_and(|entry| entry.bound.is_upper() && entry.score <= state.alpha),
                params::reduction_failed_low(),
            )
            + when(!state.pv && !state.cut_node, params::reduction_all_node() / (state.depth + 1))
            - when(self.earlier(2).move_count > params::late_parent_moves(), params::reduction_late_parent())
            - when(state.pv, params::reduction_pv())
            - when(self.node().in_check(), params::reduction_check())
            - history * params::reduction_history() / 1024
            - state.correction_size * params::reduction_correction() / 64
    }

    /// Internal iterative reduction: a node with no move from the table was not important before.
    #[inline(always)]
    pub(super) fn internal_iterative_reduction(&self, state: &mut NodeState) {
        if (state.pv || state.cut_node) && state.tt_move.is_none() && state.depth >= params::iir_depth() {
            state.depth -= 1;
        }
    }

    /// Hindsight: after a reduced move, searches a ply deeper if the move improved its side's
    /// evaluation, and a ply less if it clearly worsened it.
    #[inline(always)]
    pub(super) fn adjust_in_hindsight(&self, state: &mut NodeState) {
        let parent = self.earlier(1);
        let (Some(now), Some(before)) = (self.frame().eval, parent.eval) else { return };
        let our_gain = now + before;
        if parent.reduction >= params::hindsight_deepen() && our_gain < 0 {
            state.depth += 1;
        } else if parent.reduction >= PLY && state.depth >= 2 && our_gain > params::hindsight_shorten() {
            state.depth -= 1;
        }
    }

    /// Once one move has raised `alpha`, the rest are less likely to.
    #[inline(always)]
    pub(super) fn reduce_after_new_best(&self, state: &mut NodeState) {
        if (params::new_best_min_depth()..=params::new_best_max_depth()).contains(&state.depth)
            && !value::is_decisive(state.alpha)
        {
            state.depth -= 1;
        }
    }
}
