//! `lab reasons`: the weights behind explanations, and samples of them to read.

mod fit;
mod sample;

use anyhow::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Fits the factors' weights to the engine's scores, and writes their source file.
    Fit(fit::Args),
    /// Draws bad moves at random, and writes them with their explanations for a reader to mark.
    Sample(sample::Args),
}

pub fn run(command: &Command) -> Result<()> {
    match command {
        Command::Fit(args) => fit::run(args),
        Command::Sample(args) => sample::run(args),
    }
}
