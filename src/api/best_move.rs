//! Searching for the best move.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::answer::{About, Answer, Format, LineAnswer, MoveAnswer, ScoreAnswer, Status, move_line, tenths};
use super::limits::Limits;
use super::params::{
    ClockParams, GameInput, GameParams, LimitParams, MoveList, MultiPv, Opponent, StrengthParams, Threads,
};
use super::problem::Problem;
use super::search::{Analysis, Effort, SearchRequest, SearchResult, Source, StopReason};
use crate::chess::{Color, Outcome, Position};
use crate::engine::LikelyMove;

/// The probability under which a move is left out of `likely_moves`.
const LEAST_LIKELY: f64 = 0.01;

/// A position, and how to search it.
#[derive(Default, Deserialize, ToSchema)]
pub struct BestMoveRequest {
    /// The game.
    #[serde(flatten)]
    pub game: GameParams,
    /// When each search ends.
    #[serde(flatten)]
    pub limits: LimitParams,
    /// The clocks.
    #[serde(flatten)]
    pub clocks: ClockParams,
    /// How well the computer plays.
    #[serde(flatten)]
    pub strength: StrengthParams,
    /// The number of best lines to give; 1 by default.
    pub multipv: Option<MultiPv>,
    /// The only moves to choose among.
    #[serde(default)]
    #[schema(value_type = Vec<String>, examples("Nc6"))]
    pub searchmoves: MoveList,
    /// The most threads to use; 1 by default. Extra threads are taken only from idle ones, and leave as soon
    /// as another request needs them.
    pub threads: Option<Threads>,
    /// The form of the answer; by default the one that `Accept` prefers, or else `json`.
    pub format: Option<Format>,
}

/// What an answer needs to know of its request.
pub(crate) struct BestMoveInput {
    game: GameInput,
    multipv: usize,
    opponent: Option<(Opponent, u64)>,
}

impl BestMoveRequest {
    pub(crate) fn read(&self, limits: &Limits) -> Result<(BestMoveInput, SearchRequest), Problem> {
        let (game, opponent) = (self.game.read(limits)?, self.strength.opponent()?);
        let default = if opponent.is_some() { Effort::UNLIMITED } else { Effort::DEFAULT };
        let effort = Effort {
            multipv: self.multipv.map_or(1, MultiPv::get),
            threads: self.threads.map_or(1, Threads::get),
            ..self.limits.effort_or(self.clocks.movetime(game.position())?, default)
        };
        let mut search = SearchRequest::new(&game.game, effort);
        let clock = self.clocks.of(game.position().turn());
        search.time_left = clock.map(|clock| clock.remaining);
        search.query.searchmoves = game.choices("searchmoves", &self.searchmoves)?;
        if let Some((opponent, seed)) = opponent {
            search = search.at_strength(opponent.strength().on_clock(clock), seed);
        }
        Ok((BestMoveInput { game, multipv: effort.multipv, opponent }, search))
    }
}

/// The best move, and what the search saw.
#[derive(Serialize, ToSchema)]
pub struct BestMoveAnswer {
    /// The position.
    #[serde(flatten)]
    pub about: About,
    /// How the game stands before the move.
    pub status: Status,
    /// The best move, or null if there is no legal one.
    #[schema(required)]
    pub r#move: Option<MoveAnswer>,
    #[serde(skip)]
    text: String,
    /// The best line's score, or null if the game is over.
    #[schema(required)]
    pub score: Option<ScoreAnswer>,
    /// White's winning chances, from 0 to 100, on the scale that Lichess shows.
    pub win_percent: f64,
    /// The best lines, best first.
    pub lines: Vec<LineAnswer>,
    /// The last depth that the search finished.
    pub depth: u32,
    /// The positions that the search visited.
    pub nodes: u64,
    /// How long the search took, in milliseconds. For a stored result: how long it took at the time.
    pub time_ms: u64,
    /// Why the search ended.
    pub stopped_by: StopReason,
    /// Where the answer came from.
    pub source: Source,
    /// From `tablebase`: what the endgame tables say.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub tablebase: Option<TablebaseAnswer>,
    /// With `level` or `elo`: the seed that repeats this choice.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub seed: Option<u64>,
    /// With `elo`: what people of that rating play here, likeliest first, every move of 1% or more. It does
    /// not depend on `seed` or `searchmoves`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub likely_moves: Option<Vec<LikelyMoveAnswer>>,
}

/// A move, and how often people play it.
#[derive(Serialize, ToSchema)]
#[schema(as = LikelyMove)]
pub struct LikelyMoveAnswer {
    /// The move in UCI.
    #[schema(examples("e2e4"))]
    pub uci: String,
    /// The move in standard algebraic notation.
    #[schema(examples("e4"))]
    pub san: String,
    /// From 0.01 to 1, rounded down to four places.
    #[schema(examples(0.64))]
    pub probability: f64,
}

