//! A position as the search holds it: with a mailbox and hash keys, kept up to date by each move.

use crate::chess::cpu::Cpu;
use crate::chess::movegen::Constraints;
use crate::chess::{Color, ColoredPiece, Move, Piece, Position, Square, zobrist};
use crate::engine::eval::Delta;

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) position: Position,
    mailbox: [Option<Piece>; 64],
    /// The key of each side's pieces other than pawns.
    pub(super) piece_keys: [u64; 2],
    pub(super) pawn_key: u64,
    /// Equal to [`Position::key`].
    pub(super) key: u64,
    /// Stale from a move until [`Self::find_constraints`].
    pub(super) constraints: Constraints,
}

impl Node {
    pub(super) fn new(position: &Position) -> Self {
        let mut node = Self {
            position: *position,
            mailbox: [None; 64],
            piece_keys: [0; 2],
            pawn_key: 0,
            key: position.key(),
            constraints: position.constraints(),
        };
        position.board().iter().for_each(|(square, colored)| node.place((colored, square)));
        node
    }

    #[inline(always)]
    pub(super) fn turn(&self) -> Color {
        self.position.turn()
    }

    #[inline(always)]
    pub(super) fn in_check(&self) -> bool {
        self.constraints.checkers.any()
    }

    /// The piece that makes the legal move `mv`.
    #[inline(always)]
    pub(super) fn mover(&self, mv: Move) -> ColoredPiece {
        ColoredPiece::new(self.turn(), self.mailbox[mv.from().index()].unwrap_or(Piece::Pawn))
    }

    #[inline(always)]
    pub(super) fn captured(&self, mv: Move) -> Option<Piece> {
        if mv.castling_side().is_some() { None } else { self.mailbox[mv.capture_square().index()] }
    }

    /// Whether `mv` captures or takes a pawn to the last rank, as the generator divides moves.
    #[inline(always)]
    pub(super) fn is_noisy(&self, mv: Move) -> bool {
        let last_rank = matches!(mv.to().rank().index(), 0 | 7);
        self.captured(mv).is_some() | (last_rank & (self.mover(mv).piece == Piece::Pawn))
    }

    /// Whether the mover has more than king and pawns, which makes zugzwang unlikely.
    #[inline(always)]
    pub(super) fn has_non_pawn_material(&self) -> bool {
        let board = self.position.board();
        (board.side(self.turn()) & !board.pieces(Piece::Pawn)).has_several()
    }

    /// The key after `mv`, unless the move is a special one or changes a right.
    #[inline(always)]
    pub(super) fn likely_key_after(&self, mover: ColoredPiece, mv: Move, captured: Option<Piece>) -> u64 {
        let taken =
            captured.map_or(0, |piece| zobrist::piece(ColoredPiece::new(!mover.color, piece), mv.to()));
        self.key
            ^ zobrist::piece(mover, mv.from())
            ^ zobrist::piece(mover, mv.to())
            ^ taken
            ^ zobrist::BLACK_TO_MOVE
    }

    /// Makes the legal move `mv`.
    #[inline(always)]
    pub(super) fn play(
        &mut self,
        cpu: impl Cpu,
        mover: ColoredPiece,
        mv: Move,
        captured: Option<Piece>,
    ) -> Delta {
        let delta = Delta::of(mover, mv, captured);
        self.position.apply(cpu, mover, mv, captured.is_some());
        self.remove(delta.removed);
        if let Some(other) = delta.also_removed {
            self.remove(other);
        }
        self.place(delta.added);
        if let Some(rook) = delta.also_added {
            self.place(rook);
        }
        self.update_key();
        delta
    }

    /// Lets the other side move again.
    #[inline(always)]
    pub(super) fn pass(&mut self) {
        self.position.flip_turn(self.turn());
        self.update_key();
    }

    #[inline(always)]
    pub(super) fn find_constraints(&mut self) {
        self.constraints = self.position.constraints();
    }

    #[inline(always)]
    fn update_key(&mut self) {
        self.key = self.pawn_key ^ self.piece_keys[0] ^ self.piece_keys[1] ^ zobrist::state(&self.position);
    }

    #[inline(always)]
    fn remove(&mut self, (colored, square): (ColoredPiece, Square)) {
        self.mailbox[square.index()] = None;
        self.toggle_key(colored, square);
    }

    #[inline(always)]
    fn place(&mut self, (colored, square): (ColoredPiece, Square)) {
        self.mailbox[square.index()] = Some(colored.piece);
        self.toggle_key(colored, square);
    }

    #[inline(always)]
    fn toggle_key(&mut self, colored: ColoredPiece, square: Square) {
        let key = if colored.piece == Piece::Pawn {
            &mut self.pawn_key
        } else {
            &mut self.piece_keys[colored.color.index()]
        };
        *key ^= zobrist::piece(colored, square);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Rules;
    use crate::chess::cpu::Portable;
    use crate::chess::movegen::{self, Each, Wanted};

    #[test]
    fn random_play_keeps_keys_and_mailbox_right_and_agrees_with_the_generator_on_noise() {
        let mut random = fastrand::Rng::with_seed(5);
        for &rules in Rules::ALL.iter().cycle().take(150) {
            let mut node = Node::new(&Position::initial_under(rules));
            for _ in 0..200 {
                let Some(mv) = random.choice(node.position.legal_moves()) else { break };
                let mut noisy = false;
                let mut note = Each(|other| noisy |= other == mv);
                movegen::generate(Portable, &node.position, &node.constraints, Wanted::NOISY, &mut note);
                assert_eq!(node.is_noisy(mv), noisy);
                let expected = Node::new(&node.position.after(mv));
                node.play(Portable, node.mover(mv), mv, node.captured(mv));
                node.find_constraints();
                assert_eq!((node.position, node.mailbox), (expected.position, expected.mailbox));
                assert_eq!((node.key, node.pawn_key), (expected.key, expected.pawn_key));
            }
        }
    }
}
