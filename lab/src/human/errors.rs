//! `lab human errors`: how much rated players lose by their moves, and the engine at their ratings, in
//! the same positions.

use std::collections::{BTreeMap, HashMap};
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use autochess::chess::{Game, Move};
use autochess::engine::{Elo, Query, Score};

use super::games::{self, BAND, OPENING_PLIES};
use super::mean::Mean;
use crate::players::{BuiltIn, Changes, Player};
use crate::progress;

/// The fall in win percent that makes a blunder.
const BLUNDER: f64 = 15.0;

#[derive(clap::Args)]
pub struct Args {
    /// Games with `WhiteElo` and `BlackElo` tags.
    #[arg(required = true)]
    pgn: Vec<PathBuf>,
    /// Takes games with clocks, bullet too, and bands the moves by the seconds in hand. The engine gets
    /// the player's clock, except with `--try`.
    #[arg(long)]
    clocks: bool,
    /// The nodes that each move is judged with.
    #[arg(long, default_value_t = 10_000)]
    nodes: u64,
    /// The most moves to take from each band of ratings. They are drawn from all over the file.
    #[arg(long, default_value_t = 3000)]
    moves: usize,
    /// The lowest rating to take.
    #[arg(long, default_value_t = 1000)]
    from: u16,
    /// The rating to stay under.
    #[arg(long, default_value_t = 2400)]
    below: u16,
    /// Also plays with these changes to each rating's settings, such as `temperature=1,verify_probability=0`.
    #[arg(long = "try")]
    trials: Vec<Changes>,
}

#[derive(Default)]
struct Row {
    loss: Mean,
    blunders: Mean,
    times: Vec<Duration>,
}

/// The scores of the moves of one position, each from a search of that move alone.
struct Verdicts<'a> {
    judge: &'a mut BuiltIn,
    query: Query,
    scores: HashMap<Move, Score>,
    best: Move,
}

impl<'a> Verdicts<'a> {
    fn new(judge: &'a mut BuiltIn, game: &Game, nodes: u64) -> Result<Self> {
        let mut query = Query::new(game);
        query.limits.nodes = Some(nodes);
        let line = judge.search(query.clone()).lines.pop().context("there is no move")?;
        Ok(Self { judge, query, scores: HashMap::new(), best: line.moves[0] })
    }

    fn score(&mut self, mv: Move) -> Score {
        self.query.searchmoves = vec![mv];
        *self.scores.entry(mv).or_insert_with(|| self.judge.search(self.query.clone()).lines[0].score)
    }

    fn record(&mut self, mv: Move, game: usize, row: &mut Row) {
        let (mut loss, mut drop) = (0, 0.0);
        if mv != self.best {
            let (best, played) = (self.score(self.best), self.score(mv));
            (loss, drop) =
                ((centipawns(best) - centipawns(played)).max(0), best.win_percent() - played.win_percent());
        }
        row.loss.add(game, loss.into());
        row.blunders.add_percent(game, drop >= BLUNDER);
    }
}

fn centipawns(score: Score) -> i32 {
    match score {
        Score::Centipawns(centipawns) => centipawns.clamp(-1000, 1000),
        Score::Mate(moves) => 1000 * moves.signum(),
    }
}

fn print(band: u16, names: &[&str], rows: &mut [Row]) -> Result<()> {
    let (loss, blunders) = (rows[0].loss.value(), rows[0].blunders.value());
    for (name, row) in names.iter().zip(rows) {
        row.times.sort();
        let time = row.times.get(row.times.len() / 2).map_or(String::new(), |time| format!("{time:.1?}"));
        let ratios = format!("{:.2} | {:.2}", row.loss.value() / loss, row.blunders.value() / blunders);
        let figures = [row.loss.text(0), row.blunders.text(1), ratios, time].join(" | ");
        writeln!(io::stdout(), "{band} | {name} | {} | {figures}", row.loss.count())?;
    }
    Ok(())
}

pub fn run(args: &Args) -> Result<()> {
    let mut games = Vec::new();
    for path in &args.pgn {
        games.extend(if args.clocks { games::read_all(path)? } else { games::read(path)? });
    }
    games.retain(|record| !args.clocks || !record.clocks.is_empty());
    // By band: the game and ply of every move after the opening.
    let mut bands = BTreeMap::<u16, Vec<(usize, usize)>>::new();
    for (number, record) in games.iter().enumerate() {
        for ply in OPENING_PLIES..record.game.moves().len() {
            let rating = record.ratings[(record.game.start().turn().index() + ply) % 2];
            if (args.from..args.below).contains(&rating) {
                let band =
                    if args.clocks { games::clock_band(record.clocks[ply].0) } else { rating / BAND * BAND };
                bands.entry(band).or_default().push((number, ply));
            }
        }
    }
    let trials = [&[Changes::default()], &args.trials[..]].concat();
    let names: Vec<_> =
        ["People", "Ours"].into_iter().chain(args.trials.iter().map(|changes| &*changes.0)).collect();
    let (mut judge, mut player) = (BuiltIn::new(None), BuiltIn::new(Some(Elo::MIN.into())));
    writeln!(
        io::stdout(),
        "From | Mover | Moves | Loss, cp | Blunders, % | Loss to people's | Blunders to people's | Median time"
    )?;
    for (band, moves) in bands {
        let moves = fastrand::Rng::with_seed(1).choose_multiple(moves, args.moves);
        let mut rows: Vec<_> = names.iter().map(|_| Row::default()).collect();
        let bar = progress::bar(0, moves.len() as u64, "moves");
        for (number, ply) in bar.wrap_iter(moves.into_iter()) {
            let (game, elo, played) = games[number].turns().nth(ply).context("the game has no such ply")?;
            let mut verdicts = Verdicts::new(&mut judge, &game, args.nodes)?;
            verdicts.record(played, number, &mut rows[0]);
            player.reseed(number as u64);
            for (changes, row) in trials.iter().zip(&mut rows[1..]) {
                let clock = (args.clocks && changes.0.is_empty()).then(|| games[number].clocks[ply].0);
                player.strength = Some(changes.apply(elo.into())?.on_clock(clock));
                let asked = Instant::now();
                let report = player.search(Query::new(&game));
                row.times.push(asked.elapsed());
                verdicts.record(report.lines[0].moves[0], number, row);
            }
        }
        bar.finish_and_clear();
        print(band, &names, &mut rows)?;
    }
    Ok(())
}