impl LikelyMoveAnswer {
    fn list(position: &Position, moves: &[LikelyMove]) -> Vec<Self> {
        let answer = |&LikelyMove { mv, probability, .. }| Self {
            uci: position.uci(mv),
            san: position.san(mv),
            // Down, so that the sum is never over 1.
            probability: (f64::from(probability) * 1e4).floor() / 1e4,
        };
        moves.iter().map(answer).take_while(|answer| answer.probability >= LEAST_LIKELY).collect()
    }
}

/// A position's result with perfect play, from White's side.
#[derive(Serialize, ToSchema)]
#[schema(as = Tablebase)]
pub struct TablebaseAnswer {
    /// 2 for a win, 0 for a draw and -2 for a loss; 1 and -1 where the fifty-move rule turns them into draws.
    pub wdl: i32,
    /// Plies to the next capture, pawn move or mate, with the sign of `wdl`. Null if the server has
    /// only the WDL file of this ending.
    #[schema(required)]
    pub dtz: Option<i32>,
}

/// What a search that is being watched reports.
pub enum SearchEvent {
    /// A depth is finished.
    Info(SearchInfo),
    /// The search is over.
    BestMove(Box<BestMoveAnswer>),
}

/// What a search has found at one depth.
#[derive(Serialize, ToSchema)]
pub struct SearchInfo {
    /// The depth that was finished.
    pub depth: u32,
    /// The positions visited so far.
    pub nodes: u64,
    /// The time so far, in milliseconds.
    pub time_ms: u64,
    /// The best line's score.
    pub score: ScoreAnswer,
    /// White's winning chances, from 0 to 100.
    pub win_percent: f64,
    /// The best lines, best first.
    pub lines: Vec<LineAnswer>,
}

impl BestMoveInput {
    /// `None` if there is no legal move.
    pub(crate) fn info(&self, analysis: &Analysis) -> Option<SearchInfo> {
        let position = self.game.position();
        let score = analysis.lines.first()?.score.for_white(position.turn());
        Some(SearchInfo {
            depth: analysis.depth,
            nodes: analysis.nodes,
            time_ms: analysis.time.as_millis() as u64,
            score: score.into(),
            win_percent: tenths(score.win_percent()),
            lines: LineAnswer::best(&self.game.game, analysis, self.multipv),
        })
    }

    pub(crate) fn answer(&self, result: &SearchResult) -> BestMoveAnswer {
        let (input, position, analysis) = (&self.game, self.game.position(), &result.analysis);
        let outcome = Outcome::of(&input.game);
        let sign = if position.turn() == Color::White { 1 } else { -1 };
        let best_line = analysis.lines.first();
        let best = best_line.and_then(|line| line.moves.first()).copied();
        let score =
            best_line.filter(|_| !outcome.is_over()).map(|line| line.score.for_white(position.turn()));
        let (opponent, seed) = self.opponent.unzip();
        let mut about = input.about();
        if result.stop_reason == StopReason::Shutdown {
            about.warnings.push("The server is shutting down, so the search was cut short.".into());
        }
        BestMoveAnswer {
            about,
            status: Status::new(&input.game, &outcome),
            r#move: best.map(|mv| MoveAnswer::new(position, mv, input.numbering)),
            text: move_line(best.map(|mv| (*position, mv)), input.numbering),
            score: score.map(ScoreAnswer::from),
            win_percent: match (score, outcome.winner(position.turn())) {
                (_, None) if outcome.is_over() => 50.0,
                (Some(score), _) => tenths(score.win_percent()),
                (None, Some(Color::White)) => 100.0,
                (None, Some(Color::Black)) => 0.0,
                (None, None) => 50.0,
            },
            lines: LineAnswer::best(&self.game.game, analysis, self.multipv),
            depth: analysis.depth,
            nodes: analysis.nodes,
            time_ms: analysis.time.as_millis() as u64,
            stopped_by: result.stop_reason,
            source: if analysis.tablebase.is_some() { Source::Tablebase } else { result.source },
            tablebase: analysis.tablebase.map(|probe| TablebaseAnswer {
                wdl: sign * probe.wdl,
                dtz: probe.distance().map(|dtz| sign * dtz),
            }),
            seed,
            likely_moves: opponent
                .and_then(Opponent::elo)
                .map(|_| LikelyMoveAnswer::list(position, &analysis.likely_moves)),
        }
    }
}

impl Answer for BestMoveAnswer {
    fn warnings(&self) -> &[String] {
        &self.about.warnings
    }

    fn text(&self) -> String {
        self.text.clone()
    }
}
