//! Scores and lines, turned to White's side.

use serde::Serialize;
use utoipa::ToSchema;

use crate::api::search::Analysis;
use crate::chess::notation::san::SanText;
use crate::chess::notation::uci::UciText;
use crate::chess::{Game, Position};
use crate::engine::{Score, ScoredLine, Wdl};

/// How good a position is for White. Exactly one field is present.
#[derive(Clone, Copy, Serialize, ToSchema)]
#[schema(as = Score)]
pub struct ScoreAnswer {
    /// Hundredths of a pawn.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub cp: Option<i32>,
    /// Moves until mate; negative when Black mates.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub mate: Option<i32>,
}

impl From<Score> for ScoreAnswer {
    fn from(for_white: Score) -> Self {
        match for_white {
            Score::Centipawns(centipawns) => Self { cp: Some(centipawns), mate: None },
            Score::Mate(moves) => Self { cp: None, mate: Some(moves) },
        }
    }
}

/// White's chances between two copies of the engine, in thousandths that add up to 1,000.
#[derive(Serialize, ToSchema)]
#[schema(as = Wdl)]
pub struct WdlAnswer {
    /// That White wins.
    pub win: u16,
    /// That the game is drawn.
    pub draw: u16,
    /// That White loses.
    pub loss: u16,
}

/// A percentage, to one decimal place.
pub(crate) fn tenths(percent: f64) -> f64 {
    (percent * 10.0).round() / 10.0
}

/// A move, and the play that is expected to follow.
#[derive(Serialize, ToSchema)]
#[schema(as = Line)]
pub struct LineAnswer {
    /// The score if the line is played.
    pub score: ScoreAnswer,
    /// In the lines of `/v1/bestmove`: the chances of each result if the line is played.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub wdl: Option<WdlAnswer>,
    /// The moves in UCI.
    #[schema(value_type = Vec<String>, examples("e7e5"))]
    pub uci: Vec<UciText>,
    /// The moves in standard algebraic notation.
    #[schema(value_type = Vec<String>, examples("e5"))]
    pub san: Vec<SanText>,
}

impl LineAnswer {
    pub(crate) fn new(start: &Position, line: &ScoredLine) -> Self {
        let mut position = *start;
        let written = line.moves.iter().map(|&mv| {
            let played = position.played(mv);
            let notations = (position.uci_text(mv), played.san());
            position = played.after;
            notations
        });
        let (uci, san) = written.unzip();
        Self { score: line.score.for_white(start.turn()).into(), wdl: None, uci, san }
    }

    /// The first `count` lines of a search, with their chances.
    pub(crate) fn best(game: &Game, analysis: &Analysis, count: usize) -> Vec<Self> {
        let start = game.position();
        let answer = |line: &ScoredLine| {
            let Wdl { win, draw, loss } =
                Wdl::in_game(line.score, game, line.moves.first().copied(), analysis.tablebase)
                    .for_white(start.turn());
            Self { wdl: Some(WdlAnswer { win, draw, loss }), ..Self::new(start, line) }
        };
        analysis.lines.iter().take(count).map(answer).collect()
    }
}
