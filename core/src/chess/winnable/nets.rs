//! Mating nets: the squares where a king could ever be attacked with no flight square.

use arrayvec::ArrayVec;

use super::budget::{Budget, Spent};
use super::reach::Reach;
use super::sets::around;
use crate::chess::{Bitboard, Color, Piece, Position, Square, attacks};

/// Every square that `winner` might mate on, from a position that is not mate already.
/// With none, `winner` cannot mate.
pub(super) fn possible(position: &Position, winner: Color, budget: &mut Budget) -> Result<Bitboard, Spent> {
    let Some(reach) = Reach::survey(position, winner, budget)? else { return Ok(Bitboard::FULL) };
    let nets = Nets::new(&reach, position, winner);
    let checkable = reach.kings[(!winner).index()] & reach.attacks[winner.index()];
    budget.spend(checkable.count().into())?;
    let squares: Bitboard = checkable.into_iter().filter(|&king| nets.can_close_on(king)).collect();
    // A mate on the very next move needs no step by the losing king before it.
    let at_once = position.king(!winner).bitboard() & checkable & !squares;
    if nets.king_moves_last && at_once.any() && position.turn() == winner {
        let moves = position.legal_moves();
        budget.spend(moves.len() as u64)?;
        if moves.iter().any(|&mv| position.after(mv).is_checkmate()) {
            return Ok(squares | at_once);
        }
    }
    Ok(squares)
}

/// Whether a move may have blocked a path for good, so that a new survey could rule out more mates.
pub(super) fn may_have_changed(before: &Position, after: &Position) -> bool {
    let (old, new) = (before.board(), after.board());
    old.pieces(Piece::Pawn) != new.pieces(Piece::Pawn)
        || old.occupied().count() != new.occupied().count()
        || before.checkers().any()
}

struct Nets<'a> {
    reach: &'a Reach,
    winner: Color,
    /// Where each of the loser's pieces could stand in its king's way.
    blockers: ArrayVec<Bitboard, 15>,
    /// Whether the loser's last move must be a step of the king.
    king_moves_last: bool,
}

impl<'a> Nets<'a> {
    fn new(reach: &'a Reach, position: &Position, winner: Color) -> Self {
        let blockers = reach.of(!winner).map(|range| range.anywhere()).collect();
        let king_moves_last = reach.only_king_moves(!winner) && position.castling_rooks().is_empty();
        Self { reach, winner, blockers, king_moves_last }
    }

    /// Whether every flight from `king` could be attacked or filled at once.
    fn can_close_on(&self, king: Square) -> bool {
        let flights = attacks::king(king) & !self.reach.attacks[self.winner.index()];
        let apart = !attacks::king(king) & !king.bitboard();
        let helpers = self.reach.kings[self.winner.index()] & around(flights) & apart;
        self.can_fill(flights)
            || helpers.into_iter().any(|helper| {
                self.can_fill(flights & !attacks::king(helper)) && self.can_come_to(king, helper)
            })
    }

    /// Whether the kings could stand so at a mate. If the losing king has just moved, it came from
    /// out of the other's reach, or else the other has moved since and uncovered the check.
    fn can_come_to(&self, king: Square, helper: Square) -> bool {
        let origins = attacks::king(king) & self.reach.kings[(!self.winner).index()];
        !self.king_moves_last
            || (origins & !attacks::king(helper)).any()
            || self.reach.could_uncover(self.winner, helper, king)
    }

    /// Whether each of `flights` could hold a piece of its own.
    fn can_fill(&self, flights: Bitboard) -> bool {
        let mut assigned = [None; 15];
        flights.count() as usize <= self.blockers.len()
            && flights.into_iter().all(|square| self.assign(square, &mut assigned, &mut [false; 15]))
    }

    /// Assigns a blocker to `square`, reassigning others if need be (an augmenting path in a matching).
    fn assign(&self, square: Square, assigned: &mut [Option<Square>; 15], visited: &mut [bool; 15]) -> bool {
        for (blocker, range) in self.blockers.iter().enumerate() {
            if range.contains(square)
                && !std::mem::replace(&mut visited[blocker], true)
                && assigned[blocker].is_none_or(|held| self.assign(held, assigned, visited))
            {
                assigned[blocker] = Some(square);
                return true;
            }
        }
        false
    }
}
