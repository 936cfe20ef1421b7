//! `lab puzzles`: finds the puzzles that ship, rates them, and packs them.

mod fit;
mod mine;
mod pack;
mod record;

use anyhow::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Looks for puzzles in games, and writes their positions and solutions.
    Mine(mine::Args),
    /// Fits the rating to Lichess's puzzles, and writes its weights.
    Fit(fit::Args),
    /// Works out the themes and ratings, and writes the collection.
    Pack(pack::Args),
}

pub fn run(command: &Command) -> Result<()> {
    match command {
        Command::Mine(args) => mine::run(args),
        Command::Fit(args) => fit::run(args),
        Command::Pack(args) => pack::run(args),
    }
}
