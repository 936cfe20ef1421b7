//! The search. [`Searcher`] is the way in; `docs/internals/engine.md` lists each technique with its file.
//!
//! One `Search` is spread over these files, a technique or a few to each. Its methods are inlined
//! into the few functions that [`Cpu::run`] builds for the processor.

mod alpha_beta;
mod budget;
mod choices;
mod correction;
mod draws;
mod extensions;
mod history;
mod mates;
mod node;
mod ordering;
pub mod params;
mod pruning;
mod quiescence;
mod quiet_bonuses;
mod ranked;
mod rated;
mod reductions;
mod root;
mod searcher;
mod see;
mod stack;
mod stalemate;
mod tablebase_probe;
mod tablebase_root;
mod tablebase_wdl;
#[cfg(test)]
mod tests;
mod threats;
mod tt;

use arrayvec::ArrayVec;
use bytemuck::Zeroable;
pub(super) use draws::effective_clock;
pub(super) use draws::{FIFTY_MOVES, Repetitions};
pub use searcher::Searcher;
pub use see::has_winning_capture;

use self::budget::Budget;
use self::correction::Corrections;
use self::history::History;
use self::node::Node;
use self::stack::{Candidate, Frame, PieceTo, Stack};
use self::threats::Threats;
use super::eval::Accumulators;
use super::value::{MAX_PLY, Value};
use super::{StoppedBy, Table, Tablebase};
use crate::chess::cpu::Cpu;
use crate::chess::{Move, Position};

/// The statistics that a thread carries from one search to the next.
#[derive(Zeroable)]
struct Histories {
    history: History,
    corrections: Corrections,
}

/// One thread's search in progress.
struct Search<'a, C> {
    cpu: C,
    table: &'a Table,
    tablebase: Option<&'a Tablebase>,
    repetitions: &'a Repetitions,
    budget: Budget<'a>,
    histories: &'a mut Histories,
    accumulators: &'a mut Accumulators,
    stack: &'a mut Stack,
    /// By ply: the best line from there.
    pv_lines: &'a mut [ArrayVec<Move, MAX_PLY>],
    evaluated: Option<&'a mut Vec<(Position, Value)>>,
    ply: usize,
    root_depth: i32,
    /// While a null move's cutoff is being verified, the first ply that may try another.
    no_null_before: usize,
    /// The ply of the last node on the path that the endgame tables were asked about; 0 for none.
    probed_ply: usize,
    nodes: u64,
    last_poll: u64,
    next_poll: u64,
    /// The table's generation at the last poll.
    generation: u8,
    stopped: Option<StoppedBy>,
    /// Set if a limit is reached during depth 1, which is then finished without quiescence.
    skip_quiescence: bool,
}

impl<C: Cpu> Search<'_, C> {
    #[inline(always)]
    fn frame(&self) -> &Frame {
        &self.stack[self.ply]
    }

    #[inline(always)]
    fn frame_mut(&mut self) -> &mut Frame {
        &mut self.stack[self.ply]
    }

    /// The frame this many plies back.
    #[inline(always)]
    fn earlier(&self, plies: usize) -> &Frame {
        self.stack.before(self.ply, plies)
    }

    #[inline(always)]
    fn node(&self) -> &Node {
        &self.frame().node
    }

    #[inline(always)]
    fn is_legal(&self, mv: Move) -> bool {
        let (cpu, node) = (self.cpu, self.node());
        cpu.run(
            #[inline(always)]
            move || node.position.is_legal_under(cpu, &node.constraints, mv),
        )
    }

    #[inline(always)]
    fn find_threats(&mut self) {
        self.frame_mut().threats = Threats::of(self.cpu, &self.node().position);
    }

    /// The table is far away in memory, so a move's entry is asked for as soon as the move is picked.
    #[inline(always)]
    fn prefetch_after(&self, mv: Move) {
        let node = self.node();
        self.table.prefetch(node.likely_key_after(node.mover(mv), mv, node.captured(mv)));
    }

    #[inline(always)]
    fn make(&mut self, candidate: &Candidate) {
        let (cpu, plies_from_null) = (self.cpu, self.frame().plies_from_null + 1);
        let node = self.descend(Some(*candidate), candidate.piece_to(), plies_from_null);
        let delta = node.play(cpu, candidate.mover, candidate.mv, candidate.captured);
        self.arrive();
        self.accumulators.push(delta);
    }

    #[inline(always)]
    fn unmake(&mut self) {
        self.accumulators.pop();
        self.ply -= 1;
    }

    #[inline(always)]
    fn make_null(&mut self) {
        self.descend(None, PieceTo::NONE, 0).pass();
        self.arrive();
    }

    #[inline(always)]
    fn unmake_null(&mut self) {
        self.ply -= 1;
    }

    /// Steps to the next frame, and returns its node: a copy of this one, for the move to be made on.
    #[inline(always)]
    fn descend(
        &mut self,
        current_move: Option<Candidate>,
        piece_to: PieceTo,
        plies_from_null: u32,
    ) -> &mut Node {
        let parent = self.frame_mut();
        (parent.current_move, parent.piece_to) = (current_move, piece_to);
        self.stack.copy_node_forward(self.ply);
        self.ply += 1;
        self.nodes += 1;
        let frame = self.frame_mut();
        frame.plies_from_null = plies_from_null;
        &mut frame.node
    }

    /// Fills in the table key, checks and pins of a node that has just been reached.
    #[inline(always)]
    fn arrive(&mut self) {
        let node = self.node();
        let key = node.key ^ self.repetitions.salt(node.position.halfmove_clock(), self.ply);
        self.table.prefetch(key);
        self.locate_corrections();
        let frame = self.frame_mut();
        frame.table_key = key;
        frame.node.find_constraints();
    }

    /// Makes the best line from here `mv`, followed by the best line after it.
    #[inline(always)]
    fn update_pv(&mut self, mv: Move) {
        if let [line, rest, ..] = &mut self.pv_lines[self.ply..] {
            line.clear();
            line.push(mv);
            line.extend(rest.iter().copied());
        }
    }

    /// Enters a node. True if the line goes no further: it is drawn, too long, or the search is stopped.
    #[inline(always)]
    fn is_terminal<const PV: bool>(&mut self) -> bool {
        if PV {
            self.pv_lines[self.ply].clear();
        }
        if self.nodes >= self.next_poll {
            self.poll();
        }
        self.stopped.is_some() || self.is_draw() || self.ply >= MAX_PLY
    }

    /// Begins a stage of the search, which ends when `nodes` have been visited in all, or at any limit.
    fn start_stage(&mut self, nodes: u64) {
        self.budget.cap(nodes);
        (self.stopped, self.skip_quiescence, self.next_poll) =
            (None, false, self.budget.next_poll(self.nodes));
    }

    #[cold]
    fn poll(&mut self) {
        let recent = self.nodes - self.last_poll;
        (self.last_poll, self.next_poll) = (self.nodes, self.budget.next_poll(self.nodes));
        self.generation = self.table.advance(recent);
        let reason = self.budget.poll(self.nodes, recent);
        // Depth 1 is never abandoned, so that there is always a move to give.
        if self.root_depth > 1 {
            self.stopped = self.stopped.or(reason);
        } else if self.nodes >= params::FIRST_DEPTH_GRACE {
            self.skip_quiescence |= reason.is_some();
        }
    }
}
