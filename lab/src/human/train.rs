//! `lab human train`: fits the model to rated games, on one core.
//!
//! Features are worked out as they are needed, since most positions are seen only once. The first
//! phase takes all the games at a steady rate. The second takes the reference games alone, at a
//! rate that falls to nothing.

use std::path::PathBuf;

use anyhow::{Context, Result};
use autochess::engine::human::sample::Sample;
use autochess::engine::human::{History, Lookahead, Model};
use bytemuck::Zeroable;
use fastrand::Rng;

use super::accuracy::Tally;
use super::backward::Backward;
use super::games::{self, Example, OPENING_PLIES, RatedGame};
use crate::train::adam::{Adam, Trained};
use crate::{files, progress};

/// The games of a round. Their positions are shuffled together, and a checkpoint follows.
const ROUND: usize = 4000;
/// The positions of one step of the optimiser.
const BATCH: usize = 1024;
/// The positions that go through the network together.
const GROUP: usize = 64;
/// The steps over which the rate rises at the start.
const WARM_UP: f32 = 50.0;
/// The weights that the optimiser moves, or skips for want of a gradient, together.
const UNIT: usize = 32;
/// One game in this many of the reference games is kept for validation.
pub const HELD_OUT: usize = 50;
/// For each of [`Model::tables`], the largest of its first random weights, and its share of the rate.
const TABLES: [(f32, f32); 14] = [
    (0.1, 2.0),
    (0.2, 3.0),
    (0.3, 1.0),
    (0.1, 1.0),
    (0.05, 1.0),
    (0.08, 1.0),
    (0.15, 1.5),
    (0.05, 0.3),
    (0.05, 0.3),
    (0.15, 0.5),
    (0.15, 0.5),
    (0.18, 0.5),
    (0.05, 0.3),
    (0.1, 0.5),
];

#[derive(clap::Args)]
pub struct Args {
    /// Rapid games on the rating scale that is wanted. Every fiftieth is held out for validation.
    reference: PathBuf,
    /// More games, on any scale.
    others: Vec<PathBuf>,
    /// Rounds of 4,000 games in the first phase, drawn from all the files.
    #[arg(long, default_value_t = 30)]
    rounds: usize,
    /// Rounds in the second phase.
    #[arg(long, default_value_t = 16)]
    final_rounds: usize,
    /// The learning rate of the first phase.
    #[arg(long, default_value_t = 0.004)]
    rate: f32,
    /// The weight decay.
    #[arg(long, default_value_t = 0.03)]
    decay: f32,
    /// The folder for `checkpoint` and `model.bin`.
    #[arg(long)]
    out: PathBuf,
}

struct Trainer {
    rounds: u64,
    steps: u64,
    units: Vec<Trained<UNIT>>,
    /// The weights of `units`, in the form that the network reads.
    model: Model,
    gradients: Model,
    lookahead: Lookahead,
}

fn units_of(model: &mut Model) -> impl Iterator<Item = (usize, &mut [f32; UNIT])> {
    let tables = model.tables().into_iter().enumerate();
    tables.flat_map(|(table, numbers)| numbers.as_chunks_mut().0.iter_mut().map(move |unit| (table, unit)))
}

/// The model that training starts from.
pub fn random_model() -> Model {
    let (mut model, mut random) = (Model::zeroed(), Rng::with_seed(1));
    units_of(&mut model)
        .for_each(|(table, unit)| unit.fill_with(|| TABLES[table].0 * (2.0 * random.f32() - 1.0)));
    model
}

impl Trainer {
    fn new() -> Self {
        let (mut model, mut units) = (random_model(), Vec::new());
        for (_, weights) in units_of(&mut model) {
            let mut unit = Trained::zeroed();
            unit.weights = *weights;
            units.push(unit);
        }
        Self {
            rounds: 0,
            steps: 0,
            units,
            model,
            gradients: Model::zeroed(),
            lookahead: Lookahead::default(),
        }
    }

    fn checkpoint(&self) -> Vec<u8> {
        [bytemuck::cast_slice(&[self.rounds, self.steps]), bytemuck::cast_slice::<_, u8>(&self.units)]
            .concat()
    }

    fn resume(&mut self, checkpoint: &[u8]) -> Option<()> {
        let (counts, units) = checkpoint.split_at_checked(16)?;
        let own = bytemuck::cast_slice_mut(&mut self.units);
        (own.len() == units.len()).then(|| own.copy_from_slice(units))?;
        [self.rounds, self.steps] = bytemuck::pod_read_unaligned(counts);
        units_of(&mut self.model).zip(&self.units).for_each(|((_, weights), unit)| *weights = unit.weights);
        Some(())
    }

