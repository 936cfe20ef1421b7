//! A best-first search of all that can be reached, with both sides cooperating.

use super::budget::{Budget, Spent};
use super::draws::Draws;
use super::frontier::Frontier;
use super::guide::Guide;
use super::packed::Packed;
use super::style::Style;
use super::tree::{CAPACITY, Node, Tree};
use super::{Proof, material, nets};
use crate::chess::moves::MAX_MOVES;
use crate::chess::{Bitboard, Color, Position};

/// What it costs to set an attempt up.
const SETUP_NODES: u64 = 32;

/// What an attempt makes of the draws that need no claim.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    /// Each position is searched once, but the mate may come too late.
    IgnoresDraws,
    /// A position is searched again when it is reached with a lower clock.
    HeedsDraws,
    /// The same, in the order that seldom needs that, and so runs out of positions soonest.
    LowestClockFirst,
}

/// One try at a proof. Its style sets only the order of the search, so any try that runs out of
/// positions has shown that there is no mate.
pub(super) struct Attempt<'a> {
    pub(super) root: &'a Position,
    pub(super) winner: Color,
    /// The squares that the losing king might be mated on.
    pub(super) nets: Bitboard,
    pub(super) draws: Draws<'a>,
    pub(super) mode: Mode,
    pub(super) style: &'a Style,
    pub(super) seed: u64,
    /// The nodes after which it gives way to the next.
    pub(super) node_limit: u64,
}

impl Attempt<'_> {
    pub(super) fn run(&self, budget: &mut Budget) -> Result<Proof, Spent> {
        budget.spend(SETUP_NODES)?;
        let &Self { root, winner, style, mode, .. } = self;
        let clock = |position: &Position| {
            if mode == Mode::IgnoresDraws { 0 } else { position.halfmove_clock() as u8 }
        };
        let give_way_at = budget.left().saturating_sub(self.node_limit);
        let guide = Guide::new(root.board(), winner, self.nets, style, self.seed);
        let mut frontier = Frontier::new(style, winner, self.seed);
        let room = self.node_limit.min(budget.left()).min((CAPACITY - MAX_MOVES) as u64) as usize + MAX_MOVES;
        let mut tree = Tree::with_room(room);
        tree.add(Node { position: Packed::new(root), parent: 0, mv: None, ply: 0, clock: clock(root) });

        while let Some(parent) = frontier.pop() {
            let node = tree.node(parent);
            let (mut position, ply) = (node.position.unpack(root.rules()), node.ply.saturating_add(1));
            position.halfmove_clock = node.clock.into();
            let before = tree.node(node.parent).position.unpack(root.rules());
            if nets::may_have_changed(&before, &position)
                && nets::possible(&position, winner, budget)?.is_empty()
            {
                continue;
            }
            let moves = position.legal_moves();
            if budget.left() < give_way_at || tree.len() + moves.len() > room {
                return Ok(Proof::Undetermined);
            }
            budget.spend(moves.len() as u64 + 1)?;
            for &mv in &moves {
                let next = position.after(mv);
                let is_mate = || next.turn() != winner && next.is_checkmate();
                let is_drawn = mode != Mode::IgnoresDraws && self.draws.end(&next) && !is_mate();
                if is_drawn || material::cannot_mate(&next, winner) {
                    continue;
                }
                let node =
                    Node { position: Packed::new(&next), parent, mv: Some(mv), ply, clock: clock(&next) };
                let Some(number) = tree.add(node) else { continue };
                if is_mate() {
                    return Ok(Proof::Winnable(tree.line(number)));
                }
                match mode {
                    Mode::LowestClockFirst => frontier.push_at(next.halfmove_clock()),
                    _ => frontier.push(&next, mv, ply, guide.estimate(&next) + u32::from(clock(&next)) / 2),
                }
            }
        }
        Ok(Proof::Unwinnable)
    }
}
