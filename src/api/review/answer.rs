//! A review as JSON.

use serde::Serialize;
use utoipa::ToSchema;

use super::moves::{PlayerAnswer, PlyAnswer};
use super::players::SummaryAnswer;
use super::request::{ReadGame, ReviewFormat, ReviewRequest, reviewable};
use crate::api::answer::{ExplainedLine, OpeningAnswer, PuzzleFacts, write_json};
use crate::api::heading::GameHeading;
use crate::api::problem::ProblemDetails;
use crate::chess::notation::pgn::{PgnError, escape_line};
use crate::review::{Options, Puzzle, Review};

/// The games of a PGN, reviewed.
#[derive(Default, Serialize, ToSchema)]
pub struct ReviewAnswer {
    /// The games, in the order given.
    pub games: Vec<GameAnswer>,
    /// A summary for each name in the games' tags, those with the most games first.
    pub players: Vec<SummaryAnswer>,
}

/// One line of a streamed review. Exactly one of `progress`, `game` and `error` is present.
#[derive(Default, Serialize, ToSchema)]
pub struct ReviewEvent {
    /// How far the review has come.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub progress: Option<ProgressAnswer>,
    /// The next game.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub game: Option<GameAnswer>,
    /// Beside the last game: a summary for each name in the games' tags.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub players: Option<Vec<SummaryAnswer>>,
    /// Why the review ends early.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub error: Option<ProblemDetails>,
}

/// How far a review has come.
#[derive(Clone, Copy, Serialize, ToSchema)]
#[schema(as = Progress)]
pub struct ProgressAnswer {
    /// The positions searched.
    pub done: usize,
    /// The positions of all the games.
    pub total: usize,
}

/// A reviewed game or, with only `tags` and `error`, one that could not be read.
#[derive(Default, Serialize, ToSchema)]
#[schema(as = ReviewedGame)]
pub struct GameAnswer {
    /// Its tags and result.
    #[serde(flatten)]
    pub heading: GameHeading,
    /// The opening, or null.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<OpeningAnswer>)]
    pub opening: Option<Option<OpeningAnswer>>,
    /// The final position.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub fen: Option<String>,
    /// The ply that decided the game, from 1, or null.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<usize>)]
    pub turning_point: Option<Option<usize>>,
    /// Up to five plies worth a look, from 1 and in the game's order.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub key_moments: Option<Vec<usize>>,
    /// The story of the game, in two or three sentences.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub text: Option<String>,
    /// How White played.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub white: Option<PlayerAnswer>,
    /// How Black played.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub black: Option<PlayerAnswer>,
    /// The moves of the main line.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub plies: Option<Vec<PlyAnswer>>,
    /// With `puzzles=true`: the wins and defences that have one solution, found or missed, and each blunder to try again.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub puzzles: Option<Vec<ReviewPuzzle>>,
    /// In a stream with `format=pgn`: the game, annotated, or as it was sent if it cannot be read.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub pgn: Option<String>,
    /// With `format=pgn` and `puzzles=true`: the puzzles as PGN.
    #[serde(skip)]
    pub puzzles_pgn: Option<String>,
}

/// A position of the game, set as a puzzle.
#[derive(Serialize, ToSchema)]
#[schema(as = Puzzle)]
pub struct ReviewPuzzle {
    /// The ply that was played from its position, from 1.
    pub ply: usize,
    /// Whether that ply was the solution's first move.
    pub found: bool,
    /// The puzzle.
    #[serde(flatten)]
    pub facts: PuzzleFacts,
    /// The solver's moves and the replies. After the last of the `steps`, it may go on to show the point.
    pub solution: ExplainedLine,
}

impl ReviewEvent {
    /// How a [`ReviewAnswer`] begins in JSON. It is written a game at a time, which takes a fraction of the memory.
    pub(crate) const JSON_START: &[u8] = br#"{"games":["#;

    /// What this event adds to that JSON.
    pub(crate) fn json_piece(self) -> Vec<u8> {
        let mut json = Vec::new();
        if let Some(game) = &self.game {
            write_json(game, &mut json);
            json.push(b',');
        }
        if let Some(players) = &self.players {
            json.pop();
            json.extend(br#"],"players":"#);
            write_json(players, &mut json);
            json.push(b'}');
        }
        json
    }

    /// The error and the warnings of its game, if it has a game.
    pub(crate) fn remarks(&self) -> Option<Vec<String>> {
        Some(self.game.as_ref()?.heading.remarks().cloned().collect())
    }

    /// What this event adds to the review as PGN: its game, or the game's puzzles if they were asked for.
    pub(crate) fn pgn_piece(self) -> Vec<u8> {
        let text = self.game.and_then(|game| game.puzzles_pgn.or(game.pgn)).unwrap_or_default();
        (if text.is_empty() || self.players.is_some() { text } else { text + "\n" }).into()
    }
}

impl GameAnswer {
    /// `review` is that of `game`, if it could be read.
    pub(crate) fn new(game: &ReadGame, review: Option<&Review>, request: &ReviewRequest) -> Self {
        let (error, as_pgn) =
            (game.as_ref().err(), request.format.is_some_and(|format| format != ReviewFormat::Json));
        let Some((pgn, review)) = reviewable(game).zip(review) else {
            let heading = error.map(GameHeading::unreadable).unwrap_or_default();
            let error = error.filter(|_| as_pgn);
            let puzzles_pgn = error.filter(|_| request.puzzles).map(escape_line);
            return Self { heading, pgn: error.map(PgnError::to_pgn), puzzles_pgn, ..Self::default() };
        };
        let notice = error.map(escape_line).unwrap_or_default() + &pgn.warning_lines();
        let text =
            |puzzles| notice.clone() + &review.to_pgn(pgn.clone(), Options { puzzles, ..request.options() });
        Self {
            heading: GameHeading::new(pgn, error),
            opening: Some(review.opening.clone().map(|opening| OpeningAnswer {
                eco: opening.eco,
                name: opening.name,
                plies: Some(opening.plies),
            })),
            fen: Some(pgn.game().position().fen()),
            turning_point: Some(review.turning_point),
            key_moments: Some(review.key_moments.clone()),
            text: Some(review.text.clone()),
            white: Some((&review.white).into()),
            black: Some((&review.black).into()),
            plies: Some(review.plies.iter().map(PlyAnswer::from).collect()),
            puzzles: request.puzzles.then(|| review.puzzles.iter().map(ReviewPuzzle::from).collect()),
            pgn: as_pgn.then(|| text(false)),
            puzzles_pgn: (as_pgn && request.puzzles).then(|| text(true)),
        }
    }
}

impl From<&Puzzle> for ReviewPuzzle {
    fn from(Puzzle { ply, solution, found, puzzle }: &Puzzle) -> Self {
        let facts = PuzzleFacts::new(puzzle, solution);
        Self { ply: *ply, found: *found, facts, solution: ExplainedLine::of_puzzle(puzzle, solution) }
    }
}
