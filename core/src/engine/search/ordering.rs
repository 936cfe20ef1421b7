//! The order in which moves are tried. Each stage is generated only if the ones before it fail.

use super::history::CONTINUATIONS;
use super::quiet_bonuses::QuietBonuses;
use super::ranked::RankedMoves;
use super::stack::{Candidate, PieceTo};
use super::{Search, params, see};
use crate::chess::cpu::Cpu;
use crate::chess::movegen::Wanted;
use crate::chess::{Move, MoveList, Piece};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// The table's best move.
    TtMove,
    GenerateNoisy,
    /// Captures and promotions that do not lose material.
    GoodNoisy,
    GenerateQuiet,
    /// Quiet moves. Noisy ones that lose material come before the hopeless among them.
    Quiet,
}

/// Yields each legal move of a node once, the likeliest to be best first.
pub(super) struct MovePicker {
    stage: Stage,
    tt_move: Option<Move>,
    wants_quiets: bool,
    /// Whether noisy moves that seem to lose material are put off.
    defers_losing: bool,
    /// Those of the present stage.
    moves: RankedMoves,
    deferred: MoveList,
    next_deferred: usize,
    /// The score that ranked the last quiet move given.
    quiet_score: i32,
}

impl MovePicker {
    /// Every move. `tt_move` must be legal.
    #[inline(always)]
    pub(super) fn all(tt_move: Option<Move>) -> Self {
        Self::new(tt_move, true)
    }

    /// `tt_move`, then captures and promotions.
    #[inline(always)]
    pub(super) fn noisy(tt_move: Option<Move>) -> Self {
        Self::new(tt_move, false)
    }

    #[inline(always)]
    fn new(tt_move: Option<Move>, all: bool) -> Self {
        Self {
            stage: Stage::TtMove,
            tt_move,
            wants_quiets: all,
            defers_losing: all,
            moves: RankedMoves::new(),
            deferred: MoveList::new(),
            next_deferred: 0,
            quiet_score: 0,
        }
    }

    #[inline(always)]
    pub(super) fn skip_quiets(&mut self) {
        self.wants_quiets = false;
    }

    /// The `history` of the move just given. For a quiet one it leans towards the score that ranked it,
    /// which knows the board too.
    #[inline(always)]
    pub(super) fn blend_with_rank(&self, candidate: &Candidate, history: i32) -> i32 {
        let is_ranked = self.stage == Stage::Quiet && !candidate.noisy;
        history + i32::from(is_ranked) * (self.quiet_score - history) * params::rank_share() / 16
    }

    #[inline(always)]
    pub(super) fn next<C: Cpu>(&mut self, search: &Search<C>) -> Option<Move> {
        if self.stage == Stage::TtMove {
            self.stage = Stage::GenerateNoisy;
            if self.tt_move.is_some() {
                return self.tt_move;
            }
        }
        search.cpu.run(
            #[inline(always)]
            move || self.next_generated(search),
        )
    }

    #[inline(always)]
    fn next_generated<C: Cpu>(&mut self, search: &Search<C>) -> Option<Move> {
        if self.stage == Stage::GenerateNoisy {
            self.stage = Stage::GoodNoisy;
            self.generate_noisy(search);
        }
        if self.stage == Stage::GoodNoisy {
            while let Some((mv, score)) = self.pick() {
                search.prefetch_after(mv);
                if !self.defers_losing || search.see_at_least(mv, -score / params::good_capture_divisor()) {
                    return Some(mv);
                }
                self.deferred.push(mv);
            }
            self.stage = Stage::GenerateQuiet;
        }
        if self.stage == Stage::GenerateQuiet && self.wants_quiets {
            self.stage = Stage::Quiet;
            self.generate_quiet(search);
        }
        if self.stage == Stage::Quiet
            && self.wants_quiets
            && (self.quiet_score > -params::hopeless_quiet() || self.next_deferred >= self.deferred.len())
            && let Some((mv, score)) = self.pick()
        {
            self.quiet_score = score;
            search.prefetch_after(mv);
            return Some(mv);
        }
        self.next_deferred += 1;
        self.deferred.get(self.next_deferred - 1).copied()
    }

    /// Ranks by the piece taken, then by capture history. Only a queen is worth promoting to early.
    #[inline(always)]
    fn generate_noisy<C: Cpu>(&mut self, search: &Search<C>) {
        let (node, history) = (search.node(), &search.histories.history);
        self.moves.generate(
            search.cpu,
            node,
            Wanted::NOISY,
            #[inline(always)]
            |mv| {
                if mv.promotion().is_some_and(|piece| piece != Piece::Queen) {
                    return -200_000;
                }
                params::capture_ordering() * see::gain(node, mv)
                    + history.capture(PieceTo::new(node.mover(mv), mv), node.captured(mv))
            },
        );
    }

    /// Ranks by history, by what the move does on the board, and by whether it is the killer.
    #[inline(always)]
    fn generate_quiet<C: Cpu>(&mut self, search: &Search<C>) {
        let (node, threats, history) = (search.node(), &search.frame().threats, &search.histories.history);
        let (bonuses, killer) =
            (QuietBonuses::of(search.cpu, &node.position, threats), search.frame().killer);
        let with_pawns = history.with_pawns(node.pawn_key);
        let [one, two, four] =
            CONTINUATIONS.map(|plies| &history.continuation[search.earlier(plies).piece_to.index()]);
        self.moves.generate(
            search.cpu,
            node,
            Wanted::QUIET,
            #[inline(always)]
            |mv| {
                let mover = node.mover(mv);
                let piece_to = PieceTo::new(mover, mv).index();
                history.quiet(mover, mv, threats.all)
                    + one[piece_to].get()
                    + (two[piece_to].get() + four[piece_to].get()) / 2
                    + with_pawns[piece_to].get() * params::pawn_history_ordering() / 16
                    + bonuses.score(mover.piece, mv)
                    + i32::from(Some(mv) == killer) * params::killer_ordering()
            },
        );
    }

    /// The best move of this stage that no earlier one has given.
    #[inline(always)]
    fn pick(&mut self) -> Option<(Move, i32)> {
        loop {
            let (mv, score) = self.moves.pop()?;
            if Some(mv) != self.tt_move {
                return Some((mv, score));
            }
        }
    }
}
