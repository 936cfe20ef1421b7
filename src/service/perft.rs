//! Perft as a job that can be cut off.

use std::time::Duration;

use super::scheduler::ProcessorTime;
use super::{Cost, Refusal, Service};
use crate::api::{PerftAnswer, PerftRequest, Problem};
use crate::chess::{self, Position};

const USUAL_PATHS_A_SECOND: f64 = 4e8;
/// Faster than any processor counts, with room for an estimate that is too high.
const HOPELESS_PATHS_A_SECOND: f64 = 5e9;
const PROBES: u32 = 64;

impl Service {
    /// Counts the sequences of legal moves.
    pub async fn perft(&self, request: PerftRequest) -> Result<PerftAnswer, Problem> {
        let depth = request.depth.ok_or_else(|| Problem::invalid("depth", "depth is required."))?.get();
        let input =
            self.compute(request.game.bytes(), move |service| request.game.read(service.limits())).await?;
        let (longest, paths) = (self.core.settings.longest_time, estimate(input.position(), depth));
        if paths > HOPELESS_PATHS_A_SECOND * longest.as_secs_f64() {
            return Err(Refusal::TooLong(longest).into());
        }
        let cost = Cost::of(Duration::from_secs_f64(paths / USUAL_PATHS_A_SECOND)).at_most(longest);
        let counting = self.run(cost, move |_, control| {
            let started = ProcessorTime::start();
            let stop = || control.checkpoint() || started.elapsed() > longest;
            let by_move = chess::divide_until(input.position(), depth, &stop)?;
            Some(PerftAnswer::new(&input, depth, by_move, started.elapsed()))
        });
        Ok(counting.await?.ok_or(Refusal::TooLong(longest))?)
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
