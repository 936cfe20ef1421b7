//! The root: iterative deepening, aspiration windows and several best lines.

use super::alpha_beta::{MoveResults, NodeState};
use super::choices::{Choice, Choices};
use super::mates::Prover;
use super::ordering::MovePicker;
use super::stack::Candidate;
use super::{Search, params};
use crate::chess::cpu::Cpu;
use crate::engine::table::Bound;
use crate::engine::value::{self, INFINITE, Value};
use crate::engine::{Report, Score, ScoredLine, StoppedBy};

impl<C: Cpu> Search<'_, C> {
    /// Iterative deepening: searches one ply deeper each time round, until a limit is reached.
    pub(super) fn iterative_deepening(
        &mut self,
        choices: &mut Choices,
        on_depth: &mut dyn FnMut(&Report),
    ) -> Report {
        if choices.all.is_empty() {
            return self.report(choices, 0, StoppedBy::Solved);
        }
        let (mut finished, last) = (self.resume(choices), self.budget.depth());
        let mut prover = Prover::new(self.repetitions);
        if finished >= last {
            self.prove_mates(&mut prover, choices, last);
            return self.report(choices, finished, self.budget.reason_at_last_depth());
        }
        // With the table already filled, the depths between would only be paid for twice.
        let mut next =
            if finished > 0 && finished + params::RESUME_REACH >= last { last } else { finished + 1 };

        let stopped_by = loop {
            self.root_depth = next as i32;
            let mut searched = 0;
            while searched < choices.wanted && self.stopped.is_none() {
                self.aspiration_search(choices, searched);
                searched += usize::from(self.stopped.is_none());
            }
            choices.rank(searched);
            self.prove_mates(&mut prover, choices, next);
            // An unfinished depth still counts for the moves that it got through.
            if let Some(reason) = self.stopped {
                break reason;
            }
            (finished, next) = (next, next + 1);
            on_depth(&self.report(choices, finished, StoppedBy::Depth));
            let best_share = choices.all[0].nodes as f64 / self.nodes as f64;
            self.poll();
            if choices.is_solved(self.root_depth, prover.none_within) {
                break StoppedBy::Solved;
            } else if finished >= last && !self.skip_quiescence {
                break self.budget.reason_at_last_depth();
            } else if let Some(reason) = self.budget.poll(self.nodes, 0) {
                break reason;
            } else if self.budget.reached_soft_limit(best_share, choices.all.len()) {
                break StoppedBy::Movetime;
            }
        };
        self.report(choices, finished, stopped_by)
    }

    /// Starts from the table's exact score for the root, if it has one; an earlier search leaves these
    /// all along its best line. Returns the depth of that score, or 0.
    fn resume(&mut self, choices: &mut Choices) -> u32 {
        let known = self.probe_tt().filter(|entry| {
            entry.bound == Bound::Exact
                && entry.depth >= params::resume_depth()
                && !value::is_decisive(entry.score)
        });
        let Some(entry) = known.filter(|_| choices.whole && choices.wanted == 1) else { return 0 };
        let line = self.tt_line(entry.depth as usize);
        let Some(index) = choices.all.iter().position(|choice| choice.line.first() == line.first()) else {
            return 0;
        };
        choices.all.swap(0, index);
        choices.all[0] = Choice::scored(line, entry.score);
        (entry.depth as u32).min(self.budget.depth())
    }

    /// Gives the prover its turn, if there is time, and puts any mate that it has found first.
    fn prove_mates(&self, prover: &mut Prover, choices: &mut Choices, depth: u32) {
        if self.stopped.is_none() && self.budget.has_left(params::PROVER_MAX_TIME) {
            prover.advance(&self.node().position, &choices.moves(), depth as usize, self.nodes);
        }
        prover.line.iter().for_each(|line| choices.adopt_mate(line));
    }

    pub(super) fn report(&self, choices: &mut Choices, depth: u32, stopped_by: StoppedBy) -> Report {
        let line = |choice: &Choice| ScoredLine {
            score: Score::from_value(choice.true_score()),
            moves: choice.line.clone(),
        };
        Report {
            lines: choices.reported().iter().map(line).collect(),
            depth,
            nodes: self.budget.total_nodes(self.nodes),
            time: self.budget.elapsed(),
            stopped_by,
            tablebase: None,
            likely_moves: Vec::new(),
        }
    }

    /// Aspiration: finds the best of the choices from `slot` on, in a window round the last score
    /// that widens until the new one falls inside.
    fn aspiration_search(&mut self, choices: &mut Choices, slot: usize) {
        let guess = choices.all[slot].score;
        let (mut alpha, mut beta) = (-INFINITE, INFINITE);
        let mut width = params::aspiration_width() + guess * guess / params::aspiration_score_divisor();
        if self.root_depth >= params::aspiration_depth() && !value::is_decisive(guess) {
            (alpha, beta) = ((guess - width).max(-INFINITE), (guess + width).min(INFINITE));
        }
        let mut fail_highs = 0;
        while self.stopped.is_none() {
            // A move that has failed high is probably good: confirm it quickly.
            let depth = (self.root_depth - fail_highs).max(1);
            let score = self.cpu.run(
                #[inline(always)]
                || self.search_root(choices, slot, alpha, beta, depth),
            );
            if score <= alpha {
                (alpha, beta, fail_highs) = ((score - width).max(-INFINITE), (alpha + beta) / 2, 0);
            } else if score >= beta {
                beta = (score + width).min(INFINITE);
                fail_highs = if value::is_decisive(score) {
                    0
                } else {
                    (fail_highs + 1).min(params::aspiration_max_reduction())
                };
            } else {
                return;
            }
            width += width / 2 + 1;
        }
    }

    /// Searches the choices from `slot` on, moving each that proves best so far into that slot.
    #[inline(always)]
    fn search_root(
        &mut self,
        choices: &mut Choices,
        slot: usize,
        alpha: Value,
        beta: Value,
        depth: i32,
    ) -> Value {
        let mut state = self.enter_node::<true>(alpha, beta, depth, false, self.probe_tt());
        if self.root_depth > 1 {
            state.tt_move = Some(choices.all[slot].line[0]);
        }
        self.find_threats();
        let open = &mut choices.all[slot..];
        let (mut picker, mut results, mut move_count) =
            (MovePicker::all(state.tt_move), MoveResults::new(), 0);
        while let Some(mv) = picker.next(self) {
            let Some(index) = open.iter().position(|choice| choice.line[0] == mv) else { continue };
            move_count += 1;
            let (candidate, nodes_before) = (Candidate::new(self.node(), mv), self.nodes);
            let handicap = open[index].handicap;
            let [alpha, raised_beta] = [state.alpha, beta].map(|bound| value::shift(bound, handicap));
            let raised = NodeState { alpha, beta: raised_beta, ..state };
            let score =
                self.search_move::<true>(&raised, &candidate, move_count, self.history_of(&candidate), 0);
            let score = value::shift(score, -handicap);
            if self.stopped.is_some() {
                return value::DRAW;
            }
            let choice = &mut open[index];
            choice.nodes += self.nodes - nodes_before;
            if results.record(&mut state, mv, score) {
                self.update_pv(mv);
                choice.score = score;
                // A line that failed high is cut short, so an older one that agrees with it says more.
                if score < beta || !choice.line.starts_with(&self.pv_lines[0]) {
                    choice.line = self.pv_lines[0].to_vec();
                }
                open[..=index].rotate_right(1);
                if score >= beta {
                    break;
                }
            }
        }
        self.finish_node(&state, &results, choices.whole && slot == 0 && !self.skip_quiescence);
        results.score
    }
}
