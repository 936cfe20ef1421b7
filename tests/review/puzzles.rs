//! The puzzles that a review finds.

use autochess::engine::{Limits, Searcher, Table};
use autochess::explain::Analyst;
use autochess::puzzle::{Goal, Progress};
use autochess::review::{Options, Puzzle, Review};

use crate::read;

/// Nc7+ alone wins.
const FORK: &str = "[White \"Ben\"] [FEN \"q3k3/5ppp/8/P2N4/8/8/5PPP/6K1 w - - 0 30\"]";

fn puzzles(text: &str) -> Vec<Puzzle> {
    let mut options = Options::default();
    options.puzzles = true;
    let (mut searcher, table) = (Searcher::new(), Table::new(1));
    let review =
        Review::of(&read(text), &mut Analyst::new(&mut searcher, &table, Limits::nodes(5000)), options);
    for Puzzle { puzzle, solution, .. } in &review.puzzles {
        assert!(puzzle.id().parse().as_ref() == Ok(puzzle) && puzzle.solution() == *solution);
    }
    review.puzzles
}

fn kinds(text: &str) -> Vec<(usize, Goal, bool)> {
    puzzles(text).iter().map(|one| (one.ply, one.puzzle.goal(), one.found)).collect()
}

#[test]
fn a_missed_win_is_a_puzzle_and_a_game_of_its_own() {
    let game = format!("{FORK} 30. h3 *");
    let [missed] = &puzzles(&game)[..] else { panic!("not one puzzle") };
    assert_eq!(
        (missed.ply, missed.found, missed.puzzle.goal(), missed.solution.material),
        (1, false, Goal::Win, 9)
    );
    let pgn = read(&missed.to_pgn(&read(&game)).to_string());
    assert_eq!(pgn.game().moves(), missed.solution.moves);
    let tags = ["White", "Themes", "PuzzleId", "PuzzleGoal"].map(|name| pgn.tag(name).unwrap());
    assert_eq!(tags, ["Ben", "fork endgame short", &missed.puzzle.id(), "win"]);
}

#[test]
fn a_chance_that_was_taken_is_one_puzzle() {
    for king in ["Kd7", "Kd8", "Ke7", "Kf8"] {
        let wins: Vec<_> = kinds(&format!("{FORK} 30. Nc7+ {king} 31. Nxa8 *"));
        assert_eq!(wins, [(1, Goal::Win, true)], "{king}");
    }
}

#[test]
fn an_only_defence_is_a_puzzle_and_taking_back_is_not() {
    assert_eq!(
        kinds("[FEN \"6k1/3p2p1/8/8/8/1r6/rq3PPP/4Q1K1 w - - 0 40\"] 40. h3"),
        [(1, Goal::Save, false)]
    );
    assert_eq!(kinds("1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Bxc6 dxc6"), []);
}

#[test]
fn a_blunder_is_set_again_and_any_good_move_solves_it() {
    let found = puzzles("1. d4 e6 2. Bg5 Qxg5");
    let [blunder, capture] = &found[..] else { panic!("{} puzzles", found.len()) };
    assert_eq!((capture.ply, capture.found, capture.puzzle.game().moves().len()), (4, true, 1));
    assert_eq!((blunder.ply, blunder.puzzle.goal(), blunder.puzzle.steps()), (3, Goal::Improve, 1));
    let progress = |text| {
        let mv = blunder.puzzle.position().parse_move(text).unwrap();
        blunder.puzzle.judge(&[mv]).unwrap().unwrap().progress
    };
    assert_eq!(["c4", "e4", "Nf3"].map(progress), [Progress::Solved; 3]);
    assert_eq!(["Bg5", "Bh6", "Kd2"].map(progress), [Progress::Wrong; 3]);
}

#[test]
fn a_missed_mate_in_one_is_set_even_where_much_else_wins() {
    let [missed] = &puzzles("[FEN \"7k/8/6K1/8/8/8/8/RR6 w - - 0 1\"] Rg1")[..] else {
        panic!("not one puzzle")
    };
    assert_eq!((missed.puzzle.goal(), missed.solution.mate), (Goal::Improve, Some(1)));
}

#[test]
fn a_puzzle_after_a_null_move_has_no_last_move() {
    let [missed] = &puzzles("[FEN \"q3k3/5ppp/8/P2N4/8/8/5PPP/6K1 b - - 0 29\"] 29... -- 30. h3")[..] else {
        panic!("not one puzzle")
    };
    assert_eq!((missed.ply, missed.puzzle.game().moves()), (2, &[][..]));
}
