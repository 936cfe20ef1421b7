//! `autochess uci`: its options, its kinds of `go`, and the ways to start it.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use autochess::engine::{Clock, Elo, Level, Persona, Query};

use crate::table_files::write_lone_bishop;
use crate::{Folder, best_move, game, search};

const PROGRAM: &str = env!("CARGO_BIN_EXE_autochess");

fn session(commands: &str) -> String {
    session_of(Command::new(PROGRAM).arg("uci"), commands)
}

fn session_of(command: &mut Command, commands: &str) -> String {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(commands.as_bytes()).unwrap();
    String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap()
}

#[test]
fn a_level_and_seed_play_as_they_do_in_the_library() {
    let game = game("startpos", "e4");
    for seed in 0..4 {
        let mut query = Query::new(&game);
        (query.level, query.seed) = (Level::new(2), seed);
        let expected = format!("bestmove {}\n", game.position().uci(best_move(&game, &query)));
        let options = format!(
            "setoption name Threads value 2\nsetoption name Level value 2\nsetoption name Seed value {seed}"
        );
        let said =
            session(&format!("{options}\nposition startpos moves e2e4\ngo\ngo wtime 300000 btime 300000\n"));
        assert_eq!(said.matches(&expected).count(), 2, "{said}");
    }
    assert!(session("setoption name Level value 9\n").contains("Level takes 1 to 8"));
}

#[test]
fn a_rating_applies_while_strength_is_limited() {
    let game = game("startpos", "e4 c5");
    let play = |seed| {
        let mut query = Query::new(&game);
        (query.elo, query.seed) = (Elo::new(600), seed);
        format!("bestmove {}", game.position().uci(best_move(&game, &query)))
    };
    let go = |seed| format!("setoption name Seed value {seed}\ngo\n");
    let start = "position startpos moves e2e4 c7c5\nsetoption name UCI_Elo value 600\n";
    let limited: String = (0..4).map(go).collect();
    let said = session(&format!(
        "{start}setoption name UCI_LimitStrength value true\n{limited}setoption name UCI_Elo value 3000\n"
    ));
    assert!(said.lines().filter(|line| line.starts_with("bestmove")).eq((0..4).map(play)), "{said}");
    assert!(said.contains("from 400 to 2800"));
    // Unlimited, it goes past the nodes that a rating of 600 has.
    assert!(session(&format!("{start}go depth 9\n")).contains("info depth 9 "));
}

#[test]
fn human_timing_holds_the_move_back_until_it_is_due_or_stopped() {
    let game = game("r4rk1/pp3ppp/2p2n2/8/3P4/2N5/PP3PPP/R4RK1 w - - 0 20", "");
    let mut persona = Persona::new(Level::new(3).unwrap().into(), 1);
    persona.clock = Some(Clock::new(Duration::from_secs(3), Duration::ZERO));
    let report = search(&game, &persona.query(&game));
    let due = persona.think_time(&game, &report.likely_moves, report.lines[0].moves[0]);

    let options = ["Level value 3", "Seed value 1", "Human Timing value true"]
        .map(|option| format!("setoption name {option}\n"));
    let start = format!("{}position fen {}\n", options.concat(), game.position().fen());
    let started = Instant::now();
    assert!(session(&format!("{start}go wtime 3000\n")).contains("bestmove"));
    assert!(started.elapsed() >= due, "{due:?}");
    assert!(session(&format!("{start}go wtime 7200000\nstop\n")).contains("bestmove"));
}

#[test]
fn a_folder_of_tables_is_opened_closed_or_refused() {
    let folder = Folder::new("uci");
    let set = |value: &str| format!("setoption name SyzygyPath value {value}\n");
    let path = folder.0.to_str().unwrap();
    assert!(session(&set(path)).contains("has no Syzygy tables"));
    write_lone_bishop(&folder);
    // The tables answer with one report, and a search has one for each depth.
    let go = "position fen k7/8/8/8/8/8/8/KB6 w - - 0 1\ngo depth 3\n";
    let said = session(&[&set(path), go, &set("<empty>"), go].concat());
    let reports: Vec<_> = said.split("bestmove").map(|part| part.matches("info").count()).collect();
    assert_eq!(reports, [1, 3, 0], "{said}");
}

