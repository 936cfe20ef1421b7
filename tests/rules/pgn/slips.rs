//! Slips in tags, braces, marks and results, none of which may change the game in silence.

use autochess::chess::notation::Warning;
use autochess::chess::{Color, Rules};

use super::{assert_round_trip, main_line, movetext, outline, read, read_all};

#[test]
fn no_slip_among_the_tags_cuts_the_moves_off_from_their_position() {
    const FEN: &str = "6k1/5p2/8/8/8/8/3P1P2/6K1 w - - 0 1";
    for (slip, warnings) in [
        ("[White Elo \"1800\"]", &[][..]),
        ("[Event Date \"2020.01.01\"]", &[]),
        ("[1st_Board \"yes\"]", &[]),
        ("[Site \"Town\"]]", &[]),
        ("[Event \"Club\"]", &[]),
        ("\n[Event \"Club\"]\n[White \"Ann\"]", &[]),
        ("[Event \"Other\"]", &[Warning::RepeatedTag(4)]),
        ("[[Site \"Town\"]", &[Warning::StrayText(4)]),
        ("[Site \"Town\"] (room 2) }", &[Warning::StrayText(4)]),
    ] {
        let pgn = read(&format!(
            "[Event \"Club\"]\n[White \"Ann\"]\n[FEN: \"{FEN}\"]\n{slip}\n[Black \"Bo\"]\n\n1. d4 f5 *"
        ));
        assert_eq!((pgn.game().start().fen().as_str(), main_line(&pgn).as_str()), (FEN, "d4 f5"), "{slip}");
        assert_eq!((pgn.tag("White"), pgn.warnings()), (Some("Ann"), warnings), "{slip}");
        assert_round_trip(&pgn);
    }
    assert_eq!(read("[White Elo \"1800\"]").tag("WhiteElo"), Some("1800"));
    assert_eq!(read("[White O'Kelly]\n[Black \"Bo\"]").tag("White"), Some("O'Kelly"));
    assert_eq!(outline(format!("[Event \"a\"]\nFEN \"{FEN}\"]\n[Black \"Bo\"]\n1. d4 f5 *")), ["!2"]);
}

#[test]
fn an_arbiters_result_ends_the_game_and_is_no_move() {
    for (result, after) in
        [("1/2-0", ""), ("0-0.5", ""), ("0–½", ""), ("0-0", "{both lose}"), ("0 - 0", "$1 late"), ("0:0", "")]
    {
        let text = format!("[Result \"{result}\"]\n1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 {result} {after}\n\n");
        assert_eq!(outline(text.repeat(2)), ["e4 e5 Nf3 Nc6 Bc4 Bc5"; 2], "{result}");
    }
    for (tag, end, last) in [
        ("", "0-0 {both lose}", "Bc5"),
        ("[Result \"0-0\"]", "0-0 *", "Bc5"),
        ("", "4. 0-0", "O-O"),
        ("", "+:-", "Bc5"),
    ] {
        assert!(
            main_line(&read(&format!("{tag} 1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 {end}"))).ends_with(last),
            "{end}"
        );
    }
    assert!(main_line(&read("[Result \"0-0\"] e4 e5 Nf3 Nc6 Bc4 Bc5 0-0 {safe} d6 0-0")).ends_with("O-O d6"));
}

#[test]
fn braces_may_be_nested_or_spare() {
    for (text, written, warnings) in [
        ("1. d4 {main {+0.30/21} line {a}} d5", "1. d4 { main (+0.30/21) line (a) } 1... d5 *", &[][..]),
        ("1. d4 {a { b} d5 {c} 2. c4", "1. d4 { a { b } 1... d5 { c } 2. c4 *", &[]),
        ("1. d4 {a}} d5", "1. d4 { a } 1... d5 *", &[Warning::StrayBrace(1)]),
        ("1. d4 (1. e4 } e5) d5", "1. d4 (1. e4 e5) 1... d5 *", &[Warning::StrayBrace(1)]),
    ] {
        let pgn = read(text);
        assert_eq!((movetext(&pgn).as_str(), pgn.warnings()), (written, warnings));
        assert_round_trip(&pgn);
    }
}

#[test]
fn a_false_mark_is_warned_of() {
    for (text, warning) in [
        ("1. Nxf3#", Warning::NoCapture(Color::White, 1)),
        ("1. e4 e5+!", Warning::NoCheck(Color::Black, 1)),
        ("1. e4 f5 2. Qh5#", Warning::NoMate(Color::White, 2)),
    ] {
        assert_eq!(read(text).warnings(), [warning]);
    }
    assert_eq!(read("1. f3 e5+= 2. g4 =/~ Qh4+").warnings(), []);
    assert_eq!(main_line(&read("[FEN \"7k/8/8/8/8/8/6p1/K6R b - -\"] 1... gxh1+=Q")), "gxh1=Q+");
}

#[test]
fn castling_shows_that_a_game_is_chess960() {
    const DOUBLE: &str = "[FEN \"nrkbbqrn/pppppppp/8/8/8/8/PPPPPPPP/BQNRNKRB w KQkq - 0 1\"]";
    for variant in ["", "[Variant \"From Position\"]"] {
        let pgn = read(&format!("{variant} {DOUBLE} 1. O-O e5"));
        assert_eq!(
            (pgn.game().start().rules(), pgn.warnings()),
            (Rules::Chess960, &[Warning::Chess960Assumed][..])
        );
        assert_round_trip(&pgn);
    }
    assert_eq!(read(&format!("{DOUBLE} 1. e4")).game().start().rules(), Rules::Standard);
}

#[test]
fn a_refused_game_is_offered_up_to_its_error() {
    let partial = |text| read_all(text).remove(0).unwrap_err().partial;
    let pgn = partial("[White \"Ann\"]\n1. e4 {good} e5\n2. Nf3 Nf5 3. Bb5 (3. d4) {why?} 1-0").unwrap();
    assert_eq!(movetext(&pgn), "1. e4 { good } 1... e5 2. Nf3 { Not read: Nf5 3. Bb5 ( 3. d4 ) why? } 1-0");
    assert_eq!((pgn.tag("White"), pgn.warnings()), (Some("Ann"), &[Warning::CutShort(3)][..]));
    assert_round_trip(&pgn);
    assert_eq!(main_line(&partial("1. e4 e5 2. Sf3 Sc6 3. Lb6").unwrap()), "e4 e5 Nf3 Nc6");
    assert_eq!(partial("1. e5 e4"), None);
}

#[test]
fn a_record_keeps_what_still_holds_when_its_game_changes() {
    let pgn = read("[White \"Ann\"][PlyCount \"2\"] {start} 1. e4 {[%clk 0:03:00]} e5 {[%clk 0:02:59]} 1-0");
    assert_eq!(pgn.clone().with_game(pgn.game()), pgn);
    let other = pgn.with_game(&crate::game(crate::START, "e4 c5"));
    assert_eq!(movetext(&other), "{ start } 1. e4 { [%clk 0:03:00] } 1... c5 *");
    assert_eq!((other.tag("White"), other.tag("PlyCount")), (Some("Ann"), None));
}

#[test]
fn a_brace_in_a_line_comment_closes_nothing() {
    let game: autochess::chess::notation::pgn::PgnGame =
        "1. e4 {a { b} e5 ; c } d\n2. Nf3 *".parse().unwrap();
    assert_eq!(game.game().moves().len(), 3);
}
