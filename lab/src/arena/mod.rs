//! `lab match`: two engines, each opening played with both colours.

mod game;
mod journal;
mod pgn;
mod referee;
mod statistics;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::{Context, Result, anyhow, ensure};
use autochess::chess::{Position, Rules};
pub use game::{play, play_pair, plies};
pub use referee::Referee;

use self::journal::Journal;
use self::statistics::SPRT_BOUND;
use crate::players::{self, Limit};
use crate::{files, progress};

#[derive(clap::Args)]
#[command(mut_group("Limit", |group| group.required(false)))]
pub struct Args {
    /// The engine that the result is for: a command with any UCI options, such as
    /// "autochess uci Hash=16"; a URL, such as "http://127.0.0.1:8080/v1/bestmove?fresh=true";
    /// or "level:N", "elo:N" or "novice", which take no notice of the limit.
    first: String,
    /// Its opponent.
    second: String,
    #[command(flatten)]
    limit: Limit,
    /// A file of FENs, one a line. Without it, every game is from the initial position.
    #[arg(long)]
    openings: Option<PathBuf>,
    /// The most games to play.
    #[arg(long)]
    games: u64,
    /// Stops early once the difference is shown to be LOW or HIGH Elo.
    #[arg(long, num_args = 2, value_names = ["LOW", "HIGH"], allow_negative_numbers = true)]
    sprt: Option<Vec<f64>>,
    /// The folder for `games.pgn`, and for the journal that a later run carries on from.
    #[arg(long)]
    out: PathBuf,
    /// Games at a time.
    #[arg(long, default_value_t = 1)]
    concurrency: usize,
    /// For the order of the openings, and the levels' luck.
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// The file's positions, shuffled.
pub fn read_openings(path: &Path, seed: u64) -> Result<Vec<Position>> {
    let read = |line: &String| {
        Position::from_fen(line, Rules::Standard).with_context(|| format!("bad opening {line}"))
    };
    let mut openings = files::read_lines(path)?.iter().map(read).collect::<Result<Vec<_>>>()?;
    ensure!(!openings.is_empty(), "{} has no openings", path.display());
    fastrand::Rng::with_seed(seed).shuffle(&mut openings);
    Ok(openings)
}

/// Runs `work` on this many threads, and returns the first error.
pub fn in_parallel(threads: usize, work: impl Fn() -> Result<()> + Sync) -> Result<()> {
    std::thread::scope(|scope| {
        let threads: Vec<_> = (0..threads.max(1)).map(|_| scope.spawn(&work)).collect();
        threads.into_iter().try_for_each(|thread| thread.join().map_err(|_| anyhow!("a thread panicked"))?)
    })
}

pub fn run(args: &Args) -> Result<()> {
    let Args { first, second, limit, seed, .. } = args;
    let limited = limit.movetime.or(limit.nodes).is_some();
    ensure!(
        limited || !(players::needs_limit(first) || players::needs_limit(second)),
        "give --movetime or --nodes"
    );
    let openings = match &args.openings {
        Some(path) => read_openings(path, *seed)?,
        None => vec![Position::initial()],
    };
    let settings = format!("{first:?} {second:?} {limit:?} {:?} {seed}", args.openings);
    let journal = Journal::open(&args.out.join("journal"), &settings)?;
    let bar = progress::bar(2 * journal.pairs.count(), args.games, "games");
    let ratio =
        |journal: &Journal| args.sprt.as_ref().map(|elo| journal.pairs.log_likelihood_ratio(elo[0], elo[1]));
    let (journal, next) = (Mutex::new(journal), AtomicU64::new(0));
    let lock = || journal.lock().map_err(|_| anyhow!("a thread panicked"));

    in_parallel(args.concurrency, || {
        let start = || anyhow::Ok((players::start(first)?, players::start(second)?));
        let mut engines = start()?;
        for pair in
            std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|pair| 2 * pair < args.games)
        {
            if ratio(&*lock()?).is_some_and(|ratio| ratio.abs() > SPRT_BOUND) || lock()?.has(pair) {
                continue;
            }
            let opening = &openings[pair as usize % openings.len()];
            let mut luck = fastrand::Rng::with_seed(seed << 32 | pair);
            engines.0.reseed(luck.u32(..).into());
            engines.1.reseed(luck.u32(..).into());
            let records = play_pair(&mut *engines.0, &mut *engines.1, opening, *limit)?;
            let mut journal = lock()?;
            let games = pgn::write(&records[0], &format!("{}.1", pair + 1), [first, second])
                + &pgn::write(&records[1], &format!("{}.2", pair + 1), [second, first]);
            files::append(&args.out.join("games.pgn"), &games)?;
            journal.add(pair, &records)?;
            bar.inc(2);
            bar.set_message(journal.standing());
            if records.iter().flat_map(|record| record.conduct).any(|conduct| conduct.faults > 0) {
                engines = start()?;
            }
        }
        Ok(())
    })?;

    bar.finish_and_clear();
    let journal = lock()?;
    writeln!(
        io::stdout(),
        "{}\n{first}: {}\n{second}: {}",
        journal.standing(),
        journal.conduct(0),
        journal.conduct(1)
    )?;
    if let Some(ratio) = ratio(&journal) {
        let verdict = if ratio.abs() <= SPRT_BOUND {
            "undecided"
        } else if ratio > 0.0 {
            "passed"
        } else {
            "failed"
        };
        writeln!(io::stdout(), "SPRT {verdict}: log-likelihood ratio {ratio:.2}, bounds ±{SPRT_BOUND:.2}")?;
    }
    Ok(())
}
