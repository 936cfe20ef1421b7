//! `lab review rating` and `rating-error`: the rating that a side's moves suggest.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use autochess::engine::Control;
use autochess::review::rating::{BAND, CONTEXTS, Evidence, FACTS, Features, LOWEST, STYLE_SCATTER, Signal};

use super::cache;
use crate::human::games::{self, RatedGame};
use crate::human::mean::Mean;
use crate::human::regression::solve;
use crate::human::train::HELD_OUT;

const WEIGHTS: usize = FACTS * CONTEXTS;
const BANDS: usize = 13;
/// A game of 20 moves.
const FEWEST_PLIES: usize = 39;
/// A side is fitted as if it had also made this many moves that show nothing, so that short games count for less.
const BLANK_MOVES: f64 = 25.0;
const RIDGE: f64 = 0.3;
/// Four in five draws from a normal distribution are within this many standard deviations.
const EIGHTY_PERCENT: f64 = 1.2816;

#[derive(clap::Args)]
pub struct Args {
    /// Rapid games: to fit, those that the model of human moves was trained on; to measure, others.
    pgn: PathBuf,
    /// Keeps each game's features, for this file of games alone.
    #[arg(long)]
    cache: PathBuf,
    /// Takes one game in this many. A fit also takes all that the model of human moves was not trained on.
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..))]
    every: u32,
    /// The index of the first.
    #[arg(long, default_value_t = 3)]
    first: usize,
}

struct Sample {
    game: usize,
    features: [Features; 2],
    ratings: [f64; 2],
}

fn samples(args: &Args, games: &[RatedGame], is_also_wanted: impl Fn(usize) -> bool) -> Result<Vec<Sample>> {
    let is_drawn =
        |index: usize| index >= args.first && (index - args.first).is_multiple_of(args.every as usize);
    let is_wanted = |&index: &usize| {
        (is_drawn(index) || is_also_wanted(index)) && games[index].game.moves().len() >= FEWEST_PLIES
    };
    let flat = |side: Features| [f64::from(side.moves)].into_iter().chain(side.sums.into_iter().flatten());
    let wanted: Vec<_> = (0..games.len()).filter(is_wanted).collect();
    let rows = cache::numbers(&args.cache, &wanted, |index| {
        Features::of(&games[index].game, &Control::new()).into_iter().flat_map(flat).collect()
    })?;
    ensure!(rows.iter().all(|(_, row)| row.len() == 2 * (1 + WEIGHTS)), "the cache is of other features");
    let sample = |(game, row): (usize, Vec<f64>)| {
        let mut features = [Features::default(); 2];
        for (side, numbers) in features.iter_mut().zip(row.chunks(1 + WEIGHTS)) {
            side.moves = numbers[0] as u32;
            side.sums.as_flattened_mut().copy_from_slice(&numbers[1..]);
        }
        Sample { game, features, ratings: games[game].ratings.map(f64::from) }
    };
    Ok(rows.into_iter().map(sample).collect())
}

fn sides<'a>(samples: impl Iterator<Item = &'a Sample>) -> Vec<(&'a Features, f64)> {
    samples.flat_map(|sample| sample.features.iter().zip(sample.ratings)).collect()
}

fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    values.sum::<f64>() / count
}

/// Ridge regression of the ratings, less their mean.
fn regress(sides: &[(&Features, f64)]) -> [f64; WEIGHTS] {
    let usual = mean(sides.iter().map(|side| side.1));
    let (mut matrix, mut right) = ([[0.0; WEIGHTS]; WEIGHTS], [0.0; WEIGHTS]);
    for (features, rating) in sides {
        let inputs: [f64; WEIGHTS] = std::array::from_fn(|index| {
            features.sums.as_flattened()[index] / (f64::from(features.moves) + BLANK_MOVES)
        });
        for (index, input) in inputs.into_iter().enumerate() {
            right[index] += input * (rating - usual);
            matrix[index].iter_mut().zip(inputs).for_each(|(sum, other)| *sum += input * other);
        }
    }
    (0..WEIGHTS).for_each(|index| matrix[index][index] += RIDGE);
    solve(matrix, right)
}

/// `weights`, scaled so that the mean score of people of any rating is that rating.
fn unbiased(mut weights: [f64; WEIGHTS], sides: &[(&Features, f64)]) -> [f64; WEIGHTS] {
    let points: Vec<_> = sides
        .iter()
        .map(|&(features, rating)| (rating, Signal::weighed(features, &weights).mean()))
        .collect();
    let (rating, score) =
        (mean(points.iter().map(|point| point.0)), mean(points.iter().map(|point| point.1)));
    let slope = mean(points.iter().map(|point| (point.0 - rating) * (point.1 - score)))
        / mean(points.iter().map(|point| (point.0 - rating).powi(2)));
    // The first feature is 1 for every move.
    weights[0] -= score - slope * rating;
    weights.map(|weight| weight / slope)
}

