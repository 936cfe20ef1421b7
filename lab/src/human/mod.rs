//! `lab human`: the model of human moves, and the rules of play at a rating.

mod accuracy;
mod backward;
mod calibration;
mod clocks;
mod endings;
mod errors;
pub mod games;
mod habits;
mod kernel;
pub mod mean;
mod openings;
pub mod regression;
mod resigning;
pub mod train;

use anyhow::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Trains the model on rated games, and writes its file.
    Train(train::Args),
    /// Fits the model's corrections for early mates and early free pieces.
    Calibration(calibration::Args),
    /// Reports how well the model predicts the moves of rated games.
    Accuracy(accuracy::Args),
    /// Compares the mistakes of rated players with the engine's at their ratings, in their own positions.
    Errors(errors::Args),
    /// Compares their first four moves in the same way.
    Openings(openings::Args),
    /// Compares how often they take a free piece and play a mate in one.
    Habits(habits::Args),
    /// Compares how often they win a won ending.
    Endings(endings::Args),
    /// Fits when they resign, and compares how often the engine would.
    Resigning(resigning::Args),
    /// Fits how long they think, and compares the engine's times.
    Clocks(clocks::Args),
}

pub fn run(command: &Command) -> Result<()> {
    match command {
        Command::Train(args) => train::run(args),
        Command::Calibration(args) => calibration::run(args),
        Command::Accuracy(args) => accuracy::run(args),
        Command::Errors(args) => errors::run(args),
        Command::Openings(args) => openings::run(args),
        Command::Habits(args) => habits::run(args),
        Command::Endings(args) => endings::run(args),
        Command::Resigning(args) => resigning::run(args),
        Command::Clocks(args) => clocks::run(args),
    }
}
