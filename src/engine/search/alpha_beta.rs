//! Principal variation search: the course of one node. Its steps are in the files beside this one.

use arrayvec::ArrayVec;

use super::extensions::Singularity;
use super::ordering::Picker;
use super::pruning::Verdict;
use super::stack::Candidate;
use super::{Search, recall};
use crate::chess::Move;
use crate::chess::cpu::Cpu;
use crate::engine::table::{Bound, Entry};
use crate::engine::value::{self, DRAW, INFINITE, MAX_PLY, Value};

/// What is known about the node being searched.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub(super) alpha: Value,
    pub(super) beta: Value,
    pub(super) depth: i32,
    /// Whether the node is on the best line, where the exact score is wanted.
    pub(super) pv: bool,
    /// Whether it is on that line, or once was.
    pub(super) was_pv: bool,
    /// Whether some move is expected to beat `beta`.
    pub(super) cut_node: bool,
    pub(super) entry: Option<Entry>,
    /// The entry's move, checked.
    pub(super) first: Option<Move>,
    pub(super) network_eval: Value,
    /// The size of the correction to it: how much the evaluation is to be doubted.
    pub(super) doubt: Value,
    /// Whether the mover's evaluation is better than at its last turn.
    pub(super) improving: bool,
}

/// What searching a node's moves found.
pub(super) struct Outcome {
    pub(super) score: Value,
    /// The best move, if any beat `alpha`.
    pub(super) best: Option<Move>,
    /// The first few that did not.
    pub(super) failed: ArrayVec<Move, 32>,
}

impl Outcome {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self { score: -INFINITE, best: None, failed: ArrayVec::new() }
    }

    /// Takes note of a move's score. True if it is the new best, and so the new `alpha`.
    #[inline(always)]
    pub(super) fn record(&mut self, visit: &mut Visit, mv: Move, score: Value) -> bool {
        self.score = self.score.max(score);
        if score <= visit.alpha {
            self.failed.try_push(mv).ok();
            return false;
        }
        (visit.alpha, self.best) = (score, Some(mv));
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
        if self.ends_here::<PV>() {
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
        let whole = self.frame().excluded.is_none();
        let entry = self.recall();
        if let Some(entry) = entry.filter(|entry| !PV && whole && answers(entry, beta, depth, cut_node)) {
            if entry.score >= beta {
                self.learn_from_recalled_cutoff(entry.best, depth);
            }
            return entry.score;
        }

        let mut visit = self.begin_visit::<PV>(alpha, beta, depth, cut_node, entry);
        if whole {
            self.learn_from_eval();
            self.adjust_in_hindsight(&mut visit);
            if !PV && let Some(score) = self.prune_node(&visit) {
                return score;
            }
            self.reduce_unknown_node(&mut visit);
        }
        self.search_moves::<PV>(visit)
    }

    /// Evaluates the node, and makes the frames ahead ready.
    #[inline(always)]
    pub(super) fn begin_visit<const PV: bool>(
        &mut self,
        alpha: Value,
        beta: Value,
        depth: i32,
        cut_node: bool,
        entry: Option<Entry>,
    ) -> Visit {
        let was_pv = PV || entry.is_some_and(|entry| entry.was_pv);
        let (mut network_eval, mut correction, mut eval) = (0, 0, None);
        if !self.node().in_check() {
            if let Some(entry) = entry {
                network_eval = entry.eval;
            } else {
                network_eval = self.network_eval();
                self.remember(recall::eval_only(network_eval, was_pv));
            }
            correction = self.correction();
            eval = Some(self.corrected(network_eval, correction));
        }
        self.frame_mut().eval = eval;
        self.stack[self.ply + 1].killer = None;
        self.stack[self.ply + 2].cutoffs = 0;
        let before = self.earlier(2).eval.or(self.earlier(4).eval);
        Visit {
            alpha,
            beta,
            depth: depth.min(MAX_PLY as i32),
            pv: PV,
            was_pv,
            cut_node,
            entry,
            first: self.recalled_move(entry),
            network_eval,
            doubt: correction.abs(),
            improving: eval.is_some() && eval > before,
        }
    }

    #[inline(always)]
    fn search_moves<const PV: bool>(&mut self, mut visit: Visit) -> Value {
        self.find_threats();
        let (excluded, depth) = (self.frame().excluded, visit.depth);
        let (mut picker, mut outcome, mut tried) = (Picker::all(visit.first), Outcome::new(), 0);
        while let Some(mv) = picker.next(self) {
            if Some(mv) == excluded {
                continue;
            }
            tried += 1;
            let candidate = Candidate::new(self.node(), mv);
            let history = self.history_of(&candidate);
            if self.may_prune_moves(&visit, outcome.score) {
                match self.prune_move(&visit, &candidate, tried, history) {
                    Verdict::Search => {}
                    Verdict::Skip => continue,
                    Verdict::SkipQuiets(at_most) => {
                        outcome.score = outcome.score.max(at_most);
                        picker.skip_quiets();
                        continue;
                    }
                }
            }
            let extension = match self.test_singularity(&visit, &candidate) {
                Singularity::Extend(plies) => plies,
                Singularity::ManyCut(score) => return score,
            };
            let score = self.search_move::<PV>(&visit, &candidate, tried, history, extension);
            if self.stopped.is_some() {
                return DRAW;
            }
            if outcome.record(&mut visit, mv, score) {
                if PV {
                    self.extend_line(mv);
                }
                if score >= visit.beta {
                    self.frame_mut().cutoffs += 1;
                    break;
                }
                self.reduce_after_new_best(&mut visit);
            }
        }
        match (tried, excluded) {
            (0, Some(_)) => visit.alpha,
            (0, None) if self.node().in_check() => value::mated_in(self.ply),
            (0, None) => DRAW,
            _ => self.conclude(&Visit { depth, ..visit }, &outcome, excluded.is_none()),
        }
    }

    /// Learns from a node's outcome. Only if its `whole` set of moves was open is the score its own.
    #[inline(always)]
    pub(super) fn conclude(&mut self, visit: &Visit, outcome: &Outcome, whole: bool) -> Value {
        let Outcome { mut score, best, .. } = *outcome;
        let Visit { depth, beta, .. } = *visit;
        match best {
            Some(best) => self.learn_from_best(best, &outcome.failed, depth),
            None => self.learn_from_fail_low(depth),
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
        if !whole {
            return score;
        }
        let entry = Entry { best, score, eval: visit.network_eval, depth, bound, was_pv: visit.was_pv };
        self.remember(entry);
        if let Some(eval) = self.frame().eval
            && entry.settles(eval)
            && best.is_none_or(|best| !self.node().is_noisy(best))
        {
            self.learn_correction(score - eval, depth);
        }
        score
    }
}

/// Whether `entry` makes a search needless. A shallow one must also agree with what was expected.
#[inline(always)]
fn answers(entry: &Entry, beta: Value, depth: i32, cut_node: bool) -> bool {
    let cuts = entry.score >= beta;
    entry.settles(beta) && entry.depth >= depth + i32::from(cuts) && (cuts == cut_node || depth > 4)
}
