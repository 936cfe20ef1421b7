//! Why a move is bad, and how that is said.

use autochess::engine::{Limits, Searcher, Table};
use autochess::explain::{Analyst, Cause, Classification, FlawKind, Subject};

use crate::{START, explain, game, moves_from, survey};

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
            "c3 loses a rook: the rook on h1 was already under attack, and 4...Bxh1 takes it.",
        ),
        (
            START,
            "e4 e5 Nf3 Nc6",
            "Ng5",
            Cause::LosesMaterial,
            "Ng5 loses a knight: the queen on d8 covers g5, and 3...Qxg5 takes the knight.",
        ),
        (
            START,
            "e4 e5 Nf3 Nc6",
            "Nxe5",
            Cause::LosesMaterial,
            "Nxe5 loses a knight for a pawn: the pawn on e5 was defended by the knight on c6",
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
        (START, "e4 e5", "Ke2", Cause::Positional, "Ke2 gives up the right to castle."),
    ] {
        let explanation = explain(fen, before, mv);
        assert!(explanation.to_string().starts_with(start), "{explanation}");
        assert_eq!(explanation.bad_move.unwrap().cause, cause, "{mv}");
    }
}

#[test]
fn a_hung_piece_stays_the_cause_when_further_losses_are_not_forced() {
    let game = game(START, "e4 e5 Nf3 Nc6");
    let played = Subject::Move(moves_from(&game, "Ng5")[0]);
    // Short searches defend badly after Qxg5, and go on to lose more.
    for nodes in (8..16).map(|thousands| Limits::nodes(1000 * thousands)) {
        let survey = Analyst::new(&mut Searcher::new(), &Table::new(1), nodes).survey(&game, Some(&played));
        assert_eq!(survey.played.unwrap().bad_move.unwrap().cause, Cause::LosesMaterial, "{nodes:?}");
    }
}

#[test]
fn a_line_that_wins_a_queen_stops_there() {
    let game = game(START, "e4 e5 Nf3 Qh4");
    let played = Subject::Move(moves_from(&game, "Nc3")[0]);
    // So far behind, a search hardly minds losing more.
    for nodes in (1..12).map(|thousands| Limits::nodes(4000 * thousands)) {
        let survey = Analyst::new(&mut Searcher::new(), &Table::new(1), nodes).survey(&game, Some(&played));
        assert_eq!(survey.played.unwrap().bad_move.unwrap().better.san(), ["Nxh4"], "{nodes:?}");
    }
}

#[test]
fn an_attack_that_wins_the_queen_in_a_middlegame_is_told_as_that() {
    let game = game("1k1r3r/ppp1npp1/7p/4P3/Q1RPB3/5K2/Pq6/7R b - - 1 29", "");
    let (mut searcher, table) = (Searcher::new(), Table::new(4));
    let told = Analyst::new(&mut searcher, &table, Limits::nodes(400_000))
        .explain(&game, moves_from(&game, "Nd5")[0])
        .unwrap();
    let text = told.to_string();
    assert!(
        text.starts_with("Nd5 loses the queen") && text.contains("30. Rb1 attacks the queen on b2"),
        "{text}"
    );
}

#[test]
fn each_oversight_is_named() {
    for (fen, before, mv, flaw, words) in [
        (
            START,
            "e4 e5 Nf3 Nc6 Nc3 Nf6 d3 d5",
            "Nb1",
            FlawKind::AbandonsDefence,
            "the knight was needed to defend the pawn on e4",
        ),
        (
            "r5k1/ppq2ppp/2p5/4p3/N5b1/bPQ3P1/P4PBP/4R1K1 b - - 2 22",
            "",
            "f6",
            FlawKind::OpensLine,
            "23. Qc4+ forks the king and the bishop on g4",
        ),
        (
            "r4rk1/5pbp/1pN1bnp1/8/P1pPPB2/2N5/1P3PPP/R3R1K1 b - - 0 18",
            "",
            "Rac8",
            FlawKind::WalksIntoTactic,
            "19. Ne7+ forks",
        ),
        (
            "r1b2rk1/p1ppR1pp/1p6/8/8/2P2N2/P4PPP/4R1K1 w - - 0 19",
            "",
            "g4",
            FlawKind::AbandonsDefence,
            "19...Rxf3 takes it",
        ),
        (
            START,
            "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6",
            "Nf6",
            FlawKind::FailsToRecapture,
            "fails to take back the bishop on c6",
        ),
    ] {
        let explanation = explain(fen, before, mv);
        assert!(explanation.to_string().contains(words), "{explanation}");
        assert_eq!(explanation.bad_move.unwrap().flaw.map(|flaw| flaw.kind), Some(flaw), "{mv}");
    }
}

