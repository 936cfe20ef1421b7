//! Pruning: leaving out whole nodes, and single moves, that are unlikely to matter.

use super::alpha_beta::NodeState;
use super::ordering::MovePicker;
use super::reductions::{self, PLY};
use super::stack::Candidate;
use super::{Search, params, see, tt};
use crate::chess::cpu::Cpu;
use crate::engine::table::{Bound, Entry};
use crate::engine::value::{self, INFINITE, Value};

/// What to do with a move.
pub(super) enum Pruning {
    Search,
    Skip,
    /// Skip it, and the quiet moves after it. They may be worth this much.
    SkipQuiets(Value),
}

impl<C: Cpu> Search<'_, C> {
    /// A score for a node off the best line, if one can be had without searching its moves in full.
    #[inline(always)]
    pub(super) fn prune_node(&mut self, state: &NodeState) -> Option<Value> {
        if let score @ Some(_) = tt_probcut(state) {
            return score;
        }
        // While mates are being compared, or a stalemate is near, the evaluation says nothing.
        let eval = self.frame().eval.filter(|_| !value::is_decisive(state.beta) && !state.seeks_stalemate)?;
        let estimate = tt::refine(eval, state.tt_entry);
        if let score @ Some(_) = self.razoring(state, estimate) {
            return score;
        }
        if let score @ Some(_) = self.reverse_futility(state, estimate) {
            return score;
        }
        if let score @ Some(_) = self.null_move(state, eval, estimate) {
            return score;
        }
        self.probcut(state, eval)
    }

    /// Razoring: so far behind that only a capture could help.
    #[inline(always)]
    fn razoring(
        &mut self,
        &NodeState { alpha, beta, depth, .. }: &NodeState,
        estimate: Value,
    ) -> Option<Value> {
        let margin = params::razoring_base() + params::razoring_slope() * depth * depth;
        if depth > params::razoring_depth() || estimate + margin >= alpha {
            return None;
        }
        Some(self.quiesce::<false>(alpha, beta))
    }

    /// Reverse futility: so far ahead that the depth left is unlikely to undo it.
    #[inline(always)]
    fn reverse_futility(&self, state: &NodeState, estimate: Value) -> Option<Value> {
        let (NodeState { beta, depth, .. }, parent) = (*state, self.earlier(1));
        let evals = self.frame().eval.zip(parent.eval);
        let opponent_worsened = evals.is_some_and(|(now, before)| now + before > 0);
        // A lead is less sure after a move that has often been good, or if it rests on a quiet move.
        let after_quiet = parent.current_move.is_some_and(|previous| !previous.noisy);
        let quiet_best = state.tt_move.is_some_and(|mv| !self.node().is_noisy(mv));
        let margin = (params::reverse_futility_slope() + params::reverse_futility_curve() * depth) * depth
            - params::reverse_futility_improving() * i32::from(state.improving)
            - params::reverse_futility_worsening() * i32::from(opponent_worsened)
            - params::reverse_futility_unseen() * depth * i32::from(state.tt_entry.is_none())
            + params::reverse_futility_history() * parent.history * i32::from(after_quiet) / 4096
            + params::reverse_futility_quiet_best() * i32::from(quiet_best)
            + params::reverse_futility_correction() * state.correction_size / 128;
        (!state.was_pv && depth <= params::reverse_futility_depth() && estimate - margin.max(0) >= beta)
            .then_some(beta + (estimate - beta) / params::reverse_futility_score_divisor())
    }

    /// Null move: so far ahead that even passing holds.
    #[inline(always)]
    fn null_move(&mut self, state: &NodeState, eval: Value, estimate: Value) -> Option<Value> {
        let NodeState { beta, depth, .. } = *state;
        let promising = state.cut_node
            && depth >= params::null_move_depth()
            && estimate >= beta
            && eval >= beta + params::null_move_margin() - params::null_move_slope() * depth;
        let allowed = self.earlier(1).current_move.is_some()
            && self.ply >= self.no_null_before
            && self.node().has_non_pawn_material();
        if !(promising && allowed) {
            return None;
        }
        let lead = (estimate - beta).min(params::null_move_max_lead());
        let reduction = params::null_move_reduction()
            + depth * PLY / params::null_move_depth_divisor()
            + params::null_move_lead_slope() * lead;
        let reduced = depth - reduction / PLY;
        self.make_null();
        let score = -self.search::<false>(-beta, 1 - beta, reduced, false);
        self.unmake_null();
        if score < beta {
            return None;
        }
        // At a high depth a real search checks the cutoff, in case of zugzwang.
        if depth >= params::null_move_verification_depth() && self.no_null_before == 0 {
            self.no_null_before = self.ply + 1 + reduced.max(0) as usize * 3 / 4;
            let verified = self.search::<false>(beta - 1, beta, reduced, false);
            self.no_null_before = 0;
            if verified < beta {
                return None;
            }
        }
        // A mate that follows a pass proves nothing.
        Some(if value::is_win(score) { beta } else { score })
    }

    /// ProbCut: a capture that beats `beta` by far in a shallow search would beat it in a full one.
    #[inline(always)]
    fn probcut(&mut self, state: &NodeState, eval: Value) -> Option<Value> {
        let raised =
            state.beta + params::probcut_margin() - params::probcut_improving() * i32::from(state.improving);
        let contradicted =
            state.tt_entry.is_some_and(|entry| entry.bound != Bound::None && entry.score < raised);
        if state.depth < params::probcut_depth() || contradicted || value::is_decisive(raised) {
            return None;
        }
        let depth = (state.depth - params::probcut_reduction()).max(0);
        let mut picker = MovePicker::noisy(state.tt_move.filter(|&mv| self.node().is_noisy(mv)));
        while let Some(mv) = picker.next(self) {
            if !see::at_least(self.cpu, self.node(), mv, raised - eval) {
                continue;
            }
            self.frame_mut().move_count = 0;
            self.make(&Candidate::new(self.node(), mv));
            let mut score = -self.quiesce::<false>(-raised, 1 - raised);
            if score >= raised && depth > 0 {
                score = -self.search::<false>(-raised, 1 - raised, depth, !state.cut_node);
            }
            self.unmake();
            if self.stopped.is_some() {
                return Some(score);
            }
            if score >= raised {
                let (eval, was_pv) = (state.network_eval, state.was_pv);
                self.store_tt(Entry {
                    best: Some(mv),
                    score,
                    eval,
                    depth: depth + 1,
                    bound: Bound::Lower,
                    was_pv,
                });
                return Some(if value::is_decisive(score) { score } else { score - (raised - state.beta) });
            }
        }
        None
    }

    /// Moves are pruned only once one of them is known to escape mate, and never in the hunt for a
    /// faster mate or for a stalemate.
    #[inline(always)]
    pub(super) fn may_prune_moves(&self, state: &NodeState, best_score: Value) -> bool {
        !value::is_loss(best_score)
            && !state.seeks_stalemate
            && !value::is_win(state.alpha)
            && self.node().has_non_pawn_material()
    }

    /// Whether to search a node's move number `move_count`.
    #[inline(always)]
    pub(super) fn prune_move(
        &self,
        state: &NodeState,
        candidate: &Candidate,
        move_count: i32,
        history: i32,
    ) -> Pruning {
        let NodeState { alpha, depth, .. } = *state;
        let (node, mv) = (self.node(), candidate.mv);
        let reduced = depth - 1 - reductions::base_lmr(state, move_count) / PLY;
        let checks = self.frame().threats.is_direct_check(candidate);
        let eval = self.frame().eval.filter(|_| !checks);

        let affordable_loss = if !candidate.noisy && is_late_move(state, move_count) {
            return Pruning::SkipQuiets(-INFINITE);
        } else if candidate.noisy || checks {
            let gain = see::gain(node, mv) + history / params::capture_futility_history_divisor();
            if eval.is_some_and(|eval| is_futile_capture(eval + gain, alpha, reduced)) {
                return Pruning::Skip;
            }
            params::noisy_see_slope() * depth + history / params::noisy_see_history_divisor()
        } else {
            let reduced = (reduced + history / params::history_depth_divisor()).max(0);
            if has_bad_history(history, depth) {
                return Pruning::Skip;
            }
            if let Some(hope) = eval.and_then(|eval| futile_quiet(eval, alpha, reduced)) {
                return Pruning::SkipQuiets(hope);
            }
            params::quiet_see_slope() * reduced * reduced
        };
        // Static exchange pruning: the move loses more material than the depth left can win back.
        if self.see_at_least(mv, -affordable_loss) { Pruning::Search } else { Pruning::Skip }
    }
}

