//! Puzzles: the finder, ids, attempts, themes, ratings and the collection.

mod attempts;
mod collection;
mod finder;
#[path = "../common/gzip.rs"]
mod gzip;
mod ids;
#[path = "../common/public_sets.rs"]
mod public_sets;
mod ratings;
mod themes;

use autochess::chess::{Game, Move, Position, Rules};
use autochess::engine::{Limits, Searcher, Table};
use autochess::explain::Analyst;
use autochess::puzzle::Puzzle;

/// Nc7+ and Nxa8 win the queen, and nothing else wins.
const FORK: &str = "q3k3/5ppp/8/P2N4/8/8/5PPP/6K1 w - - 0 30";

fn game(fen: &str, moves: &str) -> Game {
    let mut game = Game::new(Position::from_fen(fen, Rules::Standard).unwrap());
    moves_from(&game, moves).into_iter().for_each(|mv| _ = game.play(mv));
    game
}

fn moves_from(game: &Game, moves: &str) -> Vec<Move> {
    let step = |position: &mut Position, text| {
        let mv = position.parse_move(text).unwrap();
        *position = position.play(mv).unwrap();
        Some(mv)
    };
    moves.split_whitespace().scan(*game.position(), step).collect()
}

/// The puzzle after `last_move`, which may be empty.
fn puzzle(fen: &str, last_move: &str, solution: &str) -> Puzzle {
    let game = game(fen, last_move);
    Puzzle::new(&game, &moves_from(&game, solution)).unwrap()
}

fn with_analyst<T>(work: impl FnOnce(&mut Analyst) -> T) -> T {
    work(&mut Analyst::new(&mut Searcher::new(), &Table::new(1), Limits::nodes(20_000)))
}

/// Every `step`th of Lichess's puzzles that nothing was fitted to: the puzzle, its rating if it has one, and its themes.
fn held_out(step: usize) -> Vec<(Puzzle, Option<f64>, String)> {
    let rows = gzip::read_to_string(&public_sets::data("tactics/lichess-themes.csv.gz"));
    let read = |row: &str| {
        let [_, fen, moves, rating, themes] = row.split(',').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let (last_move, solution) = moves.split_once(' ').unwrap();
        (puzzle(fen, last_move, solution), rating.parse().ok().filter(|&rating| rating > 0.0), themes.into())
    };
    rows.lines().skip(2).step_by(2 * step).map(read).collect()
}
