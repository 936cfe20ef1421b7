//! The order of a turn.

use super::{Refusal, Service};
use crate::api::{Effort, ExplanationAnswer, PlayAnswer, PlayRequest, Problem, SearchRequest};
use crate::engine::{Line, Turn};

/// The computer's look at a draw offer, which is the same at every level.
const DRAW_OFFER: Effort = Effort { nodes: Some(20_000), fresh: true, ..Effort::UNLIMITED };
/// Writing a move as PGN takes about as long as reading this much text.
const BYTES_A_PLY: usize = 4;

impl Service {
    /// Plays a turn: `undo`, a declared ending, the move, a claim or an offer, and the computer's reply.
    pub async fn play(&self, request: PlayRequest) -> Result<PlayAnswer, Problem> {
        let bytes = request.game.bytes();
        let mut input = self.compute(bytes, move |service| request.read(service.limits())).await?;
        let outcome =
            self.judge(&input.game.game, input.declared(), input.request.endings.proof_nodes).await?;
        let mut turn = input.begin_turn(outcome)?;

        let computer = input.request.computer.unwrap_or(turn.game().position().turn());
        if input.request.offer_draw && !turn.outcome().is_over() {
            turn.offer_draw(
                computer,
                self.best_line(SearchRequest::new(turn.game(), DRAW_OFFER)).await?.score,
            );
        }
        if let Some((opponent, seed)) = input.opponent.filter(|_| turn.awaits(computer)) {
            let search =
                SearchRequest::new(turn.game(), Effort::UNLIMITED).at_strength(opponent.strength(), seed);
            turn.reply_with(self.best_line(search).await?.moves[0]);
        }
        let explanation = if input.request.explain { self.explain_played(&turn).await? } else { None };

        let bytes = bytes.max(BYTES_A_PLY * turn.game().moves().len());
        self.compute(bytes, move |service| {
            Ok(PlayAnswer::new(&input, &turn, explanation, service.openings()))
        })
        .await
    }

    /// The first line of a search, in a position that has a move.
    async fn best_line(&self, request: SearchRequest) -> Result<Line, Refusal> {
        let result = self.finished_search(request).await?;
        result.analysis.lines.first().filter(|line| !line.moves.is_empty()).cloned().ok_or(Refusal::Crashed)
    }

    /// The explanation of the player's move, if `turn` has one.
    async fn explain_played(&self, turn: &Turn) -> Result<Option<ExplanationAnswer>, Refusal> {
        let Some((_, mv)) = turn.played() else { return Ok(None) };
        let mut game = turn.game().clone();
        game.undo(1 + usize::from(turn.reply().is_some()));
        self.analyse(Effort::DEFAULT, move |analyst| {
            analyst.explain(&game, mv).as_ref().map(ExplanationAnswer::from)
        })
        .await
    }
}
