//! The lab: everything that makes and measures the engine, and does not ship.

mod arena;
mod circles;
mod data;
mod endings;
mod files;
mod human;
mod players;
mod progress;
mod puzzles;
mod reasons;
mod review;
mod stalemates;
mod tactics;
mod teacher;
mod train;
mod tune;
mod wdl;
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
    /// Plays two engines against each other, and reports Elo with its error.
    Match(arena::Args),
    /// Counts the positions of an EPD suite that each engine solves, and how fast it searches.
    Tactics(tactics::Args),
    /// Tunes the search's numbers by playing variations of them against each other.
    Tune(tune::Args),
    /// Fits win, draw and loss chances to the scores and results of the engine's own games.
    Wdl(wdl::Args),
    /// Plays won endings out against perfect defence, from random starts.
    Endings(endings::Args),
    /// Follows play from the endgame tables against every defence, looking for a repetition.
    Circles(circles::Args),
    /// Counts how often engines walk into a draw by stalemate sacrifices.
    Stalemates(stalemates::Args),
    /// Trains and measures the model of human moves.
    #[command(subcommand)]
    Human(human::Command),
    /// Finds, rates and packs the puzzles that ship.
    #[command(subcommand)]
    Puzzles(puzzles::Command),
    /// Fits the weights behind explanations, and draws samples of them to read.
    #[command(subcommand)]
    Reasons(reasons::Command),
    /// Fits and measures the ratings and the weaknesses in a review.
    #[command(subcommand)]
    Review(review::Command),
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Data(args) => data::run(&args),
        Command::Train(args) => train::run(&args),
        Command::Match(args) => arena::run(&args),
        Command::Tactics(args) => tactics::run(&args),
        Command::Tune(args) => tune::run(&args),
        Command::Wdl(args) => wdl::run(&args),
        Command::Endings(args) => endings::run(&args),
        Command::Circles(args) => circles::run(&args),
        Command::Stalemates(args) => stalemates::run(&args),
        Command::Human(command) => human::run(&command),
        Command::Puzzles(command) => puzzles::run(&command),
        Command::Reasons(command) => reasons::run(&command),
        Command::Review(command) => review::run(&command),
    }
}
