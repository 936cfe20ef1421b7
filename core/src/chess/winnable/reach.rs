//! Every square that each piece could ever stand on.
//!
//! The survey begins by supposing that no piece ever moves or is taken, and widens the ranges until
//! no move leads out of them. What is left therefore holds in every position that play can reach.

use arrayvec::ArrayVec;

use super::budget::{Budget, Spent};
use super::material::END_RANKS;
use super::sets::{ahead, around, flood, touched};
use crate::chess::cpu::{Cpu, Portable};
use crate::chess::{
    Bitboard, Board, CastlingSide, Color, ColoredPiece, Piece, Position, Rank, Square, attacks,
};

/// Everywhere that one piece could ever stand or attack.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Range {
    pub(super) colored: ColoredPiece,
    pub(super) home: Square,
    /// Where it could stand as it is.
    pub(super) squares: Bitboard,
    /// Where it could stand once promoted, were it a queen and a knight in one.
    pub(super) promoted: Bitboard,
    /// What it could attack.
    pub(super) attacks: Bitboard,
}

impl Range {
    pub(super) fn anywhere(&self) -> Bitboard {
        self.squares | self.promoted
    }
}

pub(super) struct Reach {
    /// Every piece but the kings.
    pub(super) ranges: ArrayVec<Range, 30>,
    pub(super) kings: [Bitboard; 2],
    /// The pieces that never move and are never taken.
    pub(super) fixed: Bitboard,
    /// What each side's fixed pieces attack for good.
    pub(super) guarded: [Bitboard; 2],
    /// What each side's pieces, but for the king, could attack.
    pub(super) attacks: [Bitboard; 2],
    /// Where each side's pieces, but for the king, could stand.
    stands: [Bitboard; 2],
    /// The pawns that never leave their files, promote or are taken: no pawn gets past one.
    confined: Bitboard,
}

