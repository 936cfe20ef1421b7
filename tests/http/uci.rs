//! `autochess uci`, driven as a GUI drives it.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use crate::client::autochess;

struct Engine {
    process: Child,
    output: BufReader<ChildStdout>,
}

impl Engine {
    fn start() -> Self {
        let mut process =
            autochess().arg("uci").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Self { output: BufReader::new(process.stdout.take().unwrap()), process }
    }

    /// Sends `commands`, and returns all that is said up to a line that starts with `last`.
    fn ask(&mut self, commands: &str, last: &str) -> String {
        writeln!(self.process.stdin.as_ref().unwrap(), "{commands}").unwrap();
        let mut said = String::new();
        while !said.lines().last().is_some_and(|line| line.starts_with(last)) {
            assert!(self.output.read_line(&mut said).unwrap() > 0, "the engine ended after: {said}");
        }
        said
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

#[test]
fn it_declares_its_options_and_obeys_them() {
    let mut engine = Engine::start();
    let greeting = engine.ask("uci", "uciok");
    for option in ["Hash", "Threads", "MultiPV", "UCI_Chess960"] {
        assert!(greeting.contains(&format!("option name {option} type")), "{greeting}");
    }
    let options =
        "setoption name Hash value 2\r\nsetoption name threads value 2\r\nsetoption name MultiPV value 3";
    let said = engine
        .ask(&format!("{options}\r\nucinewgame\r\nposition startpos moves e2e4\r\ngo depth 5"), "bestmove");
    assert!(said.contains("info depth 5 multipv 3 score cp") && !said.contains("info string"), "{said}");
}

#[test]
fn castling_is_written_as_the_rules_in_force_say() {
    let mut engine = Engine::start();
    let castle = "position fen 4k3/8/8/8/8/8/8/4K2R w K - 0 1\ngo depth 2 searchmoves e1h1";
    assert!(engine.ask(castle, "bestmove").ends_with("bestmove e1g1\n"));
    let said = engine.ask(&format!("setoption name UCI_Chess960 value true\n{castle}"), "bestmove");
    assert!(said.ends_with("bestmove e1h1\n"), "{said}");
}

#[test]
fn an_infinite_search_holds_even_a_mate_until_stop() {
    let mut engine = Engine::start();
    engine.ask("position fen k7/8/1K6/8/8/8/8/7R w - - 0 1\ngo infinite", "info depth 1");
    assert_eq!(engine.ask("isready", "readyok"), "readyok\n");
    assert_eq!(engine.ask("stop", "bestmove"), "bestmove h1h8\n");
}

#[test]
fn a_clock_ends_the_search_even_when_the_flag_has_fallen() {
    let mut engine = Engine::start();
    for clock in ["wtime 300 btime 9999999 winc 10", "wtime -20 btime 5"] {
        assert!(!engine.ask(&format!("position startpos\ngo {clock}"), "bestmove").contains("0000\n"));
    }
}

#[test]
fn a_refused_position_is_not_played_from_and_the_engine_goes_on() {
    let mut engine = Engine::start();
    let said = engine
        .ask("nonsense\nsetoption name Hash value x\nposition startpos moves e2e5\ngo depth 1", "bestmove");
    assert!(said.matches("info string").count() == 4 && said.ends_with("bestmove 0000\n"), "{said}");
    assert!(engine.ask("position startpos\ngo nodes 50", "bestmove").contains(" pv "));
}
