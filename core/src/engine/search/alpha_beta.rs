//! Principal variation search: the main loop of one node. Each step has a file beside this one.

use arrayvec::ArrayVec;

use super::extensions::Singularity;
use super::ordering::MovePicker;
use super::pruning::{Pruning, is_late_move};
use super::stack::Candidate;
use super::{Search, params, stalemate, tt};
use crate::chess::Move;
use crate::chess::cpu::Cpu;
use crate::engine::table::{Bound, Entry};
use crate::engine::value::{self, DRAW, INFINITE, MAX_PLY, Value};

/// What is known about the node being searched.
#[derive(Clone, Copy)]
pub(super) struct NodeState {
    pub(super) alpha: Value,
    pub(super) beta: Value,
    pub(super) depth: i32,
    /// Whether the node is on the best line, where the exact score is wanted.
    pub(super) pv: bool,
    /// Whether it is on the best line now, or was in an earlier search.
    pub(super) was_pv: bool,
    /// Whether some move is expected to beat `beta`.
    pub(super) cut_node: bool,
    pub(super) tt_entry: Option<Entry>,
    /// The table's best move, if it is legal here.
    pub(super) tt_move: Option<Move>,
    pub(super) network_eval: Value,
    /// How far correction history moved the evaluation. A large correction marks an unclear position.
    pub(super) correction_size: Value,
    /// Whether the mover's evaluation is better than at its last turn.
    pub(super) improving: bool,
    /// Whether the mover is behind, and could be stalemated if it gave its pieces away.
    pub(super) seeks_stalemate: bool,
}

/// What searching a node's moves found.
pub(super) struct MoveResults {
    pub(super) score: Value,
    /// The best move, if any beat `alpha`.
    pub(super) best: Option<Move>,
    /// The first few moves that failed to beat `alpha`, which history marks down.
    pub(super) failed: ArrayVec<Move, 32>,
}

impl MoveResults {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self { score: -INFINITE, best: None, failed: ArrayVec::new() }
    }

    /// Takes note of a move's score. True if it is the new best, and so the new `alpha`.
    #[inline(always)]
    pub(super) fn record(&mut self, state: &mut NodeState, mv: Move, score: Value) -> bool {
        self.score = self.score.max(score);
        if score <= state.alpha {
            self.failed.try_push(mv).ok();
            return false;
        }
        (state.alpha, self.best) = (score, Some(mv));
        true
    }
}

