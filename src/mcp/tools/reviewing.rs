//! What the tools that review a game share.

use std::pin::pin;

use futures_util::TryStreamExt;

use crate::api::{Problem, ReviewAnswer, ReviewRequest};
use crate::chess::Color;
use crate::chess::notation::pgn::PgnGame;
use crate::chess::notation::text::bare;
use crate::mcp::tool::Call;

/// How many times progress is reported, at most.
const REPORTS: usize = 20;

/// The side that is asked about, or both.
#[derive(Clone, Copy)]
pub(super) struct Whose(pub(super) Option<Color>);

impl Whose {
    /// `player` is a colour, or a name in the tags.
    pub(super) fn in_game(player: Option<&str>, pgn: &PgnGame) -> Result<Self, Problem> {
        let Some(player) = player.map(bare) else { return Ok(Self(None)) };
        let is_meant = |color: &Color| {
            [Some(color.name()), pgn.tag(crate::mcp::words::side(*color))]
                .iter()
                .flatten()
                .any(|name| name.eq_ignore_ascii_case(&player))
        };
        let unknown =
            || Problem::invalid("player", "player must be white, black, or a name in the PGN's tags.");
        Color::ALL.into_iter().find(is_meant).map(|color| Self(Some(color))).ok_or_else(unknown)
    }

    pub(super) fn includes(self, color: Color) -> bool {
        self.0.is_none_or(|own| own == color)
    }
}

/// The review, with its progress reported.
pub(super) async fn reviewed(call: Call<'_>, request: ReviewRequest) -> Result<ReviewAnswer, Problem> {
    let (mut events, mut answer) =
        (pin!(call.service.review_stream(request, |event| event).await?), ReviewAnswer::default());
    while let Some(event) = events.try_next().await? {
        if let Some(progress) = event.progress
            && (progress.done == progress.total
                || progress.done.is_multiple_of(progress.total.div_ceil(REPORTS)))
        {
            call.report(progress).await;
        }
        answer.games.extend(event.game);
        answer.players.extend(event.players.into_iter().flatten());
    }
    Ok(answer)
}
