//! The moves of a game that are most worth a look.

use super::report::Ply;
use super::turning_point::Course;
use crate::explain::Classification;

const MOST_KEY_MOMENTS: usize = 5;

/// The plies from 1, in the game's order.
pub(super) fn find(plies: &[Ply]) -> Vec<usize> {
    let turn = Course(plies).last_turn();
    // In points of win percent, so that a great move ranks with a large blunder.
    let interest = |index: usize| match plies[index].classification {
        _ if turn == Some(index) => Some(200.0),
        Classification::Brilliant => Some(150.0),
        Classification::Great => Some(25.0),
        class => class.is_bad().then(|| plies[index].loss()),
    };
    let mut moments: Vec<_> =
        (0..plies.len()).filter_map(|index| Some((index + 1, interest(index)?))).collect();
    moments.sort_by(|a, b| b.1.total_cmp(&a.1));
    let mut moments: Vec<_> = moments.into_iter().take(MOST_KEY_MOMENTS).map(|(ply, _)| ply).collect();
    moments.sort_unstable();
    moments
}
