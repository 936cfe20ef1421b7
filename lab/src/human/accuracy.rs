//! `lab human accuracy`: how well the model predicts people's moves after the opening.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use autochess::engine::human::matrix::softmax;
use autochess::engine::human::{History, Lookahead, Model};

use super::games::{self, BAND, OPENING_PLIES, RatedGame};
use super::mean::Mean;

#[derive(clap::Args)]
pub struct Args {
    /// Games that the model was not trained on.
    pgn: PathBuf,
    /// Gives the model each position without the moves that led to it.
    #[arg(long)]
    forgetful: bool,
}

#[derive(Default)]
pub struct Tally {
    /// The percentage of moves predicted.
    matches: Mean,
    bands: BTreeMap<u16, Mean>,
    loss: f64,
    /// By tenth of probability, among moves of 1% or more: their number, their probabilities' sum,
    /// and how many were played.
    tenths: [[f64; 3]; 10],
}

impl Tally {
    pub fn of<'a>(model: &Model, games: impl Iterator<Item = &'a RatedGame>, forgetful: bool) -> Self {
        let (mut tally, mut lookahead) = (Self::default(), Lookahead::default());
        for (number, game) in games.enumerate() {
            for mut example in game.examples(false, |ply| ply >= OPENING_PLIES) {
                if forgetful {
                    example.situation.history = History::default();
                }
                let (moves, logits) = model.logits(&example.situation, &mut lookahead);
                let shares = softmax(&logits).into_iter().map(f64::from);
                let guesses: Vec<_> = shares.zip(moves.iter().map(|&mv| mv == example.played)).collect();
                tally.add(number, example.situation.rating, &guesses);
            }
        }
        tally
    }

    /// Takes each move's probability, and whether it was played.
    fn add(&mut self, game: usize, rating: u16, guesses: &[(f64, bool)]) {
        let predicted = guesses.iter().max_by(|a, b| a.0.total_cmp(&b.0)).is_some_and(|guess| guess.1);
        for mean in [&mut self.matches, self.bands.entry(rating / BAND * BAND).or_default()] {
            mean.add_percent(game, predicted);
        }
        self.loss -= guesses.iter().filter(|guess| guess.1).map(|guess| guess.0.ln()).sum::<f64>();
        for &(share, played) in guesses.iter().filter(|guess| guess.0 >= 0.01) {
            let [count, expected, seen] = &mut self.tenths[((share * 10.0) as usize).min(9)];
            (*count, *expected, *seen) = (*count + 1.0, *expected + share, *seen + f64::from(played));
        }
    }

    pub fn print(&self) -> Result<()> {
        let (mut out, moves) = (io::stdout(), self.matches.count());
        writeln!(out, "Rating | Moves | Predicted, %")?;
        for (band, mean) in &self.bands {
            writeln!(out, "{band} to {} | {} | {}", band + BAND - 1, mean.count(), mean.text(1))?;
        }
        writeln!(out, "All | {moves} | {}\nCross-entropy {:.4}", self.matches.text(2), self.loss / moves)?;
        writeln!(out, "Moves | Mean probability, % | Played, %")?;
        for [count, expected, seen] in self.tenths {
            writeln!(out, "{count} | {:.1} | {:.1}", 100.0 * expected / count, 100.0 * seen / count)?;
        }
        Ok(())
    }
}

pub fn run(args: &Args) -> Result<()> {
    Tally::of(Model::embedded(), games::read(&args.pgn)?.iter(), args.forgetful).print()
}
