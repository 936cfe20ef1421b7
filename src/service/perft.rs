//! Perft as a job that can be cut off.

use std::time::{Duration, Instant};

use super::{Cost, Refusal, Service};
use crate::chess::{self, Move, Position};

const USUAL_PATHS_A_SECOND: f64 = 4e8;
/// Faster than any processor counts, with room for an estimate that is too high.
const HOPELESS_PATHS_A_SECOND: f64 = 5e9;
const PROBES: u32 = 64;

/// A finished count.
pub(crate) struct Division {
    pub(crate) nodes: u64,
    /// The paths that begin with each legal move.
    pub(crate) by_move: Vec<(Move, u64)>,
    pub(crate) time: Duration,
}

impl Service {
    pub(crate) async fn perft(&self, position: Position, depth: u32) -> Result<Division, Refusal> {
        let (longest, paths) = (self.core.settings.longest_time, estimate(&position, depth));
        if paths > HOPELESS_PATHS_A_SECOND * longest.as_secs_f64() {
            return Err(Refusal::TooLong(longest));
        }
        let cost = Cost::of(Duration::from_secs_f64(paths / USUAL_PATHS_A_SECOND)).at_most(longest);
        self.run(cost, move |control| {
            let started = Instant::now();
            let stop = || control.checkpoint() || started.elapsed() > longest;
            match chess::divide_until(&position, depth, &stop) {
                Some(by_move) => Ok(Division {
                    nodes: if depth == 0 { 1 } else { by_move.iter().map(|(_, nodes)| nodes).sum() },
                    by_move,
                    time: started.elapsed(),
                }),
                None if control.checkpoint() => Err(Refusal::ShuttingDown),
                None => Err(Refusal::TooLong(longest)),
            }
        })
        .await?
    }
}

/// Knuth's estimate of a tree's size: the mean, over random paths, of the product of the choices on each.
fn estimate(start: &Position, depth: u32) -> f64 {
    let mut random = fastrand::Rng::with_seed(0);
    let mut probe = || {
        let (mut position, mut paths) = (*start, 1.0);
        for _ in 0..depth {
            let moves = position.legal_moves();
            paths *= moves.len() as f64;
            position = random.choice(moves).map_or(position, |mv| position.after(mv));
        }
        paths
    };
    (0..PROBES).map(|_| probe()).sum::<f64>() / f64::from(PROBES)
}
