//! Explaining a position or a move.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::answer::{About, Answer, ExplainedLine, ExplanationAnswer, Format, ScoreAnswer, Status, tenths};
use super::limits::Limits;
use super::params::{GameInput, GameParams, LimitParams, MoveList, Plies};
use super::problem::{Code, Problem};
use super::search::Effort;
use crate::chess::{Color, Outcome, Piece, Square};
use crate::explain::{Analyst, Hanging, Pin, Played, Survey};

/// A position, and perhaps a move or a line to explain in it.
#[derive(Default, Deserialize, ToSchema)]
pub struct ExplainRequest {
    /// The game.
    #[serde(flatten)]
    pub game: GameParams,
    /// When each search ends.
    #[serde(flatten)]
    pub limits: LimitParams,
    /// The number of plies of the game to stop after; 0 is its start. By default it is all of them.
    pub ply: Option<Plies>,
    /// The move to explain, in UCI or SAN.
    #[schema(value_type = Option<String>, examples("e2e4"))]
    pub r#move: Option<MoveList>,
    /// Moves to explain as they are given, in place of `move` and the engine's continuation.
    #[schema(value_type = Vec<String>, required = false, examples("e4"))]
    pub line: Option<MoveList>,
    /// The form of the answer; by default the one that `Accept` prefers, or else `json`.
    pub format: Option<Format>,
}

/// A request that has been read.
pub(crate) struct ExplainInput {
    input: GameInput,
    played: Option<Played>,
    pub(crate) effort: Effort,
}

impl ExplainRequest {
    /// Roughly how much text there is to read.
    pub(crate) fn bytes(&self) -> usize {
        self.game.bytes() + self.line.as_ref().map_or(0, MoveList::bytes)
    }

    pub(crate) fn read(self, limits: &Limits) -> Result<ExplainInput, Problem> {
        let mut input = self.game.read(limits)?.at_ply(self.ply)?;
        let mut end = input.clone();
        self.line.iter().try_for_each(|list| end.play_all("line", list, self.game.language, limits))?;
        input.warnings = end.warnings;
        let line = &end.game.moves()[input.game.moves().len()..];
        if let Some(ply) = line.iter().position(|mv| mv.is_null()) {
            let detail = "A null move cannot be explained. See threat for what one would allow.";
            return Err(Problem::new(Code::InvalidMove, detail).about("line").at_ply(ply + 1));
        }
        let played = match (self.r#move, line) {
            (None, []) => None,
            (None, line) => Some(Played::Line(line.to_vec())),
            (Some(list), []) => Some(Played::Move(input.one_move("move", &list, false)?)),
            (Some(_), _) => return Err(Problem::invalid("line", "Give move or line, not both.")),
        };
        Ok(ExplainInput { input, played, effort: self.limits.effort_or(None, Effort::DEFAULT) })
    }
}

impl ExplainInput {
    pub(crate) fn answer(&self, analyst: &mut Analyst) -> ExplainAnswer {
        ExplainAnswer::new(&self.input, &analyst.survey(&self.input.game, self.played.as_ref()))
    }
}

/// What is going on in a position.
#[derive(Serialize, ToSchema)]
pub struct ExplainAnswer {
    /// The position.
    #[serde(flatten)]
    pub about: About,
    /// How the game stands.
    pub status: Status,
    /// The position's score, or null if the game is over.
    #[schema(required)]
    pub score: Option<ScoreAnswer>,
    /// White's winning chances, from 0 to 100.
    pub win_percent: f64,
    /// Either side's pieces that can be taken at a profit.
    pub hanging: Vec<HangingAnswer>,
    /// Both sides' pins, to the king or to a better piece.
    pub pins: Vec<PinAnswer>,
    /// The mate or material that the other side would win if it could move now, or null.
    #[schema(required)]
    pub threat: Option<ExplainedLine>,
    /// The best play, or null if the game is over.
    #[schema(required)]
    pub best: Option<ExplainedLine>,
    /// With `move` or `line`: why it is good or bad.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub played: Option<ExplanationAnswer>,
    /// All that in English, a fact to a line.
    pub text: String,
}

/// A piece that can be taken at a profit.
#[derive(Serialize, ToSchema)]
#[schema(as = Hanging)]
pub struct HangingAnswer {
    /// Where it stands.
    pub square: Square,
    /// What it is.
    pub piece: Piece,
    /// Whose it is.
    pub color: Color,
    /// The pieces that attack it, pinned or not.
    pub attackers: Vec<Square>,
    /// The pieces that defend it, pinned or not.
    pub defenders: Vec<Square>,
}

/// A piece that shields its king or a better piece.
#[derive(Serialize, ToSchema)]
#[schema(as = ExplainedPin)]
pub struct PinAnswer {
    /// The pinned piece.
    pub square: Square,
    /// The piece that pins it.
    pub by: Square,
    /// The piece behind it.
    pub to: Square,
}

impl ExplainAnswer {
    fn new(input: &GameInput, survey: &Survey) -> Self {
        let hanging = |&Hanging { square, piece, color, attackers, defenders }| HangingAnswer {
            square,
            piece,
            color,
            attackers: attackers.into_iter().collect(),
            defenders: defenders.into_iter().collect(),
        };
        Self {
            about: input.about(),
            status: Status::new(&input.game, &Outcome::of(&input.game)),
            score: survey.score.map(ScoreAnswer::from),
            win_percent: tenths(survey.win_percent),
            hanging: survey.hanging.iter().map(hanging).collect(),
            pins: survey.pins.iter().map(|&Pin { square, by, to }| PinAnswer { square, by, to }).collect(),
            threat: survey.threat.as_ref().map(ExplainedLine::from),
            best: survey.best.as_ref().map(ExplainedLine::from),
            played: survey.played.as_ref().map(ExplanationAnswer::from),
            text: survey.to_string(),
        }
    }
}

impl Answer for ExplainAnswer {
    fn warnings(&self) -> &[String] {
        &self.about.warnings
    }

    fn text(&self) -> String {
        format!("{}\n", self.text)
    }
}
