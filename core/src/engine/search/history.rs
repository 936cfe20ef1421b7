//! History: which moves have been good lately, by three measures.
//!
//! Quiet history knows a move's piece and squares, continuation history what was played just before it, and
//! capture history what it takes.

use bytemuck::Zeroable;

use super::stack::{Candidate, PieceTo};
use super::{Search, params};
use crate::chess::cpu::Cpu;
use crate::chess::{Bitboard, ColoredPiece, Move, Piece, Square};
use crate::engine::value::Value;

const LIMIT: i32 = 16_384;
const PAWN_SLOTS: usize = 256;
/// The earlier moves that a continuation is scored after, in plies back.
pub(super) const CONTINUATIONS: [usize; 3] = [1, 2, 4];

/// A running score. The nearer it is to its limit, the less a bonus moves it.
#[derive(Clone, Copy, Zeroable)]
pub(super) struct HistoryEntry(i16);

impl HistoryEntry {
    #[inline(always)]
    pub(super) fn get(self) -> i32 {
        self.0.into()
    }

    #[inline(always)]
    pub(super) fn add(&mut self, bonus: i32) {
        let bonus = bonus.clamp(-LIMIT / 4, LIMIT / 4);
        self.0 += (bonus - self.get() * bonus.abs() / LIMIT) as i16;
    }
}

#[derive(Zeroable)]
pub(super) struct History {
    /// By side, by the square left and by the square reached, each told apart by whether it is attacked.
    quiet: [[[HistoryEntry; 128]; 128]; 2],
    /// By the piece and the square reached alone, which is learnt sooner.
    arrival: [HistoryEntry; PieceTo::COUNT],
    /// By the pawns on the board, and the move.
    pawns: [[HistoryEntry; PieceTo::COUNT]; PAWN_SLOTS],
    /// By the earlier move, and this one.
    pub(super) continuation: [[HistoryEntry; PieceTo::COUNT]; PieceTo::COUNT],
    /// By the move, and the piece taken. A promotion that takes nothing uses the king's index.
    capture: [[HistoryEntry; 6]; PieceTo::COUNT],
}

#[inline(always)]
fn quiet_index(mv: Move, attacked: Bitboard) -> (usize, usize) {
    let index = |square: Square| 2 * square.index() + usize::from(attacked.contains(square));
    (index(mv.from()), index(mv.to()))
}

#[inline(always)]
fn victim_index(captured: Option<Piece>) -> usize {
    captured.unwrap_or(Piece::King).index()
}

impl History {
    #[inline(always)]
    pub(super) fn quiet(&self, mover: ColoredPiece, mv: Move, attacked: Bitboard) -> i32 {
        let (from, to) = quiet_index(mv, attacked);
        let arrival = self.arrival[PieceTo::new(mover, mv).index()].get();
        let exact = self.quiet[mover.color.index()][from][to].get();
        exact + (arrival - exact) * params::arrival_share() / 16
    }

    #[inline(always)]
    pub(super) fn with_pawns(&self, pawn_key: u64) -> &[HistoryEntry; PieceTo::COUNT] {
        &self.pawns[pawn_key as usize % PAWN_SLOTS]
    }

    #[inline(always)]
    pub(super) fn capture(&self, piece_to: PieceTo, captured: Option<Piece>) -> i32 {
        self.capture[piece_to.index()][victim_index(captured)].get()
    }
}