/// The scatter of a move's score that puts four in five sides' mean scores as near as a normal distribution would.
fn move_scatter(weights: &[f64], sides: &[(&Features, f64)]) -> f64 {
    let needed = |&(features, rating): &(&Features, f64)| {
        let scatter = (Signal::weighed(features, weights).mean() - rating) / EIGHTY_PERCENT;
        ((scatter.powi(2) - STYLE_SCATTER.powi(2)).max(0.0) * f64::from(features.moves)).sqrt()
    };
    let mut scatters: Vec<_> = sides.iter().map(needed).collect();
    scatters.sort_by(f64::total_cmp);
    scatters[scatters.len() * 4 / 5]
}

pub fn fit(args: &Args) -> Result<()> {
    let games = games::read(&args.pgn)?;
    let samples = samples(args, &games, |index| index.is_multiple_of(HELD_OUT))?;
    // The model knows its training games a little too well, so only the others give the scale and the scatter.
    let unseen = sides(samples.iter().filter(|sample| sample.game.is_multiple_of(HELD_OUT)));
    ensure!(unseen.len() > WEIGHTS, "the games are too few");
    let weights = unbiased(regress(&sides(samples.iter())), &unseen);
    let mut population = [10_u32; BANDS];
    for rating in games.iter().flat_map(|game| game.ratings) {
        population[usize::from(rating.saturating_sub(LOWEST) / BAND).min(BANDS - 1)] += 1;
    }
    let rows: String = weights.chunks(CONTEXTS).map(|row| format!("    {row:.1?},\n")).collect();
    Ok(writeln!(
        io::stdout(),
        "//! The numbers that `lab review rating` fits. It prints this file.\n\n\
         use super::{{CONTEXTS, FACTS}};\n\n\
         /// What each fact adds to a move's score, in each context.\n\
         pub(super) const WEIGHTS: [[f64; CONTEXTS]; FACTS] = [\n{rows}];\n\
         /// The standard deviation of one move's score.\n\
         pub(super) const MOVE_SCATTER: f64 = {:.1};\n\
         /// The players of the training games in each band of ratings, and ten more.\n\
         pub(super) const POPULATION: [u32; {BANDS}] =\n    {population:?};",
        move_scatter(&weights, &unseen),
    )?)
}

/// The figures of some sides, in the order of the printed columns.
type Row = [Mean; 5];

pub fn measure(args: &Args) -> Result<()> {
    let samples = samples(args, &games::read(&args.pgn)?, |_| false)?;
    let usual = mean(sides(samples.iter()).iter().map(|side| side.1));
    let (mut bands, mut all, mut alone) = (BTreeMap::<u16, Row>::new(), Row::default(), Row::default());
    let mut guessing = Mean::default();
    for Sample { game, features, ratings } in &samples {
        for side in 0..2 {
            let (rating, own) = (ratings[side], features[side]);
            let add = |row: &mut Row, opponents: Features| {
                let Some(found) = Evidence::of(&[own, opponents])[0].rating() else { return };
                let [estimate, low, high] = [found.estimate, found.low, found.high].map(f64::from);
                let inside = 100.0 * f64::from((low..=high).contains(&rating));
                let values = [rating, estimate, (estimate - rating).abs(), inside, Signal::of(&own).mean()];
                row.iter_mut().zip(values).for_each(|(mean, value)| mean.add(*game, value));
            };
            add(bands.entry(rating as u16 / BAND * BAND).or_default(), features[1 - side]);
            add(&mut all, features[1 - side]);
            add(&mut alone, Features::default());
            guessing.add(*game, (rating - usual).abs());
        }
    }
    let mut out = io::stdout();
    writeln!(
        out,
        "Rating | Sides | Mean rating | Mean estimate | Mean error | Inside the interval, % | Mean score"
    )?;
    let bands = bands.into_iter().map(|(band, row)| (format!("{band} to {}", band + BAND - 1), row));
    for (name, row) in bands.chain([("All".into(), all), ("All, without the opponent's moves".into(), alone)])
    {
        writeln!(
            out,
            "{name} | {} | {}",
            row[0].count(),
            row.each_ref().map(|mean| mean.text(1)).join(" | ")
        )?;
    }
    Ok(writeln!(out, "Always guessing the mean is {} off.", guessing.text(1))?)
}
