//! `lab human resigning`: fits when people resign, and compares how often the engine would.
//!
//! Some people never resign, and the rest do with some probability on each lost turn. Who is which is not
//! known, so the two rules are fitted together by expectation-maximisation.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use autochess::chess::{Color, Game, Move};
use autochess::engine::opponent::manners::{LOST, rating_features, resign_features};
use autochess::engine::{Declaration, Persona, Query, Score};

use super::games::{self, BAND, RatedGame};
use super::regression::{Family, Observation};
use crate::players::BuiltIn;
use crate::progress;

/// The rapid games last at least this many plies, so they cannot show an earlier resignation.
const FIRST_PLY: usize = 40;
const NODES: u64 = 1000;
const ROUNDS: usize = 40;

#[derive(clap::Args)]
pub struct Args {
    /// Games with `WhiteElo` and `BlackElo` tags. A loss without a mate counts as a resignation.
    pgn: PathBuf,
    /// The most games to take from each band of ratings.
    #[arg(long, default_value_t = 1000)]
    games: usize,
}

/// One player's turns in lost positions.
struct Struggle {
    rating: u16,
    turns: Vec<Observation<4>>,
    resigned: bool,
    /// Whether the engine, at that rating, resigns on each of those turns.
    ours: Vec<bool>,
}

impl Struggle {
    fn new(record: &RatedGame, color: Color, seed: u64, judge: &mut BuiltIn) -> Self {
        let mut turns: Vec<_> = record.turns().skip(FIRST_PLY).map(|(game, ..)| game).collect();
        let mut last = record.game.clone();
        let conceded = record.winner == Some(!color) && !last.is_over();
        // Some resign on seeing their own blunder. That counts as doing so after the best reply.
        if conceded && last.position().turn() != color {
            _ = last.play(search(judge, &last, NODES).0);
        }
        turns.extend((conceded && !last.is_over()).then_some(last));

        let elo = record.elo(color);
        let mut struggle =
            Self { rating: elo.rating(), turns: Vec::new(), resigned: false, ours: Vec::new() };
        for game in turns.iter().filter(|game| game.position().turn() == color) {
            if matches!(search(judge, game, 1).1, Score::Centipawns(centipawns) if centipawns > -LOST / 2) {
                continue;
            }
            let (mv, score) = search(judge, game, NODES);
            if let Some(features) = resign_features(game, elo.rating(), score) {
                struggle.resigned = game.moves().len() >= record.game.moves().len();
                struggle.turns.push(Observation::new(features, struggle.resigned));
                let declaration = Persona::new(elo.into(), seed).declaration(game, mv, score);
                struggle.ours.push(declaration == Some(Declaration::Resign));
            }
        }
        struggle
    }
}

fn search(judge: &mut BuiltIn, game: &Game, nodes: u64) -> (Move, Score) {
    let mut query = Query::new(game);
    query.limits.nodes = Some(nodes);
    let line = judge.search(query).lines.swap_remove(0);
    (line.moves[0], line.score)
}

/// The weights for resigning on a turn, and for never resigning.
fn fit(struggles: &[Struggle]) -> ([f64; 4], [f64; 2]) {
    let first_guess = |struggle: &Struggle| if struggle.resigned { 0.0 } else { 0.3 };
    let mut players: Vec<_> = struggles
        .iter()
        .map(|each| Observation::new(rating_features(each.rating), first_guess(each)))
        .collect();
    let mut weights = ([0.0; 4], [0.0; 2]);
    for _ in 0..ROUNDS {
        let turns = struggles.iter().zip(&players).flat_map(|(struggle, player)| {
            struggle.turns.iter().map(|turn| Observation { weight: 1.0 - player.outcome, ..*turn })
        });
        weights = (Family::Logistic.fit(&turns.collect::<Vec<_>>()), Family::Logistic.fit(&players));
        for (struggle, player) in
            struggles.iter().zip(&mut players).filter(|(struggle, _)| !struggle.resigned)
        {
            let never = Family::Logistic.mean(&weights.1, player);
            let played_on: f64 =
                struggle.turns.iter().map(|turn| 1.0 - Family::Logistic.mean(&weights.0, turn)).product();
            player.outcome = never / (never + (1.0 - never) * played_on);
        }
    }
    weights
}

/// The percentage who have resigned within this many lost turns, by the Kaplan-Meier estimate. Each player
/// has the number of turns that were seen, and whether the last was a resignation.
fn resigned_within(players: &[(usize, bool)], turns: usize) -> f64 {
    let played_on = |turn| {
        let seen = players.iter().filter(|&&(seen, _)| seen >= turn).count().max(1);
        1.0 - players.iter().filter(|&&player| player == (turn, true)).count() as f64 / seen as f64
    };
    100.0 * (1.0 - (1..=turns).map(played_on).product::<f64>())
}

pub fn run(args: &Args) -> Result<()> {
    let games = games::read(&args.pgn)?;
    let (mut taken, mut struggles) = (BTreeMap::<u16, usize>::new(), Vec::new());
    let mut judge = BuiltIn::new(None);
    for (record, seed) in progress::bar(0, games.len() as u64, "games").wrap_iter(games.iter().zip(0..)) {
        let count = taken.entry(record.ratings[0] / BAND).or_default();
        *count += 1;
        if *count <= args.games {
            struggles.extend(Color::ALL.map(|color| Struggle::new(record, color, seed, &mut judge)));
        }
    }
    struggles.retain(|struggle| !struggle.turns.is_empty());
    let (mut out, (resign, never)) = (io::stdout(), fit(&struggles));
    writeln!(out, "RESIGN_WEIGHTS {resign:.2?}, NEVER_RESIGN_WEIGHTS {never:.2?}")?;

    let mut bands = BTreeMap::<u16, [Vec<_>; 2]>::new();
    for Struggle { rating, resigned, ours, .. } in struggles {
        let [people, engine] = bands.entry((rating / (2 * BAND) * 2 * BAND).clamp(800, 2000)).or_default();
        people.push((ours.len(), resigned));
        engine.push(
            ours.iter().position(|&resigns| resigns).map_or((ours.len(), false), |turn| (turn + 1, true)),
        );
    }
    writeln!(out, "From | Players | People who resign within 1, 5 and 15 lost turns, % | Ours")?;
    for (band, movers) in bands {
        let [people, ours] =
            movers.each_ref().map(|players| [1, 5, 15].map(|turns| resigned_within(players, turns)));
        writeln!(out, "{band} | {} | {people:.0?} | {ours:.0?}", movers[0].len())?;
    }
    Ok(())
}
