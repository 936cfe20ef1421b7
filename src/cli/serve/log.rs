//! The log, on standard error.

use std::io;

use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

#[derive(clap::Args)]
pub(super) struct LogArgs {
    /// What to log on standard error: off, error, warn, info, or debug for a line a request
    #[arg(long, env = "AUTOCHESS_LOG", value_name = "LEVEL", default_value = "info")]
    log: LevelFilter,

    /// How to write each line of the log
    #[arg(
        long,
        env = "AUTOCHESS_LOG_FORMAT",
        value_name = "FORMAT",
        default_value = "text",
        ignore_case = true
    )]
    log_format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

impl LogArgs {
    pub(super) fn start(&self) {
        // actix-http and rmcp log each malformed request, which would let any client fill the log.
        let of_clients = if self.log >= LevelFilter::DEBUG { LevelFilter::WARN } else { LevelFilter::OFF };
        let levels = Targets::new()
            .with_default(self.log.min(LevelFilter::WARN))
            .with_target("actix_http", of_clients)
            .with_target("rmcp", of_clients)
            .with_target("autochess", self.log);
        let lines = tracing_subscriber::fmt::layer()
            .with_target(false)
            .log_internal_errors(false)
            .with_writer(io::stderr);
        let lines = match self.log_format {
            Format::Text => lines.boxed(),
            Format::Json => lines.json().flatten_event(true).boxed(),
        };
        tracing_subscriber::registry().with(lines).with(levels).init();
        std::panic::set_hook(Box::new(|panic| {
            tracing::error!(panic = panic.to_string(), "a fault in Autochess")
        }));
    }
}
