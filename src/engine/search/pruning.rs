//! Pruning: leaving out whole nodes, and single moves, that are unlikely to matter.

use super::alpha_beta::Visit;
use super::ordering::Picker;
use super::reductions::{self, PLY};
use super::stack::Candidate;
use super::{Search, exchange, params, recall};
use crate::chess::cpu::Cpu;
use crate::engine::table::{Bound, Entry};
use crate::engine::value::{self, INFINITE, Value};

/// From this depth a null move's cutoff is checked by a real search, in case of zugzwang.
const NULL_MOVE_VERIFIED: i32 = 14;
/// How much shallower ProbCut searches.
const PROBCUT_REDUCTION: i32 = 4;

/// What to do with a move.
pub(super) enum Verdict {
    Search,
    Skip,
    /// Skip it, and the quiet moves after it. They may be worth this much.
    SkipQuiets(Value),
}

impl<C: Cpu> Search<'_, C> {
    /// A score for a node off the best line, if one can be had without searching its moves in full.
    #[inline(always)]
    pub(super) fn prune_node(&mut self, visit: &Visit) -> Option<Value> {
        // While mates are being compared, the evaluation says nothing.
        let eval = self.frame().eval.filter(|_| !value::is_decisive(visit.beta))?;
        let estimate = recall::refine(eval, visit.entry);
        if let score @ Some(_) = self.razoring(visit, estimate) {
            return score;
        }
        if let score @ Some(_) = self.reverse_futility(visit, estimate) {
            return score;
        }
        if let score @ Some(_) = self.null_move(visit, eval, estimate) {
            return score;
        }
        self.probcut(visit, eval)
    }

    /// Razoring: so far behind that only a capture could help.
    #[inline(always)]
    fn razoring(&mut self, &Visit { alpha, beta, depth, .. }: &Visit, estimate: Value) -> Option<Value> {
        let margin = params::razoring_base() + params::razoring_slope() * depth * depth;
        if depth > params::razoring_depth() || estimate + margin >= alpha {
            return None;
        }
        Some(self.quiesce::<false>(alpha, beta))
    }

    /// Reverse futility: so far ahead that the depth left is unlikely to undo it.
    #[inline(always)]
    fn reverse_futility(&self, visit: &Visit, estimate: Value) -> Option<Value> {
        let Visit { beta, depth, .. } = *visit;
        let margin = (params::reverse_futility_slope() + params::reverse_futility_curve() * depth) * depth
            - params::reverse_futility_improving() * i32::from(visit.improving)
            + params::reverse_futility_doubt() * visit.doubt / 128;
        (!visit.was_pv && depth <= params::reverse_futility_depth() && estimate - margin.max(0) >= beta)
            .then_some(beta + (estimate - beta) / 3)
    }

    /// Null move: so far ahead that even passing holds.
    #[inline(always)]
    fn null_move(&mut self, visit: &Visit, eval: Value, estimate: Value) -> Option<Value> {
        let Visit { beta, depth, .. } = *visit;
        let promising = visit.cut_node
            && depth >= params::null_move_depth()
            && estimate >= beta
            && eval >= beta + params::null_move_margin() - params::null_move_slope() * depth;
        let allowed =
            self.earlier(1).playing.is_some() && self.ply >= self.no_null_before && self.node().has_pieces();
        if !(promising && allowed) {
            return None;
        }
        let lead = (estimate - beta).min(900);
        let reduced = depth - (params::null_move_reduction() + depth * PLY / 3 + 4 * lead) / PLY;
        self.make_null();
        let score = -self.search::<false>(-beta, 1 - beta, reduced, false);
        self.unmake_null();
        if score < beta {
            return None;
        }
        if depth >= NULL_MOVE_VERIFIED && self.no_null_before == 0 {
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
    fn probcut(&mut self, visit: &Visit, eval: Value) -> Option<Value> {
        let raised = visit.beta + params::probcut_margin() - 60 * i32::from(visit.improving);
        let contradicted =
            visit.entry.is_some_and(|entry| entry.bound != Bound::None && entry.score < raised);
        if visit.depth < params::probcut_depth() || contradicted || value::is_decisive(raised) {
            return None;
        }
        let depth = (visit.depth - PROBCUT_REDUCTION).max(0);
        let mut picker = Picker::noisy(visit.first.filter(|&mv| self.node().is_noisy(mv)));
        while let Some(mv) = picker.next(self) {
            if !exchange::wins_at_least(self.cpu, self.node(), mv, raised - eval) {
                continue;
            }
            self.frame_mut().tried = 0;
            self.make(&Candidate::new(self.node(), mv));
            let mut score = -self.quiesce::<false>(-raised, 1 - raised);
            if score >= raised && depth > 0 {
                score = -self.search::<false>(-raised, 1 - raised, depth, !visit.cut_node);
            }
            self.unmake();
            if self.stopped.is_some() {
                return Some(score);
            }
            if score >= raised {
                let (eval, was_pv) = (visit.network_eval, visit.was_pv);
                self.remember(Entry {
                    best: Some(mv),
                    score,
                    eval,
                    depth: depth + 1,
                    bound: Bound::Lower,
                    was_pv,
                });
                return Some(if value::is_decisive(score) { score } else { score - (raised - visit.beta) });
            }
        }
        None
    }

    /// Moves are pruned only once one of them is known to escape mate, and never in the hunt for a
    /// faster mate.
    #[inline(always)]
    pub(super) fn may_prune_moves(&self, visit: &Visit, best_score: Value) -> bool {
        !value::is_loss(best_score) && !value::is_win(visit.alpha) && self.node().has_pieces()
    }

    /// Judges the `tried`th move of a node.
    #[inline(always)]
    pub(super) fn prune_move(
        &self,
        visit: &Visit,
        candidate: &Candidate,
        tried: i32,
        history: i32,
    ) -> Verdict {
        let Visit { alpha, depth, .. } = *visit;
        let (node, mv) = (self.node(), candidate.mv);
        let reduced = depth - 1 - reductions::by_lateness(visit, tried) / PLY;
        let checks = self.frame().threats.is_direct_check(candidate);
        let eval = self.frame().eval.filter(|_| !checks);

        let affordable_loss = if !candidate.noisy && is_late_move(visit, tried) {
            return Verdict::SkipQuiets(-INFINITE);
        } else if candidate.noisy || checks {
            if eval.is_some_and(|eval| is_futile_capture(eval + exchange::gain(node, mv), alpha, reduced)) {
                return Verdict::Skip;
            }
            params::noisy_exchange_slope() * depth + history / 64
        } else {
            let reduced = (reduced + history / params::history_depth_divisor()).max(0);
            if has_bad_history(history, depth) {
                return Verdict::Skip;
            }
            if let Some(hope) = eval.and_then(|eval| futile_quiet(eval, alpha, reduced)) {
                return Verdict::SkipQuiets(hope);
            }
            params::quiet_exchange_slope() * reduced * reduced
        };
        // Static exchange pruning: the move loses more material than the depth left can win back.
        if exchange::wins_at_least(self.cpu, node, mv, -affordable_loss) {
            Verdict::Search
        } else {
            Verdict::Skip
        }
    }
}

/// Late move pruning: near the horizon, only the first few quiet moves are worth a look.
#[inline(always)]
fn is_late_move(visit: &Visit, tried: i32) -> bool {
    let allowed = params::late_move_base() + params::late_move_curve() * visit.depth * visit.depth;
    tried * 1000 * (2 - i32::from(visit.improving)) > allowed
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
    depth < params::futility_depth() - 3 && eval + margin <= alpha
}
