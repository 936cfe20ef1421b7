//! `/v1/bestmove`.

use std::time::Duration;

use serde::Serialize;
use utoipa::ToSchema;

use super::Route;
use crate::chess::{Color, Move};
use crate::engine::{Line, MAX_DEPTH, Score};
use crate::http::answer::{About, Answer, LineAnswer, MoveAnswer, ScoreAnswer, Status};
use crate::http::problem::Problem;
use crate::http::request::params::{Kind, LONGEST_MOVETIME_MS, Param};
use crate::http::request::{Arguments, Subject};
use crate::service::{Analysis, Effort, Ending, Found, SearchRequest, Service, Source};

const DEFAULT_MOVETIME: Duration = Duration::from_millis(100);

const MOVETIME: Param = Param {
    name: "movetime",
    kind: Kind::count(1, LONGEST_MOVETIME_MS),
    description: "Milliseconds to search for; 100 if no limit is given. The server's longest time applies as well.",
    example: "100",
};
const DEPTH: Param = Param {
    name: "depth",
    kind: Kind::count(1, MAX_DEPTH as u64),
    description: "The depth to search to, in plies.",
    example: "12",
};
const NODES: Param = Param {
    name: "nodes",
    // The largest whole number that JSON carries everywhere.
    kind: Kind::count(1, (1 << 53) - 1),
    description: "How many positions to visit.",
    example: "200000",
};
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
const FRESH: Param = Param {
    name: "fresh",
    kind: Kind::Flag,
    description: "Search on one thread, using nothing that other requests left. With `depth` or `nodes`, one \
                  version then always gives the same answer.",
    example: "true",
};

pub(super) struct BestMove;

impl Route for BestMove {
    type Answer = BestMoveAnswer;

    const NAME: &str = "bestmove";
    const SUMMARY: &str = "Search for the best move";
    const DESCRIPTION: &str = "The first limit reached ends the search. A stored result of at least the effort asked \
                               for is returned at once. As text: the move in UCI, in numbers for a listing, or `none`.";
    const PARAMS: &[Param] = &[MOVETIME, DEPTH, NODES, MULTIPV, SEARCHMOVES, THREADS, FRESH];
    const QUEUES: bool = true;
    const EXAMPLE: &str = r#"{"moves": ["e4"], "movetime": 100}"#;

    async fn answer(
        subject: &Subject,
        arguments: &Arguments,
        service: &Service,
    ) -> Result<BestMoveAnswer, Problem> {
        let effort = effort(arguments)?;
        let (searchmoves, fresh) = (subject.choices(arguments, &SEARCHMOVES)?, arguments.flag(&FRESH)?);
        let found = service.search(SearchRequest { game: &subject.game, effort, searchmoves, fresh }).await?;
        Ok(BestMoveAnswer::new(subject, &found, effort.multipv))
    }

    fn example(subject: &Subject) -> BestMoveAnswer {
        let moves = subject.position().parse_uci("e7e5").into_iter().collect();
        let lines = vec![Line { score: Score::Centipawns(-28), moves }];
        let analysis = Analysis {
            lines,
            depth: 15,
            nodes: 204_800,
            time: DEFAULT_MOVETIME,
            multipv: 1,
            threads: 1,
            solved: false,
        };
        let found = Found { analysis: analysis.into(), ending: Ending::Movetime, source: Source::Search };
        BestMoveAnswer::new(subject, &found, 1)
    }
}

fn effort(arguments: &Arguments) -> Result<Effort, Problem> {
    let (depth, nodes) = (arguments.count(&DEPTH)?, arguments.count(&NODES)?);
    let by_default = (depth.is_none() && nodes.is_none()).then_some(DEFAULT_MOVETIME);
    Ok(Effort {
        movetime: arguments.count(&MOVETIME)?.map(Duration::from_millis).or(by_default),
        depth: depth.map(|depth| depth as u32),
        nodes,
        multipv: arguments.count(&MULTIPV)?.unwrap_or(1) as usize,
        threads: arguments.count(&THREADS)?.unwrap_or(1) as usize,
    })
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
    /// `search`, or `cache` for a stored result or a search that another request had begun.
    source: &'static str,
}

impl BestMoveAnswer {
    fn new(subject: &Subject, found: &Found, multipv: usize) -> Self {
        let (position, analysis, status) = (subject.position(), &found.analysis, Status::new(&subject.game));
        let best_line = analysis.lines.first();
        let best = best_line.and_then(|line| line.moves.first()).copied();
        let score = best_line.filter(|_| !status.over).map(|line| line.score.for_white(position.turn()));
        Self {
            about: About::new(subject),
            status,
            r#move: best.map(|mv| MoveAnswer::new(position, mv, subject.numbering)),
            best,
            score: score.map(ScoreAnswer::from),
            win_percent: match (score, subject.game.winner()) {
                (Some(score), _) => (score.win_percent() * 10.0).round() / 10.0,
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
            source: if found.source == Source::Search { "search" } else { "cache" },
        }
    }
}

impl Answer for BestMoveAnswer {
    fn text(&self, subject: &Subject) -> String {
        let written = self.best.map(|mv| match subject.numbering {
            Some(numbering) => subject.position().numbered(mv, numbering),
            None => subject.position().uci(mv),
        });
        format!("{}\n", written.as_deref().unwrap_or("none"))
    }
}