impl<C: Cpu> Search<'_, C> {
    /// How well `candidate` has done, for pruning and reducing it.
    #[inline(always)]
    pub(super) fn history_of(&self, candidate: &Candidate) -> i32 {
        let (history, piece_to) = (&self.histories.history, candidate.piece_to());
        if candidate.noisy {
            return history.capture(piece_to, candidate.captured);
        }
        let after =
            |plies| history.continuation[self.earlier(plies).piece_to.index()][piece_to.index()].get();
        history.quiet(candidate.mover, candidate.mv, self.frame().threats.all) + after(1) + after(2)
    }

    /// Rewards the move that was best, and marks down those that were tried in vain.
    #[inline(always)]
    pub(super) fn update_histories(&mut self, best: Move, failed: &[Move], depth: i32) {
        let bonus = (params::bonus_slope() * (2 * depth - 1) / 2).min(params::bonus_cap());
        let malus = (params::malus_slope() * (2 * depth - 1) / 2).min(params::malus_cap());
        let best = Candidate::new(self.node(), best);
        // A first move that cuts near the horizon shows little.
        if best.noisy || !failed.is_empty() || depth > params::easy_cutoff_depth() {
            self.reward(self.ply, &best, bonus);
        }
        if !best.noisy {
            self.frame_mut().killer = Some(best.mv);
        }
        for (&mv, place) in failed.iter().zip(0..) {
            let failed = Candidate::new(self.node(), mv);
            if failed.noisy || !best.noisy {
                // Late moves had shallower searches, and less was expected of them.
                self.reward(
                    self.ply,
                    &failed,
                    -malus * (64 - params::malus_fade() * place.min(params::malus_fade_moves())) / 64,
                );
            }
        }
        self.mark_down_refuted(malus / 2);
    }

    /// If the move that led here was the opponent's first choice, it should not have been.
    #[inline(always)]
    fn mark_down_refuted(&mut self, malus: i32) {
        if let Some(previous) = self.earlier(1).current_move.filter(|previous| !previous.noisy)
            && self.earlier(1).move_count == 1
        {
            self.reward_continuations(self.ply - 1, previous.piece_to(), -malus);
        }
    }

    /// Rewards the table's move for a cutoff. It is not checked for legality: after a key collision the
    /// worst result is one wrong history entry.
    #[inline(always)]
    pub(super) fn update_history_on_tt_cutoff(&mut self, best: Option<Move>, depth: i32) {
        let bonus = params::tt_cutoff_bonus() * depth.min(params::tt_cutoff_max_depth());
        if let Some(best) = best.map(|mv| Candidate::new(self.node(), mv)).filter(|best| !best.noisy) {
            self.reward_continuations(self.ply, best.piece_to(), bonus);
        }
        self.mark_down_refuted(bonus);
    }

    /// No move here was good enough, so the move that led here was a good one: the more so, the less
    /// that was expected.
    #[inline(always)]
    pub(super) fn update_history_on_fail_low(&mut self, depth: i32, score: Value) {
        let parent = self.earlier(1);
        if let Some(previous) = parent.current_move.filter(|previous| !previous.noisy) {
            let is_under =
                |eval: Option<Value>| eval.is_some_and(|eval| score < eval - params::fail_low_margin());
            let surprise = 1
                + i32::from(parent.move_count > params::fail_low_late_moves())
                + i32::from(is_under(self.frame().eval))
                + i32::from(is_under(parent.eval.map(|eval| -eval)));
            self.reward(
                self.ply - 1,
                &previous,
                params::fail_low_bonus() * depth.min(params::fail_low_max_depth()) * surprise / 2,
            );
        } else if let Some(previous) = parent.current_move {
            self.reward(self.ply - 1, &previous, params::fail_low_capture_bonus());
        }
    }

    /// A quiet move is worth trying early if it raised the evaluation.
    #[inline(always)]
    pub(super) fn update_history_from_eval(&mut self) {
        let (now, parent) = (self.frame().eval, self.earlier(1));
        if let (Some(now), Some(before), Some(previous)) = (now, parent.eval, parent.current_move)
            && !previous.noisy
        {
            let gain = (params::eval_bonus_tempo() - now - before)
                .clamp(-params::eval_bonus_max_loss(), params::eval_bonus_max_gain());
            self.reward_quiet(self.ply - 1, &previous, gain * params::eval_bonus() / 16);
        }
    }

    /// Adds `bonus` to every history of `candidate`, a move from `ply`.
    #[inline(always)]
    fn reward(&mut self, ply: usize, candidate: &Candidate, bonus: i32) {
        let piece_to = candidate.piece_to();
        if candidate.noisy {
            self.histories.history.capture[piece_to.index()][victim_index(candidate.captured)].add(bonus);
        } else {
            self.reward_quiet(ply, candidate, bonus);
            self.reward_continuations(ply, piece_to, bonus);
        }
    }

    #[inline(always)]
    fn reward_quiet(&mut self, ply: usize, candidate: &Candidate, bonus: i32) {
        let (from, to) = quiet_index(candidate.mv, self.stack[ply].threats.all);
        self.histories.history.quiet[candidate.mover.color.index()][from][to].add(bonus);
        let slot = self.stack[ply].node.pawn_key as usize % PAWN_SLOTS;
        self.histories.history.pawns[slot][candidate.piece_to().index()].add(bonus);
        self.histories.history.arrival[candidate.piece_to().index()].add(bonus);
    }

    #[inline(always)]
    pub(super) fn reward_continuations(&mut self, ply: usize, piece_to: PieceTo, bonus: i32) {
        for plies in CONTINUATIONS {
            let earlier = self.stack.before(ply, plies).piece_to;
            if earlier != PieceTo::NONE {
                self.histories.history.continuation[earlier.index()][piece_to.index()].add(bonus);
            }
        }
    }
}
