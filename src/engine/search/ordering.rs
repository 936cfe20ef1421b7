//! The order in which moves are tried. Each stage is generated only if the ones before it fail.

use super::history::CONTINUATIONS;
use super::ranked::RankedMoves;
use super::stack::PieceTo;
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
    Killer,
    GenerateQuiet,
    Quiet,
    BadNoisy,
}

/// Yields each legal move of a node once, the likeliest to be best first.
pub(super) struct MovePicker {
    stage: Stage,
    tt_move: Option<Move>,
    killer: Option<Move>,
    wants_quiets: bool,
    /// Whether noisy moves that seem to lose material are put off until last.
    defers_losing: bool,
    /// Those of the present stage.
    moves: RankedMoves,
    deferred: MoveList,
    next_deferred: usize,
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
            killer: None,
            wants_quiets: all,
            defers_losing: all,
            moves: RankedMoves::new(),
            deferred: MoveList::new(),
            next_deferred: 0,
        }
    }

    #[inline(always)]
    pub(super) fn skip_quiets(&mut self) {
        self.wants_quiets = false;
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
        let node = search.node();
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
            self.stage = Stage::Killer;
        }
        if self.stage == Stage::Killer && self.wants_quiets {
            self.stage = Stage::GenerateQuiet;
            self.killer = search.frame().killer;
            if let Some(killer) = self.killer
                && self.killer != self.tt_move
                && !node.is_noisy(killer)
                && search.is_legal(killer)
            {
                search.prefetch_after(killer);
                return self.killer;
            }
        }
        if self.stage == Stage::GenerateQuiet && self.wants_quiets {
            self.stage = Stage::Quiet;
            self.generate_quiet(search);
        }
        if self.stage == Stage::Quiet
            && self.wants_quiets
            && let Some((mv, _)) = self.pick()
        {
            search.prefetch_after(mv);
            return Some(mv);
        }
        self.stage = Stage::BadNoisy;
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

    /// Ranks by history, with bonuses for checking, for attacking, and for escaping from a cheaper piece.
    #[inline(always)]
    fn generate_quiet<C: Cpu>(&mut self, search: &Search<C>) {
        let (node, threats, history) = (search.node(), &search.frame().threats, &search.histories.history);
        let attacking = threats.attacking(search.cpu, &node.position);
        let [one, two, four] =
            CONTINUATIONS.map(|plies| &history.continuation[search.earlier(plies).piece_to.index()]);
        self.moves.generate(
            search.cpu,
            node,
            Wanted::QUIET,
            #[inline(always)]
            |mv| {
                let mover = node.mover(mv);
                let (piece_to, piece) = (PieceTo::new(mover, mv).index(), mover.piece.index());
                let danger = threats.by_cheaper[piece];
                let escapes = i32::from(danger.contains(mv.from())) - i32::from(danger.contains(mv.to()));
                let checks_safely = (threats.checking[piece] & !danger).contains(mv.to());
                history.quiet(mover, mv, threats.all)
                    + one[piece_to].get()
                    + two[piece_to].get()
                    + four[piece_to].get() / 2
                    + escapes * params::threat_ordering()
                    + i32::from(checks_safely) * params::check_ordering()
                    + i32::from(attacking[piece].contains(mv.to())) * params::attack_ordering()
            },
        );
    }

    /// The best move of this stage that no earlier one has given.
    #[inline(always)]
    fn pick(&mut self) -> Option<(Move, i32)> {
        loop {
            let (mv, score) = self.moves.pop()?;
            if Some(mv) != self.tt_move && Some(mv) != self.killer {
                return Some((mv, score));
            }
        }
    }
}
