//! One move of a line, as a motif looks at it.

use crate::chess::Square;
use crate::explain::board::replay::{Ply, balance};

/// How many of its later moves a side has to profit from a motif.
const PAYOFF_MOVES: usize = 2;

pub(super) struct Moment<'a> {
    pub(super) line: &'a [Ply],
    /// Even: a move of the side that starts the line.
    pub(super) index: usize,
    /// The move before the line, if it is known.
    pub(super) previous: Option<&'a Ply>,
    /// What the whole line gains.
    pub(super) material: i32,
    /// Whether the whole line ends with that side giving mate.
    pub(super) mates: bool,
}

impl Moment<'_> {
    pub(super) fn ply(&self) -> &Ply {
        &self.line[self.index]
    }

    /// The opponent's move before this one.
    pub(super) fn last_move(&self) -> Option<&Ply> {
        self.index.checked_sub(1).map_or(self.previous, |index| self.line.get(index))
    }

    pub(super) fn reply(&self) -> Option<&Ply> {
        self.line.get(self.index + 1)
    }

    /// The same side's next move.
    pub(super) fn next(&self) -> Option<&Ply> {
        self.line.get(self.index + 2)
    }

    pub(super) fn is_mate(&self) -> bool {
        self.mates && self.index + 1 == self.line.len()
    }

    /// The move that soon takes the enemy piece now on `square`, wherever that has gone, if material is won by then.
    pub(super) fn win_of(&self, mut square: Square) -> Option<&Ply> {
        let rest = &self.line[self.index..];
        (2..rest.len()).step_by(2).take(PAYOFF_MOVES).find_map(|at| {
            if rest[at - 1].from == square {
                square = rest[at - 1].to;
            }
            let recapture = rest.get(at + 1).filter(|reply| reply.takes_on(rest[at].to));
            let wins = balance(&rest[..=at]) > recapture.map_or(0, Ply::gain);
            (rest[at].takes_on(square) && wins).then_some(&rest[at])
        })
    }
}
