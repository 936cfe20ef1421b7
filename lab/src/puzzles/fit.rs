//! `lab puzzles fit`: fits the rating to every second rated puzzle of Lichess's, and measures it on the others.

use std::io::read_to_string;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use autochess::puzzle::rating::{HIDDEN, INPUTS, Model, dot, inputs};
use bytemuck::Zeroable;
use flate2::read::MultiGzDecoder;

use super::record;
use crate::train::adam::{Adam, Trained};
use crate::{files, progress};

const WEIGHTS: usize = size_of::<Model>() / size_of::<f32>();
const STEPS: u64 = 5000;
const BATCH: usize = 256;
const RATE: f32 = 0.004;
const DECAY: f32 = 0.3;
/// The network is trained to give a rating's distance from the first, in units of the second.
const CENTRE: f32 = 1200.0;
const UNIT: f32 = 300.0;
/// The loss is the error's size, and its square where it is under this many units.
const SMOOTHING: f32 = 0.25;
const BAND: f32 = 200.0;

#[derive(clap::Args)]
pub struct Args {
    /// Lichess's puzzles as CSV, which begins `PuzzleId,FEN,Moves,Rating` and is gzipped if its name ends in `.gz`.
    puzzles: PathBuf,
    /// More such files, only to measure on.
    #[arg(long)]
    measure: Vec<PathBuf>,
    /// The model's file.
    #[arg(long)]
    out: PathBuf,
}

#[derive(Clone, Copy)]
struct Example {
    row: usize,
    inputs: [f32; INPUTS],
    rating: f32,
}

fn read(path: &Path) -> Result<Vec<Example>> {
    let bytes = files::read(path)?;
    let is_gzipped = path.extension().is_some_and(|extension| extension == "gz");
    let text =
        if is_gzipped { read_to_string(MultiGzDecoder::new(&bytes[..]))? } else { String::from_utf8(bytes)? };
    let rows: Vec<_> = text.lines().skip(1).collect();
    let mut examples = Vec::new();
    for (row, text) in progress::bar(0, rows.len() as u64, "puzzles").wrap_iter(rows.iter().enumerate()) {
        let fields: Vec<_> = text.split(',').collect();
        let &[_, fen, moves, rating] =
            fields.first_chunk().with_context(|| format!("{text} is no puzzle"))?;
        if let Some(rating) = rating.parse().ok().filter(|&rating| rating > 0.0) {
            examples.push(Example { row, inputs: inputs(&record::read(fen, moves)?), rating });
        }
    }
    ensure!(examples.len() > 1, "{} has too few rated puzzles", path.display());
    Ok(examples)
}

/// Each input's mean and spread. The last, which is the constant, is left as it is.
fn scales(examples: &[Example]) -> [(f32, f32); INPUTS] {
    let mean = |of: &dyn Fn(&Example) -> f32| examples.iter().map(of).sum::<f32>() / examples.len() as f32;
    let mut scales = std::array::from_fn(|index| {
        let centre = mean(&|example| example.inputs[index]);
        // The addition keeps a rare theme from being blown up.
        (centre, mean(&|example| (example.inputs[index] - centre).powi(2)).sqrt() + 0.05)
    });
    scales[INPUTS - 1] = (0.0, 1.0);
    scales
}

/// Most of the examples are of middling ratings. The others count for more, so that ratings spread as far as they should.
fn importance(examples: &[Example]) -> Vec<f32> {
    let band = |example: &Example| ((example.rating / BAND) as usize).min(15);
    let mut counts = [50.0_f32; 16];
    examples.iter().for_each(|example| counts[band(example)] += 1.0);
    let total: f32 = examples.iter().map(|example| counts[band(example)].sqrt().recip()).sum();
    examples.iter().map(|example| examples.len() as f32 / total / counts[band(example)].sqrt()).collect()
}

