//! `autochess review`.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{fs, thread};

use autochess::chess::notation::pgn::Reader;

use crate::data;

/// The exit status, standard output and standard error.
fn run(mut command: Command, input: &str) -> (i32, String, String) {
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input.as_bytes()));
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn review(arguments: &[&str], input: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_autochess"));
    command.args(["review", "--hash-mb", "1"]).args(arguments);
    run(command, input)
}

fn rounds(text: &str) -> Vec<String> {
    Reader::new(text.as_bytes()).flatten().map(|pgn| pgn.tag("Round").unwrap().into()).collect()
}

#[test]
fn finds_a_blunder_and_gives_the_same_again() {
    let arguments = ["--depth", "5", "--threads", "1"];
    let (status, output, errors) = review(&arguments, "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0");
    assert_eq!((status, errors.as_str()), (0, ""));
    let verdict = "3... Nf6 $4 { [%eval #1] } { Autochess: Blunder. Nf6 allows mate in one, Qxf7#.";
    assert!(output.replace('\n', " ").contains(verdict), "{output}");
    assert_eq!(review(&arguments, &output).1, output);
}

#[test]
fn a_fresh_review_is_the_same_on_any_threads() {
    let game = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Nd4 4. Nxe5 Qg5 5. Nxf7 Qxg2 6. Rf1 Qxe4+ 7. Be2 Nf3# 0-1";
    let [one, three] =
        ["1", "3"].map(|threads| review(&["--fresh", "--nodes", "2000", "--threads", threads], game));
    assert!(one.1.contains("Blunder") && one == three, "{}", one.1);
}

#[test]
fn puzzles_or_players_are_written_in_place_of_the_games() {
    let game = "[White \"Ann\"] [FEN \"q3k3/5ppp/8/P2N4/8/8/5PPP/6K1 w - - 0 30\"] 30. h3 *";
    let puzzles = review(&["--puzzles", "--nodes", "5000"], game).1;
    assert!(puzzles.contains("30. Nc7+ ") && !puzzles.contains("h3"), "{puzzles}");
    let players = review(&["--players", "--nodes", "5000"], game).1;
    assert!(players.starts_with("Ann\n  Games     1\n") && players.contains("Missed    fork 1"), "{players}");
}

#[test]
fn a_report_is_written_on_request() {
    let game = "[White \"A\u{1b}[2Jnn\"] 1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0";
    let (status, report, _) = review(&["--format", "report", "--nodes", "5000"], game);
    assert!(status == 0 && !report.contains(['\u{1b}', '{']), "{report}");
    for part in [
        "nn - Black  1-0\nKing's Pawn Game",
        "\n  accuracy ",
        "3...Nf6??  blunder",
        "    Nf6 allows mate in one",
    ] {
        assert!(report.contains(part), "{report}");
    }
}

#[test]
fn one_player_is_reported_on_and_a_wrong_name_is_an_error() {
    let games = "[White \"Cy\"] [Black \"Ben\"] 1. d4 *\n\n[White \"Ann\"] [Black \"Ben\"] 1. e4 e5 2. Nf3 Qh4 3. Nc3 1-0";
    let run = |arguments: &[&str]| review(&[&["--nodes", "5000", "--player"], arguments].concat(), games);
    let report = run(&["ann"]).1;
    assert!(
        report.starts_with("Ann\n  Games     1\n  As White  1 won") && !report.contains("Ben"),
        "{report}"
    );
    let puzzles = run(&["Ann", "--puzzles"]).1;
    assert!(puzzles.matches("[Event ").count() == 1 && puzzles.contains("3. Nxh4"), "{puzzles}");
    let (status, _, errors) = run(&["Anne"]);
    assert!(
        status == 1 && errors.contains("called 'Anne'. The games have 'Ben', 'Ann' and 'Cy'."),
        "{errors}"
    );
}

#[test]
fn games_come_out_in_order() {
    let game =
        |round: usize| format!("[Round \"{round}\"] {} *\n", ["", "e4 e5 d4 d5 c4 c5", "d4"][round % 3]);
    let (status, output, _) =
        review(&["-", "--nodes", "50", "--threads", "3"], &(0..100).map(game).collect::<String>());
    assert_eq!((status, rounds(&output)), (0, (0..100).map(|round| round.to_string()).collect()));
}

