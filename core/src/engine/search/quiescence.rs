//! Quiescence: at the horizon, captures are played out until the position can be trusted.

use super::ordering::MovePicker;
use super::stack::Candidate;
use super::tt::{self, QUIESCENCE_DEPTH};
use super::{Search, params, see};
use crate::chess::cpu::Cpu;
use crate::chess::{Piece, Rules, attacks};
use crate::engine::table::{Bound, Entry};
use crate::engine::value::{self, DRAW, INFINITE, Value};

impl<C: Cpu> Search<'_, C> {
    #[inline(always)]
    pub(super) fn quiesce<const PV: bool>(&mut self, alpha: Value, beta: Value) -> Value {
        self.cpu.run(
            #[inline(always)]
            move || self.quiescence_node::<PV>(alpha, beta),
        )
    }

    #[inline(always)]
    fn quiescence_node<const PV: bool>(&mut self, mut alpha: Value, beta: Value) -> Value {
        if self.is_terminal::<PV>() || (!PV && beta <= DRAW && self.can_repeat()) {
            return DRAW;
        }
        let entry = self.probe_tt();
        if let Some(entry) = entry.filter(|entry| !PV && entry.is_cutoff_at(beta)) {
            return entry.score;
        }
        let (in_check, was_pv) = (self.node().in_check(), entry.is_some_and(|entry| entry.was_pv));
        let (mut network_eval, mut eval, mut best_score) = (0, -INFINITE, -INFINITE);
        if !in_check {
            network_eval = match entry {
                Some(entry) => entry.eval,
                None => self.network_eval(),
            };
            eval = self.corrected(network_eval, self.correction());
            // Standing pat: the mover need not capture.
            best_score = tt::refine(eval, entry);
            if best_score >= beta {
                if entry.is_none() {
                    self.store_tt(tt::eval_only(network_eval, false));
                }
                return soften(best_score, beta);
            }
            alpha = alpha.max(best_score);
        }

        let tt_move = self.tt_move(entry);
        let mut picker = if in_check { MovePicker::all(tt_move) } else { MovePicker::noisy(tt_move) };
        if in_check {
            self.find_threats();
        }
        let (mut best, mut move_count) = (None, 0);
        while let Some(mv) = picker.next(self) {
            let candidate = Candidate::new(self.node(), mv);
            move_count += 1;
            if !value::is_loss(best_score) {
                if self.skip_quiescence {
                    break;
                }
                if let Some(at_most) = self.futile_capture(&candidate, move_count, eval, alpha) {
                    best_score = best_score.max(at_most);
                    continue;
                }
            }
            self.make(&candidate);
            let score = -self.quiesce::<PV>(-beta, -alpha);
            self.unmake();
            if self.stopped.is_some() {
                return DRAW;
            }
            best_score = best_score.max(score);
            if score > alpha {
                (alpha, best) = (score, Some(mv));
                if PV {
                    self.update_pv(mv);
                }
                if score >= beta {
                    break;
                }
            }
            if !value::is_loss(best_score) {
                picker.skip_quiets();
            }
        }
        if best_score == -INFINITE {
            return value::mated_in(self.ply);
        }

        let (score, bound) = if best_score >= beta {
            (soften(best_score, beta), Bound::Lower)
        } else {
            (best_score, Bound::Upper)
        };
        if !self.skip_quiescence {
            self.store_tt(Entry { best, score, eval: network_eval, depth: QUIESCENCE_DEPTH, bound, was_pv });
        }
        score
    }

    /// What a move can score at most, if it underpromotes, comes too late, cannot lift `eval` to
    /// `alpha`, or loses material.
    #[inline(always)]
    fn futile_capture(
        &self,
        candidate: &Candidate,
        move_count: i32,
        eval: Value,
        alpha: Value,
    ) -> Option<Value> {
        let (node, mv) = (self.node(), candidate.mv);
        let recaptures = self.earlier(1).current_move.is_some_and(|previous| previous.mv.to() == mv.to());
        if mv.promotion().is_some_and(|piece| piece != Piece::Queen)
            && node.position.rules() != Rules::Autochess
        {
            return Some(-INFINITE);
        }
        let (mut needed, mut at_most) = (-params::quiescence_see(), -INFINITE);
        if !recaptures && !node.in_check() && mv.promotion().is_none() && !self.is_direct_check(candidate) {
            if move_count > params::quiescence_moves() {
                return Some(-INFINITE);
            }
            let hope = eval + params::quiescence_futility();
            if alpha - hope > needed {
                (needed, at_most) = (alpha - hope, alpha.min(hope));
            }
        }
        (!see::at_least(self.cpu, node, mv, needed)).then_some(at_most)
    }

    /// Whether the piece that moves gives check itself. Quiescence nodes have no `Threats` to ask.
    #[inline(always)]
    fn is_direct_check(&self, candidate: &Candidate) -> bool {
        let position = &self.node().position;
        let (king, to) = (position.king(!position.turn()), candidate.mv.to());
        let reach = match candidate.mover.piece {
            Piece::Pawn => attacks::pawn(position.turn(), to),
            Piece::Knight => attacks::knight(to),
            Piece::Bishop => attacks::bishop_rays(to),
            Piece::Rook => attacks::rook_rays(to),
            Piece::Queen => attacks::bishop_rays(to) | attacks::rook_rays(to),
            Piece::King => return false,
        };
        reach.contains(king) && (attacks::between(to, king) & position.board().occupied()).is_empty()
    }
}

/// A score that beats `beta` on little evidence is trusted only half way.
#[inline(always)]
fn soften(score: Value, beta: Value) -> Value {
    if value::is_decisive(score) || value::is_decisive(beta) { score } else { (score + beta) / 2 }
}
