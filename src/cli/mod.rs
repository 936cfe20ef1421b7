//! The subcommands.

mod bench;
mod uci;

use clap::Parser;

#[derive(Parser)]
enum Command {
    /// Runs a fixed search, and prints its node count (a signature of the engine) and speed.
    Bench(bench::Args),
    /// Speaks UCI, for chess GUIs and bots.
    Uci,
}

pub(crate) fn run() -> std::io::Result<()> {
    match Command::parse() {
        Command::Bench(args) => bench::run(&args),
        Command::Uci => uci::run()?,
    }
    Ok(())
}
