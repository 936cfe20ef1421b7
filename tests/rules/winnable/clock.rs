//! A mate counts only if it comes before a draw that needs no claim.

use std::collections::HashSet;

use autochess::chess::Color::{Black, White};
use autochess::chess::winnable::DEFAULT_NODES;
use autochess::chess::{Color, Declared, Position};
use fastrand::Rng;

use super::small_positions::small_position;
use super::verdict;
use crate::{game, position, under};

#[test]
fn the_clock_counts_and_a_mate_on_its_last_ply_stands() {
    for (fen, can_mate) in [
        ("k7/8/8/8/8/8/8/4K2R b - - 149 120", false),
        ("k7/8/1K6/8/8/8/8/7R w - - 149 120", true),
        ("k7/8/1K6/8/8/8/8/7R b - - 148 120", true),
        ("k7/8/1K6/8/8/8/8/7R b - - 149 120", false),
        // A pawn move starts the count again.
        ("k7/p7/8/8/8/8/8/4K2R b - - 149 120", true),
        // The black king needs four moves to face the white one from the edge.
        ("k7/8/8/8/8/8/8/4K2R w - - 141 120", true),
        ("k7/8/8/8/8/8/8/4K2R w - - 142 120", false),
    ] {
        assert_eq!(verdict(&position(fen), White, DEFAULT_NODES), Some(can_mate), "{fen}");
    }
}

#[test]
fn a_fifth_repetition_that_cannot_be_avoided_counts() {
    let result = |rounds: usize| {
        // Black's one move, after the last check, is back to the start.
        let game = game("6k1/6p1/8/7Q/8/8/8/K7 w", &("Qe8 Kh7 Qh5 Kg8 ".repeat(rounds) + "Qe8 Kh7 Qh5"));
        let declared = Declared { timeout: Some(Black), ..Declared::default() };
        game.outcome(declared).result(Black)
    };
    assert_eq!([result(2), result(3)], ["1-0", "1/2-1/2"]);
}

/// `None` if a capture or a pawn move can come first, which leaves too much to search.
fn can_mate_in_time(root: Position, winner: Color) -> Option<bool> {
    let (mut layer, mut can_reset) = (vec![root], false);
    for _ in root.halfmove_clock()..150 {
        let mut seen = HashSet::new();
        layer =
            layer.iter().flat_map(|at| at.legal_moves().into_iter().map(|mv| at.play(mv).unwrap())).collect();
        if layer.iter().any(|next| next.is_checkmate() && next.turn() != winner) {
            return Some(true);
        }
        can_reset |= layer.iter().any(|next| next.halfmove_clock() == 0 && !next.is_insufficient_material());
        layer.retain(|next| next.halfmove_clock() > 0 && seen.insert(next.key()));
    }
    (!can_reset).then_some(false)
}

#[test]
fn verdicts_near_the_end_of_the_clock_match_a_plain_search() {
    let (mut random, mut checked) = (Rng::with_seed(75), [0; 2]);
    for _ in 0..300 {
        let start = small_position(&mut random);
        let fields: Vec<_> = start.fen().split(' ').take(3).map(String::from).collect();
        let root = under(start.rules(), &format!("{} - {} 200", fields.join(" "), random.u32(146..150)));
        for winner in Color::ALL.into_iter().filter(|_| root.has_legal_move()) {
            if let Some(known) = can_mate_in_time(root, winner) {
                assert_eq!(
                    verdict(&root, winner, DEFAULT_NODES),
                    Some(known),
                    "{winner:?} in {}",
                    root.fen()
                );
                checked[usize::from(known)] += 1;
            }
        }
    }
    assert!(checked[0] > 50 && checked[1] > 5, "{checked:?}");
}

#[test]
#[ignore = "needs a release build"]
fn exhaustive_endings_with_no_pawn_are_nearly_all_decided_near_the_end_of_the_clock() {
    let boards = [
        "8/8/8/3k4/8/8/8/R3K3",
        "8/8/8/3k4/8/8/8/1NB1K3",
        "8/8/8/3k4/8/8/8/1N2K1N1",
        "7r/8/8/3k4/8/8/8/R1B1K3",
        "7b/8/8/3k4/8/8/8/3BK3",
    ];
    let fens = boards
        .into_iter()
        .flat_map(|board| (100..150).map(move |clock| format!("{board} b - - {clock} 200")));
    let undetermined: Vec<_> =
        fens.filter(|fen| verdict(&position(fen), White, DEFAULT_NODES).is_none()).collect();
    println!("{} of 250 are undetermined: {undetermined:#?}", undetermined.len());
    assert!(undetermined.len() <= 5);
}
