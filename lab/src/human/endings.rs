//! `lab human endings`: how often rated players win a won ending, and how often the engine does at their
//! ratings, from the same positions.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use autochess::chess::{Color, Game, Piece, Position};
use autochess::engine::opponent::basic_mates::BasicMate;
use autochess::engine::{Elo, Query};

use super::games::{self, BAND};
use super::mean::Mean;
use crate::players::{BuiltIn, Changes, Player};
use crate::progress;

#[derive(clap::Args)]
pub struct Args {
    /// Games with `WhiteElo` and `BlackElo` tags.
    pgn: PathBuf,
    /// The most games to take for each ending and band of ratings.
    #[arg(long, default_value_t = 200)]
    games: usize,
    /// Also plays with these changes to the winner's settings, such as `technique=0.5`.
    #[arg(long = "try")]
    trials: Vec<Changes>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Ending {
    Basic(BasicMate),
    /// A queen or a rook, and more, against a bare king.
    BareKing,
    /// The same against king and pawns, with a lead of a rook at least.
    Pawns,
}

impl Ending {
    /// The ending that the side to move should win.
    fn of(position: &Position) -> Option<Self> {
        let (board, us) = (position.board(), position.turn());
        let heavy = (board.pieces_of(us, Piece::Queen) | board.pieces_of(us, Piece::Rook)).any();
        let (theirs, their_pawns) =
            (position.board().material(!us), board.pieces_of(!us, Piece::Pawn).count());
        let won = heavy && position.board().lead(us) >= 5 && theirs == their_pawns as i32;
        let other = won.then_some(if theirs == 0 { Self::BareKing } else { Self::Pawns });
        BasicMate::of(position, us).map(Self::Basic).or(other)
    }
}

/// Whether the board has ended the game, or would let a player end it.
fn is_finished(game: &Game) -> bool {
    game.is_over() || !game.claims().is_empty()
}

#[derive(Default)]
struct Row {
    won: Mean,
    moves: Mean,
}

impl Row {
    fn add(&mut self, number: usize, start: &Game, end: &Game) {
        let won = end.winner() == Some(start.position().turn());
        self.won.add_percent(number, won);
        if won {
            self.moves.add(number, (end.moves().len() - start.moves().len()).div_ceil(2) as f64);
        }
    }
}

pub fn run(args: &Args) -> Result<()> {
    let games = games::read(&args.pgn)?;
    // Only games that were played to the end show how well the winner plays.
    let mut starts = BTreeMap::<_, BTreeMap<usize, Game>>::new();
    for (number, record) in games.iter().enumerate().filter(|(_, record)| is_finished(&record.game)) {
        for (game, elo, _) in record.turns() {
            if let Some(ending) = Ending::of(game.position()) {
                let band = (elo.rating() / (2 * BAND) * 2 * BAND).clamp(800, 2000);
                starts.entry((ending, band)).or_default().entry(number).or_insert(game);
            }
        }
    }
    let trials = [&[Changes::default()], &args.trials[..]].concat();
    let mut player = BuiltIn::new(Some(Elo::MIN.into()));
    writeln!(
        io::stdout(),
        "Ending | From | Games | People: won, %, and moves to mate | Ours | With each --try"
    )?;
    for ((ending, band), starts) in starts {
        let mut rows: Vec<_> = (0..=trials.len()).map(|_| Row::default()).collect();
        let bar = progress::bar(0, starts.len().min(args.games) as u64, "games");
        for (number, start) in bar.wrap_iter(starts.into_iter().take(args.games)) {
            rows[0].add(number, &start, &games[number].game);
            player.reseed(number as u64);
            for (changes, row) in trials.iter().zip(&mut rows[1..]) {
                let mut strengths = Color::ALL.map(|color| games[number].elo(color).into());
                let (winner, mut game) = (start.position().turn().index(), start.clone());
                strengths[winner] = changes.apply(strengths[winner])?;
                while !is_finished(&game) {
                    player.strength = Some(strengths[game.position().turn().index()]);
                    let mv = player.search(Query::new(&game)).best_move();
                    mv.and_then(|mv| game.play(mv)).context("the engine has no legal move")?;
                }
                row.add(number, &start, &game);
            }
        }
        bar.finish_and_clear();
        let figures: Vec<_> =
            rows.iter().map(|row| format!("{}, {:.1}", row.won.text(0), row.moves.value())).collect();
        writeln!(io::stdout(), "{ending:?} | {band} | {} | {}", rows[0].won.count(), figures.join(" | "))?;
    }
    Ok(())
}
