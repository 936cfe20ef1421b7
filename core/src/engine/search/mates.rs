//! A prover of short mates, run between depths.
//!
//! Pruning can hide a mate in two, or a queen sacrifice with check, for many depths. This search
//! prunes nothing and evaluates nothing, so its nodes cost far less, and a small share of
//! the time is enough to settle the mates that a person would expect never to be missed.

use super::draws::FIFTY_MOVES;
use super::{Repetitions, params};
use crate::chess::{Move, Position};

/// A mate to look for.
#[derive(Clone, Copy)]
struct Goal {
    moves: usize,
    /// Whether every move must give check.
    by_checks: bool,
}

/// The goals from the cheapest on.
const GOALS: [Goal; 8] = {
    const fn goal(moves: usize, by_checks: bool) -> Goal {
        Goal { moves, by_checks }
    }
    [
        goal(1, false),
        goal(2, false),
        goal(3, true),
        goal(4, true),
        goal(5, true),
        goal(6, true),
        goal(3, false),
        goal(7, true),
    ]
};

pub(super) struct Prover<'a> {
    repetitions: &'a Repetitions,
    next_goal: usize,
    spent: u64,
    /// Nodes left for the attempt under way.
    nodes_left: u64,
    /// The nodes that the last attempt at this goal ran out of. It is tried again once it can have twice as many.
    failed_with: u64,
    /// It is certain that there is no mate in this many moves or fewer.
    pub(super) none_within: usize,
    /// The shortest mate proved, against the longest defence.
    pub(super) line: Option<Vec<Move>>,
}

impl<'a> Prover<'a> {
    pub(super) fn new(repetitions: &'a Repetitions) -> Self {
        Self {
            repetitions,
            next_goal: 0,
            spent: 0,
            nodes_left: 0,
            failed_with: 0,
            none_within: 0,
            line: None,
        }
    }

    /// Tries the goals that fit within `plies`, with a budget in proportion to the main search's `nodes`.
    pub(super) fn advance(&mut self, root: &Position, first_moves: &[Move], plies: usize, nodes: u64) {
        while let Some(&goal) = GOALS.get(self.next_goal).filter(|goal| 2 * goal.moves - 1 <= plies) {
            let granted = (params::PROVER_INITIAL_NODES + nodes / params::MAIN_NODES_PER_PROVER_NODE)
                .saturating_sub(self.spent)
                .min(params::PROVER_MAX_ATTEMPT_NODES);
            if granted <= 2 * self.failed_with {
                return;
            }
            if self.line.as_ref().is_none_or(|line| line.len() > 2 * goal.moves) {
                self.nodes_left = granted;
                let first = self.mating_move(root, first_moves, goal);
                self.spent += granted - self.nodes_left;
                match first {
                    Some(first) => self.line = self.line_from(root, first, goal).or(self.line.take()),
                    None if self.nodes_left == 0 => return self.failed_with = granted,
                    None if goal.by_checks => {}
                    None => self.none_within = goal.moves,
                }
            }
            (self.next_goal, self.failed_with) = (self.next_goal + 1, 0);
        }
    }

    /// The line of the fastest mate in up to `most` moves, with nodes enough for any small ending.
    pub(super) fn fastest_mate(
        mut self,
        root: &Position,
        first_moves: &[Move],
        most: usize,
    ) -> Option<Vec<Move>> {
        (1..=most).map(|moves| Goal { moves, by_checks: false }).find_map(|goal| {
            self.nodes_left = params::PROVER_ENDGAME_NODES;
            let first = self.mating_move(root, first_moves, goal)?;
            self.line_from(root, first, goal)
        })
    }

    /// One of `moves` that reaches the goal against any defence. None, too, if the nodes run out.
    fn mating_move(&mut self, position: &Position, moves: &[Move], goal: Goal) -> Option<Move> {
        for &mv in moves {
            self.nodes_left = self.nodes_left.checked_sub(1)?;
            let next = position.after(mv);
            let may_be_quiet = goal.moves > 1 && !goal.by_checks;
            if (may_be_quiet || next.checkers().any())
                && self.is_lost(&next, Goal { moves: goal.moves - 1, ..goal })
            {
                return Some(mv);
            }
        }
        None
    }

    /// Whether the mover is mated now, or after each of its moves within the goal.
    fn is_lost(&mut self, position: &Position, goal: Goal) -> bool {
        let defences = position.legal_moves();
        if defences.is_empty() {
            return position.checkers().any();
        }
        goal.moves > 0
            && !self.is_draw(position)
            && defences.iter().all(|&defence| {
                let next = position.after(defence);
                !self.is_draw(&next) && self.mating_move(&next, &next.legal_moves(), goal).is_some()
            })
    }

    fn is_draw(&self, position: &Position) -> bool {
        position.halfmove_clock() >= FIFTY_MOVES || self.repetitions.is_threefold(position)
    }

    /// The fastest move that reaches the goal, with the goal that it needs.
    fn fastest(&mut self, position: &Position, goal: Goal) -> Option<(Move, Goal)> {
        let moves = position.legal_moves();
        let mut goals = (1..=goal.moves).map(|moves| Goal { moves, ..goal });
        goals.find_map(|goal| Some((self.mating_move(position, &moves, goal)?, goal)))
    }

    /// Plays out a proved mate, with the defender holding on as long as it can.
    fn line_from(&mut self, root: &Position, first: Move, mut goal: Goal) -> Option<Vec<Move>> {
        self.nodes_left = params::PROVER_MAX_ATTEMPT_NODES;
        let (mut line, mut position) = (vec![first], root.after(first));
        while position.has_legal_move() {
            let left = Goal { moves: goal.moves - 1, ..goal };
            let answered = |defence| Some((defence, self.fastest(&position.after(defence), left)?));
            let answers: Option<Vec<_>> = position.legal_moves().into_iter().map(answered).collect();
            let (defence, (answer, needed)) =
                answers?.into_iter().max_by_key(|(_, (_, needed))| needed.moves)?;
            line.extend([defence, answer]);
            (position, goal) = (position.after(defence).after(answer), needed);
        }
        Some(line)
    }
}
