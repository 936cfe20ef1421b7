//! Why a move is good or bad.

use serde::Serialize;
use utoipa::ToSchema;

use super::achievement::AchievementAnswer;
use super::factor::DifferenceAnswer;
use super::line::ExplainedLine;
use super::score::{ScoreAnswer, tenths};
use crate::chess::{Piece, Square};
use crate::explain::{Cause, Classification, EndingKind, Explanation, FlawKind, Judgement, Line};

/// The oversight or the concession in a move.
#[derive(Serialize, ToSchema)]
#[schema(as = Flaw)]
pub struct FlawAnswer {
    /// What is wrong.
    pub name: FlawKind,
    /// Where the piece concerned stands.
    pub square: Square,
    /// What that piece is.
    pub piece: Piece,
}

/// A line that starts with a move, and why that move is good or bad.
#[derive(Serialize, ToSchema)]
#[schema(as = Explanation)]
pub struct ExplanationAnswer {
    /// The move, and the play that follows.
    #[serde(flatten)]
    pub line: ExplainedLine,
    /// The score after the move, or null if the game is then over.
    #[schema(required)]
    pub score: Option<ScoreAnswer>,
    /// White's winning chances after it, from 0 to 100.
    pub win_percent: f64,
    /// The same before it.
    pub win_percent_before: f64,
    /// Whether it is the engine's choice, or scores as well.
    pub is_best: bool,
    /// The one word to show for it.
    pub classification: Classification,
    /// For a bad move, the factors by which the better line ends better. For a good one, those by which it beats the next best.
    pub differences: Vec<DifferenceAnswer>,
    /// The other side's threat, or a move that it wanted to make, which a good move stops; or null.
    #[schema(required)]
    pub prevents: Option<ExplainedLine>,
    /// For a great or brilliant move: the best of the others.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub next_best: Option<ExplainedLine>,
    /// For a brilliant move: where the piece stands that it offers.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub sacrifice: Option<Square>,
    /// The textbook ending that the move is played in, or that the best move leads to.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub ending: Option<EndingKind>,
    /// How bad it is by Lichess's definition, if it is bad by that.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub judgement: Option<Judgement>,
    /// For a bad move: why.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub cause: Option<Cause>,
    /// For a bad move: what was overlooked or conceded, if that can be shown.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub flaw: Option<FlawAnswer>,
    /// For a bad move: what the other side achieves after it, and would not after the better one. Each starts with the reply.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub allows: Option<Vec<AchievementAnswer>>,
    /// For a bad move: what the better line achieves, and this one does not. Each starts with the better move.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub misses: Option<Vec<AchievementAnswer>>,
    /// For a bad move that does not end the game: the other side's line, from the position after the move.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub refutation: Option<ExplainedLine>,
    /// For a bad move: the line that should have been played.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub better: Option<ExplainedLine>,
}

impl From<&Explanation> for ExplanationAnswer {
    fn from(explanation: &Explanation) -> Self {
        let (bad, told) =
            (explanation.bad_move.as_ref(), |line: &Line| ExplainedLine::new(line, explanation.audience));
        let mut line = told(&explanation.line);
        line.shown.text = explanation.to_string();
        Self {
            line,
            score: explanation.score.map(ScoreAnswer::from),
            win_percent: tenths(explanation.win_percent),
            win_percent_before: tenths(explanation.win_percent_before),
            is_best: explanation.is_best,
            classification: explanation.classification,
            differences: explanation.differences.iter().map(DifferenceAnswer::from).collect(),
            prevents: explanation.prevents.as_ref().map(told),
            next_best: explanation.next_best.as_ref().map(told),
            sacrifice: explanation.sacrifice.map(|piece| piece.square),
            ending: explanation.ending.as_ref().map(|ending| ending.kind),
            judgement: bad.and_then(|bad| bad.judgement),
            cause: bad.map(|bad| bad.cause),
            flaw: bad.and_then(|bad| bad.flaw).map(|flaw| FlawAnswer {
                name: flaw.kind,
                square: flaw.piece.square,
                piece: flaw.piece.piece,
            }),
            allows: bad.map(|bad| bad.allows.iter().map(AchievementAnswer::from).collect()),
            misses: bad.map(|bad| bad.misses.iter().map(AchievementAnswer::from).collect()),
            refutation: bad.and_then(|bad| bad.refutation.as_ref()).map(told),
            better: bad.map(|bad| told(&bad.better)),
        }
    }
}
