//! `lab human clocks`: fits how long people think about a move, and compares our times with theirs.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use autochess::engine::opponent::clock::think_features;
use autochess::engine::{Persona, likely_moves};

use super::games::{self, UNTIMED_PLIES};
use super::mean::Mean;
use super::regression::{Family, Observation};

/// One game in this many is kept out of the fit, for the comparison.
const HELD_OUT: usize = 3;
/// Moves that take this many seconds on average give the spread, since rounding hardly touches them.
const SLOW_MOVE: f64 = 6.0;

#[derive(clap::Args)]
pub struct Args {
    /// Rated games with `[%clk]` comments.
    #[arg(required = true)]
    pgn: Vec<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let games = args.pgn.iter().map(|path| games::read_all(path)).collect::<Result<Vec<_>>>()?;
    let (mut rows, mut bands) = (Vec::new(), BTreeMap::<u16, [(Mean, Vec<f64>); 2]>::new());
    for (number, record) in games.iter().flatten().enumerate() {
        for ((game, elo, played), &(clock, spent)) in record.turns().zip(&record.clocks).skip(UNTIMED_PLIES) {
            let likely = likely_moves(&game, elo);
            if number % HELD_OUT != 0 {
                let features = think_features(&game, &likely, played, elo.rating(), clock);
                rows.push(Observation::new(features, spent.as_secs_f64()));
                continue;
            }
            let mut persona = Persona::new(elo.into(), number as u64);
            persona.clock = Some(clock);
            let times = [spent, persona.think_time(&game, &likely, played)];
            for ((mean, all), time) in
                bands.entry(games::clock_band(clock)).or_default().iter_mut().zip(times)
            {
                mean.add(number, time.as_secs_f64());
                all.push(time.as_secs_f64());
            }
        }
    }

    let weights = Family::Seconds.fit(&rows);
    let means = rows.iter().map(|row| (Family::Seconds.mean(&weights, row), row.outcome));
    let ratios = means.filter(|&(mean, _)| mean >= SLOW_MOVE).map(|(mean, spent)| spent / mean);
    // A log-normal's median is e to the power of -σ²/2 times its mean.
    let spread = (-2.0 * percentile(&mut ratios.collect::<Vec<_>>(), 50).ln()).sqrt();
    let mut out = io::stdout();
    writeln!(out, "THINK_WEIGHTS {weights:.2?}, THINK_SPREAD {spread:.2}, from {} moves", rows.len())?;
    writeln!(out, "Seconds in hand, from | Moves | People's mean, median and 90th percentile | Ours")?;
    for (band, movers) in bands {
        let moves = movers[0].1.len();
        let [people, ours] = movers.map(|(mean, mut all)| {
            format!("{}, {:.1}, {:.1}", mean.text(1), percentile(&mut all, 50), percentile(&mut all, 90))
        });
        writeln!(out, "{band} | {moves} | {people} | {ours}")?;
    }
    Ok(())
}

fn percentile(values: &mut [f64], percent: usize) -> f64 {
    values.sort_by(f64::total_cmp);
    values.get(values.len() * percent / 100).copied().unwrap_or(f64::NAN)
}