    /// Returns the sum of the losses.
    fn step(&mut self, batch: &[Example], rate: f32, decay: f32) -> f32 {
        let (backward, mut loss) = (Backward::new(&self.model), 0.0);
        // Features and gradients each fill the cache, so all of one come before the other.
        let sample =
            |example: &Example| Sample::new(&example.situation, &self.model.first_stage, &mut self.lookahead);
        let samples: Vec<_> = batch.iter().map(sample).collect();
        let played: Vec<_> = batch.iter().map(|example| example.played).collect();
        for (samples, played) in samples.chunks(GROUP).zip(played.chunks(GROUP)) {
            loss += backward.add_gradients(samples, played, &mut self.gradients);
        }
        self.steps += 1;
        let adam = Adam::new(rate * (self.steps as f32 / WARM_UP).min(1.0), decay, self.steps);
        let units = units_of(&mut self.model).zip(units_of(&mut self.gradients)).zip(&mut self.units);
        for (((table, weights), (_, gradients)), unit) in units {
            if gradients.iter().fold(false, |any, &gradient| any | (gradient != 0.0)) {
                // The trace keeps an idle weight's averages from fading into subnormal numbers, which are slow.
                let means = std::mem::take(gradients).map(|gradient| gradient / BATCH as f32 + 1e-15);
                adam.scaled(TABLES[table].1, 1.0).step(unit, &means, f32::MAX);
                *weights = unit.weights;
            }
        }
        loss
    }
}

/// The games of round `round`, when `games` are gone through in a new order each time.
fn deal<'a>(games: &[(&'a RatedGame, bool)], round: usize) -> Vec<(&'a RatedGame, bool)> {
    let passes = (0..).flat_map(|pass| {
        let mut order = games.to_vec();
        Rng::with_seed(pass).shuffle(&mut order);
        order
    });
    passes.skip(round * ROUND).take(ROUND).collect()
}

fn examples(games: &[(&RatedGame, bool)], random: &mut Rng) -> Vec<Example> {
    let mut examples = Vec::new();
    for &(game, foreign) in games {
        // Openings go out of fashion, so little is to be learnt from those of other times.
        examples
            .extend(game.examples(foreign, |ply| !foreign || ply >= OPENING_PLIES || random.u8(..4) == 0));
    }
    // Callers may give a position without the moves that led to it.
    examples
        .iter_mut()
        .filter(|_| random.u8(..20) == 0)
        .for_each(|example| example.situation.history = History::default());
    random.shuffle(&mut examples);
    examples
}

pub fn run(args: &Args) -> Result<()> {
    let (mut trainer, checkpoint) = (Trainer::new(), args.out.join("checkpoint"));
    if checkpoint.exists() {
        let resumed = trainer.resume(&files::read(&checkpoint)?);
        resumed.with_context(|| format!("{} is of another model", checkpoint.display()))?;
    }
    let reference = games::read(&args.reference)?;
    let others = args.others.iter().map(|path| games::read(path)).collect::<Result<Vec<_>>>()?;
    let trained_on = reference.iter().enumerate().filter(|(index, _)| index % HELD_OUT != 0);
    let native: Vec<_> = trained_on.map(|(_, game)| (game, false)).collect();
    let all: Vec<_> = others.iter().flatten().map(|game| (game, true)).chain(native.clone()).collect();

    let total = args.rounds + args.final_rounds;
    let bar = progress::bar(trainer.rounds, total as u64, "rounds");
    for round in trainer.rounds as usize..total {
        let final_round = round.checked_sub(args.rounds);
        let games = final_round.map_or_else(|| deal(&all, round), |round| deal(&native, round));
        let (examples, mut loss) = (examples(&games, &mut Rng::with_seed(round as u64)), 0.0);
        for (index, batch) in examples.chunks(BATCH).enumerate() {
            let within = (index * BATCH) as f32 / examples.len() as f32;
            let spent = final_round.map_or(0.0, |round| (round as f32 + within) / args.final_rounds as f32);
            loss += trainer.step(batch, args.rate * (1.0 - spent), args.decay) / examples.len() as f32;
        }
        trainer.rounds += 1;
        files::write(&checkpoint, &trainer.checkpoint())?;
        bar.suspend(|| eprintln!("Round {}: {} positions, loss {loss:.4}", round + 1, examples.len()));
        bar.inc(1);
    }
    bar.finish_and_clear();
    let bytes = trainer.model.into_bytes();
    files::write(&args.out.join("model.bin"), &bytes)?;
    let model = Model::from_bytes(&bytes).context("the model's file does not read back")?;
    Tally::of(&model, reference.iter().step_by(HELD_OUT), false).print()
}
