//! `autochess review`.
//!
//! One thread reads games a little way ahead for the reviewer, the workers run its tasks,
//! and the main thread writes each game when its turn comes.

mod input;
mod progress;
mod workers;

use std::fmt::Display;
use std::io::{self, Write};
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::mpsc::{self, SyncSender};
use std::thread;

use clap::value_parser;

use autochess::api::{Depth, LimitParams, Movetime, Nodes, ReviewRequest};
use autochess::chess::Rules;
use autochess::chess::notation::Language;
use autochess::chess::notation::pgn::{PgnGame, escape_line};
use autochess::encoding::{self, Encoding};
use autochess::engine::{Limits, MAX_DEPTH, Table};
use autochess::import;
use autochess::review::{DEFAULT_NODES, Options, Players};
use input::Input;
use progress::Progress;
use workers::Workers;

pub(super) const EXAMPLES: &str = "\
Examples:
  autochess review games.pgn > reviewed.pgn
  autochess review --nodes 500000 club/*.pgn > reviewed.pgn    look ten times as hard
  autochess review --puzzles games.pgn > puzzles.pgn           its tactics and blunders, to solve
  autochess review --players club/*.pgn                        a report on each player
  unzip -p games.zip | autochess review > reviewed.pgn

A game that cannot be read is named on standard error and written as it was, and the exit status is then 1.";

/// Enough to keep many threads busy with short games, and few enough to take little memory.
const GAMES_AHEAD: usize = 32;

#[derive(Clone, clap::Args)]
pub(super) struct Args {
    /// Files of PGN, or JSON exports of Lichess or Chess.com, plain or in gzip; - is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,

    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..1 << 53))]
    #[arg(help = format!("Nodes to search in each position [default, with no other limit: {DEFAULT_NODES}]"))]
    nodes: Option<u64>,

    /// Plies to search in each position
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_DEPTH)))]
    depth: Option<u32>,

    /// Milliseconds to search each position for
    #[arg(long, value_name = "MS", value_parser = value_parser!(u32).range(1..))]
    movetime: Option<u32>,

    /// Threads that search; with 1, and no --movetime, every run gives the same review [default: one a core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    /// Megabytes for the transposition table that the threads share
    #[arg(long, value_name = "N", default_value_t = 64, value_parser = value_parser!(u32).range(1..=1 << 20))]
    hash_mb: u32,

    /// Start each search afresh, so that any threads, and /v1/review with fresh=true, give the same review
    #[arg(long)]
    fresh: bool,

    /// Write the games' tactics and blunders as puzzles, in place of the games
    #[arg(long)]
    puzzles: bool,

    /// Write a report on each player, in place of the games
    #[arg(long, conflicts_with = "puzzles")]
    players: bool,

    /// Review a game with an illegal or unreadable move up to that move, with a warning
    #[arg(long)]
    partial: bool,

    /// The language of the piece letters, as an ISO 639-1 code [default: whichever makes each game legal]
    #[arg(long, value_name = "CODE")]
    language: Option<Language>,

    /// The files' encoding, such as windows-1250 [default: UTF-8, or else the likeliest]
    #[arg(long, value_name = "LABEL", value_parser = named_encoding)]
    encoding: Option<&'static Encoding>,

    /// The rules [default: each game's Variant tag, else standard]
    #[arg(long, value_parser = super::rules_parser())]
    rules: Option<Rules>,
}

fn named_encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    encoding::named(label).ok_or("expected a WHATWG label, such as windows-1250, latin1 or utf-16le")
}

impl Args {
    fn writes_games(&self) -> bool {
        !self.puzzles && !self.players
    }

    fn reading(&self) -> import::Options {
        let mut options = import::Options::default();
        (options.rules, options.language, options.encoding) = (self.rules, self.language, self.encoding);
        options.keep_text = self.writes_games();
        options
    }

    fn limits(&self) -> Limits {
        let (depth, nodes) = (self.depth.and_then(Depth::new), self.nodes.and_then(Nodes::new));
        let movetime = self.movetime.and_then(|milliseconds| Movetime::new(milliseconds.into()));
        let limits = LimitParams { movetime, depth, nodes, fresh: self.fresh };
        ReviewRequest { limits, ..ReviewRequest::default() }.search_limits()
    }

    fn options(&self) -> Options {
        let mut options = Options::default();
        options.puzzles = self.puzzles;
        options
    }

    fn start_workers(&self, progress: &Progress) -> io::Result<Workers> {
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let table = (!self.fresh).then(|| Table::new(self.hash_mb as usize));

        Workers::start(
            self.threads.map_or(cores, usize::from),
            table,
            self.limits(),
            self.options(),
            progress,
        )
    }
}

/// What the reading thread has to report, in the order of the input.
enum Event {
    Game(Box<PgnGame>),
    /// Text that goes to the output as it is.
    Text(String),
    Warning(String),
    Error(String),
}

pub(super) fn run(args: Args) -> io::Result<()> {
    let inputs: Vec<_> = args.files.iter().cloned().map(Input::new).collect();
    let progress = Progress::start(&inputs, args.reading());
    let outcome = review(&args, inputs, &progress);
    progress.clear();
    outcome
}

fn review(args: &Args, inputs: Vec<Input>, progress: &Progress) -> io::Result<()> {
    let workers = args.start_workers(progress)?;
    let (sender, events) = mpsc::sync_channel(GAMES_AHEAD);
    let (bar, queue, settings) = (progress.clone(), workers.clone(), args.clone());
    // It is not waited for after a failure, since it may be waiting for input itself.
    let reading = thread::Builder::new().spawn(move || {
        let positions = inputs.iter().map(|input| read(input, &settings, &queue, &sender)).sum();
        bar.set_total(positions);
    })?;

    let (mut reviewed, mut errors) = (0_u64, 0_u64);
    let mut players = Players::default();
    let write = |text: String| progress.beside(|| io::stdout().write_all(text.as_bytes()));
    for event in events {
        match event {
            Event::Game(pgn) => {
                let review = workers.pop()?;
                if args.players {
                    players.add(&pgn, &review);
                } else {
                    write(pgn.warning_lines() + &review.to_pgn(*pgn, args.options()))?;
                }
                reviewed += 1;
            }
            Event::Text(text) => write(text)?,
            Event::Warning(text) => say(progress, format_args!("warning: {text}")),
            Event::Error(text) => {
                say(progress, format_args!("error: {text}"));
                errors += 1;
            }
        }
    }
    reading.join().map_err(|_| io::Error::other("the input was not read to its end"))?;
    write(players.summaries().iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"))?;
    if errors > 0 {
        return Err(io::Error::other(format!(
            "The review is incomplete. Errors: {errors}. Games reviewed: {reviewed}."
        )));
    }
    Ok(())
}

fn say(progress: &Progress, message: impl Display) {
    // The review is still wanted if nobody reads the messages.
    progress.beside(|| writeln!(io::stderr(), "{message}")).ok();
}

/// Queues the games of `input`, and returns the count of their positions.
fn read(input: &Input, args: &Args, workers: &Workers, events: &SyncSender<Event>) -> u64 {
    // With nobody left to listen, the process is about to end.
    let report = |event| drop(events.send(event));
    let bytes = match input.open() {
        Ok(bytes) => bytes,
        Err(error) => {
            report(Event::Error(format!("{input}: {error}")));
            return 0;
        }
    };
    let (mut games, mut positions) = (0_u64, 0);
    for mut game in import::games(bytes, args.reading()) {
        games += 1;
        if let Err(error) = &mut game
            && let Some(partial) = error.partial.take().filter(|_| args.partial)
        {
            report(Event::Warning(format!("{input}: {error}")));
            if !args.players {
                report(Event::Text(escape_line(&error)));
            }
            game = Ok(*partial);
        }
        match game {
            Ok(pgn) => {
                for warning in pgn.warnings() {
                    report(Event::Warning(format!("{input}: Game {games}: {warning}")));
                }
                positions += progress::positions_in(&pgn);
                workers.push(&pgn);
                report(Event::Game(Box::new(pgn)));
            }
            Err(error) => {
                report(Event::Error(format!("{input}: {error}")));
                if args.writes_games() {
                    report(Event::Text(error.to_pgn()));
                }
            }
        }
    }
    if games == 0 {
        report(Event::Error(format!("{input}: There is no game in it.")));
    }
    positions
}
