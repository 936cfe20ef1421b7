//! `autochess serve`.

use std::io;
use std::net::{SocketAddr, TcpListener};
use std::num::NonZero;
use std::time::Duration;

use clap::builder::RangedU64ValueParser;
use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use super::address;
use autochess::http::{self, ServerSettings};
use autochess::service::{Service, Settings};

pub(super) const EXAMPLES: &str = "\
Examples:
  autochess                                     serve on 127.0.0.1:8080
  autochess --listen 0.0.0.0:80 --hash-mb 1024  serve other machines, with a larger table
  curl 'localhost:8080/v1/bestmove?moves=e4'    ask for a move; /docs has the rest";

/// A search thread can take 8 MB, and the defaults must fit in 200 MB on any machine.
const MOST_DEFAULT_SEARCH_THREADS: usize = 8;
const MOST_DEFAULT_HTTP_WORKERS: usize = 8;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Where to listen; 0.0.0.0:8080 lets other machines in, and port 0 picks a free one
    #[arg(long, env = "AUTOCHESS_LISTEN", value_name = "HOST:PORT")]
    #[arg(default_value = address::DEFAULT, value_parser = address::parse)]
    listen: SocketAddr,

    /// Threads that read requests and write answers [default: one a core, at most 8]
    #[arg(long, env = "AUTOCHESS_HTTP_WORKERS", value_name = "N", value_parser = between(1, 512))]
    http_workers: Option<usize>,

    /// Threads that search [default: one a core, at most 8]
    #[arg(long, env = "AUTOCHESS_SEARCH_THREADS", value_name = "N", value_parser = between(1, 1024))]
    search_threads: Option<usize>,

    /// Searches that may wait for a thread; any more are refused with 503
    #[arg(long, env = "AUTOCHESS_QUEUE", value_name = "N", default_value_t = 128)]
    #[arg(value_parser = between(1, 10_000))]
    queue: usize,

    /// Megabytes for the transposition table that all searches share
    #[arg(long, env = "AUTOCHESS_HASH_MB", value_name = "N", default_value_t = 64)]
    #[arg(value_parser = between(1, 1 << 20))]
    hash_mb: usize,

    /// Megabytes for finished searches; 0 keeps none
    #[arg(long, env = "AUTOCHESS_CACHE_MB", value_name = "N", default_value_t = 16)]
    #[arg(value_parser = between(0, 1 << 20))]
    cache_mb: usize,

    /// The longest time, in milliseconds, that one search or perft may take
    #[arg(long, env = "AUTOCHESS_MAX_MOVETIME", value_name = "MS", default_value_t = 10_000)]
    #[arg(value_parser = between(1, http::LONGEST_MOVETIME_MS))]
    max_movetime: usize,

    /// The origins whose pages may call the service, with commas between; * for any
    #[arg(long, env = "AUTOCHESS_CORS_ORIGINS", value_name = "ORIGINS", default_value = "*")]
    #[arg(value_delimiter = ',', value_parser = origin)]
    cors_origins: Vec<String>,

    /// What to log on standard error: off, error, warn, info, or debug for a line a request
    #[arg(long, env = "AUTOCHESS_LOG", value_name = "LEVEL", default_value = "info")]
    log: LevelFilter,
}

pub(super) fn run(args: Args) -> io::Result<()> {
    start_log(args.log);
    let listener = TcpListener::bind(args.listen).map_err(|fault| {
        io::Error::other(format!(
            "cannot listen on {}: {fault}. Choose another address with --listen.",
            args.listen
        ))
    })?;
    let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
    let service = Service::start(Settings {
        threads: args.search_threads.unwrap_or(cores.min(MOST_DEFAULT_SEARCH_THREADS)),
        queue: args.queue,
        table_megabytes: args.hash_mb,
        results_megabytes: args.cache_mb,
        longest_time: Duration::from_millis(args.max_movetime as u64),
    })?;
    let workers = args.http_workers.unwrap_or(cores.min(MOST_DEFAULT_HTTP_WORKERS));
    http::serve(listener, ServerSettings { workers, cors_origins: args.cors_origins }, service)
}

fn start_log(level: LevelFilter) {
    // actix-http logs each malformed request as an error, which would let any client fill the log.
    let of_clients = if level >= LevelFilter::DEBUG { LevelFilter::WARN } else { LevelFilter::OFF };
    let levels = Targets::new()
        .with_default(level.min(LevelFilter::WARN))
        .with_target("actix_http", of_clients)
        .with_target("autochess", level);
    let lines = tracing_subscriber::fmt::layer().with_target(false).log_internal_errors(false);
    tracing_subscriber::registry().with(lines.with_writer(io::stderr)).with(levels).init();
}

fn between(least: u64, most: u64) -> RangedU64ValueParser<usize> {
    (least..=most).into()
}

/// An origin as browsers send it: in lower case, with no path.
fn origin(text: &str) -> Result<String, &'static str> {
    let origin = text.trim().trim_end_matches('/').to_ascii_lowercase();
    let is_origin = origin.split_once("://").is_some_and(|(_, host)| !host.contains(['/', '*']));
    if is_origin || origin == "*" {
        Ok(origin)
    } else {
        Err("expected * or an origin such as https://example.com")
    }
}
