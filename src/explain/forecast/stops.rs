//! The places where a line may end.

use super::gain::A_PIECE;
use crate::explain::board::exchange::is_quiet;
use crate::explain::board::replay::{Ply, balance};

/// A gain must last this many plies to count.
pub(super) const LASTING_PLIES: usize = 6;
/// The least of that which must have been seen, since the end of a line is its least sure part.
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

/// The stops of `plies`. In a long run without one, a place where the side to move is a piece up and only has more to take serves too.
pub(super) fn resting_places(plies: &[Ply]) -> Vec<Stop> {
    let mut all: Vec<_> = stops(plies).collect();
    let is_secure = |&count: &usize| {
        let lead = |count| balance(&plies[..count]) * if count % 2 == 0 { 1 } else { -1 };
        let is_far = all.iter().all(|stop| !(count..count + LASTING_PLIES).contains(&stop.plies));
        is_far
            && lead(count) >= A_PIECE
            && plies[count - 1].captured.is_some()
            && !plies[count - 1].is_check()
            && (count..=plies.len().min(count + LASTING_PLIES)).step_by(2).all(|later| lead(later) >= A_PIECE)
    };
    if let Some(count) = (2..plies.len().saturating_sub(SEEN_PLIES)).find(is_secure) {
        all.insert(
            all.partition_point(|stop| stop.plies < count),
            Stop { plies: count, material: balance(&plies[..count]) },
        );
    }
    all
}

/// After how many of `plies` they are next quiet, from ply `least` on.
pub(in crate::explain) fn quiet_from(plies: &[Ply], least: usize) -> Option<usize> {
    stops(plies).map(|stop| stop.plies).find(|&count| count >= least)
}
