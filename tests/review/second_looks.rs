//! A move is blamed only after it and its rival have been searched again.

use autochess::engine::{Limits, Searcher, Table};
use autochess::explain::Analyst;
use autochess::review::{Judgement, Options, Review, Reviewer};

use crate::read;

fn review(fen: &str, moves: &str) -> Review {
    let mut options = Options::default();
    options.puzzles = true;
    let (mut searcher, table) = (Searcher::new(), Table::new(4));
    Review::of(
        &read(&format!("[FEN \"{fen}\"] {moves}")),
        &mut Analyst::new(&mut searcher, &table, Limits::nodes(30_000)),
        options,
    )
}

#[test]
fn the_longest_defence_is_not_blamed() {
    assert_eq!(review("8/8/8/3RK3/8/3k4/8/8 b - - 0 1", "Kc4").plies[0].judgement, None);
}

#[test]
fn a_pawn_ending_is_judged_by_its_result() {
    let judgements =
        ["Ke4", "Kd4", "Kd3"].map(|mv| review("8/8/4k3/8/8/4K3/4P3/8 w - - 0 1", mv).plies[0].judgement);
    assert_eq!(judgements, [None, None, Some(Judgement::Blunder)]);
}

#[test]
fn the_engines_own_choice_is_a_blunder_if_the_game_refutes_it() {
    let ply =
        review("1k1r4/pp1nqppr/8/2p1b3/3pPB2/P2P1QpN/1PP3P1/R4RK1 w - - 0 1", "Ng5 Qxg5").plies.remove(0);
    assert_eq!(ply.judgement, Some(Judgement::Blunder));
    assert_ne!(ply.best.unwrap().moves[0], ply.mv);
}

#[test]
fn a_tactic_that_saves_the_game_is_a_puzzle() {
    let review = review("r3k2r/1pp5/1p1p1p2/4p1pN/1PPPq1P1/P7/6PN/R4RK1 w kq - 0 22", "dxe5");
    assert_eq!(review.puzzles[0].solution.san()[0], "Nxf6+");
}

#[test]
fn the_order_in_which_tasks_finish_changes_nothing() {
    let pgn = read("e4 e5 Nf3 Qh4 Nc3 Nc6 Ng5 Nf6 Bc4 Ng4 Bxf7+ Kd8 Qf3 Nd4");
    let review = |is_reversed: bool| {
        let mut reviewer = Reviewer::new(Options::default());
        reviewer.push(&pgn);
        loop {
            let run = |task: autochess::review::Task| {
                task.run(&mut Analyst::new(&mut Searcher::new(), &Table::new(1), Limits::nodes(2000)))
            };
            let mut findings: Vec<_> = std::iter::from_fn(|| reviewer.next_task()).map(run).collect();
            if is_reversed {
                findings.reverse();
            }
            findings.into_iter().for_each(|finding| reviewer.record(finding));
            if let Some(review) = reviewer.pop() {
                return review;
            }
        }
    };
    assert_eq!(review(false), review(true));
}
