//! `lab endings`: won endings from random starts, played out against the tables' perfect defence.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use autochess::chess::{Bitboard, Board, Color, ColoredPiece, Game, Piece, Position, Rules, Setup};
use autochess::engine::{Query, Strength, Tablebase};
use fastrand::Rng;

use crate::players::{self, BuiltIn, Limit, Player};
use crate::{arena, progress};

/// Random starts to try before concluding that an ending is not won, or has no table.
const TRIES: usize = 10_000;

#[derive(clap::Args)]
#[command(mut_group("Limit", |group| group.required(false)))]
pub struct Args {
    /// The winner's pieces, then the defender's.
    #[arg(default_values = ["KQvK", "KRvK", "KBBvK", "KBNvK", "KPvK"])]
    endings: Vec<String>,
    /// The folder of Syzygy tables that the defender plays from.
    #[arg(long)]
    syzygy: PathBuf,
    #[command(flatten)]
    limit: Limit,
    /// The winner plays at this level or rating, such as `level:1` or `elo:400`.
    #[arg(long, value_parser = players::parse_strength, required_unless_present_any = ["nodes", "movetime"])]
    strength: Option<Strength>,
    /// The winner has the tables too.
    #[arg(long)]
    with_tables: bool,
    /// The winner gets each position with no history, and starts each move from an empty table.
    #[arg(long)]
    forgetful: bool,
    /// Games of each ending.
    #[arg(long, default_value_t = 100)]
    games: u64,
    /// For the starts.
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(args: &Args) -> Result<()> {
    let tablebase = Arc::new(Tablebase::open(&args.syzygy)?);
    let (mut winner, mut defender) = (BuiltIn::new(args.strength), BuiltIn::new(None));
    (winner.tablebase, winner.forgetful) = (args.with_tables.then(|| tablebase.clone()), args.forgetful);
    defender.tablebase = Some(tablebase);
    for ending in &args.endings {
        let (mut random, mut lengths) = (Rng::with_seed(args.seed), Vec::new());
        let bar = progress::bar(0, args.games, ending);
        for _ in 0..args.games {
            let start = won_start(ending, &mut random, &mut defender)?;
            let mut players: [&mut dyn Player; 2] = [&mut winner, &mut defender];
            players.rotate_left(start.turn().index());
            let record = arena::play(players, &start, args.limit)?;
            if record.winner == Some(start.turn()) {
                lengths.push(record.game.moves().len().div_ceil(2));
            } else {
                bar.suspend(|| writeln!(io::stdout(), "{}: {}", start.fen(), record.ending))?;
            }
            bar.inc(1);
        }
        bar.finish_and_clear();
        let mean = lengths.iter().sum::<usize>() as f64 / lengths.len().max(1) as f64;
        let (won, most) = (lengths.len(), lengths.iter().max().unwrap_or(&0));
        writeln!(
            io::stdout(),
            "{ending}: won {won} of {}, in {mean:.1} moves on average and {most} at most",
            args.games
        )?;
    }
    Ok(())
}

/// A position of `ending` that the side to move, of either colour, wins by the tables.
pub fn won_start(ending: &str, random: &mut Rng, judge: &mut BuiltIn) -> Result<Position> {
    let (ours, theirs) =
        ending.split_once('v').with_context(|| format!("{ending} is not a name like KQvK"))?;
    for _ in 0..TRIES {
        let (us, mut board) = (Color::ALL[random.usize(..2)], Board::default());
        let mut squares: Vec<_> = Bitboard::FULL.into_iter().collect();
        random.shuffle(&mut squares);
        let pieces =
            ours.chars().map(|letter| (us, letter)).chain(theirs.chars().map(|letter| (!us, letter)));
        for ((color, letter), square) in pieces.zip(squares) {
            let piece = Piece::from_letter(letter).with_context(|| format!("{letter} is not a piece"))?;
            board.put(square, ColoredPiece::new(color, piece));
        }
        let Ok((position, _)) = Setup::new(board, us).validate(Rules::Standard) else { continue };
        let mut query = Query::new(&Game::new(position));
        query.limits.depth = Some(1);
        if judge.search(query).tablebase.is_some_and(|probe| probe.wdl == 2) {
            return Ok(position);
        }
    }
    bail!("the tables show no win in {ending}")
}
