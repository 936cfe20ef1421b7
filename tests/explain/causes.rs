//! Why a move is a fault, and how that is said.

use autochess::engine::{Limits, Searcher, Table};
use autochess::explain::{Analyst, Cause, Explanation, Played};

use crate::{START, game, moves_from, survey};

fn explain(fen: &str, before: &str, mv: &str) -> Explanation {
    let game = game(fen, before);
    survey(&game, Some(Played::Move(moves_from(&game, mv)[0]))).played.unwrap()
}

#[test]
fn each_cause_is_named_and_told() {
    for (fen, before, mv, cause, start) in [
        (
            START,
            "e4 e5 Bc4 Nc6 Qh5",
            "Nf6",
            Cause::AllowsMate,
            "Nf6 allows mate in one, Qxf7#. g6 would have stopped it.",
        ),
        (
            START,
            "g3 h6 f4 b6 d3 Bb7",
            "c3",
            Cause::LosesMaterial,
            "c3 loses a rook. The rook on h1 was already under attack, and falls to Bxh1.",
        ),
        (
            START,
            "e4 e5 Nf3 Nc6",
            "Ng5",
            Cause::LosesMaterial,
            "Ng5 loses a knight. It puts the knight where it can be taken by Qxg5.",
        ),
        (
            START,
            "e4 e5 Nf3 Nc6",
            "Nxe5",
            Cause::LosesMaterial,
            "Nxe5 loses a knight for a pawn. The pawn on e5 was defended",
        ),
        (START, "e4 e5 Bc4 Nc6 Qh5 Nf6", "Qe2", Cause::MissesMate, "Qe2 misses mate in one, Qxf7#."),
        (
            START,
            "e4 e5 Nf3 Qh4",
            "Nc3",
            Cause::MissesMaterial,
            "Nc3 misses Nxh4, which takes the undefended queen on h4.",
        ),
        (
            "7k/8/6K1/8/8/8/8/5Q2 w - -",
            "",
            "Qf7",
            Cause::AllowsDraw,
            "Qf7 allows a draw by stalemate. Black is not in check",
        ),
        (
            START,
            "e4 e5",
            "Ke2",
            Cause::Positional,
            "Ke2 makes the position worse: White's chances fall from ",
        ),
    ] {
        let explanation = explain(fen, before, mv);
        assert!(explanation.to_string().starts_with(start), "{explanation}");
        assert_eq!(explanation.fault.unwrap().cause, cause, "{mv}");
    }
}

#[test]
fn a_hung_piece_stays_the_cause_when_further_losses_are_not_forced() {
    let game = game(START, "e4 e5 Nf3 Nc6");
    let played = Played::Move(moves_from(&game, "Ng5")[0]);
    // Short searches defend badly after Qxg5, and go on to lose more.
    for nodes in (8..16).map(|thousands| Limits::nodes(1000 * thousands)) {
        let survey = Analyst::new(&mut Searcher::new(), &Table::new(1), nodes).survey(&game, Some(&played));
        assert_eq!(survey.played.unwrap().fault.unwrap().cause, Cause::LosesMaterial, "{nodes:?}");
    }
}

#[test]
fn a_line_that_wins_a_queen_stops_there() {
    let game = game(START, "e4 e5 Nf3 Qh4");
    let played = Played::Move(moves_from(&game, "Nc3")[0]);
    // So far behind, a search hardly minds losing more.
    for nodes in (1..12).map(|thousands| Limits::nodes(4000 * thousands)) {
        let survey = Analyst::new(&mut Searcher::new(), &Table::new(1), nodes).survey(&game, Some(&played));
        assert_eq!(survey.played.unwrap().fault.unwrap().better.san(), ["Nxh4"], "{nodes:?}");
    }
}

#[test]
fn a_positional_fault_tells_of_the_reply_only_if_that_attacks() {
    let takes_back =
        explain("4r1k1/5ppp/1pp5/p2pN3/3P1PP1/R1P4P/P1Pn2K1/8 b - - 1 24", "", "Nc4").to_string();
    assert!(
        takes_back.contains("makes the position worse") && !takes_back.contains("answer"),
        "{takes_back}"
    );
    let attacks = explain(START, "e4 e5 Nf3 Nc6", "Ng1").to_string();
    assert!(attacks.contains("Black can answer Nf6, which attacks the pawn on e4."), "{attacks}");
}

#[test]
fn a_line_stops_when_the_exchange_is_over() {
    let fault = explain(START, "e4 e5 Nf3 Nc6", "Nxe5").fault.unwrap();
    let refutation = fault.refutation.unwrap();
    assert_eq!((fault.outcome.san().join(" ").as_str(), fault.outcome.material), ("Nxe5 Nxe5", -2));
    assert_eq!((refutation.san().concat().as_str(), refutation.material), ("Nxe5", 3));
}

#[test]
fn a_good_move_has_no_fault() {
    let developing = explain(START, "e4 e5", "Nf3");
    assert!(
        developing.fault.is_none() && developing.to_string().ends_with("it attacks the pawn on e5."),
        "{developing}"
    );
    let mate = explain(START, "f3 e5 g4", "Qh4#");
    assert_eq!((mate.score, mate.win_percent, mate.to_string().as_str()), (None, 0.0, "Qh4# is checkmate."));
}

#[test]
fn a_given_line_is_kept_whole_and_its_first_move_judged() {
    let game = game(START, "e4 e5 Bc4 Nc6 Qh5");
    let moves = moves_from(&game, "Nf6 d3 Nxh5");
    let explanation = survey(&game, Some(Played::Line(moves.clone()))).played.unwrap();
    assert_eq!((&explanation.line.moves, explanation.line.material), (&moves, 9));
    let text = explanation.to_string();
    assert!(text.starts_with("In this line, Nf6 ") && text.contains("Nf6 allows mate in one"), "{text}");
}