#[test]
fn a_flag_or_the_programs_name_starts_uci() {
    for flag in ["--uci", "--uci=True"] {
        assert!(session_of(Command::new(PROGRAM).arg(flag), "uci\n").ends_with("uciok\n"), "{flag}");
    }
    let folder = Folder::new("named");
    let named = folder.0.join("autochess-uci").with_extension(std::env::consts::EXE_EXTENSION);
    std::fs::hard_link(PROGRAM, &named).unwrap();
    assert!(session_of(&mut Command::new(named), "uci\n").ends_with("uciok\n"));
}

#[test]
fn an_ended_game_gets_a_score() {
    let go =
        |fen| session(&format!("setoption name UCI_ShowWDL value true\nposition fen {fen}\ngo depth 5\n"));
    assert_eq!(
        go("R5k1/5ppp/8/8/8/8/8/4K3 b - - 0 1"),
        "info depth 0 score mate 0 wdl 0 0 1000\nbestmove 0000\n"
    );
    assert_eq!(go("k7/2Q5/1K6/8/8/8/8/8 b - - 0 1"), "info depth 0 score cp 0 wdl 0 1000 0\nbestmove 0000\n");
}

#[test]
fn go_mate_ends_at_the_first_depth_that_finds_it() {
    let said = session("position fen r6k/6pp/8/6N1/2Q5/8/8/6K1 w - - 0 1\ngo mate 5\n");
    assert!(said.matches("score mate").count() == 1 && said.ends_with("bestmove g5f7\n"), "{said}");
}

#[test]
fn go_perft_counts_and_can_be_stopped() {
    let said = session("position startpos\ngo perft 3\nquit\n");
    assert!(said.starts_with("a2a3: 380\n") && said.ends_with("\nNodes searched: 8902\n\n"), "{said}");
    assert_eq!(session("go perft 20\nstop\n"), "");
    assert!(session("go perft 99\n").contains("at most 32"));
}

#[test]
fn a_pondering_search_holds_its_move_until_the_ponder_hit() {
    let mut child =
        Command::new(PROGRAM).arg("uci").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut lines) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    let mut ask = |commands: &str, wanted: &str| {
        writeln!(input, "{commands}").unwrap();
        let mut said = lines.by_ref().map(Result::unwrap);
        let line = said.find(|line| line.starts_with(wanted) || line.starts_with("bestmove")).unwrap();
        assert!(line.starts_with(wanted), "{line}");
        line
    };
    ask("setoption name Ponder value true\ngo ponder wtime 1 btime 1", "info depth 8");
    assert!(ask("ponderhit", "bestmove").contains(" ponder "));
    ask("position fen k7/8/1K6/8/8/8/8/7R w - - 0 1\ngo ponder wtime 900 btime 900", "info depth 1");
    ask("isready", "readyok");
    assert_eq!(ask("stop", "bestmove"), "bestmove h1h8");
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn stop_is_heard_after_commands_that_wait_for_the_search() {
    let waiting = "ucinewgame\nsetoption name MultiPV value 2.0\nposition startpos moves e2e4\nisready";
    let said =
        session(&format!("go movetime 36000000\n{waiting}\nstop\njoho go depth 1 searchmoves e7e5 d7d5\n"));
    let (first, second) = said.split_once("bestmove").unwrap();
    assert!(first.contains("readyok") && !first.contains("multipv 2"), "{said}");
    assert!(second.contains("multipv 2") && second.contains("pv e7e5"), "{said}");
}

#[test]
fn a_path_keeps_its_spaces() {
    let folder = Folder::new("two  spaces value");
    write_lone_bishop(&folder);
    assert_eq!(session(&format!("setoption  name SyzygyPath value {}\n", folder.0.display())), "");
}

#[test]
fn a_search_ends_when_nobody_reads_it() {
    let mut child =
        Command::new(PROGRAM).arg("uci").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let mut input = child.stdin.take().unwrap();
    writeln!(input, "go infinite").unwrap();
    assert!(child.wait().unwrap().success());
}
