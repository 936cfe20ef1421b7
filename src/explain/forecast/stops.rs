//! The places where a line may end.

use super::gain::A_PIECE;
use crate::explain::board::exchange::is_quiet;
use crate::explain::board::replay::{Ply, balance};

/// The plies after a gain that must have been seen, since the end of a line is its least sure part.
pub(super) const SEEN_PLIES: usize = 3;

/// A quiet position in a line.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub(super) plies: usize,
    /// What the first mover has gained by then.
    pub(super) material: i32,
}

impl Stop {
    /// Whether its gain is there for anyone to see, whatever the score makes of it: the first exchange, or a piece just after.
    pub(super) fn is_plain(&self) -> bool {
        self.plies <= 4 + usize::from(self.material.abs() >= A_PIECE)
    }
}

pub(super) fn stops(plies: &[Ply]) -> impl Iterator<Item = Stop> {
    let is_stop = |&count: &usize| {
        plies.get(count).is_none_or(|next| next.gain() == 0) && is_quiet(&plies[count - 1].after)
    };
    (1..=plies.len()).filter(is_stop).map(|count| Stop { plies: count, material: balance(&plies[..count]) })
}

/// After how many of `plies` they are next quiet, from ply `least` on.
pub(in crate::explain) fn quiet_from(plies: &[Ply], least: usize) -> Option<usize> {
    stops(plies).map(|stop| stop.plies).find(|&count| count >= least)
}
