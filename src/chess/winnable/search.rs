//! A best-first search of all that can be reached, with both sides cooperating.

use super::budget::{Budget, Spent};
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

/// One try at a proof. Its style sets only the order of the search, so any try that runs out of
/// positions has shown that there is no mate.
pub(super) struct Attempt<'a> {
    pub(super) root: &'a Position,
    pub(super) winner: Color,
    /// The squares that the losing king might be mated on.
    pub(super) nets: Bitboard,
    pub(super) style: &'a Style,
    pub(super) seed: u64,
    /// The nodes after which it gives way to the next.
    pub(super) allowance: u64,
}

impl Attempt<'_> {
    pub(super) fn run(&self, budget: &mut Budget) -> Result<Proof, Spent> {
        budget.spend(SETUP_NODES)?;
        let &Self { root, winner, style, .. } = self;
        let give_way_at = budget.left().saturating_sub(self.allowance);
        let guide = Guide::new(root.board(), winner, self.nets, style, self.seed);
        let mut frontier = Frontier::new(style, winner, self.seed);
        let room = self.allowance.min(budget.left()).min((CAPACITY - MAX_MOVES) as u64) as usize + MAX_MOVES;
        let mut tree = Tree::with_room(room);
        tree.add(Node { position: Packed::new(root), parent: 0, mv: None, ply: 0 });

        while let Some(parent) = frontier.pop() {
            let node = tree.node(parent);
            let (position, ply) = (node.position.unpack(root.rules()), node.ply.saturating_add(1));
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
                if material::cannot_mate(&next, winner) {
                    continue;
                }
                let node = Node { position: Packed::new(&next), parent, mv: Some(mv), ply };
                let Some(number) = tree.add(node) else { continue };
                if next.turn() != winner && next.is_checkmate() {
                    return Ok(Proof::Winnable(tree.line(number)));
                }
                frontier.push(&next, mv, ply, guide.estimate(&next));
            }
        }
        Ok(Proof::Unwinnable)
    }
}
