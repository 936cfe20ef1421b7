//! Hints, candidates, and sentences that are pitched to a rating.

use autochess::engine::Elo;
use autochess::explain::Subject;

use crate::{START, game, moves_from, survey, with_analyst};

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
