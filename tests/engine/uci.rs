//! The UCI options for levels and tables.

use std::io::Write;
use std::process::{Command, Stdio};

use autochess::engine::{Level, Query};

use crate::table_files::write_lone_bishop;
use crate::{Folder, best_move, game};

fn session(commands: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_autochess"));
    let mut child = command.arg("uci").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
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
            session(&format!("{options}\nposition startpos moves e2e4\ngo\ngo wtime 9000 btime 9000\n"));
        assert_eq!(said.matches(&expected).count(), 2, "{said}");
    }
    assert!(session("setoption name Level value 9\n").contains("Level takes 1 to 8"));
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
