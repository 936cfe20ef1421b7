//! `lab review habits`: how often people of each rating show each habit.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use autochess::chess::Color;
use autochess::chess::notation::pgn::PgnGame;
use autochess::engine::human::skill;
use autochess::engine::{Limits, Searcher, Table};
use autochess::explain::Analyst;
use autochess::review::{Habit, Options, Review};

use super::cache;
use crate::human::games::{self, BAND, RatedGame};
use crate::human::regression::{Family, Observation};

/// The bands of ratings from 800 up that have enough games.
const BANDS: std::ops::Range<u16> = 4..12;

#[derive(clap::Args)]
pub struct Args {
    /// Rapid games.
    pgn: PathBuf,
    /// Keeps each game's counts, for this file of games and these nodes alone.
    #[arg(long)]
    cache: PathBuf,
    /// The games to review in each band of 200 points, from 800 to 2400.
    #[arg(long, default_value_t = 60)]
    games: usize,
    /// The nodes to search in each position.
    #[arg(long, default_value_t = 10_000)]
    nodes: u64,
}

/// For each side and each habit: the chances, and the lapses.
fn counts(rated: &RatedGame, analyst: &mut Analyst) -> Vec<f64> {
    let mut pgn = PgnGame::new(&rated.game);
    pgn.set_tag("Result", rated.winner.map_or("1/2-1/2", |winner| ["1-0", "0-1"][winner.index()]));
    let review = Review::of(&pgn, analyst, Options::default());
    let of = |color, habit: &Habit| [habit.chances(&review, color), habit.lapses(&review, color).len()];
    let counts =
        Color::ALL.into_iter().flat_map(|color| Habit::ALL.iter().flat_map(move |habit| of(color, habit)));
    counts.map(|count| count as f64).collect()
}

/// Up to `count` games of each band, spread over the file. Those of the bands take turns, so that a part is even too.
fn draw(games: &[RatedGame], count: usize) -> Vec<usize> {
    let mut bands = BTreeMap::<u16, Vec<usize>>::new();
    for (index, game) in
        games.iter().enumerate().filter(|(_, game)| BANDS.contains(&(game.ratings[0] / BAND)))
    {
        bands.entry(game.ratings[0] / BAND).or_default().push(index);
    }
    bands.values_mut().for_each(|band| fastrand::Rng::with_seed(1).shuffle(band));
    (0..count).flat_map(|turn| bands.values().filter_map(move |band| band.get(turn).copied())).collect()
}

pub fn run(args: &Args) -> Result<()> {
    let (games, mut searcher, table) = (games::read(&args.pgn)?, Searcher::new(), Table::new(16));
    let mut analyst = Analyst::new(&mut searcher, &table, Limits::nodes(args.nodes));
    let rows =
        cache::numbers(&args.cache, &draw(&games, args.games), |index| counts(&games[index], &mut analyst))?;
    let width = 2 * Habit::ALL.len();
    ensure!(rows.iter().all(|(_, row)| row.len() == 2 * width), "the cache is of other habits");
    let sides: Vec<_> =
        rows.iter().flat_map(|(game, row)| games[*game].ratings.into_iter().zip(row.chunks(width))).collect();

    let mut out = io::stdout();
    writeln!(out, "Habit | Fit | Lapses | Expected by the rates that ship")?;
    for (index, habit) in Habit::ALL.iter().enumerate().filter(|(_, habit)| **habit != Habit::TimeTrouble) {
        let sides = sides.iter().map(|&(rating, row)| (rating, row[2 * index], row[2 * index + 1]));
        let sides: Vec<_> = sides.filter(|&(_, chances, _)| chances > 0.0).collect();
        let observation = |&(rating, chances, lapses): &(u16, f64, f64)| Observation {
            offset: chances.ln(),
            ..Observation::new([1.0, skill(rating)], lapses)
        };
        let fit = Family::Count.fit(&sides.iter().map(observation).collect::<Vec<_>>());
        let lapses: f64 = sides.iter().map(|side| side.2).sum();
        let expected: f64 =
            sides.iter().filter_map(|&(rating, chances, _)| Some(habit.usual_rate(rating)? * chances)).sum();
        writeln!(out, "{} | {fit:.2?} | {lapses} | {expected:.0}", habit.name())?;
    }
    Ok(())
}
