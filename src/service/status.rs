//! How a game stands, with any proof that a side can still mate.

use std::time::Duration;

use super::scheduler::ProcessorTime;
use super::{Cost, Refusal, Service};
use crate::api::{Nodes, Problem, StatusAnswer, StatusRequest};
use crate::chess::winnable::{self, DEFAULT_NODES, Proof};
use crate::chess::{Color, Declared, Game, Outcome};

/// What [`DEFAULT_NODES`] take at worst, give or take.
const DEFAULT_TIME: Duration = Duration::from_millis(900);
/// Settles nearly every real game, and fits the lane of brief jobs.
const FIRST_TRY_NODES: u64 = DEFAULT_NODES / 40;

impl Service {
    /// How a game stands.
    pub async fn status(&self, request: StatusRequest) -> Result<StatusAnswer, Problem> {
        let StatusRequest { game, endings, .. } = request;
        let input = self.compute(game.bytes(), move |service| game.read(service.limits())).await?;
        Ok(StatusAnswer::new(
            &input,
            &self.judge(&input.game, endings.declared(), endings.proof_nodes).await?,
        ))
    }

    /// [`Game::outcome`], with any proof made on a search thread.
    pub(super) async fn judge(
        &self,
        game: &Game,
        declared: Declared,
        nodes: Option<Nodes>,
    ) -> Result<Outcome, Refusal> {
        let Some(winner) = game.side_to_prove(declared) else {
            return Ok(game.outcome_given(declared, None));
        };
        let nodes = nodes.map_or(DEFAULT_NODES, Nodes::get);
        let prove = |nodes| Box::pin(self.prove(game.clone(), winner, nodes));
        let proof = match prove(nodes.min(FIRST_TRY_NODES)).await? {
            Proof::Undetermined if nodes > FIRST_TRY_NODES => prove(nodes).await?,
            proof => proof,
        };
        Ok(game.outcome_given(declared, Some(proof)))
    }

    async fn prove(&self, game: Game, winner: Color, nodes: u64) -> Result<Proof, Refusal> {
        let longest = self.core.settings.longest_time;
        let cost = Cost::of(DEFAULT_TIME.mul_f64(nodes as f64 / DEFAULT_NODES as f64).min(longest));
        let proving = self.run(cost, move |_, control| {
            let started = ProcessorTime::start();
            winnable::prove_in_game(&game, winner, nodes, &|| {
                control.checkpoint() || started.elapsed() > longest
            })
        });
        proving.await
    }
}
