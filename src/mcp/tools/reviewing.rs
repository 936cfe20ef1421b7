//! What the tools that review a game share.

use std::pin::pin;

use futures_util::TryStreamExt;

use crate::api::{Problem, ReviewAnswer, ReviewRequest};
use crate::chess::Color;
use crate::chess::notation::pgn::PgnGame;
use crate::chess::notation::text::bare;
use crate::mcp::tool::Call;
use crate::review::{is_played_by, no_such_player, player_name};

/// How many times progress is reported, at most.
const REPORTS: usize = 20;

/// The side that is asked about, or both.
#[derive(Clone, Copy)]
pub(super) struct Whose(pub(super) Option<Color>);

impl Whose {
    /// `player` is a colour, or a name in the tags.
    pub(super) fn in_game(player: Option<&str>, pgn: &PgnGame) -> Result<Self, Problem> {
        let Some(player) = player.map(bare) else { return Ok(Self(None)) };
        let named = Color::ALL.into_iter().find(|&color| is_played_by(pgn, color, &player));
        let color = named.or(Color::ALL.into_iter().find(|color| player.eq_ignore_ascii_case(color.name())));
        color.map(|color| Self(Some(color))).ok_or_else(|| {
            let names = Color::ALL.into_iter().filter_map(|color| player_name(pgn, color));
            Problem::invalid("player", no_such_player(&player, names) + " It can also be white or black.")
        })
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
