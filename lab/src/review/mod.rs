//! `lab review`: the fits behind a review's ratings and weaknesses.

mod cache;
mod habits;
mod rating;

use anyhow::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Fits the rating from the moves, and prints `src/review/rating/fitted.rs`.
    Rating(rating::Args),
    /// Reports how near that rating comes to the players' own.
    RatingError(rating::Args),
    /// Fits how often people of each rating show each habit, and compares the rates that ship.
    Habits(habits::Args),
}

pub fn run(command: &Command) -> Result<()> {
    match command {
        Command::Rating(args) => rating::fit(args),
        Command::RatingError(args) => rating::measure(args),
        Command::Habits(args) => habits::run(args),
    }
}
