//! `lab wdl`: fits the engine's win, draw and loss chances to its own games, by maximum likelihood.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use autochess::chess::{Board, Color, Position, Rules};
use autochess::engine::WdlModel;

use crate::players::{BuiltIn, Limit};
use crate::{arena, files, progress};

/// One game in this many is kept out of the fit, to test it on.
const HELD_OUT: usize = 5;
/// Larger scores are left out: the arena adjudicates those games, so they are won by definition.
const MAX_CENTIPAWNS: i32 = 400;
/// The least chance that a result is given, which keeps its logarithm finite.
const MIN_CHANCE: f64 = 1e-4;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    limit: Limit,
    /// Files of FENs, one a line, which the games start from in turn.
    #[arg(long, required = true, num_args = 1..)]
    openings: Vec<PathBuf>,
    /// Games to play in all.
    #[arg(long)]
    games: usize,
    /// The file of the games so far, which a later run carries on from.
    #[arg(long)]
    out: PathBuf,
}

/// A position of a game, from White's side.
struct Sample {
    board: Board,
    centipawns: i32,
    /// 0 for a loss, 1 for a draw and 2 for a win.
    half_points: usize,
}

pub fn run(args: &Args) -> Result<()> {
    play(args)?;
    let (mut training, mut held_out) = (Vec::new(), Vec::new());
    for (number, line) in files::read_lines(&args.out)?.iter().enumerate() {
        let samples = read_game(line).with_context(|| format!("cannot read game {}", number + 1))?;
        if number % HELD_OUT == 0 { &mut held_out } else { &mut training }.extend(samples);
    }
    ensure!(!training.is_empty() && !held_out.is_empty(), "there are too few games to fit");
    let model = fit(&training);
    let mut output = io::stdout();
    writeln!(output, "{model:.1?}, from {} positions", training.len())?;
    let by_frequency = shares(&held_out.iter().collect::<Vec<_>>(), outcome)
        .map(|share| -share * share.max(MIN_CHANCE).ln());
    writeln!(
        output,
        "Log loss on {} held-out positions: {:.3}; embedded model {:.3}; the results' frequencies alone {:.3}",
        held_out.len(),
        log_loss(&model, &held_out),
        log_loss(&WdlModel::FITTED, &held_out),
        by_frequency.iter().sum::<f64>()
    )?;
    writeln!(output, "Held out, loss/draw/win for the side ahead:")?;
    held_out.iter_mut().filter(|sample| sample.centipawns < 0).for_each(|sample| {
        (sample.centipawns, sample.half_points) = (-sample.centipawns, 2 - sample.half_points);
    });
    for band in [0..25, 25..75, 75..150, 150..250, 250..MAX_CENTIPAWNS] {
        let samples: Vec<_> = held_out.iter().filter(|sample| band.contains(&sample.centipawns)).collect();
        let (expected, seen) =
            (shares(&samples, |sample| chances(&model, sample)), shares(&samples, outcome));
        writeln!(
            output,
            "{band:?} cp, {} positions: expected {expected:.2?}, seen {seen:.2?}",
            samples.len()
        )?;
    }
    Ok(())
}

/// Adds a line for each game: White's half points, then `;score FEN` for each position.
fn play(args: &Args) -> Result<()> {
    let books = args.openings.iter().map(|path| arena::read_openings(path, 1)).collect::<Result<Vec<_>>>()?;
    let played = if args.out.exists() { files::read_lines(&args.out)?.len() } else { 0 };
    let bar = progress::bar(played as u64, args.games as u64, "games");
    let (mut white, mut black) = (BuiltIn::new(None), BuiltIn::new(None));
    for number in played..args.games {
        let book = &books[number % books.len()];
        let record =
            arena::play([&mut white, &mut black], &book[number / books.len() % book.len()], args.limit)?;
        let mut line = record.half_points(Color::White).to_string();
        for ((position, _), score) in arena::plies(&record.game).zip(&record.scores) {
            line.extend(score.map(|score| format!(";{score} {}", position.fen())));
        }
        files::append(&args.out, &(line + "\n"))?;
        bar.inc(1);
    }
    bar.finish_and_clear();
    Ok(())
}

fn read_game(line: &str) -> Option<Vec<Sample>> {
    let mut fields = line.split(';');
    let half_points = fields.next()?.parse().ok().filter(|&half_points| half_points <= 2)?;
    let sample = |field: &str| {
        let (score, fen) = field.split_once(' ')?;
        let board = *Position::from_fen(fen, Rules::Standard).ok()?.board();
        Some(Sample { board, centipawns: score.parse().ok()?, half_points })
    };
    let mut samples: Vec<_> = fields.map(sample).collect::<Option<_>>()?;
    samples.retain(|sample| sample.centipawns.abs() < MAX_CENTIPAWNS);
    Some(samples)
}

/// By half points.
fn chances(model: &WdlModel, sample: &Sample) -> [f64; 3] {
    let [win, loss] = model.chances(sample.centipawns, &sample.board);
    [loss, 1.0 - win - loss, win]
}

/// What happened, in the form of [`chances`].
fn outcome(sample: &Sample) -> [f64; 3] {
    [0, 1, 2].map(|half_points| f64::from(half_points == sample.half_points))
}

/// The mean of `chances` over the samples.
fn shares(samples: &[&Sample], chances: impl Fn(&Sample) -> [f64; 3]) -> [f64; 3] {
    [0, 1, 2].map(|result| {
        samples.iter().map(|sample| chances(sample)[result]).sum::<f64>() / samples.len() as f64
    })
}

fn log_loss(model: &WdlModel, samples: &[Sample]) -> f64 {
    let loss = |sample: &Sample| -chances(model, sample)[sample.half_points].max(MIN_CHANCE).ln();
    samples.iter().map(loss).sum::<f64>() / samples.len() as f64
}

/// Compass search: moves one number at a time while that helps, and then halves the step.
fn fit(samples: &[Sample]) -> WdlModel {
    let model = |[a, b, c, d]: [f64; 4]| WdlModel { midpoint: [a, b], scale: [c, d] };
    let (mut numbers, mut least, mut step) = ([100.0; 4], f64::INFINITY, 32.0);
    while step > 0.2 {
        let before = least;
        for (index, change) in (0..numbers.len()).flat_map(|index| [(index, step), (index, -step)]) {
            let mut trial = numbers;
            trial[index] = f64::max(trial[index] + change, 1.0);
            let loss = log_loss(&model(trial), samples);
            if loss < least {
                (numbers, least) = (trial, loss);
            }
        }
        if least == before {
            step /= 2.0;
        }
    }
    model(numbers)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fit_finds_the_model_that_made_the_results() {
        let truth = WdlModel { midpoint: [140.0, 80.0], scale: [30.0, 60.0] };
        let mut random = fastrand::Rng::with_seed(1);
        let draw = |board| {
            let centipawns = random.i32(-300..300);
            let ([win, loss], luck) = (truth.chances(centipawns, &board), random.f64());
            Sample {
                board,
                centipawns,
                half_points: usize::from(luck > loss) + usize::from(luck > 1.0 - win),
            }
        };
        let samples: Vec<_> = [Board::default(), Board::INITIAL].repeat(3000).into_iter().map(draw).collect();
        let fitted = fit(&samples);
        let numbers = |model: WdlModel| [model.midpoint, model.scale].concat();
        assert!(numbers(fitted).iter().zip(numbers(truth)).all(|(a, b)| (a - b).abs() < 8.0), "{fitted:?}");
    }
}
