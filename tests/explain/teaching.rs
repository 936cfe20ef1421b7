//! Hints, candidates, and sentences that are pitched to a rating.

use autochess::engine::{Elo, Limits, Searcher, Table};
use autochess::explain::{Analyst, Subject};

use crate::{START, explain, game, moves_from, survey, with_analyst};

#[test]
fn each_hint_gives_more_away() {
    let hints = survey(&game("r3k3/7p/8/3N4/8/8/6PP/4K3 w - -", ""), None).hints().unwrap();
    assert_eq!(hints[..2], ["Look for a fork: one piece that attacks two.", "Move the knight on d5."]);
    assert!(hints[2].starts_with("Nc7+ forks the king and the rook on a8"), "{hints:?}");
    assert_eq!(survey(&game(START, "f3 e5 g4 Qh4#"), None).hints(), None);
}

#[test]
fn a_beginner_is_told_less_of_the_same_facts() {
    let game = game("r1bqk1nr/pp2ppbp/2np2p1/8/2B1P3/2N2N2/PP1B1PPP/R2Q1RK1 b kq - 0 8", "");
    let subject = Subject::Move(moves_from(&game, "Bg4")[0]);
    let [beginner, expert] = [800, 2200].map(|rating| {
        with_analyst(|analyst| analyst.for_rating(Elo::new(rating)).survey(&game, Some(&subject)))
    });
    assert!(3 * beginner.to_string().len() < 2 * expert.to_string().len(), "{beginner}\n{expert}");
    assert_eq!(beginner.played.unwrap().bad_move, expert.played.unwrap().bad_move);
}

#[test]
fn candidates_are_the_best_moves_and_those_that_people_play() {
    // Many beginners take the pawn, which Qg5 punishes.
    let game = game(START, "e4 e5 Nf3 Nc6 Bc4 Nd4");
    let ask =
        |elo| with_analyst(|analyst| analyst.for_rating(elo).survey_with_candidates(&game, None, 2, &[]));
    let plain = ask(None);
    assert!(plain.candidates.len() == 2 && plain.candidates.iter().all(|one| one.probability.is_none()));
    assert_eq!(plain.candidates[0].explanation.line.moves[0], plain.best.unwrap().moves[0]);

    let rated = ask(Elo::new(900)).candidates;
    let greedy = rated.iter().find(|one| one.explanation.line.san()[0] == "Nxe5").unwrap();
    assert!(
        greedy.probability > Some(0.1) && greedy.explanation.bad_move.is_some(),
        "{}",
        greedy.explanation
    );
    assert!(rated.is_sorted_by(|a, b| a.explanation.win_percent >= b.explanation.win_percent));
}

#[test]
fn there_are_no_more_candidates_than_moves() {
    let ask = |fen| {
        with_analyst(|mut analyst| analyst.survey_with_candidates(&game(fen, ""), None, 5, &[]))
            .candidates
            .len()
    };
    assert_eq!([ask("k7/8/1K6/8/8/8/8/7R b - -"), ask("k6R/8/1K6/8/8/8/8/8 b - -")], [1, 0]);
}

#[test]
fn a_blow_that_comes_two_moves_later_is_named() {
    let fen = "rn1qkbnr/pp2pp1p/3p2p1/2p5/2B1P3/2N2Q1P/PPPP1PP1/R1B1K2R b KQkq - 0 6";
    let text = explain(fen, "", "Nf6").to_string();
    assert!(text.contains("7. e5") && text.contains("b7") && !text.contains("isolated"), "{text}");
}

#[test]
fn an_early_queen_is_called_one() {
    let text =
        explain("rnbqkbnr/pppp1ppp/4p3/8/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2", "", "Qf6").to_string();
    assert!(text.starts_with("Qf6 brings the queen out before"), "{text}");
}

