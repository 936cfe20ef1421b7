//! `lab puzzles pack`: works out each puzzle's themes and rating, and writes the collection.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Context, Result};
use autochess::puzzle::rating::Model;
use autochess::puzzle::{Collection, Puzzle, Theme};

use super::record;
use crate::{files, progress};

const BAND: u16 = 200;

#[derive(clap::Args)]
pub struct Args {
    /// What `mine` wrote. With none, the puzzles are those that ship.
    shards: Vec<PathBuf>,
    /// What `fit` wrote.
    #[arg(long)]
    model: PathBuf,
    /// The collection's file.
    #[arg(long)]
    out: PathBuf,
}

fn report(puzzles: &[Puzzle], collection: &Collection) {
    let mut bands = std::collections::BTreeMap::new();
    puzzles.iter().for_each(|puzzle| *bands.entry(puzzle.rating() / BAND * BAND).or_insert(0) += 1);
    bands.iter().for_each(|(lowest, count)| println!("{lowest:>4} to {:<12} {count:>6}", lowest + BAND - 1));
    Theme::ALL.iter().for_each(|&theme| println!("{:<20} {:>6}", theme.name(), collection.count(&[theme])));
}

pub fn run(args: &Args) -> Result<()> {
    let model =
        Model::from_bytes(&files::read(&args.model)?).context("the model is not of this build's inputs")?;
    let records = if args.shards.is_empty() {
        Collection::embedded().iter().map(|puzzle| record::write(&puzzle)).collect()
    } else {
        args.shards.iter().map(|shard| files::read_lines(shard)).collect::<Result<Vec<_>>>()?.concat()
    };
    // Many games fall into the same trap.
    let (mut puzzles, mut positions) = (Vec::new(), HashSet::new());
    for text in progress::bar(0, records.len() as u64, "puzzles").wrap_iter(records.iter()) {
        let (fen, moves) = text.split_once(',').with_context(|| format!("{text} is no puzzle"))?;
        let puzzle = record::read(fen, moves)?.rated_by(&model);
        puzzles.extend(positions.insert(puzzle.position().key()).then_some(puzzle));
    }
    let file = Collection::file_of(&puzzles).context("the puzzles do not fit the format")?;
    report(&puzzles, &Collection::from_bytes(&file).context("the file cannot be read back")?);
    println!("{} puzzles in {} bytes", puzzles.len(), file.len());
    files::write(&args.out, &file)
}