#[test]
fn goes_on_past_a_bad_game_or_file_and_says_so() {
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join("one-bad-game.pgn");
    fs::write(&file, "[Round \"1\"] e4 *\n[Round \"2\"] e5 *\n[Round \"3\"] d4 (d5) *").unwrap();
    let (status, output, errors) =
        review(&["--depth", "1", file.to_str().unwrap(), "no-such.pgn", "-"], "[Round \"4\"] c4");
    assert_eq!((status, rounds(&output).concat().as_str()), (1, "134"));
    assert!(output.contains("\n% Game 2, line 2") && output.contains("\n[Round \"2\"] e5 *\n"), "{output}");
    assert!(output.contains("\n% A variation on line 3"), "{output}");
    for message in [
        "game.pgn: Game 2, line 2, White's move 1",
        "Game 3: A variation on line 3",
        "no-such.pgn: ",
        "Errors: 2. Games reviewed: 3.",
    ] {
        assert!(errors.contains(message), "{errors}");
    }
    let (status, _, errors) = review(&[], "\n");
    assert!(status == 1 && errors.contains("standard input: There is no game"), "{errors}");
}

#[test]
fn a_broken_game_is_reviewed_in_part_on_request() {
    let (status, output, errors) =
        review(&["--depth", "1", "--partial", "--language", "de"], "1. Sf3 -- 2. Ke3 e5 *");
    assert!(status == 0 && output.contains("1. Nf3 { [%eval ") && output.contains("Ke3 e5"), "{output}");
    assert!(errors.starts_with("warning: ") && errors.contains("White's move 2"), "{errors}");
}

#[test]
#[cfg(unix)]
fn its_own_output_is_not_read() {
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join("own-output.pgn");
    let mut command = Command::new(env!("CARGO_BIN_EXE_autochess"));
    let output = command.arg("review").arg(&file).stdout(fs::File::create(&file).unwrap()).output().unwrap();
    assert!(String::from_utf8(output.stderr).unwrap().contains("The output goes to this file"));

    fs::write(&file, "1. e4 *").unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_autochess"));
    let appending = fs::File::options().append(true).open(&file).unwrap();
    let output =
        command.arg("review").stdin(fs::File::open(&file).unwrap()).stdout(appending).output().unwrap();
    assert!(String::from_utf8(output.stderr).unwrap().contains("The output goes to this file"));
}

#[test]
fn gzip_exports_and_named_encodings_are_read() {
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join("games.gz");
    let mut encoder =
        flate2::write::GzEncoder::new(fs::File::create(&file).unwrap(), flate2::Compression::fast());
    encoder.write_all(b"[White \"\xdeanal\"] 1. e4 *").unwrap();
    encoder.finish().unwrap();
    let export = r#"{"players": {"white": {"user": {"name": "Ann"}}}, "moves": "d4"}"#;
    let (status, output, errors) =
        review(&["--depth", "1", "--encoding", "latin5", file.to_str().unwrap(), "-"], export);
    assert_eq!((status, errors.as_str()), (0, ""));
    assert!(output.contains("[White \"Şanal\"]") && output.contains("[White \"Ann\"]"), "{output}");
    assert!(review(&[], "PK\x03\x04").2.contains("compressed as zip"));
}

#[test]
fn the_rules_can_be_given() {
    let (status, output, _) = review(&["--movetime", "1", "--rules", "autochess"], "e4");
    assert!(status == 0 && output.contains("[Variant \"Autochess\"]"), "{output}");
}

#[test]
#[ignore = "needs the PGN files, and pgn-extract on the PATH or in /usr/games"]
fn pgn_extract_has_no_complaint() {
    let folders = ["chess-library", "chess.js", "python-chess"]
        .map(|folder| fs::read_dir(data("pgn").join(folder)).unwrap());
    let files: Vec<_> = folders.into_iter().flatten().map(|file| file.unwrap().path()).collect();
    let mut arguments = vec!["--depth", "1", "-"];
    arguments.extend(files.iter().map(|file| file.to_str().unwrap()));
    let awkward = "$1 {a { b} 1. e4 (1. d4 Z0 2. c4) (1. Ke3) () e5 ; c } d\n2. Nf3 ± (2. f4 1-0) *\n\n1. f3 e5 2. g4 Qh4#";
    let (_, output, _) = review(&arguments, awkward);
    // A game that cannot be read is passed on as it was.
    let games = Reader::new(output.as_bytes()).keep_text(true);
    let output =
        games.filter_map(Result::err).fold(output.clone(), |text, error| text.replace(&error.text, ""));

    let mut extract = Command::new(if Path::new("/usr/games/pgn-extract").exists() {
        "/usr/games/pgn-extract"
    } else {
        "pgn-extract"
    });
    extract.args(["-s", "--quiet", "-w1000", "--allownullmoves"]);
    let (status, extracted, complaints) = run(extract, &output);
    assert_eq!((status, complaints.as_str()), (0, ""));
    assert_eq!([&output, &extracted].map(|text| text.matches("[Event ").count()), [57; 2]);
}
