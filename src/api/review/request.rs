//! The games to review.

use std::time::Duration;

use serde::Deserialize;
use utoipa::ToSchema;

use crate::api::limits::Limits;
use crate::api::params::{GameParams, LimitParams, flag, no_game, string_enum};
use crate::api::problem::{Code, Problem};
use crate::api::search::Effort;
use crate::chess::Color;
use crate::chess::notation::pgn::{PgnError, PgnGame};
use crate::engine::Control;
use crate::review::{DEFAULT_NODES, Options, is_played_by, no_such_player, player_name};

/// A game, or why it cannot be read. An error's `partial` game is reviewed.
pub(crate) type ReadGame = Result<PgnGame, PgnError>;

/// The games of `pgn`, or else one game of `moves` from `fen` or `listing`.
#[derive(Default, Deserialize, ToSchema)]
pub struct ReviewRequest {
    /// The game.
    #[serde(flatten)]
    pub game: GameParams,
    /// When each search ends.
    #[serde(flatten)]
    pub limits: LimitParams,
    /// Adds each game's `puzzles`: the wins and defences that have one solution, found or missed, and each blunder
    /// to try again. A whole answer in PGN is then the puzzles, in place of the games.
    #[serde(default, deserialize_with = "flag")]
    pub puzzles: bool,
    /// Gives every ply an `explanation`, and not only the bad, great and brilliant ones.
    #[serde(default, deserialize_with = "flag")]
    pub explain: bool,
    /// A name in the `White` or `Black` tags, in any letter case. Only that player gets a summary and puzzles.
    pub player: Option<String>,
    /// Reviews a game with an illegal or unreadable move up to that move. It then has an `error` beside its review.
    #[serde(default, deserialize_with = "flag")]
    pub partial: bool,
    /// The form of the answer; by default the one that `Accept` prefers, or else `json`.
    pub format: Option<ReviewFormat>,
}

/// The form of a review.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ReviewFormat {
    /// Every field.
    Json,
    /// The games, annotated.
    Pgn,
    /// The same as `Pgn`.
    Text,
}

string_enum!(
    ReviewFormat,
    "`json`; or `pgn` or `text`, which both give the games annotated.",
    [ReviewFormat::Json, ReviewFormat::Pgn, ReviewFormat::Text],
    |format| ["json", "pgn", "text"][format as usize]
);

pub(crate) fn reviewable(game: &ReadGame) -> Option<&PgnGame> {
    game.as_ref().map_or_else(|error| error.partial.as_deref(), Some)
}

/// How many positions a review searches in `game`.
pub(crate) fn positions(game: &ReadGame) -> usize {
    reviewable(game).map_or(0, |pgn| pgn.game().moves().len() + 1)
}

impl ReviewRequest {
    /// The limits of each position's search.
    pub fn search_limits(&self) -> crate::engine::Limits {
        self.effort().limits()
    }

    pub(crate) fn options(&self) -> Options {
        Options { puzzles: self.puzzles, explain: self.explain }
    }

    /// A form sends a field that was left blank, which names nobody.
    pub(crate) fn player(&self) -> Option<&str> {
        self.player.as_deref().filter(|name| !name.trim().is_empty())
    }

    pub(crate) fn effort(&self) -> Effort {
        self.limits.effort_or(None, Effort { nodes: Some(DEFAULT_NODES), ..Effort::UNLIMITED })
    }

    /// The games, if at least one can be read, and they fit the limit when each position takes `pace`.
    pub(crate) fn read(
        &self,
        pace: Duration,
        limits: &Limits,
        control: &Control,
    ) -> Result<Vec<ReadGame>, Problem> {
        if let GameParams { pgn: None, fen: None, listing: None, moves: None, .. } = self.game {
            return Err(Problem::invalid("pgn", "Send the games as the body, or as pgn."));
        }
        let most_positions = (limits.review_time.as_nanos() / pace.as_nanos().max(1)) as usize;
        let (mut games, mut total) = (Vec::new(), 0);
        for mut game in self.game.games(limits)?.take_while(|_| !control.checkpoint()) {
            if let Err(error) = &mut game {
                error.partial.take_if(|_| !self.partial);
            }
            total += positions(&game).max(1);
            if total > most_positions {
                return Err(review_too_long(limits, games.len()));
            }
            games.push(game);
        }
        match games.first() {
            None => Err(no_game()),
            Some(Err(first)) if games.iter().all(|game| reviewable(game).is_none()) => Err(first.into()),
            _ => self.check_player(&games).map(|()| games),
        }
    }

    fn check_player(&self, games: &[ReadGame]) -> Result<(), Problem> {
        let sides =
            || games.iter().filter_map(reviewable).flat_map(|pgn| Color::ALL.map(|color| (pgn, color)));
        let names = sides().filter_map(|(pgn, color)| player_name(pgn, color));
        let unknown =
            self.player().filter(|name| !sides().any(|(pgn, color)| is_played_by(pgn, color, name)));
        unknown.map_or(Ok(()), |name| Err(Problem::invalid("player", no_such_player(name, names))))
    }
}

pub(crate) fn review_too_long(limits: &Limits, games_that_fit: usize) -> Problem {
    let fewer = match games_that_fit {
        0 => String::new(),
        games => format!("send fewer games at a time (the first {games} fit), "),
    };
    let detail = format!(
        "The review would take longer than this server's limit of {} s. To review the games, {fewer}ask for a \
         lower movetime, depth or nodes, or run 'autochess review'.",
        limits.review_time.as_secs()
    );
    Problem::new(Code::LimitExceeded, detail).about("pgn")
}
