//! The little that the model calculates: the evaluation, with captures played out.
//!
//! It shares nothing with the search but the network, so tuning the search leaves the model as trained.

use std::cmp::Reverse;

use arrayvec::ArrayVec;

use super::attack_map::{exchange, worth};
use crate::chess::cpu::{Cpu, dispatch};
use crate::chess::movegen::{self, Each, Wanted};
use crate::chess::{ColoredPiece, Move, Piece, Position};
use crate::engine::eval::{self, Accumulators, Delta, Network};
use crate::engine::value::REPORTED_PAWN;

/// In centipawns, a mate, and the most that anything is worth.
const WON: i32 = 3000;
/// The most positions that one quiescence search visits.
const NODES: u32 = 24;
/// The most moves that are tried in one of them.
const WIDTH: usize = 12;

/// The tactics that one side has at once, if it is its turn.
#[derive(Clone, Copy, Default)]
pub(super) struct Tactics {
    /// Centipawns for that side, with captures played out.
    pub(super) score: i32,
    pub(super) moves: usize,
    /// Checks that lose no material.
    pub(super) safe_checks: usize,
    pub(super) mates: bool,
}

/// A position's evaluation, and both sides' tactics.
#[derive(Clone, Copy)]
pub(super) struct QuickEval {
    /// The evaluation as it stands, in centipawns for the side to move.
    pub(super) eval: i32,
    pub(super) mover: Tactics,
    /// What the other side threatens. In check, only its present score.
    pub(super) waiter: Tactics,
}

/// The memory that the model calculates with.
pub struct Lookahead {
    accumulators: Accumulators,
    nodes_left: u32,
}

impl Default for Lookahead {
    fn default() -> Self {
        Self { accumulators: Accumulators::new(Network::embedded()), nodes_left: 0 }
    }
}

impl Lookahead {
    /// The quick evaluation of `root`, and that after each of `moves`.
    pub(super) fn survey(&mut self, root: &Position, moves: &[Move]) -> (QuickEval, Vec<QuickEval>) {
        dispatch!(small_tables, cpu => {
            cpu.run(
                #[inline(always)]
                || self.accumulators.reset(root),
            );
            let now = self.quick_eval(cpu, root);
            (now, moves.iter().map(|&mv| self.after(root, mv, |this, next| this.quick_eval(cpu, next))).collect())
        })
    }

    fn after<R>(&mut self, position: &Position, mv: Move, look: impl FnOnce(&mut Self, &Position) -> R) -> R {
        let mover = ColoredPiece::new(position.turn(), position.board().piece_on(mv.from()));
        self.accumulators.push(Delta::of(mover, mv, position.captured_by(mv)));
        let seen = look(self, &position.after(mv));
        self.accumulators.pop();
        seen
    }

    fn quick_eval(&mut self, cpu: impl Cpu, position: &Position) -> QuickEval {
        let mover = self.tactics(cpu, position);
        let mut waiter = Tactics { score: -mover.score, ..Tactics::default() };
        if position.checkers().is_empty() {
            let mut passed = *position;
            passed.flip_turn(position.turn());
            waiter = self.tactics(cpu, &passed);
        }
        QuickEval { eval: self.evaluate(cpu, position), mover, waiter }
    }

    fn tactics(&mut self, cpu: impl Cpu, position: &Position) -> Tactics {
        let (mut tactics, mut checks) = (Tactics::default(), Vec::new());
        position.for_each_successor(|mv, next| {
            tactics.moves += 1;
            if next.checkers().any() {
                checks.push(mv);
            }
        });
        for mv in checks {
            tactics.safe_checks += usize::from(exchange(position.board(), mv.from(), mv.to()) >= 0);
            tactics.mates |= position.after(mv).is_checkmate();
        }
        if tactics.moves > 0 || position.checkers().any() {
            self.nodes_left = NODES;
            tactics.score = self.quiesce(cpu, position, -WON, WON);
        }
        tactics
    }

    fn evaluate(&mut self, cpu: impl Cpu, position: &Position) -> i32 {
        if position.board().has_insufficient_material() {
            return 0;
        }
        let value = eval::mop_up(position).unwrap_or_else(|| {
            cpu.run(
                #[inline(always)]
                || self.accumulators.evaluate(cpu, position),
            )
        });
        (value * 100 / REPORTED_PAWN).clamp(-WON, WON)
    }

    fn quiesce(&mut self, cpu: impl Cpu, position: &Position, alpha: i32, beta: i32) -> i32 {
        let (board, constraints) = (position.board(), position.constraints());
        let in_check = constraints.checkers.any();
        let mut best = if in_check && self.nodes_left > 0 { -WON } else { self.evaluate(cpu, position) };
        if best >= beta || self.nodes_left == 0 {
            return best;
        }
        let mut moves = ArrayVec::<Move, WIDTH>::new();
        let mut keep = Each(|mv: Move| {
            let sensible = mv.promotion().is_none_or(|piece| piece == Piece::Queen);
            if in_check || (sensible && exchange(board, mv.from(), mv.to()) >= 0) {
                moves.try_push(mv).ok();
            }
        });
        let wanted = if in_check { Wanted::ALL } else { Wanted::NOISY };
        movegen::generate(cpu, position, &constraints, wanted, &mut keep);
        moves.sort_by_key(|&mv| (Reverse(position.captured_by(mv).map(worth)), board.piece_on(mv.from())));
        for mv in moves {
            self.nodes_left -= 1;
            let floor = alpha.max(best);
            best = best.max(-self.after(position, mv, |this, next| this.quiesce(cpu, next, -beta, -floor)));
            if best >= beta || self.nodes_left == 0 {
                break;
            }
        }
        best
    }
}
