//! Whether a side can still mate, as a job.

use std::time::{Duration, Instant};

use super::{Cost, Refusal, Service};
use crate::chess::winnable::{self, DEFAULT_NODES, Proof};
use crate::chess::{Color, Position};

/// What [`DEFAULT_NODES`] take at worst, give or take.
const DEFAULT_TIME: Duration = Duration::from_millis(900);
/// Settles nearly every real game, and fits the lane of brief jobs.
const FIRST_TRY_NODES: u64 = DEFAULT_NODES / 40;

impl Service {
    pub(crate) async fn prove(
        &self,
        position: Position,
        winner: Color,
        nodes: u64,
    ) -> Result<Proof, Refusal> {
        match self.prove_within(position, winner, nodes.min(FIRST_TRY_NODES)).await? {
            Proof::Undetermined if nodes > FIRST_TRY_NODES => {
                self.prove_within(position, winner, nodes).await
            }
            proof => Ok(proof),
        }
    }

    async fn prove_within(&self, position: Position, winner: Color, nodes: u64) -> Result<Proof, Refusal> {
        let longest = self.core.settings.longest_time;
        let cost = Cost::of(DEFAULT_TIME.mul_f64(nodes as f64 / DEFAULT_NODES as f64).min(longest));
        self.run_with_engine(cost, move |_, _, control| {
            let started = Instant::now();
            let stop = || control.checkpoint() || started.elapsed() > longest;
            match winnable::prove(&position, winner, nodes, &stop) {
                // A player must not be given a loss because the server was restarted.
                Proof::Undetermined if control.checkpoint() => Err(Refusal::ShuttingDown),
                proof => Ok(proof),
            }
        })
        .await?
    }
}
