//! `/v1/bestmove`.

use std::time::Duration;

use serde::Serialize;
use utoipa::ToSchema;

use crate::chess::{Color, Move};
use crate::engine::{Line, Score};
use crate::http::answer::{About, Answer, LineAnswer, MoveAnswer, ScoreAnswer, Status, move_line, tenths};
use crate::http::endpoint::{Input, Question, Spec};
use crate::http::problem::Problem;
use crate::http::request::params::{COMMON, Kind, Param, Params};
use crate::http::request::{Arguments, Subject, effort};
use crate::service::{Analysis, Effort, Ending, Found, SearchRequest, Service, Source, Standing};

const DEFAULT_MOVETIME: Duration = Duration::from_millis(100);

pub(super) const PARAMS: Params = &[COMMON, effort::LIMITS, LINES, effort::STRENGTH];
pub(super) const LINES: &[Param] = &[MULTIPV, SEARCHMOVES, THREADS];

const MULTIPV: Param = Param {
    name: "multipv",
    kind: Kind::count(1, 10),
    description: "How many best lines to give; 1 by default.",
    example: "3",
};
const SEARCHMOVES: Param = Param {
    name: "searchmoves",
    kind: Kind::Moves,
    description: "The only moves to choose among.",
    example: "Nc6,d6",
};
const THREADS: Param = Param {
    name: "threads",
    kind: Kind::count(1, 1024),
    description: "The most threads to use; 1 by default. Extra threads are taken only from idle ones, and leave as \
                  soon as another request needs them.",
    example: "2",
};

pub(super) struct BestMove;

impl Question for BestMove {
    type Answer = BestMoveAnswer;

    const SPEC: Spec = Spec {
        name: "bestmove",
        summary: "Search for the best move",
        description: "The first limit reached ends the search; with no limit and no `level`, `movetime` is 100. A \
                      stored result of at least the effort asked for is returned at once. As text: the move in UCI, \
                      in numbers for a listing, or `none`.",
        params: PARAMS,
        input: Input::Position,
        lasts: false,
        example: r#"{"moves": ["e4"], "movetime": 100}"#,
    };

    async fn answer(
        subject: &Subject,
        arguments: &Arguments,
        service: &Service,
    ) -> Result<BestMoveAnswer, Problem> {
        let (request, asked) = read(subject, arguments)?;
        Ok(BestMoveAnswer::new(subject, &service.search(request).await?, asked))
    }

    fn example(subject: &Subject) -> BestMoveAnswer {
        let found = Found {
            analysis: example_analysis(subject).into(),
            ending: Ending::Movetime,
            source: Source::Search,
        };
        BestMoveAnswer::new(subject, &found, Asked { multipv: 1, seed: None })
    }
}

pub(super) fn example_analysis(subject: &Subject) -> Analysis {
    let moves = subject.position().parse_uci("e7e5").into_iter().collect();
    let lines = vec![Line { score: Score::Centipawns(-28), moves }];
    Analysis { lines, depth: 15, nodes: 204_800, time: DEFAULT_MOVETIME, ..Analysis::default() }
}

/// What an answer needs to know of its request.
#[derive(Clone, Copy)]
pub(super) struct Asked {
    pub(super) multipv: usize,
    pub(super) seed: Option<u64>,
}

pub(super) fn read(subject: &Subject, arguments: &Arguments) -> Result<(SearchRequest, Asked), Problem> {
    let level = effort::level(arguments)?;
    let default = Effort { movetime: level.is_none().then_some(DEFAULT_MOVETIME), ..Effort::UNLIMITED };
    let effort = Effort {
        multipv: arguments.count(&MULTIPV)?.unwrap_or(1) as usize,
        threads: arguments.count(&THREADS)?.unwrap_or(1) as usize,
        ..effort::read(arguments, default)?
    };
    let mut request =
        SearchRequest::new(&subject.game, effort).among(subject.choices(arguments, &SEARCHMOVES)?);
    request.fresh = arguments.flag(&effort::FRESH)?;
    if let Some((level, seed)) = level {
        request = request.at_level(level, seed);
    }
    Ok((request, Asked { multipv: effort.multipv, seed: level.map(|(_, seed)| seed) }))
}

