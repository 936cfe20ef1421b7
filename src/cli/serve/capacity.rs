//! How much of the machine the service takes.

use autochess::service::Settings;

use super::{between, milliseconds};

/// An hour.
const LONGEST_MOVETIME_MS: u64 = 60 * 60 * 1000;

#[derive(clap::Args)]
#[command(next_help_heading = "Capacity")]
pub(super) struct CapacityArgs {
    /// Threads that read requests and write answers [default: one a core, at most 8]
    #[arg(long, env = "AUTOCHESS_HTTP_WORKERS", value_name = "N", value_parser = between(1, 512))]
    http_workers: Option<usize>,

    /// How many searches and other slow jobs run at once [default: one a core, at most 8]
    #[arg(long, env = "AUTOCHESS_SEARCH_THREADS", value_name = "N", value_parser = between(1, 1024))]
    search_threads: Option<usize>,

    /// Jobs that may wait ahead of a new one in its lane; any more are refused with 503
    #[arg(long, env = "AUTOCHESS_QUEUE", value_name = "N", value_parser = between(1, 10_000))]
    #[arg(default_value_t = Settings::default().queue)]
    queue: usize,

    /// A search that is expected to wait longer than this is refused with 503
    #[arg(long, env = "AUTOCHESS_MAX_WAIT_MS", value_name = "MS", value_parser = between(0, u32::MAX.into()))]
    #[arg(default_value_t = Settings::default().longest_wait.as_millis() as usize)]
    max_wait_ms: usize,

    /// Reviews and batches that may run at once; any more are refused with 503
    #[arg(long, env = "AUTOCHESS_MAX_BULK", value_name = "N", value_parser = between(1, 10_000))]
    #[arg(default_value_t = Settings::default().bulk_requests)]
    max_bulk: usize,

    /// Megabytes for the transposition table that all searches share
    #[arg(long, env = "AUTOCHESS_HASH_MB", value_name = "N", value_parser = between(1, 1 << 20))]
    #[arg(default_value_t = Settings::default().table_megabytes)]
    hash_mb: usize,

    /// Megabytes for finished searches; 0 keeps none
    #[arg(long, env = "AUTOCHESS_CACHE_MB", value_name = "N", value_parser = between(0, 1 << 20))]
    #[arg(default_value_t = Settings::default().results_megabytes)]
    cache_mb: usize,

    /// The longest time, in milliseconds, that one search, proof or perft may take
    #[arg(long, env = "AUTOCHESS_MAX_MOVETIME", value_name = "MS", value_parser = between(1, LONGEST_MOVETIME_MS))]
    #[arg(default_value_t = Settings::default().longest_time.as_millis() as usize)]
    max_movetime: usize,
}

impl CapacityArgs {
    pub(super) fn http_workers(&self) -> usize {
        self.http_workers.unwrap_or_else(|| Settings::default().threads)
    }

    pub(super) fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        settings.threads = self.search_threads.unwrap_or(settings.threads);
        settings.queue = self.queue;
        settings.longest_wait = milliseconds(self.max_wait_ms);
        settings.bulk_requests = self.max_bulk;
        settings.table_megabytes = self.hash_mb;
        settings.results_megabytes = self.cache_mb;
        settings.longest_time = milliseconds(self.max_movetime);
        settings
    }
}
