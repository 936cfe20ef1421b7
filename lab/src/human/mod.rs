//! `lab human`: the model of human moves.

mod accuracy;
mod backward;
mod errors;
mod games;
mod kernel;
mod mean;
mod openings;
mod train;

use anyhow::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Trains the model on rated games, and writes its file.
    Train(train::Args),
    /// Reports how well the model predicts the moves of rated games.
    Accuracy(accuracy::Args),
    /// Compares the mistakes of rated players with the engine's at their ratings, in their own positions.
    Errors(errors::Args),
    /// Compares their first four moves in the same way.
    Openings(openings::Args),
}

pub fn run(command: &Command) -> Result<()> {
    match command {
        Command::Train(args) => train::run(args),
        Command::Accuracy(args) => accuracy::run(args),
        Command::Errors(args) => errors::run(args),
        Command::Openings(args) => openings::run(args),
    }
}
