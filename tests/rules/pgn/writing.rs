//! The export format.

use autochess::chess::notation::pgn::PgnGame;
use autochess::chess::{Game, Position, Rules};

use super::{assert_round_trip, movetext, read};
use crate::{START, game, under};

#[test]
fn everything_is_kept() {
    let pgn = read(
        "[ECO \"C20\"][White \"A\"] {start} 1.e4! {[%clk\n0:03:00]} $14 ({or} $142 1.d4 d5 (1...Nf6?! 2.c4) \
         (1...Z0 2.e4 1-0) 2.c4) {then} e5 () 2.Nf3+- ; one } two\n0-1",
    );
    let expected = "\
[Event \"?\"]
[Site \"?\"]
[Date \"????.??.??\"]
[Round \"?\"]
[White \"A\"]
[Black \"?\"]
[Result \"0-1\"]
[ECO \"C20\"]

{ start } 1. e4 $1 $14 { [%clk 0:03:00] } ({ or } 1. d4 $142 d5 (1... Nf6 $6
2. c4) (1... -- 2. e4 { 1-0 }) 2. c4) { then } 1... e5 2. Nf3 $18 { one ) two }
0-1

";
    assert_eq!(pgn.to_string(), expected);
    assert_round_trip(&pgn);
}

#[test]
fn a_comment_keeps_its_lines_unless_they_could_be_misread() {
    let text = read("1. e4 {one\r\n  two\n\n[Event \"x\"]\n% three}").to_string();
    assert!(text.ends_with("1. e4 { one\ntwo [Event \"x\"] % three } *\n\n"), "{text}");
}

#[test]
fn a_new_game_has_the_result_that_the_rules_give() {
    assert_eq!(movetext(&PgnGame::new(&game(START, "f3 e5 g4 Qh4"))), "1. f3 e5 2. g4 Qh4# 0-1");
    assert_eq!(movetext(&PgnGame::new(&game("7k/8/6K1/8/8/8/8/5Q2 w - - 0 9", "Qf7"))), "9. Qf7 1/2-1/2");
    let mut pgn = PgnGame::new(&game(START, "e4"));
    assert_eq!((pgn.tags().len(), pgn.tag("Result")), (7, Some("*")));
    pgn.set_tag("Result", "1-0");
    assert_eq!((pgn.tags().len(), movetext(&pgn).as_str()), (7, "1. e4 1-0"));
}

#[test]
fn tags_stay_text_and_cannot_change_the_game() {
    let name = "a\"]\n[FEN \"8/8\"] \\";
    let mut pgn = PgnGame::new(&game(START, "e4"));
    for (tag, value) in
        [("White", name), ("x\"] é", "y"), ("", "z"), ("FEN", "8/8"), ("Variant", "Atomic"), ("Result", "{")]
    {
        pgn.set_tag(tag, value);
    }
    assert_round_trip(&pgn);
    assert_eq!(read(&pgn.to_string()).tag("White"), Some(name.replace('\n', " ").as_str()));
}

#[test]
fn a_fen_tag_is_rewritten_only_if_it_is_unsound() {
    let written =
        |fen: &str| read(&read(&format!("[FEN \"{fen}\"]")).to_string()).tag("FEN").map(String::from);
    let sound = "4k3/8/8/8/4P3/8/8/4K3 b - e3 0 1";
    assert_eq!(written(sound).unwrap(), sound);
    for fields in [
        "b",
        "b KQkq - 0 1",
        "b - - 0 0",
        "B - - 0 1",
        "b _- - 0 1",
        "b \0- - 0 1",
        "b - – 0 1",
        "b - E3 0 1",
        "b - - - 1",
    ] {
        assert_eq!(written(&format!("4k3/8/8/8/4P3/8/8/4K3 {fields}")).unwrap(), sound.replace("e3", "-"));
    }
}

#[test]
fn random_games_read_back_under_their_rules() {
    let mut random = fastrand::Rng::with_seed(1);
    let starts = [
        Position::initial(),
        Position::initial_under(Rules::Autochess),
        Position::initial_under(Rules::Chess960),
        under(Rules::Chess960, "rk2r3/pppppppp/8/8/8/8/PPPPPPPP/RK2R3 b KQkq - 0 7"),
        under(Rules::Autochess, "rnbqkbnr/PPP5/8/8/8/8/7p/RNBQKBNR w KQkq - 0 1"),
    ];
    for start in starts.repeat(20) {
        let mut game = Game::new(start);
        while let Some(mv) = random.choice(game.position().legal_moves()).filter(|_| game.moves().len() < 200)
        {
            assert!(game.play(mv).is_some());
        }
        let pgn = PgnGame::new(&game);
        assert!(pgn.to_string().lines().all(|line| line.len() < 80));
        assert_round_trip(&pgn);
    }
}
