//! The quick test for a dead position, which runs whenever a game's state is asked for.
//!
//! It surveys positions that look locked, and follows play for as long as it is nearly forced.
//! The conditions for starting only save time: giving up just leaves the game ongoing.

use arrayvec::ArrayVec;

use super::budget::{Budget, Spent};
use super::packed::Packed;
use super::sets::touched;
use super::{material, nets};
use crate::chess::{Bitboard, Board, Color, ColoredPiece, Piece, Position, attacks};

/// The most work done, in the nodes of [`prove`](super::prove).
const NODES: u64 = 600;
/// The most positions whose moves are followed, which also bounds the recursion.
const FOLLOWED: usize = 40;
/// The most moves that count as nearly forced.
const FEW_MOVES: u32 = 4;

/// Whether a quick look proves that neither side can mate. `moves` counts the legal moves.
#[inline]
pub(in crate::chess) fn is_dead(position: &Position, moves: u32) -> bool {
    let may_mate = Color::ALL.map(|winner| !material::cannot_mate(position, winner));
    if may_mate != [false; 2] && !looks_locked(position.board()) && !is_narrow(position, moves) {
        return false;
    }
    let mut proof = QuickProof { budget: Budget::new(NODES, &|| false), followed: ArrayVec::new() };
    proof.finds_no_mate(position, may_mate, true).unwrap_or(false)
}

struct QuickProof<'a> {
    budget: Budget<'a>,
    followed: ArrayVec<Packed, FOLLOWED>,
}

impl QuickProof<'_> {
    /// `may_mate` says which sides have yet to be ruled out on the way here.
    fn finds_no_mate(
        &mut self,
        position: &Position,
        mut may_mate: [bool; 2],
        survey: bool,
    ) -> Result<bool, Spent> {
        self.budget.spend(1)?;
        let moves = position.count_legal_moves();
        if moves == 0 {
            return Ok(position.checkers().is_empty());
        }
        let survey = survey && looks_locked(position.board());
        for winner in Color::ALL {
            let hope = &mut may_mate[winner.index()];
            *hope = *hope
                && !material::cannot_mate(position, winner)
                && !(survey && nets::possible(position, winner, &mut self.budget)?.is_empty());
        }
        // A position met again needs no second look: one failure anywhere ends the whole search.
        let packed = Packed::new(position);
        if may_mate == [false; 2] || self.followed.contains(&packed) {
            return Ok(true);
        }
        if !is_narrow(position, moves) || self.followed.try_push(packed).is_err() {
            return Ok(false);
        }
        for mv in position.legal_moves() {
            let next = position.after(mv);
            if !self.finds_no_mate(&next, may_mate, nets::may_have_changed(position, &next))? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// Whether the mover has few moves or is in check, or the other side, as things stand, has none.
fn is_narrow(position: &Position, moves: u32) -> bool {
    let waiting = !position.turn();
    moves <= FEW_MOVES
        || position.checkers().any()
        || free_pawns(position.board(), waiting).is_empty() && {
            let mut passed = *position;
            passed.flip_turn(!waiting);
            !passed.has_legal_move()
        }
}

/// Whether a third of the pawns are blocked; all of them, if a knight, a rook or a queen can move.
fn looks_locked(board: &Board) -> bool {
    let pawns = board.pieces(Piece::Pawn);
    let free = free_pawns(board, Color::White) | free_pawns(board, Color::Black);
    if free.is_empty() {
        return pawns.any();
    }
    let steps = touched(ColoredPiece::new(Color::White, Piece::Rook), board.straight_sliders())
        | attacks::knights(board.pieces(Piece::Knight));
    (steps & !board.occupied()).is_empty() && free.count() * 3 <= pawns.count() * 2
}

fn free_pawns(board: &Board, color: Color) -> Bitboard {
    board.pieces_of(color, Piece::Pawn) & (!board.occupied()).shift(-color.forward())
}
