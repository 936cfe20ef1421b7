//! `autochess uci`: the engine behind the Universal Chess Interface.

mod commands;
mod options;
mod output;
mod thinking;
mod timing;

use std::io::{self, BufRead};
use std::path::Path;
use std::sync::Arc;

use autochess::chess::{Game, Position};
use autochess::encoding;
use autochess::engine::{Searcher, Table};

use self::options::Options;
use self::output::say;
use self::thinking::Thinking;

const COMMANDS: [&str; 11] = [
    "uci",
    "debug",
    "isready",
    "setoption",
    "register",
    "ucinewgame",
    "position",
    "go",
    "stop",
    "ponderhit",
    "quit",
];

/// Answers commands from standard input until `quit` or its end.
pub(super) fn run() -> io::Result<()> {
    let mut engine = Engine::new();
    for line in encoding::reader(io::stdin().lock()).lines() {
        let line = line?.replace('\u{feff}', "");
        // The protocol says to skip any words before a command.
        match commands::split_at_word(&line, |word| COMMANDS.contains(&word)) {
            Some((_, "quit", _)) => {
                engine.thinking.iter().for_each(Thinking::quit);
                break;
            }
            Some((_, command, rest)) => engine.hear(command, rest),
            None => commands::first_word(&line)
                .iter()
                .for_each(|(word, _)| say(&format!("info string unknown command {word:?}"))),
        }
    }
    engine.finish();
    Ok(())
}

/// Whether the program was started as `autochess-uci` with no arguments, for a GUI that takes only a path.
pub(super) fn is_program_name() -> bool {
    let mut args = std::env::args_os();
    let is_uci = |program: std::ffi::OsString| {
        Path::new(&program).file_stem().is_some_and(|name| name.eq_ignore_ascii_case("autochess-uci"))
    };
    args.next().is_some_and(is_uci) && args.next().is_none()
}

struct Engine {
    options: Options,
    /// None after a `position` that was refused, so that no move is given for an older one.
    game: Option<Game>,
    /// This game's seed, unless the options give one.
    seed: u64,
    table: Arc<Table>,
    /// One for each thread; lent to `thinking` during a search.
    searchers: Vec<Searcher>,
    thinking: Option<Thinking>,
    /// The commands that wait for the search to end, each with the rest of its line.
    deferred: Vec<(String, String)>,
}

impl Engine {
    fn new() -> Self {
        let options = Options::default();
        Self {
            game: Some(Game::new(Position::initial())),
            seed: fastrand::u64(..),
            table: Arc::new(Table::new(options.table_megabytes())),
            searchers: vec![options.searcher()],
            thinking: None,
            deferred: Vec::new(),
            options,
        }
    }

    /// What would disturb a search is put off and not waited for, so that `stop` is still heard.
    fn hear(&mut self, command: &str, rest: &str) {
        let is_running = self.thinking.as_ref().is_some_and(Thinking::is_running);
        if is_running
            && (matches!(command, "setoption" | "ucinewgame")
                || (command == "position" && !self.deferred.is_empty()))
        {
            return self.deferred.push((command.into(), rest.into()));
        }
        if command == "go" || (!is_running && !matches!(command, "stop" | "ponderhit")) {
            self.finish();
        }
        self.obey(command, rest).unwrap_or_else(|error| say(&format!("info string {error}")));
    }

    fn obey(&mut self, command: &str, rest: &str) -> Result<(), String> {
        let words = &rest.split_whitespace().collect::<Vec<_>>();
        match command {
            "uci" => {
                say(concat!(
                    "id name Autochess ",
                    env!("CARGO_PKG_VERSION"),
                    "\nid author the Autochess developers"
                ));
                Options::declarations().iter().for_each(|line| say(line));
                say("uciok");
            }
            "isready" => say("readyok"),
            "setoption" => self.set_option(rest)?,
            "ucinewgame" => {
                self.forget();
                self.seed = fastrand::u64(..);
            }
            "position" => {
                self.game = None;
                self.game = Some(commands::position(words, self.options.rules)?);
            }
            // A GUI waits for a move whatever happens.
            "go" => {
                self.go(words).unwrap_or_else(|error| say(&format!("info string {error}\nbestmove 0000")))
            }
            "stop" => self.thinking.iter().for_each(Thinking::stop),
            "ponderhit" => self.thinking.iter().for_each(Thinking::ponder_hit),
            _ => {}
        }
        Ok(())
    }

    fn set_option(&mut self, text: &str) -> Result<(), String> {
        let (megabytes, network) = (self.options.table_megabytes(), self.options.network.clone());
        self.options.set(text)?;
        if self.options.table_megabytes() != megabytes {
            self.table = Arc::new(Table::new(self.options.table_megabytes()));
        }
        if !Arc::ptr_eq(&self.options.network, &network) {
            self.searchers.clear();
        }
        self.searchers.resize_with(self.options.threads, || self.options.searcher());
        Ok(())
    }

    fn go(&mut self, words: &[&str]) -> Result<(), String> {
        if self.options.strength().is_some() {
            self.forget();
        }
        let game = self.game.as_ref().ok_or("there is no position to search")?;
        let mut go = commands::go(words, game)?;
        (go.query.multipv, go.query.tablebase) = (self.options.multipv, self.options.tablebase.clone());
        (go.query.custom, go.query.seed) = (self.options.strength(), self.options.seed.unwrap_or(self.seed));
        if let Some(clock) = &mut go.query.limits.clock {
            clock.overhead = self.options.overhead;
        }
        go.timing = self.options.human_timing.then(|| timing::Timing::start(&go.query, game)).flatten();
        // A level or a rating has a limit of its own, so a bare `go` does not wait for `stop`.
        go.infinite &= go.query.custom.is_none() || !words.is_empty();
        self.searchers.resize_with(self.options.threads, || self.options.searcher());
        let searchers = std::mem::take(&mut self.searchers);
        let thinking = Thinking::start(go, game.clone(), self.options.output, self.table.clone(), searchers);
        self.thinking = Some(thinking.map_err(|error| format!("cannot start a thread: {error}"))?);
        Ok(())
    }

    fn forget(&mut self) {
        self.table.clear();
        self.searchers.iter_mut().for_each(Searcher::clear);
    }

    /// Waits for the search to end, so that piped commands run in order, and obeys those that were put off.
    fn finish(&mut self) {
        if let Some(thinking) = self.thinking.take() {
            self.searchers = thinking.finish();
        }
        for (command, rest) in std::mem::take(&mut self.deferred) {
            self.hear(&command, &rest);
        }
    }
}
