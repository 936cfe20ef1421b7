//! The positions that wait to be searched, the most promising first.

use super::style::Style;
use crate::chess::zobrist::scramble;
use crate::chess::{Color, Move, Piece, Position};

const LEVELS: usize = 1024;
const TALLIES: usize = 1 << 14;
/// Plies beyond this number add nothing to a line's cost.
const LONG: u8 = 200;

/// A queue of node numbers, which must be pushed in order from 0.
///
/// An estimate alone would hold the search in the first dead end that looks close to mate. So the
/// more often similar positions have been seen, the longer a position waits.
pub(super) struct Frontier<'a> {
    style: &'a Style,
    winner: Color,
    salt: u64,
    /// The newest node of each level, plus one.
    heads: Vec<u32>,
    /// For each node, the one before it in its level, plus one.
    links: Vec<u32>,
    lowest: usize,
    tallies: Vec<u16>,
}

impl<'a> Frontier<'a> {
    /// A queue that holds the root. `seed` varies which kinds happen to share a tally.
    pub(super) fn new(style: &'a Style, winner: Color, seed: u64) -> Self {
        let mut heads = vec![0; LEVELS];
        heads[0] = 1;
        Self {
            style,
            winner,
            salt: scramble(seed),
            heads,
            links: vec![0],
            lowest: 0,
            tallies: vec![0; TALLIES],
        }
    }

    /// Queues the next node: `position`, reached by `mv` at `ply`.
    pub(super) fn push(&mut self, position: &Position, mv: Move, ply: u8, estimate: u32) {
        let (board, style) = (position.board(), self.style);
        let mover = board.colored_piece_at(mv.to()).map_or(0, |colored| colored.index()) as u64;
        let same_move = self.tally(mover << 6 | mv.to().index() as u64 | u64::from(estimate / 4) << 10);
        let king = if style.king_in_look { position.king(!self.winner).index() as u64 } else { 0 };
        let pieces = u64::from(board.occupied().count());
        let same_look = self.tally(scramble(board.pieces(Piece::Pawn).0) ^ (king << 6 | pieces));
        let wait = (style.same_move * same_move + style.same_look * same_look) / 2
            + style.length * u32::from(ply.min(LONG)) / 4;
        self.push_at(estimate + wait);
    }

    /// Queues the next node behind all of a lower `level`.
    pub(super) fn push_at(&mut self, level: u32) {
        let level = (level as usize).min(LEVELS - 1);
        self.links.push(self.heads[level]);
        self.heads[level] = self.links.len() as u32;
        self.lowest = self.lowest.min(level);
    }

    pub(super) fn pop(&mut self) -> Option<u32> {
        self.lowest += self.heads[self.lowest..].iter().position(|&head| head != 0)?;
        let number = self.heads[self.lowest] - 1;
        self.heads[self.lowest] = self.links[number as usize];
        Some(number)
    }

    /// Counts one more of `kind`, and returns how often that count has doubled, in halves.
    fn tally(&mut self, kind: u64) -> u32 {
        let tally = &mut self.tallies[scramble(kind ^ self.salt) as usize % TALLIES];
        *tally = tally.saturating_add(1);
        u32::from(*tally).pow(2).ilog2()
    }
}
