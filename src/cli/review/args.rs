//! The command's flags.

use std::io::{self, IsTerminal};
use std::num::NonZero;
use std::path::PathBuf;
use std::thread;

use clap::value_parser;

use autochess::api::{Depth, LimitParams, Movetime, Nodes, ReviewRequest};
use autochess::chess::notation::Language;
use autochess::chess::notation::pgn::PgnGame;
use autochess::chess::{Color, Rules};
use autochess::encoding::{self, Encoding};
use autochess::engine::{Limits, MAX_DEPTH, Table};
use autochess::import;
use autochess::review::{DEFAULT_NODES, Options, Reviewer, is_played_by};

use super::progress::Progress;
use super::workers::Workers;

pub(crate) const EXAMPLES: &str = "\
Examples:
  autochess review game.pgn                                    a report to read
  autochess review games.pgn > reviewed.pgn                    the games, annotated
  autochess review --player Ann export.pgn                     Ann's rating, openings and weaknesses
  autochess review --nodes 500000 club/*.pgn > reviewed.pgn    look ten times as hard
  autochess review --puzzles games.pgn > puzzles.pgn           its tactics and blunders, to solve
  autochess review --players club/*.pgn                        a report on each player
  unzip -p games.zip | autochess review > reviewed.pgn

A game that cannot be read is named on standard error and written as it was, and the exit status is then 1.";

#[derive(Clone, clap::Args)]
pub(crate) struct Args {
    /// Files of PGN, or JSON exports of Lichess or Chess.com, plain or in gzip; - is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    pub(super) files: Vec<PathBuf>,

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
    pub(super) puzzles: bool,

    /// Write a report on each player, in place of the games
    #[arg(long, conflicts_with = "puzzles")]
    players: bool,

    /// Write a report on this player, in place of the games; with --puzzles, only this player's puzzles
    #[arg(long, value_name = "NAME")]
    pub(super) player: Option<String>,

    /// How to write the games [default: report on a terminal, else pgn]
    #[arg(long, conflicts_with_all = ["puzzles", "players", "player"])]
    format: Option<Format>,

    /// Explain every move, and not only the bad, great and brilliant ones
    #[arg(long)]
    explain: bool,

    /// Review a game with an illegal or unreadable move up to that move, with a warning
    #[arg(long)]
    pub(super) partial: bool,

    /// The language of the piece letters, as an ISO 639-1 code [default: whichever makes each game legal]
    #[arg(long, value_name = "CODE")]
    language: Option<Language>,

    /// The files' encoding, such as windows-1250 [default: UTF-8, or else the likeliest]
    #[arg(long, value_name = "LABEL", value_parser = named_encoding)]
    encoding: Option<&'static Encoding>,

    /// The rules [default: each game's Variant tag, else standard]
    #[arg(long, value_parser = crate::cli::rules_parser())]
    rules: Option<Rules>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Format {
    /// The games, annotated
    Pgn,
    /// Each game's story, figures and key moments
    Report,
}

/// What goes to standard output.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Output {
    Games(Format),
    Puzzles,
    Players,
}

fn named_encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    encoding::named(label).ok_or("expected a WHATWG label, such as windows-1250, latin1 or utf-16le")
}

impl Args {
    pub(super) fn output(&self) -> Output {
        let usual = if io::stdout().is_terminal() { Format::Report } else { Format::Pgn };
        if self.puzzles {
            Output::Puzzles
        } else if self.players || self.player.is_some() {
            Output::Players
        } else {
            Output::Games(self.format.unwrap_or(usual))
        }
    }

    pub(super) fn writes_games(&self) -> bool {
        self.output() == Output::Games(Format::Pgn)
    }

    pub(super) fn is_wanted(&self, pgn: &PgnGame) -> bool {
        self.player
            .as_ref()
            .is_none_or(|name| Color::ALL.into_iter().any(|color| is_played_by(pgn, color, name)))
    }

    pub(super) fn reading(&self) -> import::Options {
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

    pub(super) fn options(&self) -> Options {
        let mut options = Options::default();
        (options.puzzles, options.explain) = (self.puzzles, self.explain);
        options
    }

    pub(super) fn start_workers(&self, progress: &Progress) -> io::Result<Workers> {
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let table = (!self.fresh).then(|| Table::new(self.hash_mb as usize));

        Workers::start(
            self.threads.map_or(cores, usize::from),
            table,
            self.limits(),
            Reviewer::new(self.options()).for_player(self.player.as_deref()),
            progress,
        )
    }
}
