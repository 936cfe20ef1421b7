//! The lab: everything that makes and measures the engine, and does not ship.

mod data;
mod files;
mod progress;
mod teacher;
mod train;
mod wide;

use clap::Parser;

/// Data, training, matches and benchmarks for Autochess.
///
/// A long step can be stopped at any time. The same command carries on from where it was.
#[derive(Parser)]
enum Command {
    /// Plays games and writes positions from their searches, labelled by the teacher network.
    Data(data::Args),
    /// Trains a network on those positions and writes its file.
    Train(train::Args),
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Data(args) => data::run(&args),
        Command::Train(args) => train::run(&args),
    }
}
