//! `autochess serve`.

mod access;
mod capacity;
mod limits;
mod log;

use std::io;
use std::net::{SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use autochess::engine::Tablebase;
use autochess::http::{self, Listeners, ServerSettings};
use autochess::openings::Openings;
use autochess::service::{Remote, Service, Sources};
use clap::builder::RangedU64ValueParser;

use super::address;

pub(super) const EXAMPLES: &str = "\
Examples:
  autochess                                     serve on 127.0.0.1:8080; open that to play
  autochess --listen 0.0.0.0:80 --hash-mb 1024  serve other machines, with a larger table
  curl 'localhost:8080/v1/bestmove?moves=e4'    ask for a move; /docs has the rest";

#[derive(clap::Args)]
pub(super) struct Args {
    /// Where to listen; 0.0.0.0:8080 lets other machines in, and port 0 picks a free one
    /// [default: $PORT on every IPv4 and IPv6 address if PORT is set, else 127.0.0.1:8080]
    #[arg(long, env = "AUTOCHESS_LISTEN", value_name = "HOST:PORT", value_parser = address::parse)]
    listen: Option<SocketAddr>,

    /// Serve /metrics here, and not on the public port
    #[arg(long, env = "AUTOCHESS_METRICS_LISTEN", value_name = "HOST:PORT", value_parser = address::parse)]
    metrics_listen: Option<SocketAddr>,

    /// A folder of Syzygy endgame tables
    #[arg(long, env = "AUTOCHESS_SYZYGY", value_name = "DIR")]
    syzygy: Option<PathBuf>,

    /// A folder of Lichess's opening names, as TSV files
    #[arg(long, env = "AUTOCHESS_OPENINGS", value_name = "DIR")]
    openings: Option<PathBuf>,

    /// A Redis or Valkey in which replicas share finished searches, such as redis://cache:6379, or rediss:// for TLS
    #[arg(long, env = "AUTOCHESS_REDIS_URL", value_name = "URL", hide_env_values = true)]
    redis_url: Option<String>,

    /// How long to wait for Redis before searching without it
    #[arg(long, env = "AUTOCHESS_REDIS_TIMEOUT_MS", value_name = "MS", default_value_t = 100)]
    #[arg(value_parser = between(1, 60_000))]
    redis_timeout_ms: usize,

    /// How long to go on serving after SIGTERM, with /readyz at 503
    #[arg(long, env = "AUTOCHESS_DRAIN_MS", value_name = "MS", default_value_t = 1000)]
    #[arg(value_parser = between(0, 3_600_000))]
    drain_ms: usize,

    #[command(flatten)]
    log: log::LogArgs,
    #[command(flatten)]
    capacity: capacity::CapacityArgs,
    #[command(flatten)]
    limits: limits::LimitArgs,
    #[command(flatten)]
    access: access::AccessArgs,
}

pub(super) fn run(args: Args) -> io::Result<()> {
    args.log.start();
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    return_large_blocks_when_freed();
    let sources = args.sources()?;
    let settings = ServerSettings {
        workers: args.capacity.http_workers(),
        access: args.access.into_access()?,
        limits: args.limits.into(),
        drain: milliseconds(args.drain_ms),
    };
    let public = listen(address::or_default(args.listen)?, "--listen")?;
    let bound = public.local_addr()?;
    let is_from_port_variable = args.listen.is_none() && bound.ip().is_unspecified();
    let listeners = Listeners {
        public,
        // Many containers have no IPv6, and must still start.
        public_ipv6: is_from_port_variable.then(|| http::bind_ipv6_only(bound.port()).ok()).flatten(),
        metrics: args.metrics_listen.map(|address| listen(address, "--metrics-listen")).transpose()?,
    };
    http::serve(listeners, settings, Service::start(args.capacity.settings(), sources)?)
}

impl Args {
    fn sources(&self) -> io::Result<Sources> {
        let mut sources = Sources::default();
        if let Some(folder) = &self.openings {
            sources.openings = Openings::load(folder).map_err(io::Error::other)?;
        }
        let tablebase = self.syzygy.as_deref().map(Tablebase::open).transpose();
        sources.tablebase = tablebase.map_err(io::Error::other)?.map(Arc::new);
        for error in sources.tablebase.iter().flat_map(|tablebase| tablebase.skipped()) {
            tracing::warn!("going on without some endgame tables: {error}");
        }
        let url = self.redis_url.as_deref().map(str::trim).filter(|url| !url.is_empty());
        let remote = url.map(|url| Remote::new(url, milliseconds(self.redis_timeout_ms))).transpose();
        // The URL may hold a password, so it is not repeated.
        sources.remote = remote.map_err(|fault| {
            io::Error::other(format!("--redis-url must be like redis://HOST:6379: {fault}"))
        })?;
        Ok(sources)
    }
}

/// Once a large block is freed, glibc takes later ones from each thread's own heap and keeps them there, so
/// every thread would grow to the most that it ever held. Fixed thresholds prevent that.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn return_large_blocks_when_freed() {
    // SAFETY: `mallopt` takes no pointer, and no other thread has started yet.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 1 << 20);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 2 << 20);
    }
}

fn listen(address: SocketAddr, flag: &str) -> io::Result<TcpListener> {
    http::bind(address).map_err(|fault| {
        io::Error::other(format!("cannot listen on {address}: {fault}. Choose another address with {flag}."))
    })
}

fn between(least: u64, most: u64) -> RangedU64ValueParser<usize> {
    (least..=most).into()
}

fn milliseconds(count: usize) -> Duration {
    Duration::from_millis(count as u64)
}
