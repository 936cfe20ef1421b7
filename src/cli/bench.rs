//! `autochess bench`.

use std::io::Write;

use autochess::engine::{MAX_DEPTH, bench};

#[derive(clap::Args)]
pub(super) struct Args {
    /// How deep to search each position. The signature is the node count at the default.
    #[arg(long, default_value_t = bench::DEPTH, value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_DEPTH)))]
    depth: u32,
}

pub(super) fn run(args: &Args) {
    let (nodes, time) = bench::run(args.depth);
    // Nobody is left to tell if the output is closed.
    writeln!(std::io::stdout(), "{nodes} nodes {:.0} nps", nodes as f64 / time.as_secs_f64()).ok();
}