impl Reach {
    /// `None` if a pawn of `may_mate` could promote, which leaves little to be ruled out.
    pub(super) fn survey(
        position: &Position,
        may_mate: Color,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Spent> {
        if has_passed_pawn(position.board(), may_mate) {
            return Ok(None);
        }
        let mut reach = Self::at_rest(position);
        loop {
            budget.spend(2 + reach.ranges.len() as u64 / 4)?;
            let changed = reach.widen(position) | reach.unfix(position);
            if reach.of(may_mate).any(|range| range.promoted.any()) {
                return Ok(None);
            } else if !changed {
                return Ok(Some(reach));
            }
        }
    }

    pub(super) fn of(&self, color: Color) -> impl Iterator<Item = &Range> {
        self.ranges.iter().filter(move |range| range.colored.color == color)
    }

    pub(super) fn only_king_moves(&self, color: Color) -> bool {
        self.of(color).all(|range| !range.squares.has_several())
    }

    /// Whether `color`'s king could uncover a check on `target` by stepping to `to`.
    pub(super) fn could_uncover(&self, color: Color, to: Square, target: Square) -> bool {
        let origins = attacks::king(to) & self.kings[color.index()] & !attacks::king(target);
        let lines = [Portable.bishop(target, self.fixed), Portable.rook(target, self.fixed)];
        self.of(color).any(|range| {
            let lines = match range.colored.piece {
                Piece::Bishop => lines[0],
                Piece::Rook => lines[1],
                _ if range.colored.piece == Piece::Queen || range.promoted.any() => lines[0] | lines[1],
                _ => Bitboard::EMPTY,
            };
            (lines & origins & range.attacks).any()
        })
    }

    /// The squares that the fixed pieces leave to `color`'s, to stand on or to take on.
    fn open(&self, position: &Position, color: Color) -> Bitboard {
        !(self.fixed & (position.board().side(color) | position.board().pieces(Piece::King)))
    }

    /// The same for its king.
    fn safe(&self, position: &Position, color: Color) -> Bitboard {
        self.open(position, color) & !self.guarded[(!color).index()]
    }

    fn at_rest(position: &Position) -> Self {
        let board = position.board();
        let mut ranges = ArrayVec::new();
        for color in Color::ALL {
            for &piece in &Piece::ALL[..5] {
                ranges.extend(board.pieces_of(color, piece).into_iter().map(|home| Range {
                    colored: ColoredPiece::new(color, piece),
                    home,
                    squares: home.bitboard(),
                    promoted: Bitboard::EMPTY,
                    attacks: Bitboard::EMPTY,
                }));
            }
        }
        // A pawn that can be taken en passant stands, in effect, on the square that it skipped too.
        if let Some(skipped) = position.en_passant() {
            let pawn = skipped.offset(-position.turn().forward());
            for range in ranges.iter_mut().filter(|range| range.home == pawn) {
                range.squares |= skipped.bitboard();
            }
        }
        Self {
            ranges,
            kings: Color::ALL.map(|color| position.king(color).bitboard()),
            fixed: board.occupied(),
            guarded: [Bitboard::EMPTY; 2],
            attacks: [Bitboard::EMPTY; 2],
            stands: [Bitboard::EMPTY; 2],
            confined: board.pieces(Piece::Pawn),
        }
    }

    /// Lets each piece go wherever the pieces that still count as fixed allow.
    /// Returns whether any range grew.
    fn widen(&mut self, position: &Position) -> bool {
        let board = position.board();
        self.guarded = Color::ALL.map(|color| {
            let guards =
                |piece| touched(ColoredPiece::new(color, piece), board.pieces_of(color, piece) & self.fixed);
            Piece::ALL.into_iter().fold(Bitboard::EMPTY, |guarded, piece| guarded | guards(piece))
        });
        let kings = self.kings;
        self.castle(position);
        for color in Color::ALL {
            let safe = self.safe(position, color);
            let squares = flood(self.kings[color.index()], safe & !self.fixed, around);
            let prey = around(squares) & safe & self.fixed;
            self.kings[color.index()] = squares;
            self.kings[color.index()] |=
                prey.into_iter().filter(|&square| !self.taking_stalemates(position, color, square)).collect();
        }
        let mut grew = self.kings != kings;
        for index in 0..self.ranges.len() {
            let mut range = self.ranges[index];
            let (colored, open) = (range.colored, self.open(position, range.colored.color));
            if colored.piece == Piece::Pawn {
                self.advance(&mut range, open);
            } else {
                range.squares = flood(range.squares, open, |from| touched(colored, from));
                range.attacks = touched(colored, range.squares);
            }
            self.stands[colored.color.index()] |= range.anywhere();
            self.attacks[colored.color.index()] |= range.attacks;
            grew |= std::mem::replace(&mut self.ranges[index], range) != range;
        }
        grew
    }

    /// Whether `color`'s king, by taking the piece on `square`, would always give stalemate.
    /// The game ends with such a move, so it frees no other piece.
    fn taking_stalemates(&self, position: &Position, color: Color, square: Square) -> bool {
        let refuges = self.kings[(!color).index()] & !attacks::king(square);
        (around(refuges) & self.safe(position, !color) & !attacks::king(square)).is_empty()
            && self.kings[color.index()].has_several()
            && self.only_king_moves(!color)
            && position.castling_rooks().is_empty()
            && refuges.into_iter().all(|king| !self.could_uncover(color, square, king))
    }

    /// In Chess960 castling can move a king and a rook that have no other move.
    fn castle(&mut self, position: &Position) {
        for rook in self.ranges.iter_mut().filter(|range| position.castling_rooks().contains(range.home)) {
            let (color, king) = (rook.colored.color, position.king(rook.colored.color));
            let side = CastlingSide::of(king, rook.home);
            let (king_to, rook_to) = (side.king_to(color).bitboard(), side.rook_to(color).bitboard());
            if ((king_to | rook_to) & self.fixed & !king.bitboard() & !rook.home.bitboard()).is_empty()
                && (attacks::between(king, rook.home) & self.fixed).is_empty()
            {
                self.kings[color.index()] |= king_to;
                rook.squares |= rook_to;
            }
        }
    }

    fn advance(&self, pawn: &mut Range, open: Bitboard) {
        let color = pawn.colored.color;
        let prey = self.stands[(!color).index()];
        let mut walls = self.fixed;
        if (pawn.squares & !pawn.home.file().bitboard()).is_empty() {
            let in_front = ahead(color, pawn.home.bitboard()) & self.confined;
            for other in self.ranges.iter().filter(|other| in_front.contains(other.home)) {
                walls |= if other.colored.color == color {
                    other.squares & !other.squares.shift(-color.forward())
                } else {
                    other.home.bitboard()
                };
            }
        }
        pawn.squares = flood(pawn.squares, Bitboard::FULL, |from| {
            (from.shift(color.forward()) & !walls) | (attacks::pawns(color, from) & prey)
        });
        pawn.attacks = attacks::pawns(color, pawn.squares);
        let arrivals = pawn.squares & Rank::Eighth.relative_to(color).bitboard();
        if arrivals.any() && !END_RANKS.contains(pawn.home) {
            let step = |from| around(from) | attacks::knights(from);
            pawn.promoted = flood(pawn.promoted | arrivals, open, step);
            pawn.attacks |= step(pawn.promoted);
        }
    }

    /// Removes from `fixed` and `confined` the pieces that could move or be captured.
    /// Returns whether there were any.
    fn unfix(&mut self, position: &Position) -> bool {
        let before = (self.fixed, self.confined);
        let threats = Color::ALL.map(|color| self.attacks[color.index()] | self.kings[color.index()]);
        for range in &self.ranges {
            let capturable = (range.anywhere() & threats[(!range.colored.color).index()]).any();
            if capturable || range.squares.has_several() {
                self.fixed &= !range.home.bitboard();
            }
            if capturable || range.promoted.any() || (range.squares & !range.home.file().bitboard()).any() {
                self.confined &= !range.home.bitboard();
            }
        }
        for color in Color::ALL.into_iter().filter(|color| self.kings[color.index()].has_several()) {
            self.fixed &= !position.king(color).bitboard();
        }
        before != (self.fixed, self.confined)
    }
}

/// Whether a pawn of `color` has no piece in front of it.
fn has_passed_pawn(board: &Board, color: Color) -> bool {
    (board.pieces_of(color, Piece::Pawn) & !END_RANKS & !ahead(!color, board.occupied())).any()
}
