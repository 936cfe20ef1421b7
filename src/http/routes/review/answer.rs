//! A review as JSON.

use serde::Serialize;
use utoipa::ToSchema;

use super::players::{ByPhase, SummaryAnswer};
use crate::chess::Color;
use crate::chess::notation::pgn::PgnGame;
use crate::http::answer::{
    ExplainedLine, ExplanationAnswer, GameHeading, LineAnswer, MoveAnswer, OpeningAnswer, ScoreAnswer, tenths,
};
use crate::http::problem::ProblemDetails;
use crate::openings::Openings;
use crate::review::{Judgement, Options, Phase, Player, Ply, Puzzle, Review};
use crate::service::Reviewed;

/// The games of a PGN, reviewed.
#[derive(ToSchema)]
#[expect(dead_code, reason = "it is written game by game, which takes a fraction of the memory")]
pub(super) struct ReviewAnswer {
    /// The games, in the order given.
    pub(super) games: Vec<GameAnswer>,
    /// A summary for each name in the games' tags, those with the most games first.
    pub(super) players: Vec<SummaryAnswer>,
}

/// One line of a streamed review. Exactly one of `progress`, `game` and `error` is present.
#[derive(Default, Serialize, ToSchema)]
pub(in crate::http::routes) struct ReviewEvent {
    /// How far the review has come.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub(super) progress: Option<ProgressAnswer>,
    /// The next game.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub(super) game: Option<GameAnswer>,
    /// Beside the last game: a summary for each name in the games' tags.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub(super) players: Option<Vec<SummaryAnswer>>,
    /// Why the review ends early.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub(super) error: Option<ProblemDetails>,
}

/// How far a review has come.
#[derive(Serialize, ToSchema)]
#[schema(as = Progress)]
pub(super) struct ProgressAnswer {
    /// The positions searched.
    pub(super) done: usize,
    /// The positions of all the games.
    pub(super) total: usize,
}

/// A reviewed game or, with only `tags` and `error`, one that could not be read.
#[derive(Default, Serialize, ToSchema)]
#[schema(as = ReviewedGame)]
pub(super) struct GameAnswer {
    #[serde(flatten)]
    heading: GameHeading,
    /// The opening, or null.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<OpeningAnswer>)]
    opening: Option<Option<OpeningAnswer>>,
    /// The final position.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    fen: Option<String>,
    /// The ply that decided the game, from 1, or null.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<usize>)]
    turning_point: Option<Option<usize>>,
    /// How White played.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    white: Option<PlayerAnswer>,
    /// How Black played.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    black: Option<PlayerAnswer>,
    /// The moves of the main line.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    plies: Option<Vec<PlyAnswer>>,
    /// With `puzzles=true`: the missed wins that have one solution at every step.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    puzzles: Option<Vec<PuzzleAnswer>>,
    /// In a stream with `format=pgn`: the game, annotated.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub(super) pgn: Option<String>,
}

/// A win that was missed.
#[derive(Serialize, ToSchema)]
#[schema(as = Puzzle)]
struct PuzzleAnswer {
    /// The ply that missed it, from 1.
    ply: usize,
    /// The position before that ply.
    fen: String,
    /// The solver's moves and the replies. It may end with a reply.
    solution: ExplainedLine,
}

/// How one side played.
#[derive(Serialize, ToSchema)]
#[schema(as = Player)]
struct PlayerAnswer {
    /// From 0 to 100, by Lichess's formula; null if the side made no move.
    #[schema(required)]
    accuracy: Option<f64>,
    /// The same in each phase.
    accuracy_by_phase: ByPhase,
    /// The average loss of a move, in centipawns; null if the side made no move.
    #[schema(required)]
    acpl: Option<u32>,
    /// Moves that lost 5 to 10 points of winning chances.
    inaccuracies: u32,
    /// Moves that lost 10 to 15.
    mistakes: u32,
    /// Moves that lost 15 or more.
    blunders: u32,
}

/// One move of a reviewed game.
#[derive(Serialize, ToSchema)]
#[schema(as = Ply)]
struct PlyAnswer {
    /// The move's number.
    number: u32,
    /// Who played it.
    color: Color,
    /// The phase that it was played in.
    phase: Phase,
    /// The mover's time left after it in seconds, from `[%clk]`, or null.
    #[schema(required)]
    clock: Option<f64>,
    /// The move.
    r#move: MoveAnswer,
    /// The score after it, or null if the game is then over.
    #[schema(required)]
    score: Option<ScoreAnswer>,
    /// White's winning chances after it, from 0 to 100.
    win_percent: f64,
    /// How bad it is, if it is a fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    judgement: Option<Judgement>,
    /// With a judgement: what should have been played instead.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    best: Option<LineAnswer>,
    /// With a judgement: why.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    explanation: Option<ExplanationAnswer>,
}

impl GameAnswer {
    pub(super) fn of(item: &Reviewed, options: Options, openings: &Openings) -> Option<Self> {
        match item {
            Reviewed::Position => None,
            Reviewed::Game(game, error) => {
                let heading = GameHeading::new(&game.0, error.as_deref());
                Some(Self::new(heading, &game.0, &game.1, options, openings))
            }
            Reviewed::Unreadable(error) => {
                Some(Self { heading: GameHeading::unreadable(error), ..Self::default() })
            }
        }
    }

    fn new(
        heading: GameHeading,
        pgn: &PgnGame,
        review: &Review,
        options: Options,
        openings: &Openings,
    ) -> Self {
        Self {
            heading,
            opening: Some(OpeningAnswer::of(pgn.game(), openings)),
            fen: Some(pgn.game().position().fen()),
            turning_point: Some(review.turning_point),
            white: Some((&review.white).into()),
            black: Some((&review.black).into()),
            plies: Some(review.plies.iter().map(PlyAnswer::from).collect()),
            puzzles: options.puzzles.then(|| review.puzzles.iter().map(PuzzleAnswer::from).collect()),
            pgn: None,
        }
    }
}

impl From<&Ply> for PlyAnswer {
    fn from(ply: &Ply) -> Self {
        Self {
            number: ply.position.fullmove_number(),
            color: ply.position.turn(),
            phase: ply.phase,
            clock: ply.clock.map(|clock| clock.as_millis() as f64 / 1000.0),
            r#move: MoveAnswer::new(&ply.position, ply.mv, None),
            score: ply.score.map(ScoreAnswer::from),
            win_percent: tenths(ply.win_percent),
            judgement: ply.judgement,
            best: ply.best.as_ref().map(|line| LineAnswer::new(&ply.position, line)),
            explanation: ply.explanation.as_deref().map(ExplanationAnswer::from),
        }
    }
}

impl From<&Puzzle> for PuzzleAnswer {
    fn from(Puzzle { ply, solution }: &Puzzle) -> Self {
        Self { ply: *ply, fen: solution.start.fen(), solution: solution.into() }
    }
}

impl From<&Player> for PlayerAnswer {
    fn from(
        &Player { accuracy, accuracy_by_phase, acpl, inaccuracies, mistakes, blunders }: &Player,
    ) -> Self {
        let (accuracy, accuracy_by_phase) = (accuracy.map(tenths), accuracy_by_phase.into());
        Self { accuracy, accuracy_by_phase, acpl, inaccuracies, mistakes, blunders }
    }
}
