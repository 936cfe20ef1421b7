//! Making each move as it is generated, with no list between.

use super::{Constraints, Visitor, Wanted};
use crate::chess::cpu::{Cpu, dispatch};
use crate::chess::{Bitboard, Color, ColoredPiece, Move, Piece, Position, Square};

impl Position {
    /// Calls `visit` with each legal move and the position that it leads to. This is quicker than
    /// [`Self::legal_moves`] and [`Self::play`], which checks each move again.
    ///
    /// ```
    /// use autochess::chess::Position;
    ///
    /// let mut replies = 0;
    /// Position::initial().for_each_successor(|_, next| replies += next.legal_moves().len());
    /// assert_eq!(replies, 400);
    /// ```
    pub fn for_each_successor(&self, mut visit: impl FnMut(Move, &Self)) {
        dispatch!(cpu => cpu.run(
            #[inline(always)]
            || match self.turn() {
                Color::White => successors::<true>(cpu, self, &mut visit),
                Color::Black => successors::<false>(cpu, self, &mut visit),
            }
        ));
    }
}

pub(crate) const fn side(white: bool) -> Color {
    if white { Color::White } else { Color::Black }
}

/// [`Position::for_each_successor`], for callers that know at compile time whose turn it is.
#[inline(always)]
pub(crate) fn successors<const WHITE: bool>(
    cpu: impl Cpu,
    position: &Position,
    visit: impl FnMut(Move, &Position),
) {
    let (us, mut maker) = (side(WHITE), Maker::<_, _, WHITE> { cpu, position, visit });
    super::generate_for(us, cpu, position, &Constraints::on(us, position), Wanted::ALL, &mut maker);
}

struct Maker<'a, C, F, const WHITE: bool> {
    cpu: C,
    position: &'a Position,
    visit: F,
}

impl<C: Cpu, F: FnMut(Move, &Position), const WHITE: bool> Maker<'_, C, F, WHITE> {
    #[inline(always)]
    fn make(&mut self, piece: Piece, mv: Move, takes: bool) {
        let mut next = *self.position;
        next.apply(self.cpu, ColoredPiece::new(side(WHITE), piece), mv, takes);
        (self.visit)(mv, &next);
    }

    #[inline(always)]
    fn enemies(&self) -> Bitboard {
        self.position.board().side(side(!WHITE))
    }
}

impl<C: Cpu, F: FnMut(Move, &Position), const WHITE: bool> Visitor for Maker<'_, C, F, WHITE> {
    #[inline(always)]
    fn single(&mut self, mv: Move) {
        self.make(
            self.position.board().piece_on(mv.from()),
            mv,
            self.enemies().contains(mv.capture_square()),
        );
    }

    #[inline(always)]
    fn moves(&mut self, piece: Piece, from: Square, targets: Bitboard) {
        for to in targets {
            self.make(piece, Move::plain(from, to), self.enemies().contains(to));
        }
    }

    #[inline(always)]
    fn pawn_moves(&mut self, step: i8, targets: Bitboard) {
        for to in targets {
            self.make(Piece::Pawn, Move::plain(to.offset(-step), to), step % 8 != 0);
        }
    }
}
