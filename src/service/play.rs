//! The order of a turn.

use std::sync::Arc;
use std::time::Duration;

use super::{Refusal, Service};
use crate::api::{Analysis, Effort, ExplanationAnswer, PlayAnswer, PlayRequest, Problem, SearchRequest};
use crate::chess::{Declared, Game, Move};
use crate::engine::{Declaration, Elo, Persona, Score, Turn};

/// The search behind a resignation or a decision about a draw, which is the same at every level.
const DECISION: Effort = Effort { nodes: Some(Persona::CONFIRMING_NODES), fresh: true, ..Effort::UNLIMITED };
/// What the computer's move does is plainer to see than whether it was right.
const REPLY: Effort = Effort { movetime: Some(Duration::from_millis(50)), ..Effort::UNLIMITED };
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
            turn.offer_draw(computer, self.true_score(turn.game()).await?);
        }
        let think_time = match input.persona(&turn)? {
            Some(persona) => Some(self.reply(&mut turn, &persona, &input.request).await?),
            None => None,
        };
        let elo = input.request.strength.elo;
        let explanations = if input.request.explain {
            [self.explain_played(&turn, elo).await?, self.explain_reply(&turn, elo).await?]
        } else {
            [None, None]
        };

        let bytes = bytes.max(BYTES_A_PLY * turn.game().moves().len());
        self.compute(bytes, move |service| {
            Ok(PlayAnswer::new(&input, &turn, think_time, explanations, service.openings()))
        })
        .await
    }

    /// Takes the computer's turn, and returns the time that a person would have spent on it.
    async fn reply(
        &self,
        turn: &mut Turn,
        persona: &Persona,
        request: &PlayRequest,
    ) -> Result<Duration, Refusal> {
        let (game, proof_nodes) = (turn.game(), request.endings.proof_nodes);
        let computer = Some(game.position().turn());
        if let Some(clock) = persona.clock.filter(|_| request.manners && persona.is_out_of_time()) {
            turn.end(
                self.judge(game, Declared { timeout: computer, ..Declared::default() }, proof_nodes).await?,
            );
            return Ok(clock.remaining);
        }
        let search =
            SearchRequest { query: persona.query(game), ..SearchRequest::new(game, Effort::UNLIMITED) };
        let (mv, score, analysis) = self.first_move(search).await?;
        let think_time = persona.think_time(game, &analysis.likely_moves, mv);

        let mut declaration = None;
        if request.manners && persona.declaration(game, mv, score).is_some() {
            declaration = persona.declaration(game, mv, self.true_score(game).await?);
        }
        match declaration {
            Some(Declaration::Resign) => {
                turn.end(
                    self.judge(game, Declared { resign: computer, ..Declared::default() }, proof_nodes)
                        .await?,
                );
            }
            Some(Declaration::ClaimDraw) => {
                // The draw stands either now or after the move.
                turn.claim_draw();
                turn.reply_with(mv);
                turn.claim_draw();
            }
            Some(Declaration::OfferDraw) => {
                turn.reply_with(mv);
                turn.computer_offers_draw();
            }
            None => turn.reply_with(mv),
        }
        Ok(think_time)
    }

    /// The score for the side to move that resigning and draws are decided by.
    async fn true_score(&self, game: &Game) -> Result<Score, Refusal> {
        Ok(self.first_move(SearchRequest::new(game, DECISION)).await?.1)
    }

    /// The move that a search leads with and its score, in a position that has a move.
    async fn first_move(&self, request: SearchRequest) -> Result<(Move, Score, Arc<Analysis>), Refusal> {
        let analysis = self.finished_search(request).await?.analysis;
        let line = analysis.lines.first().ok_or(Refusal::Crashed)?;
        Ok((*line.moves.first().ok_or(Refusal::Crashed)?, line.score, analysis.clone()))
    }

    /// The explanation of the player's move, if `turn` has one.
    async fn explain_played(
        &self,
        turn: &Turn,
        elo: Option<Elo>,
    ) -> Result<Option<ExplanationAnswer>, Refusal> {
        let Some((_, mv)) = turn.played() else { return Ok(None) };
        let mut game = turn.game().clone();
        game.undo(1 + usize::from(turn.reply().is_some()));
        self.analyse(Effort::DEFAULT, move |analyst| {
            analyst.for_rating(elo).explain(&game, mv).as_ref().map(ExplanationAnswer::from)
        })
        .await
    }

    /// The explanation of the computer's move, if `turn` has one.
    async fn explain_reply(
        &self,
        turn: &Turn,
        elo: Option<Elo>,
    ) -> Result<Option<ExplanationAnswer>, Refusal> {
        let Some((_, mv)) = turn.reply() else { return Ok(None) };
        let mut game = turn.game().clone();
        game.undo(1);
        self.analyse(REPLY, move |analyst| {
            analyst.for_rating(elo).explain_reply(&game, mv).as_ref().map(ExplanationAnswer::from)
        })
        .await
    }
}
