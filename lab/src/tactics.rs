//! `lab tactics`: test suites, with the engines taking turns at each position so that they share
//! whatever else the machine is doing.

use std::path::PathBuf;

use anyhow::{Context, Result};
use autochess::chess::{Game, Move, Position, Rules};
use autochess::engine::Score;

use crate::players::{self, Limit, Reply};
use crate::{files, progress};

#[derive(clap::Args)]
pub struct Args {
    /// The engines, named as for `match`.
    #[arg(required = true)]
    engines: Vec<String>,
    /// An EPD file with `bm` or `am` moves, or `bm #N` for a mate.
    #[arg(long)]
    suite: PathBuf,
    #[command(flatten)]
    limit: Limit,
    /// Uses only every Nth position.
    #[arg(long, default_value_t = 1)]
    every: usize,
}

struct Puzzle {
    position: Position,
    best: Vec<Move>,
    avoid: Vec<Move>,
    mate: Option<i32>,
}

impl Puzzle {
    fn read(line: &str) -> Result<Self> {
        let words: Vec<_> = line.splitn(5, ' ').collect();
        let (operations, fen) = words.split_last().context("the line is empty")?;
        let position = Position::from_fen(&fen.join(" "), Rules::Standard)?;
        let mut puzzle = Self { position, best: Vec::new(), avoid: Vec::new(), mate: None };
        for (opcode, operands) in
            operations.split(';').filter_map(|operation| operation.trim().split_once(' '))
        {
            let moves = || {
                operands.split_whitespace().map(|text| position.parse_move(text)).collect::<Result<_, _>>()
            };
            match (opcode, operands.strip_prefix('#')) {
                ("bm", Some(moves)) => puzzle.mate = Some(moves.parse()?),
                ("bm", None) => puzzle.best = moves()?,
                ("am", _) => puzzle.avoid = moves()?,
                _ => {}
            }
        }
        Ok(puzzle)
    }

    fn is_solved_by(&self, reply: &Reply) -> bool {
        self.position.parse_uci(&reply.uci).is_some_and(|mv| {
            (self.best.is_empty() || self.best.contains(&mv))
                && !self.avoid.contains(&mv)
                && self.mate.is_none_or(|moves| reply.score == Some(Score::Mate(moves)))
        })
    }

    /// Whether the reply claims a mate that is faster than the fastest there is, or for the wrong side.
    fn is_contradicted_by(&self, reply: &Reply) -> bool {
        matches!((self.mate, reply.score), (Some(known), Some(Score::Mate(claimed)))
            if claimed.signum() != known.signum() || claimed.abs() < known.abs())
    }
}

#[derive(Clone, Default)]
struct Tally {
    solved: usize,
    false_mates: usize,
    nodes: u64,
    milliseconds: u64,
}

pub fn run(args: &Args) -> Result<()> {
    let lines = files::read_lines(&args.suite)?;
    let read = |line: &String| Puzzle::read(line).with_context(|| format!("cannot read {line}"));
    let puzzles = lines.iter().step_by(args.every.max(1)).map(read).collect::<Result<Vec<_>>>()?;
    let mut engines = args.engines.iter().map(|spec| players::start(spec)).collect::<Result<Vec<_>>>()?;
    let mut tallies = vec![Tally::default(); engines.len()];
    for puzzle in progress::bar(0, puzzles.len() as u64, "positions").wrap_iter(puzzles.iter()) {
        for (engine, tally) in engines.iter_mut().zip(&mut tallies) {
            engine.new_game()?;
            let reply = engine.ask(&Game::new(puzzle.position), args.limit)?;
            tally.solved += usize::from(puzzle.is_solved_by(&reply));
            tally.false_mates += usize::from(puzzle.is_contradicted_by(&reply));
            tally.nodes += reply.effort.0;
            tally.milliseconds += reply.effort.1;
        }
    }
    for (spec, Tally { solved, false_mates, nodes, milliseconds }) in args.engines.iter().zip(tallies) {
        let speed = nodes * 1000 / milliseconds.max(1);
        println!(
            "{spec}: {solved} of {} solved, {false_mates} false mates, {speed} nodes a second",
            puzzles.len()
        );
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_puzzle_takes_any_best_move_or_the_exact_mate() {
        let reply =
            |uci: &str, moves| Reply { uci: uci.into(), score: Some(Score::Mate(moves)), ..Reply::default() };
        let either = Puzzle::read("7k/8/6K1/8/8/8/8/RR6 w - - bm Ra8# Rb8#; id \"two rooks\";").unwrap();
        assert!(either.is_solved_by(&reply("b1b8", 1)) && !either.is_solved_by(&reply("b1b7", 2)));
        let mate = Puzzle::read("7k/8/8/5K2/8/8/8/R7 w - - bm #2;").unwrap();
        assert!(mate.is_solved_by(&reply("f5g6", 2)) && !mate.is_solved_by(&reply("f5g6", 3)));
        assert!(mate.is_contradicted_by(&reply("f5g6", 1)) && !mate.is_contradicted_by(&reply("f5g6", 3)));
    }
}
