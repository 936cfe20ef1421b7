//! What the search remembers of each position on its path.

use std::ops::{Index, IndexMut};

use super::correction::Slots;
use super::node::Node;
use super::threats::Threats;
use crate::chess::{ColoredPiece, Move, Piece, Position};
use crate::engine::value::{MAX_PLY, Value};

/// A legal move with what the search wants to know of it.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) mv: Move,
    pub(super) mover: ColoredPiece,
    pub(super) captured: Option<Piece>,
    pub(super) noisy: bool,
}

impl Candidate {
    #[inline(always)]
    pub(super) fn new(node: &Node, mv: Move) -> Self {
        Self { mv, mover: node.mover(mv), captured: node.captured(mv), noisy: node.is_noisy(mv) }
    }

    #[inline(always)]
    pub(super) fn piece_to(&self) -> PieceTo {
        PieceTo::new(self.mover, self.mv)
    }
}

/// A piece and the square that it moves to, as an index into the history tables.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct PieceTo(u16);

impl PieceTo {
    pub(super) const COUNT: usize = 12 * 64;
    /// For a null move, or none: a white pawn never arrives on a1.
    pub(super) const NONE: Self = Self(0);

    #[inline(always)]
    pub(super) fn new(colored: ColoredPiece, mv: Move) -> Self {
        Self((colored.index() * 64 + mv.to().index()) as u16)
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Frame {
    pub(super) node: Node,
    /// The node's key in the table; see [`Repetitions::salt`](super::Repetitions::salt).
    pub(super) table_key: u64,
    pub(super) corrections: Slots,
    pub(super) threats: Threats,
    /// The corrected evaluation; none in check.
    pub(super) eval: Option<Value>,
    /// The move being searched from here; none for a null move.
    pub(super) current_move: Option<Candidate>,
    pub(super) piece_to: PieceTo,
    /// How many moves have been tried from here, that one included.
    pub(super) move_count: i32,
    /// That move's history, if it is a quiet one.
    pub(super) history: i32,
    /// How far that move's search is reduced.
    pub(super) reduction: i32,
    /// A move to leave out, while testing whether it is the only good one.
    pub(super) excluded: Option<Move>,
    /// A quiet move that just refuted a sibling of this position.
    pub(super) killer: Option<Move>,
    /// How many of this position's siblings had a beta cutoff.
    pub(super) cutoffs: i32,
    /// Plies since the root or a null move. The search for a repetition goes no further back.
    pub(super) plies_from_null: u32,
}

/// The frames by ply. Plies before the root wrap round to frames that no search reaches, so
/// looking back needs no test.
pub(super) struct Stack([Frame; 256]);

const _: () = assert!(MAX_PLY + 16 < 256);

impl Frame {
    pub(super) fn root(position: &Position) -> Self {
        Self {
            node: Node::new(position),
            table_key: 0,
            corrections: Slots::default(),
            threats: Threats::default(),
            eval: None,
            current_move: None,
            piece_to: PieceTo::NONE,
            move_count: 0,
            history: 0,
            reduction: 0,
            excluded: None,
            killer: None,
            cutoffs: 0,
            plies_from_null: 0,
        }
    }
}

impl Stack {
    pub(super) fn new() -> Box<Self> {
        Box::new(Self([Frame::root(&Position::initial()); 256]))
    }

    /// In place: the allocator is poor at reusing over-aligned blocks, and a server would grow.
    pub(super) fn clear(&mut self) {
        self.0.fill(Frame::root(&Position::initial()));
    }

    pub(super) fn reset(&mut self, root: &Position) {
        // Each deeper frame is made ready by the nodes above it.
        self.0[..2].fill(Frame::root(root));
    }

    #[inline(always)]
    pub(super) fn copy_node_forward(&mut self, ply: usize) {
        if let [parent, child, ..] = &mut self.0[ply..] {
            child.node = parent.node;
        }
    }

    /// The frame `plies` before `ply`.
    #[inline(always)]
    pub(super) fn before(&self, ply: usize, plies: usize) -> &Frame {
        &self[ply.wrapping_sub(plies)]
    }
}

impl Index<usize> for Stack {
    type Output = Frame;
    #[inline(always)]
    fn index(&self, ply: usize) -> &Frame {
        &self.0[ply % 256]
    }
}

impl IndexMut<usize> for Stack {
    #[inline(always)]
    fn index_mut(&mut self, ply: usize) -> &mut Frame {
        &mut self.0[ply % 256]
    }
}
