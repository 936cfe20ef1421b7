//! Whether a side can still mate, by any series of legal moves however cooperative.

mod material;

use std::collections::{HashSet, VecDeque};

use super::{Color, Move, Position};

/// What [`prove`] found out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Proof {
    /// These moves, played from the position, end in mate by the side asked about.
    Winnable(Vec<Move>),
    /// No series of legal moves does.
    Unwinnable,
    /// The limit ran out first, or the search was stopped.
    Undetermined,
}

/// A limit for [`prove`] that takes about a second to use up.
pub const DEFAULT_NODES: u64 = 4_000_000;

/// Looks for a mate by `winner`, or a proof that there is none, among at most `nodes` positions.
pub fn prove(position: &Position, winner: Color, nodes: u64, stop: &dyn Fn() -> bool) -> Proof {
    let mut seen = HashSet::new();
    let mut queue = VecDeque::from([(*position, Vec::new())]);
    while let Some((position, line)) = queue.pop_front() {
        let moves = position.legal_moves();
        if moves.is_empty() && position.turn() != winner && position.checkers().any() {
            return Proof::Winnable(line);
        }
        if material::cannot_mate(position.board(), winner) {
            continue;
        }
        if seen.len() as u64 >= nodes.min(100_000) || stop() {
            return Proof::Undetermined;
        }
        for mv in moves {
            let next = Position { halfmove_clock: 0, fullmove_number: 1, ..position.after(mv) };
            if seen.insert(next) {
                queue.push_back((next, [&line[..], &[mv]].concat()));
            }
        }
    }
    Proof::Unwinnable
}

/// Whether a quick look proves that neither side can mate.
pub(super) fn is_dead(position: &Position) -> bool {
    Color::ALL.into_iter().all(|winner| material::cannot_mate(position.board(), winner))
}
