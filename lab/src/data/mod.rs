//! `lab data`: labelled positions, written as numbered shards of shuffled [`Sample`]s.

mod games;
mod sample;
mod starts;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use autochess::engine::eval::Network;
use rayon::prelude::*;
pub use sample::Sample;

use self::games::Player;
use crate::teacher::Teacher;
use crate::{files, progress};

/// Samples in a shard.
pub const SHARD: usize = 1 << 20;
pub const SHARD_EXTENSION: &str = "samples";

#[derive(clap::Args)]
pub struct Args {
    /// The file that `printf 'export_net\nquit\n' | stockfish` writes.
    #[arg(long)]
    teacher: PathBuf,
    /// The folder for the shards.
    #[arg(long)]
    out: PathBuf,
    /// How many shards of 1,048,576 positions (29 MB) to make.
    #[arg(long)]
    shards: u64,
    /// The first shard's number. A shard's number is its seed.
    #[arg(long, default_value_t = 0)]
    first: u64,
    /// The network that plays the games [default: the embedded one].
    #[arg(long)]
    network: Option<PathBuf>,
    /// How deep the games are searched.
    #[arg(long, default_value_t = 2)]
    depth: u32,
    /// The share to keep of the quiet, undecided positions that the searches evaluate.
    #[arg(long, default_value_t = 0.7)]
    keep: f32,
    /// Threads [default: one for each core].
    #[arg(long)]
    threads: Option<usize>,
}

pub fn run(args: &Args) -> Result<()> {
    anyhow::ensure!(args.keep > 0.0, "--keep must be above 0");
    let teacher = Teacher::read(&args.teacher)?;
    let network = match &args.network {
        Some(path) => Arc::new(files::read_network(path)?),
        None => Network::embedded(),
    };
    let path = |number: u64| args.out.join(format!("{number:05}.{SHARD_EXTENSION}"));
    let missing: Vec<_> =
        (args.first..args.first + args.shards).filter(|&number| !path(number).exists()).collect();
    let bar = progress::bar(args.shards - missing.len() as u64, args.shards, "shards");
    let make = |&number: &u64| {
        let mut player = Player::new(network.clone(), teacher.labeller(), number, args.depth, args.keep);
        let (mut samples, mut games) = (Vec::new(), 0);
        while samples.len() < SHARD {
            player.play(&mut samples);
            games += 1;
        }
        samples.truncate(SHARD);
        fastrand::Rng::with_seed(number).shuffle(&mut samples);
        bar.suspend(|| println!("shard {number}: {games} games, {}", describe(&samples)));
        bar.inc(1);
        files::write(&path(number), bytemuck::cast_slice(&samples))
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(args.threads.unwrap_or(0)).build()?;
    pool.install(|| missing.iter().par_bridge().try_for_each(make))
}

/// How the samples are spread over the phases of the game, and how lopsided they are.
fn describe(samples: &[Sample]) -> String {
    use autochess::engine::eval::features::{PHASES, phase};

    let mut phases = [0; PHASES];
    samples.iter().for_each(|sample| phases[phase(sample.occupied().count())] += 1);
    let size =
        samples.iter().map(|sample| usize::from(sample.label.unsigned_abs())).sum::<usize>() / samples.len();
    format!(
        "mean |label| {size}, per cent by pieces / 4 {:?}",
        phases.map(|count| count * 100 / samples.len())
    )
}
