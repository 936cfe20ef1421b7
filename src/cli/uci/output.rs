//! The lines that the engine writes.

use std::io::{self, Write};

use autochess::chess::{Game, Move, Position};
use autochess::engine::{Report, Score, Wdl};

use super::options::Output;

/// Ends the program if nobody is listening.
pub(super) fn say(line: &str) {
    if writeln!(io::stdout(), "{line}").is_err() {
        std::process::exit(0);
    }
}

/// One `info` for each line of the report, or one with the result if the game is over.
pub(super) fn say_info(game: &Game, report: &Report, output: Output) {
    let root = game.position();
    let Report { depth, nodes, time, .. } = *report;
    let score = |score: Score, first: Option<Move>| {
        let text = match score {
            Score::Centipawns(centipawns) => format!("score cp {centipawns}"),
            Score::Mate(moves) => format!("score mate {moves}"),
        };
        if !output.wdl {
            return text;
        }
        let Wdl { win, draw, loss } = Wdl::in_game(score, game, first, report.tablebase);
        format!("{text} wdl {win} {draw} {loss}")
    };
    if report.lines.is_empty() {
        let result = if root.is_check() { Score::Mate(0) } else { Score::Centipawns(0) };
        say(&format!("info depth 0 {}", score(result, None)));
    }
    let speed = (nodes as f64 / time.as_secs_f64().max(1e-6)) as u64;
    for (line, rank) in report.lines.iter().zip(1..) {
        say(&format!(
            "info depth {depth} multipv {rank} {} nodes {nodes} nps {speed} time {} pv {}",
            score(line.score, line.moves.first().copied()),
            time.as_millis(),
            in_uci(root, &line.moves).join(" ")
        ));
    }
}

/// `line` is empty if there is no move.
pub(super) fn say_best_move(root: &Position, line: &[Move], output: Output) {
    say(&match &in_uci(root, line)[..] {
        [] => "bestmove 0000".into(),
        [best, reply, ..] if output.ponder_move => format!("bestmove {best} ponder {reply}"),
        [best, ..] => format!("bestmove {best}"),
    });
}

/// The answer to `go perft`, in the form that perft-checking tools read.
pub(super) fn say_perft(root: &Position, depth: u32, counts: &[(Move, u64)]) {
    for &(mv, count) in counts {
        say(&format!("{}: {count}", root.uci(mv)));
    }
    let total: u64 = if depth == 0 { 1 } else { counts.iter().map(|(_, count)| count).sum() };
    say(&format!("\nNodes searched: {total}\n"));
}

fn in_uci(root: &Position, line: &[Move]) -> Vec<String> {
    let write =
        |position: &mut Position, &mv: &Move| Some(std::mem::replace(position, position.play(mv)?).uci(mv));
    line.iter().scan(*root, write).collect()
}