#[test]
fn a_check_alone_is_no_reason_and_a_lost_game_is_called_lost() {
    let drawn = explain("8/pp2R2p/6p1/4Q3/Pq3PkP/3p2P1/8/7K w - - 0 37", "", "Kg2").to_string();
    assert!(drawn.contains("perpetual check") && !drawn.contains("it gives check."), "{drawn}");
    let mated = explain("4k3/R7/1R6/p4rp1/2P5/7P/P3nPP1/2B2K2 b - - 0 30", "", "Nxc1").to_string();
    assert!(mated.contains("allows mate") && mated.ends_with("Black was losing in any case."), "{mated}");
}

#[test]
fn what_falls_after_the_better_move_too_is_not_blamed_on_the_move() {
    let told = explain("r1bk1b1r/ppp2p1p/2n2B2/8/8/2N2p2/PPP2PPP/R3KB1R b KQ - 0 9", "", "Be7");
    assert!(!told.to_string().contains("Be7 loses a rook"), "{told}");
}

#[test]
fn a_reply_that_wins_the_prize_back_comes_before_what_was_missed() {
    let text = explain("8/3P2R1/8/6p1/2PK1k1p/8/7r/8 w - - 0 45", "", "d8=Q").to_string();
    assert!(text.contains("45...Rd2+") && text.contains("skewers"), "{text}");
}

#[test]
fn an_attack_that_wins_a_piece_says_why_the_piece_cannot_move() {
    let text =
        explain("rnb1kbnr/1p4pp/p2p1p2/2qPp3/4P3/N4N2/PP1B1PPP/R2QKB1R w KQkq - 0 9", "", "Bc4").to_string();
    assert!(text.contains("misses Rc1") && text.contains("Rxc8+"), "{text}");
}

#[test]
fn the_tactic_is_put_in_words_and_not_left_in_the_moves() {
    for (fen, mv, words) in [
        // The checks go on long after the queen is won.
        (
            "r1bqk2r/2p4p/1b6/pP1pN1p1/4nB2/2P1P2P/5PP1/RN1Q1RK1 w kq - 0 16",
            "Bh2",
            "because 17. Nc6+ forks the king and the queen on d8",
        ),
        (
            "rnbqk2r/pppp1pp1/5n1p/2b1N3/2B1P3/2N5/PPPP1PPP/R1BQK2R b KQkq - 0 5",
            "d6",
            "attacks both the queen on d8 and the rook on h8",
        ),
        ("8/p3k3/1p2q1p1/4p3/4P1B1/1P3QP1/P5KP/3R4 b - - 1 35", "a5", "36. Bxe6 takes the queen on e6."),
        (
            "r1b2rk1/1p2bppp/p3pn2/2p1B3/Pq6/1PNP3P/B1P2PP1/R2Q1RK1 w - - 1 15",
            "Qf3",
            "is no help, because then 16...Qxc3 takes the undefended knight on c3",
        ),
        // The engine would as soon not take back, but a person does.
        (
            "r1bqkb1r/2pp1ppp/p1n2n2/1p2p3/4P3/1B3N2/PPPP1PPP/RNBQ1RK1 b kq - 1 6",
            "Nd4",
            "after 7. Nxd4 exd4, 8. e5 attacks the knight on f6",
        ),
    ] {
        let text = explain(fen, "", mv).to_string();
        assert!(text.contains(words), "{text}");
    }
}

#[test]
fn a_very_long_mate_that_one_search_has_not_seen_is_no_blunder() {
    let game = game("6K1/7P/8/3kq3/8/8/8/8 b - - 31 79", "");
    for nodes in [100_000, 150_000, 200_000] {
        let (mut searcher, table) = (Searcher::new(), Table::new(4));
        let told = Analyst::new(&mut searcher, &table, Limits::nodes(nodes))
            .explain(&game, moves_from(&game, "Qg5+")[0]);
        assert_eq!(told.unwrap().bad_move, None);
    }
}

#[test]
fn a_line_stops_once_the_piece_is_won() {
    let text = explain("5r1k/pp4pp/6r1/3Q4/1P6/P6q/5PP1/2R2RK1 w - - 0 29", "", "f4").to_string();
    assert!(text.starts_with("f4 loses a rook") && text.contains("Qxc1+)"), "{text}");
}
