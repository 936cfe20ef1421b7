//! Verdicts against a plain search of everything reachable, which knows only the legal moves.

use std::collections::HashMap;

use autochess::chess::{Color, Position};
use fastrand::Rng;

use super::small_positions::small_position;
use super::{is_drawn_for_good, verdict};

/// Enough for the survey of a position and a few moves, which is where a wrong verdict would come from.
const FEW_NODES: u64 = 200;

/// The positions reachable from one, nearest first, and who is known to be able to mate from each.
struct Graph {
    positions: Vec<Position>,
    winnable: Vec<[bool; 2]>,
    /// Whether these are all, so that no other mate exists.
    whole: bool,
}

impl Graph {
    fn explore(root: Position, limit: usize) -> Self {
        let (mut positions, mut parents) = (vec![root], vec![Vec::new()]);
        let mut numbers = HashMap::from([(root.key(), 0)]);
        let (mut mates, mut next) = (Vec::new(), 0);
        while let Some(&position) = positions.get(next) {
            let moves = position.legal_moves();
            if moves.is_empty() && position.checkers().any() {
                mates.push((next, !position.turn()));
            }
            for &mv in if positions.len() < limit { &moves[..] } else { &[] } {
                let child = position.play(mv).unwrap();
                let number = *numbers.entry(child.key()).or_insert_with(|| {
                    positions.push(child);
                    parents.push(Vec::new());
                    positions.len() - 1
                });
                parents[number].push(next);
            }
            next += 1;
        }
        let mut winnable = vec![[false; 2]; positions.len()];
        while let Some((number, winner)) = mates.pop() {
            if !std::mem::replace(&mut winnable[number][winner.index()], true) {
                mates.extend(parents[number].iter().map(|&parent| (parent, winner)));
            }
        }
        Self { whole: positions.len() < limit, positions, winnable }
    }
}

/// What the checks covered.
#[derive(Debug, Default)]
pub struct Coverage {
    /// Starts from which everything was searched.
    pub whole: usize,
    /// Questions about a start whose answer is "unwinnable", and was given.
    pub unwinnable: usize,
    /// Questions about any position with a known mate, none of which was called unwinnable.
    pub winnable: usize,
}

impl Coverage {
    /// Searches up to `limit` positions from `root`, and holds the verdicts to what that finds.
    pub fn check(&mut self, root: Position, limit: usize) {
        let graph = Graph::explore(root, limit);
        let context = |position: &Position| format!("{} under {}", position.fen(), position.rules().name());
        self.whole += usize::from(graph.whole);
        for winner in Color::ALL {
            let known = graph.winnable[0][winner.index()];
            if graph.whole || known {
                assert_eq!(verdict(&root, winner, 1 << 24), Some(known), "{winner:?} in {}", context(&root));
                self.unwinnable += usize::from(!known);
            } else if verdict(&root, winner, FEW_NODES) == Some(false) {
                // A door that the survey missed may be open by now, though the mate is still far off.
                for later in graph.positions.iter().rev().step_by(graph.positions.len() / 32) {
                    assert_ne!(
                        verdict(later, winner, 20_000),
                        Some(true),
                        "{winner:?} in {}",
                        context(&root)
                    );
                }
            }
            let winnable = graph.positions.iter().zip(&graph.winnable).filter(|(_, can)| can[winner.index()]);
            for (position, _) in winnable.clone().step_by(winnable.count() / 64 + 1) {
                assert_ne!(
                    verdict(position, winner, FEW_NODES),
                    Some(false),
                    "{winner:?} in {}",
                    context(position)
                );
                assert!(!is_drawn_for_good(position), "{}", context(position));
                self.winnable += 1;
            }
        }
    }
}

fn check_small_positions(count: usize, limit: usize) {
    let (mut random, mut coverage) = (Rng::with_seed(count as u64), Coverage::default());
    for _ in 0..count {
        coverage.check(small_position(&mut random), limit);
    }
    println!("{count} small positions: {coverage:?}");
    assert!(coverage.whole > count / 20 && coverage.unwinnable > count / 20 && coverage.winnable > count);
}

#[test]
fn verdicts_on_small_positions_match_a_plain_search() {
    check_small_positions(150, 3000);
}

#[test]
#[ignore = "needs a release build"]
fn exhaustive_small_positions() {
    check_small_positions(5000, 10_000);
}
