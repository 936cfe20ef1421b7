//! Batches from the shards on disk.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use bytemuck::Zeroable;

use crate::data::{SHARD, SHARD_EXTENSION, Sample};

/// Samples read at once. A shard is shuffled, so a run is a fair draw from it.
pub const RUN: usize = 256;
/// The first shard is never trained on, and this much of it gives the validation loss.
const VALIDATION: usize = 1 << 18;

/// Goes through the shards in a random order, again and again. Each round takes in new shards, so
/// training can start while data is still being made.
pub struct Shards {
    folder: PathBuf,
    paths: Vec<PathBuf>,
    /// The runs left in this round, numbered across the shards.
    runs: Vec<u32>,
    random: fastrand::Rng,
}

impl Shards {
    pub fn open(folder: &Path, seed: u64) -> Result<Self> {
        let random = fastrand::Rng::with_seed(seed);
        let mut shards = Self { folder: folder.to_owned(), paths: Vec::new(), runs: Vec::new(), random };
        shards.begin_round()?;
        Ok(shards)
    }

    /// How many samples there are to train on.
    pub fn samples(&self) -> usize {
        (self.paths.len() - 1) * SHARD
    }

    pub fn validation(&self) -> Result<Vec<Sample>> {
        let mut samples = vec![Sample::zeroed(); VALIDATION];
        read(&self.paths[0], 0, &mut samples)?;
        Ok(samples)
    }

    pub fn fill(&mut self, batch: &mut [Sample]) -> Result<()> {
        for part in batch.chunks_mut(RUN) {
            if self.runs.is_empty() {
                self.begin_round()?;
            }
            let start = self.runs.pop().unwrap_or_default() as usize * RUN;
            read(&self.paths[start / SHARD], start % SHARD, part)?;
        }
        Ok(())
    }

    fn begin_round(&mut self) -> Result<()> {
        let entries =
            fs::read_dir(&self.folder).with_context(|| format!("cannot read {}", self.folder.display()))?;
        self.paths = entries.flatten().map(|entry| entry.path()).collect();
        self.paths.retain(|path| path.extension() == Some(SHARD_EXTENSION.as_ref()));
        self.paths.sort();
        ensure!(self.paths.len() > 1, "{} needs at least two shards", self.folder.display());
        self.runs = (SHARD / RUN..self.paths.len() * SHARD / RUN).map(|run| run as u32).collect();
        self.random.shuffle(&mut self.runs);
        Ok(())
    }
}

fn read(path: &Path, first: usize, samples: &mut [Sample]) -> Result<()> {
    let read = |mut file: File| {
        file.seek(SeekFrom::Start((first * size_of::<Sample>()) as u64))?;
        file.read_exact(bytemuck::cast_slice_mut(samples))
    };
    File::open(path).and_then(read).with_context(|| format!("cannot read {}", path.display()))
}
