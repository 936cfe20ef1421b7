//! `lab human habits`: how often rated players take a free piece and play a mate in one, and how often the
//! engine does at their ratings, in the same positions.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use autochess::chess::{Game, Move, Piece};
use autochess::engine::human::History;
use autochess::engine::{Elo, Query};

use super::games::{self, BAND};
use super::mean::Mean;
use crate::players::{BuiltIn, Changes, Player, profit};
use crate::progress;

/// The nodes of the search that tells a free piece from a poisoned one.
const JUDGE_NODES: u64 = 1500;

#[derive(clap::Args)]
pub struct Args {
    /// Games with `WhiteElo` and `BlackElo` tags.
    pgn: PathBuf,
    /// The most positions of each kind to take from each band of ratings.
    #[arg(long, default_value_t = 2000)]
    positions: usize,
    /// How many times the engine plays each position.
    #[arg(long, default_value_t = 3)]
    seeds: u32,
    /// Also plays with these changes to each rating's settings, such as `temperature=1,cutoff=0`.
    #[arg(long = "try")]
    trials: Vec<Changes>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Habit {
    MateInOne,
    /// A capture that wins a piece's worth at once, and is no recapture. It may be a trap.
    LoosePiece,
    /// One of those that is also the search's best move.
    FreePiece,
}

/// The mates in one, or if there are none, the captures of loose pieces.
fn chances(game: &Game) -> (Habit, Vec<Move>) {
    let (position, mut mates) = (game.position(), Vec::new());
    position.for_each_successor(|mv, next| mates.extend(next.is_checkmate().then_some(mv)));
    if !mates.is_empty() {
        return (Habit::MateInOne, mates);
    }
    let wins_a_piece = |&mv: &Move| {
        position.captured_by(mv).is_some_and(|piece| piece != Piece::Pawn) && profit(position, mv) >= 3
    };
    let captures: Vec<_> = position.legal_moves().into_iter().filter(wins_a_piece).collect();
    let is_exchange = captures.iter().any(|&mv| History::of(game).is_recapture(mv));
    (Habit::LoosePiece, if is_exchange { Vec::new() } else { captures })
}

pub fn run(args: &Args) -> Result<()> {
    let games = games::read(&args.pgn)?;
    let mut positions = BTreeMap::<_, Vec<(usize, usize)>>::new();
    for (number, record) in games.iter().enumerate() {
        for (ply, (game, elo, _)) in record.turns().enumerate() {
            let (habit, moves) = chances(&game);
            if !moves.is_empty() {
                positions.entry((habit, elo.rating() / BAND * BAND)).or_default().push((number, ply));
            }
        }
    }
    let trials = [&[Changes::default()], &args.trials[..]].concat();
    let (mut judge, mut player) = (BuiltIn::new(None), BuiltIn::new(Some(Elo::MIN.into())));
    let mut rates = BTreeMap::<_, Vec<Mean>>::new();
    let bar = progress::bar(0, positions.len() as u64, "bands");
    for ((habit, band), all) in bar.wrap_iter(positions.into_iter()) {
        for (number, ply) in fastrand::Rng::with_seed(1).choose_multiple(all, args.positions) {
            let (game, elo, played) = games[number].turns().nth(ply).context("the game has no such ply")?;
            let (wanted, mut query) = (chances(&game).1, Query::new(&game));
            let mut percents = vec![100.0 * f64::from(wanted.contains(&played))];
            for changes in &trials {
                player.strength = Some(changes.apply(elo.into())?);
                let hits = (0..args.seeds).filter(|&seed| {
                    player.reseed(u64::from(seed) << 32 | number as u64);
                    wanted.contains(&player.search(query.clone()).lines[0].moves[0])
                });
                percents.push(100.0 * hits.count() as f64 / f64::from(args.seeds));
            }
            query.limits.nodes = Some(JUDGE_NODES);
            let is_free =
                habit == Habit::LoosePiece && wanted.contains(&judge.search(query).lines[0].moves[0]);
            for habit in [habit].into_iter().chain(is_free.then_some(Habit::FreePiece)) {
                let means = rates.entry((habit, band)).or_default();
                means.resize_with(percents.len(), Mean::default);
                means.iter_mut().zip(&percents).for_each(|(mean, &percent)| mean.add(number, percent));
            }
        }
    }
    bar.finish_and_clear();
    writeln!(io::stdout(), "Habit | From | Positions | People, % | Ours | With each --try")?;
    for ((habit, band), means) in rates {
        let figures: Vec<_> = means.iter().map(|mean| mean.text(1)).collect();
        writeln!(io::stdout(), "{habit:?} | {band} | {} | {}", means[0].count(), figures.join(" | "))?;
    }
    Ok(())
}
