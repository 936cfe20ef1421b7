//! What is a puzzle, and where its solution ends.

use autochess::puzzle::{Goal, Puzzle};

use crate::{FORK, game, with_analyst};

/// The goal, the steps and the solution.
fn find(fen: &str, moves: &str) -> Option<(Goal, usize, String)> {
    let puzzle = with_analyst(|analyst| Puzzle::find(&game(fen, moves), analyst))?;
    Some((puzzle.goal(), puzzle.steps(), puzzle.solution().san().join(" ")))
}

#[test]
fn a_gain_ends_when_the_piece_is_taken() {
    let (goal, steps, solution) = find(FORK, "").unwrap();
    assert!(solution.starts_with("Nc7+ K") && solution.ends_with(" Nxa8"), "{solution}");
    assert_eq!((goal, steps), (Goal::Win, 2));
}

#[test]
fn a_capture_that_is_answered_ends_with_the_answer() {
    let (_, steps, solution) = find("r2q3k/pp4pp/8/4N3/8/8/PP3PPP/5RK1 w - - 0 21", "").unwrap();
    assert_eq!((steps, &*solution), (2, "Nf7+ Kg8 Nxd8 Rxd8"));
}

#[test]
fn a_mate_is_followed_to_its_end_past_a_capture() {
    let found = find("2r3k1/pp3ppp/1q6/3nQ3/8/P5P1/1P3P1P/4R1K1 w - - 0 24", "");
    assert_eq!(found, Some((Goal::Win, 2, "Qe8+ Rxe8 Rxe8#".into())));
}

#[test]
fn two_mates_in_one_are_one_solution() {
    let (_, steps, solution) = find("6k1/5ppp/8/8/8/8/qr3PPP/2RR2K1 w - - 0 1", "").unwrap();
    assert!(steps == 1 && ["Rc8#", "Rd8#"].contains(&&*solution), "{solution}");
}

#[test]
fn a_pawn_ending_needs_no_gain() {
    let (goal, _, solution) = find("2k5/8/1KP5/8/8/8/8/8 w - - 0 65", "").unwrap();
    assert!(goal == Goal::Win && solution.starts_with("c7 Kd7 Kb7"), "{solution}");
}

#[test]
fn the_only_way_not_to_lose_is_a_puzzle() {
    let (goal, steps, solution) = find("6k1/3p2p1/8/8/8/1r6/rq3PPP/4Q1K1 w - - 0 40", "").unwrap();
    assert!(goal == Goal::Save && steps == 1 && solution.starts_with("Qe8+"), "{solution}");
}

#[test]
fn these_are_no_puzzles() {
    let cases = [
        ("nothing wins", "startpos", "e4 e5"),
        ("much wins", "4k3/8/8/8/8/8/8/RR2K3 w - - 0 1", ""),
        ("it only takes back", "startpos", "d4 d5 c4 dxc4 e4 e5 dxe5 Qxd1+"),
        ("it only takes back, a piece up", "3qk3/pp3ppp/8/8/8/5N2/PP3PPP/R2Q2K1 b - - 0 20", "Qxd1+"),
        ("there is one legal move", "7k/8/8/8/8/8/P5q1/7K w - - 0 1", ""),
        ("the game is over", "startpos", "f3 e5 g4 Qh4"),
    ];
    for (why, fen, moves) in cases {
        assert_eq!(find(fen, moves), None, "{why}");
    }
}
