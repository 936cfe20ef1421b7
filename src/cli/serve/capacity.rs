//! How much of the machine the service takes.

use std::num::NonZero;

use autochess::http::LONGEST_MOVETIME_MS;
use autochess::service::Settings;

use super::{between, milliseconds};

/// A search thread can take 8 MB in each of four lanes, and the defaults must fit in 400 MB on any machine.
const MOST_DEFAULT_THREADS: usize = 8;

#[derive(clap::Args)]
#[command(next_help_heading = "Capacity")]
pub(super) struct CapacityArgs {
    /// Threads that read requests and write answers [default: one a core, at most 8]
    #[arg(long, env = "AUTOCHESS_HTTP_WORKERS", value_name = "N", value_parser = between(1, 512))]
    http_workers: Option<usize>,

    /// Threads that search, in each of the four lanes that keep short searches from waiting behind long ones
    /// [default: one a core, at most 8]
    #[arg(long, env = "AUTOCHESS_SEARCH_THREADS", value_name = "N", value_parser = between(1, 1024))]
    search_threads: Option<usize>,

    /// Searches that may wait in a lane; any more are refused with 503
    #[arg(long, env = "AUTOCHESS_QUEUE", value_name = "N", default_value_t = 128)]
    #[arg(value_parser = between(1, 10_000))]
    queue: usize,

    /// A search that is expected to wait longer than this is refused with 503
    #[arg(long, env = "AUTOCHESS_MAX_WAIT_MS", value_name = "MS", default_value_t = 3000)]
    #[arg(value_parser = between(0, u32::MAX.into()))]
    max_wait_ms: usize,

    /// Reviews and batches that may run at once; any more are refused with 503
    #[arg(long, env = "AUTOCHESS_MAX_BULK", value_name = "N", default_value_t = 16)]
    #[arg(value_parser = between(1, 10_000))]
    max_bulk: usize,

    /// Megabytes for the transposition table that all searches share
    #[arg(long, env = "AUTOCHESS_HASH_MB", value_name = "N", default_value_t = 64)]
    #[arg(value_parser = between(1, 1 << 20))]
    hash_mb: usize,

    /// Megabytes for finished searches; 0 keeps none
    #[arg(long, env = "AUTOCHESS_CACHE_MB", value_name = "N", default_value_t = 16)]
    #[arg(value_parser = between(0, 1 << 20))]
    cache_mb: usize,

    /// The longest time, in milliseconds, that one search, proof or perft may take
    #[arg(long, env = "AUTOCHESS_MAX_MOVETIME", value_name = "MS", default_value_t = 10_000)]
    #[arg(value_parser = between(1, LONGEST_MOVETIME_MS))]
    max_movetime: usize,
}

impl CapacityArgs {
    pub(super) fn http_workers(&self) -> usize {
        self.http_workers.unwrap_or_else(default_threads)
    }

    pub(super) fn settings(&self) -> Settings {
        Settings {
            threads: self.search_threads.unwrap_or_else(default_threads),
            queue: self.queue,
            longest_wait: milliseconds(self.max_wait_ms),
            bulk_requests: self.max_bulk,
            table_megabytes: self.hash_mb,
            results_megabytes: self.cache_mb,
            longest_time: milliseconds(self.max_movetime),
        }
    }
}

/// The standard library counts a container's CPU quota and the process's affinity.
fn default_threads() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get).min(MOST_DEFAULT_THREADS)
}
