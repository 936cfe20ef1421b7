//! How hard puzzles are said to be.

use crate::{FORK, held_out, puzzle};

#[test]
fn a_free_queen_and_a_plain_fork_are_easy_and_a_sacrifice_is_not() {
    let queen = puzzle("startpos", "e4 e5 Nf3 Qh4", "Nxh4");
    let fork = puzzle(FORK, "", "Nc7+ Kd7 Nxa8");
    let sacrifice =
        puzzle("2kr4/ppp2p2/4b3/q7/6n1/2N5/PPP2QPP/R1B1KB1R b KQ - 0 14", "", "Rd1+ Kxd1 Nxf2+ Ke1 Nxh1");
    let ratings = [queen, fork, sacrifice].map(|puzzle| puzzle.rating());
    assert!(ratings[0] < 1000 && ratings[1] < 1200 && ratings[2] > 1400, "{ratings:?}");
}

#[test]
#[ignore = "needs the puzzles, and gzip"]
fn ratings_agree_with_lichess() {
    let error = |(puzzle, rating, _): &(autochess::puzzle::Puzzle, Option<f64>, _)| {
        Some((f64::from(puzzle.rating()) - (*rating)?).abs())
    };
    let errors: Vec<_> = held_out(24).iter().filter_map(error).collect();
    let mean = errors.iter().sum::<f64>() / errors.len() as f64;
    assert!(errors.len() > 1000 && mean < 185.0, "{mean:.0} off, on {}: run `lab puzzles fit`", errors.len());
}