fn add_gradient(gradient: &mut Model, model: &Model, inputs: &[f32; INPUTS], target: f32, importance: f32) {
    let hidden = model.hidden.each_ref().map(|weights| dot(weights, inputs).max(0.0));
    let error = dot(&model.output, &hidden) + dot(&model.direct, inputs) - target;
    let slope = importance * (error / SMOOTHING).clamp(-1.0, 1.0) / BATCH as f32;
    let add = |sums: &mut [f32], values: &[f32], by: f32| {
        sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += by * value);
    };
    add(&mut gradient.direct, inputs, slope);
    add(&mut gradient.output, &hidden, slope);
    for unit in (0..HIDDEN).filter(|&unit| hidden[unit] > 0.0) {
        add(&mut gradient.hidden[unit], inputs, slope * model.output[unit]);
    }
}

fn fit(examples: &[Example]) -> Model {
    let (scales, importance) = (scales(examples), importance(examples));
    let (mut trained, mut random) = (Trained::<WEIGHTS>::zeroed(), fastrand::Rng::with_seed(0));
    trained.weights.fill_with(|| 0.16 * (random.f32() - 0.5));
    for step in 1..=STEPS {
        let mut gradient = Model::zeroed();
        for _ in 0..BATCH {
            let index = random.usize(..examples.len());
            let Example { inputs, rating, .. } = &examples[index];
            let scaled = std::array::from_fn(|at| (inputs[at] - scales[at].0) / scales[at].1);
            let model = bytemuck::cast_ref(&trained.weights);
            add_gradient(&mut gradient, model, &scaled, (rating - CENTRE) / UNIT, importance[index]);
        }
        let rate = RATE * (1.0 - step as f32 / STEPS as f32);
        Adam::new(rate, DECAY, step).step(&mut trained, bytemuck::cast_ref(&gradient), f32::MAX);
    }

    // The model that ships takes the inputs as they are, and gives points.
    let mut model: Model = bytemuck::cast(trained.weights);
    for weights in model.hidden.iter_mut().chain([&mut model.direct]) {
        weights.iter_mut().zip(scales).for_each(|(weight, (_, spread))| *weight /= spread);
        weights[INPUTS - 1] -= dot(weights, &scales.map(|(centre, _)| centre));
    }
    model.output.iter_mut().chain(&mut model.direct).for_each(|weight| *weight *= UNIT);
    model.direct[INPUTS - 1] += CENTRE;
    model
}

fn mean_error(examples: &[Example], guess: impl Fn(&Example) -> f32) -> f32 {
    examples.iter().map(|example| (guess(example) - example.rating).abs()).sum::<f32>()
        / examples.len() as f32
}

fn report(name: &str, model: &Model, examples: &[Example]) {
    let mean = examples.iter().map(|example| example.rating).sum::<f32>() / examples.len() as f32;
    let error = mean_error(examples, |example| model.rate(&example.inputs).into());
    println!(
        "{name}: {} puzzles, {error:.0} off on average; their mean is {:.0} off",
        examples.len(),
        mean_error(examples, |_| mean)
    );
}

pub fn run(args: &Args) -> Result<()> {
    let (fitted, held_out): (Vec<_>, Vec<_>) =
        read(&args.puzzles)?.into_iter().partition(|example| example.row % 2 == 0);
    ensure!(!fitted.is_empty(), "no even row has a rating");
    let model = fit(&fitted);
    files::write(&args.out, &model.to_bytes())?;
    report("Fitted", &model, &fitted);
    report("Held out", &model, &held_out);
    for path in &args.measure {
        report(&path.display().to_string(), &model, &read(path)?);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rule_with_a_bend_is_learnt_in_the_units_of_the_inputs() {
        let mut random = fastrand::Rng::with_seed(1);
        let example = |row| {
            let mut inputs = [0.0; INPUTS];
            (inputs[0], inputs[INPUTS - 1]) = (20.0 + 10.0 * random.f32(), 1.0);
            Example { row, inputs, rating: 700.0 + 150.0 * (inputs[0] - 25.0).abs() }
        };
        let examples: Vec<_> = (0..500).map(example).collect();
        let model = fit(&examples);
        let error = mean_error(&examples, |example| model.rate(&example.inputs).into());
        assert!(error < 20.0, "{error}");
    }
}