/// ProbCut from the table: a search that was only a little shallower has beaten `beta` by far.
#[inline(always)]
fn tt_probcut(state: &NodeState) -> Option<Value> {
    let (entry, raised) = (state.tt_entry?, state.beta + params::tt_probcut_margin());
    let trusted = entry.bound.is_lower() && entry.depth >= state.depth - params::probcut_reduction();
    (trusted && entry.score >= raised && !value::is_decisive(entry.score) && !value::is_decisive(state.beta))
        .then_some(raised)
}

/// Late move pruning: near the horizon, only the first few quiet moves are worth a look.
#[inline(always)]
pub(super) fn is_late_move(state: &NodeState, move_count: i32) -> bool {
    let allowed = params::late_move_base() + params::late_move_curve() * state.depth * state.depth;
    move_count * 1000 * (2 - i32::from(state.improving)) > allowed
}

/// History pruning: the move has failed too often of late.
#[inline(always)]
fn has_bad_history(history: i32, depth: i32) -> bool {
    history < -params::history_pruning_slope() * depth
}

/// Futility pruning: the most that a quiet move could make of `eval`, if that is short of `alpha`.
#[inline(always)]
fn futile_quiet(eval: Value, alpha: Value, depth: i32) -> Option<Value> {
    let hope = eval + params::futility_base() + params::futility_slope() * depth;
    (depth < params::futility_depth() && hope <= alpha).then_some(hope)
}

/// The same for a capture, with its gain already in `eval`.
#[inline(always)]
fn is_futile_capture(eval: Value, alpha: Value, depth: i32) -> bool {
    let margin = params::capture_futility_base() + params::capture_futility_slope() * depth.max(0);
    depth < params::capture_futility_depth() && eval + margin <= alpha
}
