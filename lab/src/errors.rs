//! `lab errors`: how much the levels and rated players lose by their moves, in the same positions.

use std::collections::{BTreeMap, HashMap};
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use autochess::chess::notation::pgn::{PgnGame, Reader};
use autochess::chess::{Game, Move};
use autochess::engine::{Level, Query, Score};

use crate::players::{self, BuiltIn, Player, profit};
use crate::{files, progress};

/// The fall in win percent that makes a blunder.
const BLUNDER: f64 = 15.0;
/// A capture that wins this many pawns' worth at once takes something that hangs.
const HANGING: i32 = 3;
/// The ratings at which one band of players ends and the next begins.
const BANDS: [u32; 5] = [1000, 1300, 1600, 1900, 2200];

#[derive(clap::Args)]
pub struct Args {
    /// Games with `WhiteElo` and `BlackElo` tags.
    #[arg(required = true)]
    pgn: Vec<PathBuf>,
    /// The levels to put in the players' place.
    #[arg(long, value_parser = players::parse_level, value_delimiter = ',', default_value = "1,2,3,4,5,6")]
    levels: Vec<Level>,
    /// The nodes that each move is judged with.
    #[arg(long, default_value_t = 10_000)]
    nodes: u64,
    /// The levels move in one position in this many. Keep it odd, so that they have both colours.
    #[arg(long, default_value_t = 7, value_parser = clap::value_parser!(u64).range(1..))]
    every: u64,
    /// The same for the players, who are split into bands and so need more positions.
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    players_every: u64,
}

/// A mean over moves. The moves of one game are alike, so its error is worked out from the games.
#[derive(Default)]
struct Mean(BTreeMap<usize, (f64, f64)>);

impl Mean {
    fn add(&mut self, game: usize, value: f64) {
        let (sum, count) = self.0.entry(game).or_default();
        (*sum, *count) = (*sum + value, *count + 1.0);
    }

    fn count(&self) -> f64 {
        self.0.values().map(|(_, count)| count).sum()
    }

    /// With the half width of its 95% interval.
    fn text(&self, decimals: usize) -> String {
        let total = self.count().max(1.0);
        let mean = self.0.values().map(|(sum, _)| sum).sum::<f64>() / total;
        let spread: f64 = self.0.values().map(|(sum, count)| (sum - mean * count).powi(2)).sum();
        format!("{mean:.decimals$} ± {:.decimals$}", 1.96 * spread.sqrt() / total)
    }
}

#[derive(Default)]
struct Row {
    loss: Mean,
    blunders: Mean,
    takes: Mean,
    times: Vec<Duration>,
}

/// The scores of the moves of one position, each from a search of that move alone.
struct Verdicts<'a> {
    judge: &'a mut BuiltIn,
    query: Query,
    game: &'a Game,
    scores: HashMap<Move, Score>,
    best: Move,
}

impl<'a> Verdicts<'a> {
    fn new(judge: &'a mut BuiltIn, game: &'a Game, nodes: u64) -> Result<Self> {
        let mut query = Query::new(game);
        query.limits.nodes = Some(nodes);
        let line = judge.search(query.clone()).lines.pop().context("there is no move")?;
        Ok(Self { judge, query, game, scores: HashMap::new(), best: line.moves[0] })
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
        row.blunders.add(game, if drop >= BLUNDER { 100.0 } else { 0.0 });
        let position = self.game.position();
        let wins_a_piece = |mv| position.captured_by(mv).is_some() && profit(position, mv) >= HANGING;
        if wins_a_piece(self.best) {
            row.takes.add(game, if mv.to() == self.best.to() || wins_a_piece(mv) { 100.0 } else { 0.0 });
        }
    }
}

fn centipawns(score: Score) -> i32 {
    match score {
        Score::Centipawns(centipawns) => centipawns.clamp(-1000, 1000),
        Score::Mate(moves) => 1000 * moves.signum(),
    }
}

fn band(rating: u32) -> String {
    let from = BANDS.into_iter().rfind(|&from| from <= rating).unwrap_or(0);
    let below = BANDS.into_iter().find(|&below| rating < below);
    below.map_or(format!("Players {from:4} and up"), |below| format!("Players {from:4} to {}", below - 1))
}

/// The games that can be read, bullet apart: its errors are the clock's.
fn read_games(paths: &[PathBuf]) -> Result<Vec<PgnGame>> {
    let mut games = Vec::new();
    for path in paths {
        games.extend(Reader::new(&files::read(path)?[..]).flatten());
    }
    games.retain(|game| !game.tag("Event").is_some_and(|event| event.to_lowercase().contains("bullet")));
    Ok(games)
}

pub fn run(args: &Args) -> Result<()> {
    let games = read_games(&args.pgn)?;
    let mut levels: Vec<_> = args.levels.iter().map(|&level| (level, BuiltIn::new(Some(level)))).collect();
    let (mut judge, mut rows, mut ply) = (BuiltIn::new(None), BTreeMap::<String, Row>::new(), 0);
    let bar = progress::bar(0, games.len() as u64, "games");
    for (number, record) in bar.wrap_iter(games.iter().enumerate()) {
        levels.iter_mut().try_for_each(|(_, player)| player.new_game())?;
        let mut game = Game::new(*record.game().start());
        for &played in record.game().moves() {
            ply += 1;
            let rating = record.tag(["WhiteElo", "BlackElo"][game.position().turn().index()]);
            let rating =
                rating.and_then(|rating| rating.parse().ok()).filter(|_| ply % args.players_every == 0);
            if rating.is_some() || ply % args.every == 0 {
                let mut verdicts = Verdicts::new(&mut judge, &game, args.nodes)?;
                if let Some(rating) = rating {
                    verdicts.record(played, number, rows.entry(band(rating)).or_default());
                }
                for (level, player) in levels.iter_mut().filter(|_| ply % args.every == 0) {
                    let (row, asked) =
                        (rows.entry(format!("Level {}", level.number())).or_default(), Instant::now());
                    let report = player.search(Query::new(&game));
                    row.times.push(asked.elapsed());
                    verdicts.record(report.lines[0].moves[0], number, row);
                }
            }
            game.play(played).context("a move of the game is illegal")?;
        }
    }
    bar.finish_and_clear();
    writeln!(
        io::stdout(),
        "{} games\n{:20} | Moves | Loss, cp | Blunders, % | Takes what hangs, % | Median time",
        games.len(),
        ""
    )?;
    for (name, mut row) in rows {
        row.times.sort();
        let time = row.times.get(row.times.len() / 2).map_or(String::new(), |time| format!("{time:.1?}"));
        let figures = [row.loss.text(0), row.blunders.text(1), row.takes.text(0), time].join(" | ");
        writeln!(io::stdout(), "{name:20} | {} | {figures}", row.loss.count())?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn more_moves_from_the_same_games_do_not_narrow_the_interval() {
        let text = |moves: usize| {
            let mut mean = Mean::default();
            (0..4 * moves).for_each(|index| mean.add(index % 4, (index % 2 * 20) as f64));
            mean.text(1)
        };
        assert_eq!([text(1), text(50)], ["10.0 ± 9.8"; 2]);
    }
}
