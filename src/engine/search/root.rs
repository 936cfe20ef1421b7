//! The root: iterative deepening, aspiration windows and several best lines.

use std::cmp::Reverse;

use super::alpha_beta::Outcome;
use super::ordering::Picker;
use super::stack::Candidate;
use super::{Search, params};
use crate::chess::Move;
use crate::chess::cpu::Cpu;
use crate::engine::table::Bound;
use crate::engine::value::{self, INFINITE, Value};
use crate::engine::{Line, Query, Report, Score, StoppedBy};

/// A mate is taken as the fastest once the depth is twice its length, and this much more.
const MATE_PROOF_MARGIN: i32 = 10;

/// A resumed search goes straight to a depth limit that is this near.
const RESUME_REACH: u32 = 4;

/// One of the root's moves, with the last that was learnt of it while it was among the best.
struct Choice {
    line: Vec<Move>,
    score: Value,
    nodes: u64,
}

/// The root's moves, the best first.
struct Choices {
    all: Vec<Choice>,
    /// How many of them are reported.
    wanted: usize,
    /// Whether they are all of the legal moves.
    whole: bool,
}

impl Choices {
    fn of(query: &Query) -> Self {
        let mut moves = query.position.legal_moves();
        let legal = moves.len();
        if moves.iter().any(|mv| query.searchmoves.contains(mv)) {
            moves.retain(|mv| query.searchmoves.contains(mv));
        }
        let all: Vec<_> =
            moves.iter().map(|&mv| Choice { line: vec![mv], score: -INFINITE, nodes: 0 }).collect();
        Self { wanted: query.multipv.max(1).min(all.len()), whole: all.len() == legal, all }
    }

    fn reported(&mut self) -> &mut [Choice] {
        &mut self.all[..self.wanted]
    }

    /// Sorts the first `searched`, whose scores are of this depth. The rest lost to those, whatever an
    /// earlier depth made of them.
    fn rank(&mut self, searched: usize) {
        self.all[..searched].sort_by_key(|choice| Reverse(choice.score));
        self.reported().iter_mut().fold(INFINITE, |ceiling, choice| {
            choice.score = choice.score.min(ceiling);
            choice.score
        });
    }

    fn is_solved(&mut self, depth: i32) -> bool {
        self.reported().iter().all(|choice| {
            let proof_depth = 2 * value::mate_distance(choice.score) + MATE_PROOF_MARGIN;
            choice.score == value::mate_in(1) || (value::is_mate(choice.score) && depth >= proof_depth)
        })
    }
}

