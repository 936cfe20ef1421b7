//! The positions that a search has met, and how it came to each.

use super::packed::Packed;
use crate::chess::Move;

/// The most positions held. With the index and the queue they take 45 MB.
pub(super) const CAPACITY: usize = 800_000;

/// The bits of a slot that hold a node's number plus one. The rest are bits of its hash.
const NUMBER: u32 = (1 << 20) - 1;

pub(super) struct Node {
    pub(super) position: Packed,
    pub(super) parent: u32,
    /// The move from the parent; the root has none.
    pub(super) mv: Option<Move>,
    pub(super) ply: u8,
    /// The halfmove clock, or 0 in a search that ignores it.
    pub(super) clock: u8,
}

/// Nodes, numbered in the order that they were added, with an open-addressed index by position.
pub(super) struct Tree {
    nodes: Vec<Node>,
    slots: Vec<u32>,
}

impl Tree {
    /// `room` is at most [`CAPACITY`].
    pub(super) fn with_room(room: usize) -> Self {
        Self { nodes: Vec::with_capacity(room), slots: vec![0; (room * 3 / 2).next_power_of_two()] }
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(super) fn node(&self, number: u32) -> &Node {
        &self.nodes[number as usize]
    }

    /// Adds `node` and returns its number, unless its position is here already with as low a clock.
    /// The caller keeps within the room that it asked for.
    #[inline]
    pub(super) fn add(&mut self, node: Node) -> Option<u32> {
        let (slot, tag) = self.vacancy(&node)?;
        let number = self.nodes.len() as u32;
        self.slots[slot] = tag | (number + 1);
        self.nodes.push(node);
        Some(number)
    }

    /// The moves from the root to a node.
    pub(super) fn line(&self, number: u32) -> Vec<Move> {
        let ancestors = std::iter::successors(Some(self.node(number)), |node| Some(self.node(node.parent)));
        let mut line: Vec<_> = ancestors.map_while(|node| node.mv).collect();
        line.reverse();
        line
    }

    /// The slot where `node` belongs, and its tag; `None` if a node as good has that slot.
    #[inline]
    fn vacancy(&self, node: &Node) -> Option<(usize, u32)> {
        let (hash, mask) = (node.position.hash(), self.slots.len() - 1);
        let (mut slot, tag) = (hash as usize & mask, (hash >> 32) as u32 & !NUMBER);
        loop {
            match self.slots[slot] {
                0 => return Some((slot, tag)),
                held if held & !NUMBER == tag && self.node((held & NUMBER) - 1).position == node.position => {
                    return (node.clock < self.node((held & NUMBER) - 1).clock).then_some((slot, tag));
                }
                _ => slot = (slot + 1) & mask,
            }
        }
    }
}
