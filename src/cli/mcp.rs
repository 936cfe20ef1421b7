//! `autochess mcp`.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use autochess::engine::Tablebase;
use autochess::service::{Service, Settings, Sources};

pub(super) const EXAMPLES: &str = "\
An assistant starts this command itself. For example:
  claude mcp add autochess -- autochess mcp";

#[derive(clap::Args)]
pub(super) struct Args {
    /// A folder of Syzygy endgame tables
    #[arg(long, env = "AUTOCHESS_SYZYGY", value_name = "DIR")]
    syzygy: Option<PathBuf>,
}

pub(super) fn run(args: &Args) -> io::Result<()> {
    let mut sources = Sources::default();
    let tablebase = args.syzygy.as_deref().map(Tablebase::open).transpose();
    sources.tablebase = tablebase.map_err(io::Error::other)?.map(Arc::new);
    let service = Service::start(Settings::default(), sources)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let outcome = runtime.block_on(autochess::mcp::serve_stdio(service));
    // A read of standard input cannot be cancelled, and must not keep the process alive.
    runtime.shutdown_background();
    outcome
}
