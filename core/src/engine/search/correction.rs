//! From the network's output to the evaluation that the search acts on.
//!
//! Correction history remembers by how much searches have differed from the network in positions
//! with the same pawns, the same pieces of one side or one kind, or the same recent moves, and
//! adds that in.

use bytemuck::Zeroable;

use super::draws::effective_clock;
use super::history::HistoryEntry;
use super::stack::PieceTo;
use super::{Search, params, stalemate};
use crate::chess::cpu::Cpu;
use crate::chess::{Color, Piece};
use crate::engine::value::{MAX_EVAL, Value};
use crate::engine::{eval, memory};

const SLOTS: usize = 1 << 13;
const BY_PAWNS: usize = 0;
const BY_WHITE_PIECES: usize = 1;
const BY_BLACK_PIECES: usize = 2;
const BY_MINORS: usize = 3;
const BY_MAJORS: usize = 4;
const BY_MOVES: usize = 5;
const BY_EARLIER_MOVES: usize = 6;
const TABLES: usize = 7;

/// Indexed by table (one of the `BY_` constants), by that table's hash, and by the side to move.
#[derive(Zeroable)]
pub(super) struct Corrections([[[HistoryEntry; 2]; SLOTS]; TABLES]);

/// Where a node's entries are, by table.
#[derive(Clone, Copy, Default)]
pub(super) struct Slots([u16; TABLES]);

impl Slots {
    #[inline(always)]
    fn of(self, table: usize) -> usize {
        usize::from(self.0[table]) % SLOTS
    }
}

impl<C: Cpu> Search<'_, C> {
    /// The network's value for this node. An advantage is scaled up with the material on the board.
    #[inline(always)]
    pub(super) fn network_eval(&mut self) -> Value {
        let cpu = self.cpu;
        cpu.run(
            #[inline(always)]
            move || {
                let position = &self.stack[self.ply].node.position;
                if let Some(value) = eval::mop_up(position) {
                    return value;
                }
                let value = self.accumulators.evaluate(cpu, position);
                if let Some(evaluated) = &mut self.evaluated {
                    evaluated.push((*position, value));
                }
                let count = |piece| position.board().pieces(piece).count() as i32;
                let material = 3 * (count(Piece::Knight) + count(Piece::Bishop))
                    + 5 * count(Piece::Rook)
                    + 9 * count(Piece::Queen);
                (value * (1024 + params::material_scale() * (material - params::material_midpoint())) / 1024)
                    .clamp(-MAX_EVAL, MAX_EVAL)
            },
        )
    }

    /// Finds the node's entries, and starts loading them.
    #[inline(always)]
    pub(super) fn locate_corrections(&mut self) {
        let slots = self.correction_slots();
        for (table, slot) in self.histories.corrections.0.iter().zip(slots) {
            memory::prefetch(&table[slot]);
        }
        self.frame_mut().corrections = Slots(slots.map(|slot| slot as u16));
    }

    /// How far the network is thought to be off here.
    #[inline(always)]
    pub(super) fn correction(&self) -> Value {
        let (slots, side) = (self.frame().corrections, self.node().turn().index());
        let tally = |kind: usize| self.histories.corrections.0[kind][slots.of(kind)][side].get();
        (params::correction_pawns() * tally(BY_PAWNS)
            + params::correction_pieces() * (tally(BY_WHITE_PIECES) + tally(BY_BLACK_PIECES))
            + params::correction_kinds() * (tally(BY_MINORS) + tally(BY_MAJORS))
            + params::correction_moves() * (tally(BY_MOVES) + tally(BY_EARLIER_MOVES)))
            / 8192
    }

    /// The network's value with its correction, fading as the fifty-move rule or a stalemate comes near.
    #[inline(always)]
    pub(super) fn corrected(&self, network_eval: Value, correction: Value) -> Value {
        let clock = effective_clock(self.node().position.halfmove_clock()) as Value;
        let value = network_eval * (256 - clock * params::fifty_move_fade() / 2) / 256 + correction;
        stalemate::adjust(self.cpu, &self.node().position, value.clamp(-MAX_EVAL, MAX_EVAL))
    }

    /// Notes that a search to `depth` found this node better than its evaluation by `error`.
    #[inline(always)]
    pub(super) fn update_correction(&mut self, error: Value, depth: i32) {
        // These tables outlive the search, so one game's draws must not reach them.
        if self.depends_on_game_history() {
            return;
        }
        let (slots, side) = (self.frame().corrections, self.node().turn().index());
        let limit = params::correction_max_error();
        let bonus = error.clamp(-limit, limit) * depth * params::correction_rate() / 128;
        for (kind, table) in self.histories.corrections.0.iter_mut().enumerate() {
            table[slots.of(kind)][side].add(bonus);
        }
    }

    #[inline(always)]
    fn correction_slots(&self) -> [usize; TABLES] {
        let (node, board) = (self.node(), self.node().position.board());
        let hash = |bits: u64| bits.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOTS.ilog2());
        // With the kings. Rotating one side's squares tells the colours apart.
        let kinds = |one: Piece, other: Piece| {
            let squares = board.pieces(one) | board.pieces(other) | board.pieces(Piece::King);
            hash(squares.0 ^ (squares & board.side(Color::White)).0.rotate_left(29))
        };
        let last_move = self.earlier(1).piece_to.index();
        let moves = |plies| hash((self.earlier(plies).piece_to.index() * PieceTo::COUNT + last_move) as u64);
        let [white, black] = node.piece_keys;
        let (minors, majors) = (kinds(Piece::Knight, Piece::Bishop), kinds(Piece::Rook, Piece::Queen));
        [node.pawn_key, white, black, minors, majors, moves(2), moves(3)].map(|key| key as usize % SLOTS)
    }
}
