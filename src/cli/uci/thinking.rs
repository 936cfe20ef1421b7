//! A search on threads of its own, so that commands are still heard.

use std::io;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use autochess::chess::Position;
use autochess::engine::{Control, Query, Report, STACK_BYTES, Score, Searcher, Table};

use super::commands::Go;
use super::say;

pub(super) struct Thinking {
    control: Arc<Control>,
    infinite: bool,
    thread: JoinHandle<Vec<Searcher>>,
}

fn builder() -> thread::Builder {
    thread::Builder::new().stack_size(STACK_BYTES)
}

impl Thinking {
    /// Searches on one thread for each searcher, and ends by saying `bestmove`.
    pub(super) fn start(
        go: Go,
        root: Position,
        table: Arc<Table>,
        mut searchers: Vec<Searcher>,
    ) -> io::Result<Self> {
        let (control, infinite) = (Arc::new(Control::new()), go.infinite);
        let shared = control.clone();
        let thread = builder().spawn(move || {
            let report = search(&go.query, &root, &table, &shared, &mut searchers);
            while infinite && !shared.is_stopped() {
                thread::park();
            }
            let best = report.as_ref().and_then(|report| report.lines.first());
            say(&format!("bestmove {}", best.map_or("0000".into(), |line| root.uci(line.moves[0]))));
            searchers
        })?;
        Ok(Self { control, infinite, thread })
    }

    pub(super) fn stop(&self) {
        self.control.stop();
        self.thread.thread().unpark();
    }

    /// Waits for the search, ending it if it has no limit, and gives the searchers back.
    pub(super) fn finish(self) -> Vec<Searcher> {
        if self.infinite {
            self.stop();
        }
        self.thread.join().unwrap_or_default()
    }
}

fn search(
    query: &Query,
    root: &Position,
    table: &Table,
    control: &Control,
    team: &mut [Searcher],
) -> Option<Report> {
    let (leader, assistants) = team.split_first_mut()?;
    thread::scope(|scope| {
        for assistant in assistants {
            // The search goes on without a thread that cannot be had.
            builder().spawn_scoped(scope, || assistant.assist(query, table, control, &|| false)).ok();
        }
        let mut said_nodes = 0;
        let report = leader.search(query, table, control, &mut |report| {
            said_nodes = report.nodes;
            say_info(root, report);
        });
        if report.nodes != said_nodes {
            say_info(root, &report);
        }
        Some(report)
    })
}

fn say_info(root: &Position, report: &Report) {
    let Report { depth, nodes, time, .. } = *report;
    let speed = (nodes as f64 / time.as_secs_f64().max(1e-6)) as u64;
    for (line, rank) in report.lines.iter().zip(1..) {
        let score = match line.score {
            Score::Centipawns(centipawns) => format!("cp {centipawns}"),
            Score::Mate(moves) => format!("mate {moves}"),
        };
        let mut info = format!("info depth {depth} multipv {rank} score {score} nodes {nodes} nps {speed}");
        info += &format!(" time {} pv", time.as_millis());
        line.moves.iter().try_fold(*root, |position, &mv| {
            info.extend([" ", &position.uci(mv)]);
            position.play(mv)
        });
        say(&info);
    }
}
