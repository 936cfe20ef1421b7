//! How much a request may bring.

use std::time::Duration;

use autochess::http::Limits;

use super::{between, milliseconds};

const DEFAULT: Limits = Limits::DEFAULT;
const DAY_MS: u64 = 24 * 60 * 60 * 1000;

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub(super) struct LimitArgs {
    /// The largest body, but for a batch's
    #[arg(long, env = "AUTOCHESS_MAX_BODY_KB", value_name = "KB", default_value_t = DEFAULT.body_kilobytes)]
    #[arg(value_parser = between(1, 1 << 17))]
    max_body_kb: usize,

    /// The longest query in a URL
    #[arg(long, env = "AUTOCHESS_MAX_URL_KB", value_name = "KB", default_value_t = DEFAULT.query_kilobytes)]
    #[arg(value_parser = between(1, 63))]
    max_url_kb: usize,

    /// The longest game, in plies
    #[arg(long, env = "AUTOCHESS_MAX_PLIES", value_name = "N", default_value_t = DEFAULT.plies)]
    #[arg(value_parser = between(1, 10_000_000))]
    max_plies: usize,

    /// How deep the variations of a PGN may nest
    #[arg(long, env = "AUTOCHESS_MAX_PGN_NESTING", value_name = "N", default_value_t = DEFAULT.pgn_nesting)]
    #[arg(value_parser = between(0, 1_000_000))]
    max_pgn_nesting: usize,

    /// The longest time that a review may take on an idle server
    #[arg(long, env = "AUTOCHESS_MAX_REVIEW_SECONDS", value_name = "S", default_value_t = DEFAULT.review_time.as_secs() as usize)]
    #[arg(value_parser = between(1, DAY_MS / 1000))]
    max_review_seconds: usize,

    /// The longest line of a batch
    #[arg(long, env = "AUTOCHESS_MAX_LINE_KB", value_name = "KB", default_value_t = DEFAULT.batch_line_kilobytes)]
    #[arg(value_parser = between(1, 1 << 17))]
    max_line_kb: usize,

    /// Temporary files for the input that batches have not yet answered, in all
    #[arg(long, env = "AUTOCHESS_SPOOL_MB", value_name = "MB", default_value_t = DEFAULT.spool_megabytes)]
    #[arg(value_parser = between(0, 1 << 20))]
    spool_mb: usize,

    /// Open connections; any more wait to be accepted
    #[arg(long, env = "AUTOCHESS_MAX_CONNECTIONS", value_name = "N", default_value_t = DEFAULT.connections)]
    #[arg(value_parser = between(1, 1 << 20))]
    max_connections: usize,

    /// How long a request's headers may take to arrive, and then its body
    #[arg(long, env = "AUTOCHESS_READ_TIMEOUT_MS", value_name = "MS", default_value_t = DEFAULT.read_timeout.as_millis() as usize)]
    #[arg(value_parser = between(1, DAY_MS))]
    read_timeout_ms: usize,

    /// How long a connection may send nothing, between requests or in a batch, or read nothing
    #[arg(long, env = "AUTOCHESS_IDLE_TIMEOUT_MS", value_name = "MS", default_value_t = DEFAULT.idle_timeout.as_millis() as usize)]
    #[arg(value_parser = between(1, DAY_MS))]
    idle_timeout_ms: usize,
}

impl From<LimitArgs> for Limits {
    fn from(args: LimitArgs) -> Self {
        let mut limits = DEFAULT;
        limits.body_kilobytes = args.max_body_kb;
        limits.query_kilobytes = args.max_url_kb;
        limits.plies = args.max_plies;
        limits.pgn_nesting = args.max_pgn_nesting;
        limits.batch_line_kilobytes = args.max_line_kb;
        limits.spool_megabytes = args.spool_mb;
        limits.review_time = Duration::from_secs(args.max_review_seconds as u64);
        limits.read_timeout = milliseconds(args.read_timeout_ms);
        limits.idle_timeout = milliseconds(args.idle_timeout_ms);
        limits.connections = args.max_connections;
        limits
    }
}