impl<C: Cpu> Search<'_, C> {
    /// Iterative deepening: searches one ply deeper each time round, until a limit is reached.
    pub(super) fn deepen(&mut self, query: &Query, on_depth: &mut dyn FnMut(&Report)) -> Report {
        let mut choices = Choices::of(query);
        if choices.all.is_empty() {
            return self.report(&mut choices, 0, StoppedBy::Solved);
        }
        let (mut finished, last) = (self.resume(&mut choices), self.budget.depth());
        if finished >= last {
            return self.report(&mut choices, finished, StoppedBy::Depth);
        }
        // With the table already filled, the depths between would only be paid for twice.
        let mut next = if finished > 0 && finished + RESUME_REACH >= last { last } else { finished + 1 };
        let stopped_by = loop {
            self.root_depth = next as i32;
            let mut searched = 0;
            while searched < choices.wanted && self.stopped.is_none() {
                self.aspire(&mut choices, searched);
                searched += usize::from(self.stopped.is_none());
            }
            choices.rank(searched);
            // An unfinished depth still counts for the moves that it got through.
            if let Some(reason) = self.stopped {
                break reason;
            }
            (finished, next) = (next, next + 1);
            on_depth(&self.report(&mut choices, finished, StoppedBy::Depth));
            let best_share = choices.all[0].nodes as f64 / self.nodes as f64;
            self.poll();
            if choices.is_solved(self.root_depth) {
                break StoppedBy::Solved;
            } else if finished >= last && !self.hurried {
                break StoppedBy::Depth;
            } else if let Some(reason) = self.budget.poll(self.nodes, 0) {
                break reason;
            } else if self.budget.has_thought_enough(best_share, choices.all.len()) {
                break StoppedBy::Movetime;
            }
        };
        self.report(&mut choices, finished, stopped_by)
    }

    /// If an earlier search left this position's exact score in the table, as it does all along its
    /// best line, takes that for the result so far. Returns the depth that it stands for.
    fn resume(&mut self, choices: &mut Choices) -> u32 {
        let known = self.recall().filter(|entry| {
            entry.bound == Bound::Exact
                && entry.depth >= params::resume_depth()
                && !value::is_mate(entry.score)
        });
        let Some(entry) = known.filter(|_| choices.whole && choices.wanted == 1) else { return 0 };
        let line = self.recalled_line(entry.depth as usize);
        let Some(index) = choices.all.iter().position(|choice| choice.line.first() == line.first()) else {
            return 0;
        };
        choices.all.swap(0, index);
        choices.all[0] = Choice { line, score: entry.score, nodes: 0 };
        (entry.depth as u32).min(self.budget.depth())
    }

    fn report(&self, choices: &mut Choices, depth: u32, stopped_by: StoppedBy) -> Report {
        let line =
            |choice: &Choice| Line { score: Score::from_value(choice.score), moves: choice.line.clone() };
        Report {
            lines: choices.reported().iter().map(line).collect(),
            depth,
            nodes: self.budget.total_nodes(self.nodes),
            time: self.budget.elapsed(),
            stopped_by,
        }
    }

    /// Aspiration: finds the best of the choices from `slot` on, in a window round the last score
    /// that widens until the new one falls inside.
    fn aspire(&mut self, choices: &mut Choices, slot: usize) {
        let guess = choices.all[slot].score;
        let (mut alpha, mut beta) = (-INFINITE, INFINITE);
        let mut width = params::aspiration_width() + guess * guess / 16_384;
        if self.root_depth >= params::aspiration_depth() && !value::is_mate(guess) {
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
                fail_highs = if value::is_mate(score) { 0 } else { (fail_highs + 1).min(3) };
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
        let mut visit = self.begin_visit::<true>(alpha, beta, depth, false, self.recall());
        if self.root_depth > 1 {
            visit.first = Some(choices.all[slot].line[0]);
        }
        self.find_threats();
        let open = &mut choices.all[slot..];
        let (mut picker, mut outcome, mut tried) = (Picker::all(visit.first), Outcome::new(), 0);
        while let Some(mv) = picker.next(self) {
            let Some(index) = open.iter().position(|choice| choice.line[0] == mv) else { continue };
            tried += 1;
            let (candidate, nodes_before) = (Candidate::new(self.node(), mv), self.nodes);
            let score = self.search_move::<true>(&visit, &candidate, tried, self.history_of(&candidate), 0);
            if self.stopped.is_some() {
                return value::DRAW;
            }
            let choice = &mut open[index];
            choice.nodes += self.nodes - nodes_before;
            if outcome.record(&mut visit, mv, score) {
                self.extend_line(mv);
                choice.score = score;
                // A line that failed high is cut short, so an older one that agrees with it says more.
                if score < beta || !choice.line.starts_with(&self.lines[0]) {
                    choice.line = self.lines[0].to_vec();
                }
                open[..=index].rotate_right(1);
                if score >= beta {
                    break;
                }
            }
        }
        self.conclude(&visit, &outcome, choices.whole && slot == 0 && !self.hurried);
        outcome.score
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::{Game, Position};

    #[test]
    fn an_unfinished_depth_never_restores_a_move_that_it_has_demoted() {
        let mut query = Query::new(&Game::new(Position::initial()));
        query.multipv = 4;
        let mut choices = Choices::of(&query);
        choices.all.iter_mut().zip([10, 15, 278, -5]).for_each(|(choice, score)| choice.score = score);
        let moves: Vec<_> = choices.all.iter().map(|choice| choice.line[0]).collect();
        choices.rank(2);
        let ranked: Vec<_> = choices.reported().iter().map(|choice| (choice.line[0], choice.score)).collect();
        assert_eq!(ranked, [(moves[1], 15), (moves[0], 10), (moves[2], 10), (moves[3], -5)]);
    }
}
