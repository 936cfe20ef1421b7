//! Fits the factors' weights by least squares, to the scores of quiet positions from people's games.

use std::path::PathBuf;

use anyhow::Result;
use autochess::chess::{Color, Game};
use autochess::engine::{Control, Limits, Query, Score, Searcher, Table};
use autochess::explain::{Feature, feature_amounts};

use crate::human::games;
use crate::{files, progress};

/// Beyond this many centipawns a score grows ever more slowly, and no sum of weights can follow it.
const LARGEST_SCORE: i32 = 600;
/// Draws the weights of rare features towards 0, as this many positions would that showed them worthless.
const RIDGE: f64 = 20.0;
/// One position in this many is kept out of the fit, to measure it.
const HELD_OUT: usize = 10;

#[derive(clap::Args)]
pub struct Args {
    /// Rated games, in PGN.
    games: PathBuf,
    /// How many positions to score.
    #[arg(long, default_value_t = 100_000)]
    positions: usize,
    /// For each position's search.
    #[arg(long, default_value_t = 500)]
    nodes: u64,
    #[arg(long, default_value = "src/explain/factors/weights.rs")]
    out: PathBuf,
}

/// A position's features and then the turn, with its score. All are from White's side.
type Row = (Vec<f64>, f64);

pub fn run(args: &Args) -> Result<()> {
    let games = games::read(&args.games)?;
    let (mut searcher, table, mut random) = (Searcher::new(), Table::new(16), fastrand::Rng::with_seed(1));
    let (mut rows, bar) = (Vec::new(), progress::bar(0, args.positions as u64, "positions"));
    while rows.len() < args.positions {
        let game = &games[random.usize(..games.len())].game;
        let game = game.up_to(random.usize(..=game.moves().len()));
        rows.extend(row(&game, args.nodes, &mut searcher, &table));
        bar.set_position(rows.len() as u64);
    }
    let (held_out, fitted) = rows.split_at(rows.len() / HELD_OUT);
    let weights = solve(fitted);

    let squares = |error: &dyn Fn(&Row) -> f64| held_out.iter().map(|row| error(row).powi(2)).sum::<f64>();
    let (left, whole) =
        (squares(&|(amounts, score)| score - dot(amounts, &weights)), squares(&|&(_, score)| score));
    println!(
        "Held out: {:.0} centipawns off (root mean square), R² {:.3}",
        (left / held_out.len() as f64).sqrt(),
        1.0 - left / whole
    );
    files::write(&args.out, source(&weights).as_bytes())
}

/// `None` unless the position is quiet: its best line starts with two moves that neither capture nor check.
fn row(game: &Game, nodes: u64, searcher: &mut Searcher, table: &Table) -> Option<Row> {
    let (position, mut query) = (game.position(), Query::new(game));
    query.limits = Limits::nodes(nodes);
    let line = searcher.search(&query, table, &Control::new(), &mut |_| {}).lines.pop()?;
    let mut reached = *position;
    for &mv in line.moves.iter().take(2) {
        let is_quiet = !reached.is_check() && reached.captured_by(mv).is_none() && mv.promotion().is_none();
        reached = reached.play(mv).filter(|_| is_quiet)?;
    }
    let Score::Centipawns(score) = line.score.for_white(position.turn()) else { return None };
    let turn = if position.turn() == Color::White { 1.0 } else { -1.0 };
    let amounts = feature_amounts(position).into_iter().flatten().map(f64::from).chain([turn]);
    (score.abs() <= LARGEST_SCORE).then(|| (amounts.collect(), score.into()))
}

/// Coordinate descent on the normal equations. No weight may be negative, so that a weakness is never a strength.
fn solve(rows: &[Row]) -> Vec<f64> {
    let size = 2 * Feature::ALL.len() + 1;
    let (mut products, mut targets) = (vec![vec![0.0; size]; size], vec![0.0; size]);
    for (amounts, score) in rows {
        for (index, amount) in amounts.iter().enumerate().filter(|&(_, &amount)| amount != 0.0) {
            targets[index] += amount * score;
            products[index].iter_mut().zip(amounts).for_each(|(sum, other)| *sum += amount * other);
        }
    }
    let mut weights = vec![0.0; size];
    for _ in 0..2000 {
        for index in 0..size {
            let slope = targets[index] - dot(&products[index], &weights) - RIDGE * weights[index];
            weights[index] = (weights[index] + slope / (products[index][index] + RIDGE)).max(0.0);
        }
    }
    weights
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn source(weights: &[f64]) -> String {
    let arm = |(feature, pair): (&Feature, &[f64])| {
        format!("        Feature::{feature:?} => [{:.0}, {:.0}],\n", pair[0], pair[1])
    };
    let arms: String = Feature::ALL.iter().zip(weights.chunks(2)).map(arm).collect();
    format!(
        "//! Written by `lab reasons fit`.\n\nuse super::Feature;\n\n\
         /// What one unit of `feature` is worth, in centipawns: with all the pieces on the board, and with none.\n\
         pub(super) const fn of(feature: Feature) -> [u16; 2] {{\n    match feature {{\n{arms}    }}\n}}\n"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weights_are_recovered_and_never_negative() {
        let (size, mut random) = (2 * Feature::ALL.len() + 1, fastrand::Rng::with_seed(1));
        let row = |_| {
            let amounts: Vec<_> = (0..size).map(|_| f64::from(random.i8(-3..=3))).collect();
            let score = 100.0 * amounts[0] + 30.0 * amounts[5] - 4.0 * amounts[7];
            (amounts, score)
        };
        let weights = solve(&(0..3000).map(row).collect::<Vec<_>>());
        assert_eq!([0, 5, 7].map(|index| weights[index].round()), [100.0, 30.0, 0.0]);
    }
}
