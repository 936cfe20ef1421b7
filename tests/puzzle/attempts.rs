//! Judging moves, and saying why one is wrong.

use autochess::puzzle::{Attempt, Progress, Puzzle, WrongReply};

use crate::{FORK, moves_from, puzzle, with_analyst};

fn judge(puzzle: &Puzzle, moves: &str) -> Result<Option<Attempt>, WrongReply> {
    puzzle.judge(&moves_from(&puzzle.game(), moves))
}

#[test]
fn an_attempt_goes_step_by_step() {
    let fork = puzzle(FORK, "", "Nc7+ Kd7 Nxa8");
    let cases = [
        ("Nc7+", Progress::Correct, "Nc7+ Kd7"),
        ("Nc7+ Kd7", Progress::Correct, "Nc7+ Kd7"),
        ("Nc7+ Kd7 Nxa8", Progress::Solved, "Nc7+ Kd7 Nxa8"),
        ("Nc7+ Kd7 Nxa8 Kc6 a6", Progress::Solved, "Nc7+ Kd7 Nxa8"),
        ("h3", Progress::Wrong, ""),
        ("h3 h6 Nc7+", Progress::Wrong, ""),
        ("Nc7+ Kd7 Nb5", Progress::Wrong, "Nc7+ Kd7"),
    ];
    for (moves, progress, staying) in cases {
        let attempt = judge(&fork, moves).unwrap().unwrap();
        assert_eq!(
            (attempt.progress, attempt.moves()),
            (progress, moves_from(&fork.game(), staying)),
            "{moves}"
        );
    }
    assert_eq!(judge(&fork, ""), Ok(None));
    assert_eq!(judge(&fork, "Nc7+ Kd8 Nxa8").map_err(|error| error.ply), Err(2));
}

#[test]
fn a_solution_that_ends_with_a_reply_is_solved_before_it() {
    let fork = puzzle("r2q3k/pp4pp/8/4N3/8/8/PP3PPP/5RK1 w - - 0 21", "", "Nf7+ Kg8 Nxd8 Rxd8");
    let attempt = judge(&fork, "Nf7+ Kg8 Nxd8").unwrap().unwrap();
    assert_eq!((attempt.progress, attempt.moves()), (Progress::Solved, fork.solution().moves));
}

#[test]
fn any_mate_solves_it_at_any_step() {
    let mate = puzzle("7k/8/8/5K2/8/8/8/RR6 w - - 0 1", "", "Kg6 Kg8 Ra8#");
    let attempt = judge(&mate, "Kg6 Kg8 Rb8#").unwrap().unwrap();
    assert_eq!((attempt.progress, attempt.reply), (Progress::Solved, None));
    assert_eq!(mate.comment(&attempt), "Solved. Rb8# is checkmate.");
}

#[test]
fn a_wrong_move_is_refuted_with_the_solution_and_without() {
    let fork = puzzle(FORK, "", "Nc7+ Kd7 Nxa8");
    let refute = |moves| with_analyst(|analyst| fork.refute(&judge(&fork, moves).unwrap().unwrap(), analyst));
    let refutation = refute("h3").unwrap();
    assert!(refutation.text.contains("Nc7+"), "{}", refutation.text);
    let hidden = refutation.spoiler_free_text;
    assert!(hidden.starts_with("h3 lets the win slip: Black") && !hidden.contains("Nc7"), "{hidden}");
    assert_eq!(refute("Nc7+"), None);
}

#[test]
fn a_search_that_likes_the_wrong_move_does_not_overrule_the_puzzle() {
    let opening = puzzle("startpos", "", "d4");
    let attempt = judge(&opening, "e4").unwrap().unwrap();
    let text = with_analyst(|analyst| opening.refute(&attempt, analyst)).unwrap().text;
    assert!(text.starts_with("e4 is playable, but there is better. d4 "), "{text}");
}