/// The best move, and what the search saw.
#[derive(Serialize, ToSchema)]
pub(super) struct BestMoveAnswer {
    #[serde(flatten)]
    about: About,
    /// How the game stands before the move.
    status: Status,
    /// The best move, or null if there is no legal one.
    #[schema(required)]
    r#move: Option<MoveAnswer>,
    #[serde(skip)]
    best: Option<Move>,
    /// The best line's score, or null if the game is over.
    #[schema(required)]
    score: Option<ScoreAnswer>,
    /// White's winning chances, from 0 to 100, on the scale that Lichess shows.
    win_percent: f64,
    /// The best lines, best first.
    lines: Vec<LineAnswer>,
    /// The last depth that the search finished.
    depth: u32,
    /// The positions that the search visited.
    nodes: u64,
    /// How long the search took, in milliseconds. For a stored result: how long it took at the time.
    time_ms: u64,
    /// The limit that was reached: `movetime`, `depth`, `nodes`, `solved` (more effort would change
    /// nothing), `server_limit` or `shutdown`.
    stopped_by: &'static str,
    /// `search`; `cache` for a stored result or a search that another request had begun; or `tablebase`.
    source: &'static str,
    /// With that source: what the endgame tables say.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    tablebase: Option<TablebaseAnswer>,
    /// With a level: the seed that repeats this choice.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    seed: Option<u64>,
}

/// A position's result with perfect play, from White's side.
#[derive(Serialize, ToSchema)]
#[schema(as = Tablebase)]
struct TablebaseAnswer {
    /// 2 for a win, 0 for a draw and -2 for a loss; 1 and -1 where the fifty-move rule turns them into draws.
    wdl: i32,
    /// Plies to the next capture, pawn move or mate, with the sign of `wdl`.
    dtz: i32,
}

impl BestMoveAnswer {
    pub(super) fn new(subject: &Subject, found: &Found, Asked { multipv, seed }: Asked) -> Self {
        let (position, analysis, standing) =
            (subject.position(), &found.analysis, Standing::of(&subject.game));
        let (status, sign) =
            (Status::new(&subject.game, &standing), if position.turn() == Color::White { 1 } else { -1 });
        let best_line = analysis.lines.first();
        let best = best_line.and_then(|line| line.moves.first()).copied();
        let score = best_line.filter(|_| !status.over).map(|line| line.score.for_white(position.turn()));
        Self {
            about: About::new(subject),
            status,
            r#move: best.map(|mv| MoveAnswer::new(position, mv, subject.numbering)),
            best,
            score: score.map(ScoreAnswer::from),
            win_percent: match (score, standing.winner(position.turn())) {
                (Some(score), _) => tenths(score.win_percent()),
                (None, Some(Color::White)) => 100.0,
                (None, Some(Color::Black)) => 0.0,
                (None, None) => 50.0,
            },
            lines: analysis.lines.iter().take(multipv).map(|line| LineAnswer::new(position, line)).collect(),
            depth: analysis.depth,
            nodes: analysis.nodes,
            time_ms: analysis.time.as_millis() as u64,
            stopped_by: match found.ending {
                Ending::Movetime => "movetime",
                Ending::Depth => "depth",
                Ending::Nodes => "nodes",
                Ending::Solved => "solved",
                Ending::ServerLimit => "server_limit",
                Ending::Shutdown => "shutdown",
            },
            source: match found.source {
                _ if analysis.tablebase.is_some() => "tablebase",
                Source::Search => "search",
                Source::Cache => "cache",
            },
            tablebase: analysis
                .tablebase
                .map(|probe| TablebaseAnswer { wdl: sign * probe.wdl, dtz: sign * probe.dtz }),
            seed,
        }
    }
}

impl Answer for BestMoveAnswer {
    fn text(&self, subject: &Subject) -> String {
        move_line(subject.position(), self.best, subject.numbering)
    }
}
