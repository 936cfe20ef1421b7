//! Explaining a position or a move.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::answer::{
    About, Answer, AssessmentAnswer, ExplainedLine, ExplanationAnswer, Format, ScoreAnswer, Status, tenths,
};
use super::limits::Limits;
use super::params::{Candidates, GameInput, GameParams, LimitParams, MoveList, Plies};
use super::problem::{Code, Problem};
use super::search::Effort;
use crate::chess::{Color, Move, Outcome, Piece, Position, Square};
use crate::engine::Elo;
use crate::explain::{Analyst, Candidate, EndingKind, Hanging, Pin, Subject, Survey};

/// What each candidate adds to the default time.
const TIME_A_CANDIDATE: Duration = Duration::from_millis(40);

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
    /// The Lichess rapid rating of the player to pitch the sentences to, whose likeliest moves are candidates too.
    pub elo: Option<Elo>,
    /// Explains this many of the engine's best moves and, with `elo`, as many of people's likeliest. Each adds 40 ms
    /// to the default time.
    pub candidates: Option<Candidates>,
    /// Up to 10 more moves to explain among the candidates, of which there is then at least one.
    #[schema(value_type = Vec<String>, required = false, examples("e4"))]
    pub include: Option<MoveList>,
    /// The form of the answer; by default the one that `Accept` prefers, or else `json`.
    pub format: Option<Format>,
}

/// A request that has been read.
pub(crate) struct ExplainInput {
    input: GameInput,
    played: Option<Subject>,
    elo: Option<Elo>,
    candidates: Option<usize>,
    included: Vec<Move>,
    pub(crate) effort: Effort,
}

impl ExplainRequest {
    /// Roughly how much text there is to read.
    pub(crate) fn bytes(&self) -> usize {
        self.game.bytes() + self.line.iter().chain(&self.include).map(MoveList::bytes).sum::<usize>()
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
            (None, line) => Some(Subject::Line(line.to_vec())),
            (Some(list), []) => Some(Subject::Move(input.one_move("move", &list, false)?)),
            (Some(_), _) => return Err(Problem::invalid("line", "Give move or line, not both.")),
        };
        let included =
            self.include.map(|list| input.choices("include", &list)).transpose()?.unwrap_or_default();
        if Candidates::new(included.len()).is_none() {
            let detail = format!("At most 10 moves can be included, not {}.", included.len());
            return Err(Problem::new(Code::LimitExceeded, detail).about("include"));
        }
        let least = (!included.is_empty()).then_some(1);
        let (elo, candidates) = (self.elo, self.candidates.map(Candidates::get).max(least));
        let explained = (candidates.unwrap_or(0) * if elo.is_some() { 2 } else { 1 } + included.len()) as u32;
        let movetime = Effort::DEFAULT.movetime.map(|time| time + explained * TIME_A_CANDIDATE);
        let effort = self.limits.effort_or(None, Effort { movetime, ..Effort::DEFAULT });
        Ok(ExplainInput { input, played, elo, candidates, included, effort })
    }
}

impl ExplainInput {
    pub(crate) fn answer(&self, analyst: Analyst) -> ExplainAnswer {
        let (game, count) = (&self.input.game, self.candidates.unwrap_or(0));
        ExplainAnswer::new(
            self,
            &analyst.for_rating(self.elo).survey_with_candidates(
                game,
                self.played.as_ref(),
                count,
                &self.included,
            ),
        )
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
    /// Who is better and why, and each side's plans.
    pub assessment: AssessmentAnswer,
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
    /// The best play in standard algebraic notation, as far as the search saw. `best` ends where its point is made.
    pub pv: Vec<String>,
    /// The move by which a defender reaches a textbook draw, if the position is not yet one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub known_draw: Option<KnownDrawAnswer>,
    /// Three sentences that lead to the best move: the idea, the piece, and the move. None if the game is over.
    pub hints: Vec<String>,
    /// With `move` or `line`: why it is good or bad.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub played: Option<ExplanationAnswer>,
    /// With `candidates`: those moves, the best first.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub candidates: Option<Vec<CandidateAnswer>>,
    /// All that in English, a fact to a line.
    pub text: String,
}

/// A move worth considering, and why it is good or bad.
#[derive(Serialize, ToSchema)]
#[schema(as = Candidate)]
pub struct CandidateAnswer {
    /// The move, explained.
    #[serde(flatten)]
    pub explanation: ExplanationAnswer,
    /// How often people rated `elo` play it, from 0 to 1; null with no `elo`.
    #[schema(required)]
    pub probability: Option<f64>,
    /// The move and the best play after it in standard algebraic notation, as far as the search saw.
    pub pv: Vec<String>,
}

/// A move that reaches a drawn textbook ending.
#[derive(Serialize, ToSchema)]
#[schema(as = KnownDraw)]
pub struct KnownDrawAnswer {
    /// The move, in standard algebraic notation.
    pub san: String,
    /// The ending after it.
    pub ending: EndingKind,
    /// All that in English, with the method.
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
    fn new(ExplainInput { input, candidates, .. }: &ExplainInput, survey: &Survey) -> Self {
        let told = |line| ExplainedLine::new(line, survey.audience);
        let candidate = |one: &Candidate| CandidateAnswer {
            explanation: (&one.explanation).into(),
            probability: one.probability.map(|probability| (f64::from(probability) * 1e4).round() / 1e4),
            pv: san(&survey.position, &one.pv),
        };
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
            threat: survey.threat.as_ref().map(told),
            best: survey.best.as_ref().map(told),
            pv: san(&survey.position, &survey.pv),
            known_draw: survey.known_draw.as_ref().zip(survey.known_draw_text()).map(|(draw, text)| {
                KnownDrawAnswer { san: survey.position.san(draw.mv), ending: draw.ending.kind, text }
            }),
            hints: survey.hints().map(Vec::from).unwrap_or_default(),
            assessment: (&survey.assessment).into(),
            candidates: candidates.map(|_| survey.candidates.iter().map(candidate).collect()),
            played: survey.played.as_ref().map(ExplanationAnswer::from),
            text: survey.to_string(),
        }
    }
}

fn san(start: &Position, moves: &[Move]) -> Vec<String> {
    start.along(moves).map(|(before, mv)| before.san(mv)).collect()
}

impl Answer for ExplainAnswer {
    fn warnings(&self) -> &[String] {
        &self.about.warnings
    }

    fn text(&self) -> String {
        format!("{}\n", self.text)
    }
}
