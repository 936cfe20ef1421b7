//! What is going on in a position.

use autochess::explain::{Subject, attacks, hanging, pins};

use crate::{START, game, moves_from, survey};

#[test]
fn hanging_pieces_can_be_taken_at_a_profit() {
    for (fen, squares) in [
        ("4k3/8/3p4/4n3/8/8/8/K3R3 w - -", ""),
        ("4k3/8/3p4/4n3/3P4/8/8/K7 w - -", "e5"),
        ("4k3/8/8/r6R/8/8/8/7K b - -", "a5 h5"),
        // The knight's only defender is pinned.
        ("6k1/6p1/5n2/8/8/8/8/K4RR1 w - -", "f6"),
        ("4k3/8/8/1B1r4/8/2N5/8/K7 b - -", "d5"),
        // The pawn's only attacker is pinned.
        ("4k2b/8/8/3p4/8/2N5/8/K7 w - -", "c3"),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d6", "d5"),
    ] {
        let found: Vec<_> =
            hanging(game(fen, "").position()).iter().map(|one| one.square.to_string()).collect();
        assert_eq!(found.join(" "), squares, "{fen}");
    }
}

#[test]
fn pins_are_to_the_king_or_to_a_piece_worth_taking() {
    for (fen, expected) in [
        ("4k3/8/8/4n3/8/8/8/K3R3 w - -", "e5 e1 e8"),
        ("3qk3/8/5n2/6B1/8/8/8/K7 w - -", "f6 g5 d8"),
        ("3rk3/8/5n2/6Q1/8/8/8/K7 w - -", ""),
        ("3r3k/8/5n2/6Q1/8/8/8/1K6 w - -", "f6 g5 d8"),
        ("3nk3/8/5q2/6B1/8/8/8/1K6 w - -", ""),
    ] {
        let found = pins(game(fen, "").position())
            .into_iter()
            .map(|pin| format!("{} {} {}", pin.square, pin.by, pin.to));
        assert_eq!(found.collect::<String>(), expected, "{fen}");
    }
}

#[test]
fn a_pinned_piece_attacks_and_cannot_safely_take() {
    let of_square = |fen, square: &str| {
        let all = attacks(game(fen, "").position());
        let one = all.iter().find(|one| one.square.to_string() == square).unwrap();
        [one.white, one.black, one.safe_captures]
            .map(|set| set.into_iter().map(|square| square.to_string()).collect::<String>())
    };
    assert_eq!(of_square("4k2b/8/8/3p4/8/2N5/8/K7 w - -", "d5"), ["c3", "", ""]);
    assert_eq!(of_square("4k3/8/4p3/3n4/8/2N5/8/K2R4 b - -", "d5"), ["d1c3", "e6", "c3"]);
    assert_eq!(of_square(START, "f3"), ["g1e2g2", "", ""]);
}

#[test]
fn a_threat_is_what_the_other_side_would_win() {
    let threat = |moves| survey(&game(START, moves), None).threat.map(|line| line.to_string());
    assert_eq!(threat("e4 e5 Bc4 Nc6 Qh5").unwrap(), "Qxf7# is checkmate.");
    assert_eq!(threat("g3 h6 f4 b6 d3 Bb7").unwrap(), "Bxh1 takes the undefended rook on h1.");
    assert_eq!([threat(""), threat("e4 f6 Qh5+")], [None, None]);
}

#[test]
fn a_finished_game_and_an_illegal_move_have_nothing_to_explain() {
    let over = survey(&game(START, "f3 e5 g4 Qh4#"), None);
    assert_eq!(
        (over.score, &over.best, over.to_string().as_str()),
        (None, &None, "The game is over: Black has won by checkmate.")
    );
    let black = moves_from(&game(START, "e4"), "e5");
    assert_eq!(survey(&game(START, ""), Some(Subject::Line(black))).played, None);
}
