//! A search on threads of its own, so that commands are still heard.

use std::io;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use autochess::chess::{Game, Position, divide_until};
use autochess::engine::{Control, Report, STACK_BYTES, Score, Searcher, Table};

use super::commands::Go;
use super::options::Output;
use super::output::{say_best_move, say_info, say_perft};

pub(super) struct Thinking {
    control: Arc<Control>,
    infinite: bool,
    is_perft: bool,
    thread: JoinHandle<Vec<Searcher>>,
}

fn builder() -> thread::Builder {
    thread::Builder::new().stack_size(STACK_BYTES)
}

impl Thinking {
    /// Obeys `go`. A search has one thread for each searcher, and ends by saying `bestmove`.
    pub(super) fn start(
        go: Go,
        game: Game,
        output: Output,
        table: Arc<Table>,
        mut searchers: Vec<Searcher>,
    ) -> io::Result<Self> {
        let control = Arc::new(Control::new());
        let (infinite, is_perft) = (go.infinite, go.perft.is_some());
        if go.ponder {
            control.ponder();
        }
        let shared = control.clone();
        let thread = builder().spawn(move || {
            match go.perft {
                Some(depth) => perft(game.position(), depth, &shared),
                None => search(&go, &game, output, &table, &shared, &mut searchers),
            }
            searchers
        })?;
        Ok(Self { control, infinite, is_perft, thread })
    }

    /// Whether [`Self::finish`] would have to wait, or to cut the search short.
    pub(super) fn is_running(&self) -> bool {
        !self.control.is_stopped() && !self.thread.is_finished()
    }

    pub(super) fn stop(&self) {
        self.control.stop();
        self.ponder_hit();
    }

    /// Stops a search. A perft runs on, since scripts pipe `quit` straight after it.
    pub(super) fn quit(&self) {
        if !self.is_perft {
            self.stop();
        }
    }

    /// The opponent has played the expected move, so the clock is running. With no limit to keep to,
    /// the search gives its move now.
    pub(super) fn ponder_hit(&self) {
        if self.infinite {
            self.control.stop();
        }
        self.control.ponder_hit();
        self.thread.thread().unpark();
    }

    /// Waits for the search, ending it if only the GUI could, and gives the searchers back.
    pub(super) fn finish(self) -> Vec<Searcher> {
        if self.infinite || self.control.is_pondering() {
            self.stop();
        }
        self.thread.join().unwrap_or_default()
    }
}

fn perft(root: &Position, depth: u32, control: &Control) {
    if let Some(counts) = divide_until(root, depth, &|| control.is_stopped()) {
        say_perft(root, depth, &counts);
    }
}

fn search(go: &Go, game: &Game, output: Output, table: &Table, control: &Control, team: &mut [Searcher]) {
    let Some((leader, assistants)) = team.split_first_mut() else { return };
    thread::scope(|scope| {
        for assistant in assistants {
            // The search goes on without a thread that cannot be had.
            builder().spawn_scoped(scope, || assistant.assist(&go.query, table, control, &|| false)).ok();
        }
        let mut said_nodes = None;
        let report = leader.search(&go.query, table, control, &mut |report| {
            said_nodes = Some(report.nodes);
            say_info(game, report, output);
            if !go.infinite && go.mate.is_some_and(|moves| has_mate_within(report, moves)) {
                control.stop();
            }
        });
        if said_nodes != Some(report.nodes) {
            say_info(game, &report, output);
        }
        go.timing.iter().for_each(|timing| timing.wait(&report, control));
        // The protocol allows no move before the GUI has ended an infinite or a pondering search.
        while control.is_pondering() || (go.infinite && !control.is_stopped()) {
            thread::park();
        }
        control.stop();
        say_best_move(game.position(), report.lines.first().map_or(&[], |line| &line.moves), output);
    });
}

/// Whether the best line ends in mate, for either side, within `moves`.
fn has_mate_within(report: &Report, moves: u32) -> bool {
    report
        .lines
        .first()
        .is_some_and(|line| matches!(line.score, Score::Mate(found) if found.unsigned_abs() <= moves))
}
