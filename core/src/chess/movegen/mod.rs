//! The generator of legal moves.
//!
//! A check mask and two pin masks ([`Constraints`]) rule illegal moves out before they exist.
//! Moves go to a [`Visitor`] as sets, so counting, listing and checking share this one generator.

mod alphabetical;
mod constraints;
mod king;
mod pawns;
mod successors;
mod visitors;

pub(crate) use constraints::Constraints;
pub(crate) use pawns::en_passant_capturers;
pub(crate) use successors::{side, successors};
pub(crate) use visitors::{Count, Each, Find, List, Visitor};

use super::cpu::Cpu;
use super::{Bitboard, Color, Piece, Position, attacks};

/// Which moves to generate.
#[derive(Clone, Copy)]
pub(crate) struct Wanted {
    /// Captures and moves of pawns to the last rank.
    pub(crate) noisy: bool,
    /// All others.
    pub(crate) quiet: bool,
    /// Only of the pieces on these squares.
    pub(crate) from: Bitboard,
}

impl Wanted {
    pub(crate) const ALL: Self = Self { noisy: true, quiet: true, from: Bitboard::FULL };
    pub(crate) const NOISY: Self = Self { quiet: false, ..Self::ALL };
    pub(crate) const QUIET: Self = Self { noisy: false, ..Self::ALL };
}

/// One run of the generator. `us` is a constant wherever this is inlined.
struct Generator<'a, C> {
    cpu: C,
    position: &'a Position,
    constraints: &'a Constraints,
    wanted: Wanted,
    us: Color,
}

/// Hands the wanted legal moves to `visitor`.
#[inline(always)]
pub(crate) fn generate(
    cpu: impl Cpu,
    position: &Position,
    constraints: &Constraints,
    wanted: Wanted,
    visitor: &mut impl Visitor,
) {
    match position.turn() {
        Color::White => generate_for(Color::White, cpu, position, constraints, wanted, visitor),
        Color::Black => generate_for(Color::Black, cpu, position, constraints, wanted, visitor),
    }
}

/// [`generate`], for callers that know at compile time that `us` is to move.
#[inline(always)]
pub(crate) fn generate_for(
    us: Color,
    cpu: impl Cpu,
    position: &Position,
    constraints: &Constraints,
    wanted: Wanted,
    visitor: &mut impl Visitor,
) {
    let generator = Generator { cpu, position, constraints, wanted, us };
    if constraints.forbid_nothing() {
        // The usual case. Told so by a constant, the compiler leaves out every mask.
        let generator = Generator { constraints: &Constraints::NONE, ..generator };
        generator.pawn_moves(visitor);
        generator.piece_moves(visitor);
    } else if !constraints.checkers.has_several() {
        generator.pawn_moves(visitor);
        generator.piece_moves(visitor);
    }
    generator.king_moves(visitor);
}

impl<C: Cpu> Generator<'_, C> {
    /// Our pieces whose moves are wanted.
    #[inline(always)]
    fn movers(&self) -> Bitboard {
        self.position.board().side(self.us) & self.wanted.from
    }

    /// Where a wanted move of anything but a pawn can end.
    #[inline(always)]
    fn destinations(&self) -> Bitboard {
        let board = self.position.board();
        match (self.wanted.noisy, self.wanted.quiet) {
            (true, true) => !board.side(self.us),
            (true, false) => board.side(!self.us),
            (false, _) => !board.occupied(),
        }
    }

    /// Knights and sliders.
    #[inline(always)]
    fn piece_moves(&self, visitor: &mut impl Visitor) {
        let board = self.position.board();
        let occupied = board.occupied();
        let Constraints { check_mask, straight_pins, diagonal_pins, .. } = *self.constraints;
        let allowed = self.destinations() & check_mask;
        let free = self.movers() & !(straight_pins | diagonal_pins);

        for from in free & board.pieces(Piece::Knight) {
            visitor.moves(Piece::Knight, from, attacks::knight(from) & allowed);
        }
        for from in free & board.pieces(Piece::Bishop) {
            visitor.moves(Piece::Bishop, from, self.cpu.bishop(from, occupied) & allowed);
        }
        for from in free & board.pieces(Piece::Rook) {
            visitor.moves(Piece::Rook, from, self.cpu.rook(from, occupied) & allowed);
        }
        for from in free & board.pieces(Piece::Queen) {
            let reach = self.cpu.bishop(from, occupied) | self.cpu.rook(from, occupied);
            visitor.moves(Piece::Queen, from, reach & allowed);
        }
        // A pinned slider cannot reach another pin's ray of the same kind, so one mask serves all.
        let pinned = (diagonal_pins & board.diagonal_sliders()) | (straight_pins & board.straight_sliders());
        for from in self.movers() & pinned {
            let along_pin = if diagonal_pins.contains(from) {
                self.cpu.bishop(from, occupied) & diagonal_pins
            } else {
                self.cpu.rook(from, occupied) & straight_pins
            };
            visitor.moves(board.piece_on(from), from, along_pin & allowed);
        }
    }
}
