//! `lab train`: fits the network to the teacher's labels, on one core.

pub mod adam;
mod backward;
mod loss;
mod model;
mod pass;
mod second;
mod shards;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, ensure};
use autochess::engine::memory::Pages;
use bytemuck::Zeroable;

use self::adam::Adam;
use self::backward::Backward;
use self::model::Model;
use self::pass::{GROUP, Pass};
use self::shards::Shards;
use crate::data::Sample;
use crate::{files, progress};

/// Steps over which the rate rises at the start.
const WARM_UP: f32 = 100.0;
/// Sends about half of the samples backward.
const THINNING: f32 = 1.3;
/// Samples between checkpoints.
const CHECKPOINT_EVERY: u64 = 1 << 25;

#[derive(clap::Args)]
pub struct Args {
    /// The folder of shards. The first is held out for the validation loss.
    #[arg(long)]
    data: PathBuf,
    /// The folder for `network.bin`, and for the checkpoint that a later run carries on from.
    #[arg(long)]
    out: PathBuf,
    /// A network to start from, in place of random weights. It may be narrower.
    #[arg(long)]
    from: Option<PathBuf>,
    /// Millions of samples to learn from in all, repeats included.
    #[arg(long)]
    millions: u64,
    /// The learning rate at the start. It falls in a line to 0.
    #[arg(long, default_value_t = 0.003)]
    rate: f32,
    /// Weight decay.
    #[arg(long, default_value_t = 0.05)]
    decay: f32,
    /// Samples in a step.
    #[arg(long, default_value_t = 32_768, value_parser = clap::value_parser!(u64).range(1..))]
    batch: u64,
    /// For the first weights and the order of the samples.
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(args: &Args) -> Result<()> {
    let checkpoint = args.out.join("checkpoint");
    let model = &mut Model::random(args.seed)[0];
    if checkpoint.exists() {
        let saved = files::read(&checkpoint)?;
        ensure!(saved.len() == size_of::<Model>(), "{} is of another network", checkpoint.display());
        bytemuck::bytes_of_mut(model).copy_from_slice(&saved);
    } else if let Some(path) = &args.from {
        model.adopt(&files::read_network(path)?);
    }
    let mut shards = Shards::open(&args.data, args.seed ^ model.steps)?;
    let validation = shards.validation()?;
    let pass = &mut Pages::<Pass>::zeroed(1)[0];
    let backward = &mut Pages::<Backward>::zeroed(1)[0];
    let mut batch = vec![Sample::zeroed(); args.batch as usize];
    let steps = args.millions * 1_000_000 / args.batch;
    let bar = progress::bar(model.steps, steps, "steps");

    bar.suspend(|| println!("At the start: validation {:.6}", mean_loss(model, pass, &validation)));
    while model.steps < steps {
        let (started, mut loss) = (Instant::now(), 0.0);
        let count = CHECKPOINT_EVERY.div_ceil(args.batch).min(steps - model.steps);
        for _ in 0..count {
            shards.fill(&mut batch)?;
            let warmth = ((model.steps + 1) as f32 / WARM_UP).min(1.0);
            let rate = args.rate * warmth * (1.0 - model.steps as f32 / steps as f32);
            loss += learn(model, pass, backward, &batch, rate, args.decay) / count as f64;
            bar.inc(1);
        }
        let line = format!(
            "{} M samples, drawn from {} M: loss {loss:.6}, validation {:.6}, {:.0} samples a second",
            model.steps * args.batch / 1_000_000,
            shards.samples() / 1_000_000,
            mean_loss(model, pass, &validation),
            (count * args.batch) as f64 / started.elapsed().as_secs_f64(),
        );
        bar.suspend(|| println!("{line}"));
        files::write(&args.out.join("network.bin"), &model.network().to_bytes())?;
        files::write(&checkpoint, bytemuck::bytes_of(model))?;
    }
    Ok(())
}

/// Takes one step on `batch`, and returns its mean loss.
fn learn(
    model: &mut Model,
    pass: &mut Pass,
    backward: &mut Backward,
    batch: &[Sample],
    rate: f32,
    decay: f32,
) -> f64 {
    let mut loss = 0.0;
    for group in by_likeness(batch).chunks(GROUP) {
        loss += pass.forward(model, group);
        backward.run(pass, model, 1.0 / batch.len() as f32, THINNING);
    }
    model.steps += 1;
    model.descend(&Adam::new(rate, decay, model.steps));
    loss / batch.len() as f64
}

fn mean_loss(model: &Model, pass: &mut Pass, samples: &[Sample]) -> f64 {
    by_likeness(samples).chunks(GROUP).map(|group| pass.forward(model, group)).sum::<f64>()
        / samples.len() as f64
}

/// Sorted by king zones, so that a group needs few weights, then by pieces, so that its loops are alike.
fn by_likeness(batch: &[Sample]) -> Vec<Sample> {
    let likeness = |sample: &Sample| {
        let [ours, theirs] = sample.views().map(|view| view.zone());
        (ours.min(theirs) * 16 + ours.max(theirs)) * 128 + sample.occupied().count() as usize
    };
    let keys: Vec<_> = batch.iter().map(likeness).collect();
    let mut next = vec![0; 1 << 15];
    keys.iter().for_each(|&key| next[key] += 1);
    next.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
    let mut sorted = batch.to_vec();
    for (&key, sample) in keys.iter().zip(batch) {
        sorted[next[key]] = *sample;
        next[key] += 1;
    }
    sorted
}
