//! A puzzle as text, in the way of Lichess's database: the position before the opponent's move, and then that
//! move and the solution in UCI.

use anyhow::{Context, Result};
use autochess::chess::{Game, Position, Rules};
use autochess::puzzle::Puzzle;

pub fn read(fen: &str, moves: &str) -> Result<Puzzle> {
    let mut game = Game::new(Position::from_fen(fen, Rules::Standard)?);
    for text in moves.split_whitespace() {
        let mv = game.position().parse_uci(text);
        mv.and_then(|mv| game.play(mv)).with_context(|| format!("{text} is illegal in {fen},{moves}"))?;
    }
    let solution = game.moves().get(1..).unwrap_or_default();
    Puzzle::new(&game.up_to(1), solution).with_context(|| format!("{fen},{moves} has no solution"))
}

/// `FEN,MOVES`, on a line of its own.
pub fn write(puzzle: &Puzzle) -> String {
    let game = puzzle.game();
    let last_move = game.moves().iter().map(|&mv| game.start().uci(mv));
    let moves: Vec<_> = last_move.chain(puzzle.solution().uci()).collect();
    format!("{},{}\n", game.start().fen(), moves.join(" "))
}