#[test]
fn a_punishment_is_followed_to_its_point() {
    let double = explain("rnb2rk1/ppq1ppbp/5np1/2p1N3/8/3P4/PPPBBPPP/RN1Q1RK1 w - - 2 9", "", "Bf4");
    assert!(double.to_string().contains("9...Nd5 attacks the bishop on f4 and uncovers"), "{double}");
    let combination = explain("1qr2rk1/pb2bppp/8/8/2p1N3/P1Bn2P1/2Q2PBP/1R3RK1 b - - 3 23", "", "Qc7");
    for explanation in [double, combination] {
        assert!(
            explanation.bad_move.as_ref().unwrap().refutation.as_ref().unwrap().material > 0,
            "{explanation}"
        );
    }
}

#[test]
fn the_obvious_reply_is_answered() {
    let missed = explain("r3k3/5ppp/p7/1p6/8/2N5/5PPP/R4K2 w - - 0 12", "", "Nxb5").to_string();
    assert!(missed.contains("because the pawn on a6 is pinned (12...axb5 13. Rxa8+)"), "{missed}");
}

#[test]
fn a_piece_given_away_is_a_mistake_at_any_score() {
    for (before, mv) in [("e4 e5 Ba6 Nxa6 Nf3 d6 Ng5 Qxg5", "Qg4"), ("e4 e5 Nf3 Qg5 Nxg5 d6", "Ba6")] {
        let explanation = explain(START, before, mv);
        assert!(
            matches!(explanation.classification, Classification::Mistake | Classification::Blunder),
            "{explanation}"
        );
        assert_eq!(explanation.bad_move.unwrap().cause, Cause::LosesMaterial);
    }
}

#[test]
fn a_piece_left_hanging_in_a_won_game_is_a_mistake_at_any_effort() {
    let game = game(START, "e4 e5 Nf3 Qh4 Nxh4 Nc6");
    for nodes in [5_000, 10_000, 20_000, 40_000, 60_000] {
        let explanation = Analyst::new(&mut Searcher::new(), &Table::new(1), Limits::nodes(nodes))
            .explain(&game, moves_from(&game, "Ba6")[0])
            .unwrap();
        assert_eq!(explanation.classification, Classification::Mistake, "{nodes} nodes: {explanation}");
    }
}

#[test]
fn a_positional_move_has_a_reason_that_its_lines_bear_out() {
    let retreat = explain(START, "e4 e5 Nf3 Nc6", "Ng1");
    assert!(retreat.differences.iter().any(|one| one.factor.kind.name() == "development"), "{retreat:?}");
    assert!(retreat.to_string().starts_with("Ng1 ") && retreat.bad_move.unwrap().flaw.is_some());
}

#[test]
fn a_line_stops_when_the_exchange_is_over() {
    let bad = explain(START, "e4 e5 Nf3 Nc6", "Nxe5").bad_move.unwrap();
    let refutation = bad.refutation.unwrap();
    assert_eq!((bad.outcome.san().join(" ").as_str(), bad.outcome.material), ("Nxe5 Nxe5", -2));
    assert_eq!((refutation.san().concat().as_str(), refutation.material), ("Nxe5", 3));
}

#[test]
fn a_given_line_is_kept_whole_and_its_first_move_judged() {
    let game = game(START, "e4 e5 Bc4 Nc6 Qh5");
    let moves = moves_from(&game, "Nf6 d3 Nxh5");
    let explanation = survey(&game, Some(Subject::Line(moves.clone()))).played.unwrap();
    assert_eq!((&explanation.line.moves, explanation.line.material), (&moves, 9));
    let text = explanation.to_string();
    assert!(text.starts_with("In this line, Nf6 ") && text.contains("Nf6 allows mate in one"), "{text}");
}
