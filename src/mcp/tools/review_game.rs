//! `review_game`.

use serde::Deserialize;
use utoipa::ToSchema;

use super::reviewing::{Whose, reviewed};
use super::{game_report, player_report};
use crate::api::{Problem, ReviewRequest, SEVERAL_GAMES, flag, text};
use crate::mcp::effort::Effort;
use crate::mcp::game::{GameArguments, without_markdown};
use crate::mcp::reply::Reply;
use crate::mcp::tool::{Call, Tool};
use crate::review::DEFAULT_NODES;

#[derive(Default, Deserialize, ToSchema)]
pub(super) struct ReviewGame {
    #[serde(flatten)]
    game: GameArguments,
    /// Whose mistakes to explain: white, black or a name. With a name, pgn may hold many games.
    #[serde(default, deserialize_with = "text")]
    player: Option<String>,
    /// Also list every move with its score.
    #[serde(default, deserialize_with = "flag")]
    every_move: bool,
    #[serde(default)]
    effort: Effort,
}

impl Tool for ReviewGame {
    const NAME: &str = "review_game";
    const TITLE: &str = "Review a chess game";
    const DESCRIPTION: &str = "Use for \"where did I go wrong?\". Gives a game's story, each side's accuracy and \
        estimated rating, and the key moments with reasons and better moves. Of many games, it gives one player's \
        openings and weaknesses.";

    async fn call(self, call: Call<'_>) -> Result<Reply, Problem> {
        let mut request =
            ReviewRequest { limits: self.effort.limits(DEFAULT_NODES), ..ReviewRequest::default() };
        request.game.rules = self.game.rules;
        let given = match (self.game.clone().read(call.service).await, &self.game.pgn) {
            (Err(problem), Some(games)) if problem.0.detail == SEVERAL_GAMES && self.player.is_some() => {
                (request.game.pgn, request.player) = (Some(without_markdown(games).into()), self.player);
                return Ok(player_report::reply(&reviewed(call, request).await?));
            }
            (given, _) => given?,
        };
        if given.game().moves().is_empty() {
            let detail = "There are no moves to review. Send them as pgn or moves, or use describe_position.";
            return Err(Problem::invalid("pgn", detail));
        }
        let (mut reply, pgn) = (given.reply(), given.input.into_pgn());
        let whose = Whose::in_game(self.player.as_deref(), &pgn)?;
        request.game.pgn = Some(pgn.to_string().into());
        for review in &reviewed(call, request).await?.games {
            game_report::write(&mut reply, &pgn, review, whose, self.every_move);
        }
        Ok(reply)
    }
}
