//! `lab tune`: simultaneous perturbation (SPSA) of the search's numbers.
//!
//! For each pair of games, every number is nudged up or down at random in one engine and the other
//! way in its opponent. All of them then move a little towards the winner.

use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::{Context, Result, anyhow};
use autochess::chess::Color;
use autochess::engine::params;

use crate::arena::{Referee, in_parallel, play_pair, read_openings};
use crate::players::{self, Limit, UciPlayer};
use crate::{files, progress};

#[derive(clap::Args)]
pub struct Args {
    /// The command of an engine built with `--features tune`.
    engine: String,
    #[command(flatten)]
    limit: Limit,
    /// A file of FENs, one a line.
    #[arg(long)]
    openings: PathBuf,
    /// Pairs of games to play in all.
    #[arg(long)]
    pairs: u64,
    /// The file of the numbers so far, which a later run carries on from.
    #[arg(long)]
    out: PathBuf,
    /// The share of its step that a number moves for half a point. It falls to a third by the end.
    #[arg(long, default_value_t = 0.02)]
    rate: f64,
    /// How many steps a number is nudged by.
    #[arg(long, default_value_t = 2.0)]
    reach: f64,
    /// An engine to score the games, which are then cut short.
    #[arg(long)]
    referee: Option<String>,
    /// Games at a time.
    #[arg(long, default_value_t = 1)]
    concurrency: usize,
}

#[derive(Clone)]
struct Number {
    name: &'static str,
    value: f64,
    step: f64,
}

struct Tuning {
    begun: u64,
    numbers: Vec<Number>,
}

impl Tuning {
    /// The engine's own numbers, or where `saved` left them.
    fn resume(saved: &[String]) -> Result<Self> {
        let tunable = params::ALL.iter().filter(|(.., step)| *step > 0);
        let numbers =
            tunable.map(|&(name, value, step)| Number { name, value: value.into(), step: step.into() });
        let mut tuning = Self { begun: 0, numbers: numbers.collect() };
        for line in saved {
            let (name, value) = line.split_once('=').with_context(|| format!("cannot read {line}"))?;
            match tuning.numbers.iter_mut().find(|number| number.name == name) {
                Some(number) => number.value = value.parse()?,
                None if name == "pairs" => tuning.begun = value.parse()?,
                None => anyhow::bail!("there is no number named {name}"),
            }
        }
        Ok(tuning)
    }

    fn text(&self) -> String {
        let numbers = self.numbers.iter().map(|Number { name, value, .. }| format!("{name}={value:.2}\n"));
        format!("pairs={}\n", self.begun) + &numbers.collect::<String>()
    }
}

pub fn run(args: &Args) -> Result<()> {
    let openings = read_openings(&args.openings, 0)?;
    let tuning = Tuning::resume(&if args.out.exists() { files::read_lines(&args.out)? } else { Vec::new() })?;
    let bar = progress::bar(tuning.begun, args.pairs, "pairs");
    let tuning = Mutex::new(tuning);
    let lock = || tuning.lock().map_err(|_| anyhow!("a thread panicked"));

    in_parallel(args.concurrency, || {
        let (mut plus, mut minus) = (UciPlayer::start(&args.engine)?, UciPlayer::start(&args.engine)?);
        let mut referee = args.referee.as_deref().map(players::start).transpose()?.map(Referee::new);
        loop {
            let mut tuning = lock()?;
            if tuning.begun >= args.pairs {
                return Ok(());
            }
            tuning.begun += 1;
            let (pair, mut random) = (tuning.begun, fastrand::Rng::with_seed(tuning.begun));
            let signs: Vec<_> =
                tuning.numbers.iter().map(|_| if random.bool() { 1.0 } else { -1.0 }).collect();
            for (Number { name, value, step }, sign) in tuning.numbers.iter().zip(&signs) {
                let nudged = |direction: f64| {
                    (value + direction * sign * step * args.reach).round().max(1.0).to_string()
                };
                plus.set(name, &nudged(1.0))?;
                minus.set(name, &nudged(-1.0))?;
            }
            drop(tuning);

            let opening = &openings[pair as usize % openings.len()];
            let lead = if let Some(referee) = &mut referee {
                referee.lead(&mut plus, &mut minus, opening, args.limit)?
            } else {
                let [one, two] = play_pair(&mut plus, &mut minus, opening, args.limit)?;
                (one.half_points(Color::White) + two.half_points(Color::Black)) as f64 - 2.0
            };
            let rate = args.rate * (1.0 - pair as f64 / args.pairs as f64 * 2.0 / 3.0);
            let mut tuning = lock()?;
            for (number, sign) in tuning.numbers.iter_mut().zip(signs) {
                number.value = (number.value + rate * lead * sign * number.step).max(1.0);
            }
            files::write(&args.out, tuning.text().as_bytes())?;
            bar.inc(1);
        }
    })?;
    print!("{}", lock()?.text());
    Ok(())
}