impl<C: Cpu> Search<'_, C> {
    /// The score of the present node, exact if it lies between `alpha` and `beta`.
    /// Meaningless once the search has been stopped.
    #[inline(always)]
    pub(super) fn search<const PV: bool>(
        &mut self,
        alpha: Value,
        beta: Value,
        depth: i32,
        cut_node: bool,
    ) -> Value {
        if depth <= 0 {
            return self.quiesce::<PV>(alpha, beta);
        }
        self.cpu.run(
            #[inline(always)]
            move || self.search_node::<PV>(alpha, beta, depth, cut_node),
        )
    }

    #[inline(always)]
    fn search_node<const PV: bool>(
        &mut self,
        alpha: Value,
        beta: Value,
        depth: i32,
        cut_node: bool,
    ) -> Value {
        if self.is_terminal::<PV>() {
            return DRAW;
        }
        // Mate distance pruning: nothing here can beat a mate already found nearer the root.
        let (alpha, beta) = (alpha.max(value::mated_in(self.ply)), beta.min(value::mate_in(self.ply + 1)));
        if alpha >= beta {
            return alpha;
        }
        if self.is_worth_probing() {
            return self.search_probed::<PV>(alpha, beta, depth, cut_node);
        }
        let all_moves = self.frame().excluded.is_none();
        if !PV && all_moves && beta <= DRAW && self.can_repeat() {
            return DRAW;
        }
        let entry = self.probe_tt();
        if let Some(entry) =
            entry.filter(|entry| !PV && all_moves && is_tt_cutoff(entry, beta, depth, cut_node))
        {
            if entry.score >= beta {
                self.update_history_on_tt_cutoff(entry.best, depth);
            }
            return entry.score;
        }

        let mut state = self.enter_node::<PV>(alpha, beta, depth, cut_node, entry);
        if all_moves {
            self.update_history_from_eval();
            self.adjust_in_hindsight(&mut state);
            if !PV && let Some(score) = self.prune_node(&state) {
                return score;
            }
            state.improving |=
                self.frame().eval.is_some_and(|eval| eval >= beta + params::improving_margin());
            self.internal_iterative_reduction(&mut state);
        }
        self.search_moves::<PV>(state)
    }

    /// Evaluates the node, and resets the killer and cutoff count of the plies below it.
    #[inline(always)]
    pub(super) fn enter_node<const PV: bool>(
        &mut self,
        alpha: Value,
        beta: Value,
        depth: i32,
        cut_node: bool,
        entry: Option<Entry>,
    ) -> NodeState {
        let (tt_move, was_pv) = (self.tt_move(entry), PV || entry.is_some_and(|entry| entry.was_pv));
        let (mut network_eval, mut correction, mut eval) = (0, 0, None);
        if !self.node().in_check() {
            if let Some(entry) = entry {
                network_eval = entry.eval;
            } else {
                network_eval = self.network_eval();
                self.store_tt(tt::eval_only(network_eval, was_pv));
            }
            correction = self.correction();
            eval = Some(self.corrected(network_eval, correction));
        }
        self.frame_mut().eval = eval;
        self.stack[self.ply + 1].killer = None;
        self.stack[self.ply + 2].cutoffs = 0;
        let before = self.earlier(2).eval.or(self.earlier(4).eval);
        NodeState {
            alpha,
            beta,
            depth: depth.min(MAX_PLY as i32),
            pv: PV,
            was_pv,
            cut_node,
            tt_entry: entry,
            tt_move,
            network_eval,
            correction_size: correction.abs(),
            seeks_stalemate: alpha < DRAW && stalemate::is_near(self.cpu, &self.node().position),
            improving: eval.is_some() && eval > before,
        }
    }

    #[inline(always)]
    fn search_moves<const PV: bool>(&mut self, mut state: NodeState) -> Value {
        self.find_threats();
        let (excluded, depth) = (self.frame().excluded, state.depth);
        let (mut picker, mut results, mut move_count) =
            (MovePicker::all(state.tt_move), MoveResults::new(), 0);
        while let Some(mv) = picker.next(self) {
            if Some(mv) == excluded {
                continue;
            }
            move_count += 1;
            let candidate = Candidate::new(self.node(), mv);
            let history = self.history_of(&candidate);
            if self.may_prune_moves(&state, results.score) {
                match self.prune_move(&state, &candidate, move_count, history) {
                    Pruning::Search => {}
                    Pruning::Skip => continue,
                    Pruning::SkipQuiets(at_most) => {
                        results.score = results.score.max(at_most);
                        picker.skip_quiets();
                        continue;
                    }
                }
            }
            let extension = match self.test_singularity(&state, &candidate) {
                Singularity::Extend(plies) => plies,
                Singularity::MultiCut(score) => return score,
            };
            let history = picker.blend_with_rank(&candidate, history);
            let score = self.search_move::<PV>(&state, &candidate, move_count, history, extension);
            // The test of a singular move was shallow, so the others get a fairer look if it fails.
            state.depth += i32::from(!PV && extension > 1 && depth < params::singular_deepen_depth());
            if self.stopped.is_some() {
                return DRAW;
            }
            if results.record(&mut state, mv, score) {
                if PV {
                    self.update_pv(mv);
                }
                if score >= state.beta {
                    self.frame_mut().cutoffs += 1;
                    break;
                }
                self.reduce_after_new_best(&mut state);
            }
            // Known now, this saves generating moves only to prune the first of them.
            if is_late_move(&state, move_count + 1) && self.may_prune_moves(&state, results.score) {
                picker.skip_quiets();
            }
        }
        match (move_count, excluded) {
            (0, Some(_)) => state.alpha,
            (0, None) if self.node().in_check() => value::mated_in(self.ply),
            (0, None) => DRAW,
            _ => self.finish_node(&NodeState { depth, ..state }, &results, excluded.is_none()),
        }
    }

    /// Updates the histories, and returns the node's score. Unless `all_moves` were searched, that score
    /// is not the position's, so it stays out of the table and the correction history.
    #[inline(always)]
    pub(super) fn finish_node(&mut self, state: &NodeState, results: &MoveResults, all_moves: bool) -> Value {
        let MoveResults { mut score, best, .. } = *results;
        let NodeState { depth, beta, .. } = *state;
        match best {
            Some(best) => {
                let by_far = score > beta + params::bonus_margin();
                self.update_histories(best, &results.failed, depth + i32::from(by_far));
            }
            None => self.update_history_on_fail_low(depth, score),
        }
        let bound = match best {
            None => Bound::Upper,
            Some(_) if score >= beta => Bound::Lower,
            Some(_) => Bound::Exact,
        };
        if bound == Bound::Lower && !value::is_decisive(score) && !value::is_decisive(beta) {
            // The shallower the search, the less its margin over beta is trusted.
            score = (score * depth + beta) / (depth + 1);
        }
        if !all_moves {
            return score;
        }
        let entry = Entry { best, score, eval: state.network_eval, depth, bound, was_pv: state.was_pv };
        self.store_tt(entry);
        if let Some(eval) = self.frame().eval
            && entry.is_cutoff_at(eval)
            && best.is_none_or(|best| !self.node().is_noisy(best))
        {
            self.update_correction(score - eval, depth);
        }
        score
    }
}

/// Whether `entry` is deep enough to stand in for a search. Near the horizon it must also fail high at
/// a cut node, or low at an all node.
#[inline(always)]
fn is_tt_cutoff(entry: &Entry, beta: Value, depth: i32, cut_node: bool) -> bool {
    let cuts = entry.score >= beta;
    entry.is_cutoff_at(beta)
        && entry.depth >= depth + i32::from(cuts)
        && (cuts == cut_node || depth > params::tt_cutoff_trusted_depth())
}
