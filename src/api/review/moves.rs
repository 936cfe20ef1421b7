//! A reviewed game's moves, one by one and for each side.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;
use utoipa::ToSchema;

use super::players::{ByPhase, RatingAnswer};
use crate::api::answer::{ExplanationAnswer, LineAnswer, MoveAnswer, ScoreAnswer, tenths};
use crate::chess::Color;
use crate::review::{Classification, Judgement, Phase, Player, Ply};

/// How one side played.
#[derive(Serialize, ToSchema)]
#[schema(as = Player)]
pub struct PlayerAnswer {
    /// From 0 to 100, by Lichess's formula; null if the side made no move.
    #[schema(required)]
    pub accuracy: Option<f64>,
    /// The same in each phase.
    pub accuracy_by_phase: ByPhase,
    /// The average loss of a move, in centipawns; null if the side made no move.
    #[schema(required)]
    pub acpl: Option<u32>,
    /// Moves that lost 5 to 10 points of winning chances.
    pub inaccuracies: u32,
    /// Moves that lost 10 to 15.
    pub mistakes: u32,
    /// Moves that lost 15 or more.
    pub blunders: u32,
    /// The count of each `classification`.
    #[schema(value_type = BTreeMap<String, u32>, examples(json!({"book": 4, "best": 17})))]
    pub classifications: BTreeMap<Classification, u32>,
    /// The rating that the moves suggest, whatever the tags say; null if they are too few.
    #[schema(required)]
    pub rating: Option<RatingAnswer>,
}

/// One move of a reviewed game.
#[derive(Serialize, ToSchema)]
#[schema(as = Ply)]
pub struct PlyAnswer {
    /// The move's number.
    pub number: u32,
    /// Who played it.
    pub color: Color,
    /// The phase that it was played in.
    pub phase: Phase,
    /// The mover's time left after it in seconds, from `[%clk]`, or null.
    #[schema(required)]
    pub clock: Option<f64>,
    /// The seconds that the move took, from the clocks and the `TimeControl` tag, or null.
    #[schema(required)]
    pub spent: Option<f64>,
    /// Whether the mover's clock was then nearly out.
    pub time_trouble: bool,
    /// The move.
    pub r#move: MoveAnswer,
    /// The one word for it. Only a null move has none.
    #[schema(required)]
    pub classification: Option<Classification>,
    /// The engine's move, which may be the same.
    #[schema(required)]
    pub best_move: Option<MoveAnswer>,
    /// The score after it, or null if the game is then over.
    #[schema(required)]
    pub score: Option<ScoreAnswer>,
    /// White's winning chances after it, from 0 to 100.
    pub win_percent: f64,
    /// How bad it is, if it is a bad move.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub judgement: Option<Judgement>,
    /// With a judgement: what should have been played instead.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub best: Option<LineAnswer>,
    /// Why it is bad, great or brilliant. With `explain=true`, every move has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub explanation: Option<ExplanationAnswer>,
}

impl From<&Ply> for PlyAnswer {
    fn from(ply: &Ply) -> Self {
        let seconds = |time: Duration| (1000.0 * time.as_secs_f64()).round() / 1000.0;
        Self {
            number: ply.position.fullmove_number(),
            color: ply.position.turn(),
            phase: ply.phase,
            clock: ply.clock.map(seconds),
            spent: ply.spent.map(seconds),
            time_trouble: ply.time_trouble,
            r#move: MoveAnswer::new(&ply.position, ply.mv, None),
            classification: (!ply.mv.is_null()).then_some(ply.classification),
            best_move: ply.best_move.map(|mv| MoveAnswer::new(&ply.position, mv, None)),
            score: ply.score.map(ScoreAnswer::from),
            win_percent: tenths(ply.win_percent),
            judgement: ply.judgement,
            best: ply.best.as_ref().map(|line| LineAnswer::new(&ply.position, line)),
            explanation: ply.explanation.as_deref().map(ExplanationAnswer::from),
        }
    }
}

impl From<&Player> for PlayerAnswer {
    fn from(player: &Player) -> Self {
        Self {
            accuracy: player.accuracy.map(tenths),
            accuracy_by_phase: player.accuracy_by_phase.into(),
            acpl: player.acpl,
            inaccuracies: player.inaccuracies,
            mistakes: player.mistakes,
            blunders: player.blunders,
            classifications: Classification::ALL.iter().map(|&class| (class, player.count(class))).collect(),
            rating: player.rating.map(Into::into),
        }
    }
}
