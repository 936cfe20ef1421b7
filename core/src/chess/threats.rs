//! Checks and pins, described for a player.

use super::{Bitboard, Position, Square, attacks};

/// A check, and the ways out of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Check {
    /// The king in check.
    pub king: Square,
    /// The one or two pieces that give it.
    pub checkers: Bitboard,
    /// The squares between them and the king.
    pub ray: Bitboard,
    /// The squares of the ray that a legal move interposes on.
    pub blocks: Bitboard,
    /// The squares that the king can go to.
    pub escapes: Bitboard,
}

/// A piece that alone shields its king from an enemy slider.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pin {
    /// Where the pinned piece stands.
    pub square: Square,
    /// Where the slider stands.
    pub by: Square,
}

impl Position {
    /// The check that the side to move is in.
    ///
    /// ```
    /// use autochess::chess::{Position, Rules, Square};
    ///
    /// let position = Position::from_fen("1k2r3/8/8/8/8/8/R7/4K3 w - - 0 1", Rules::Standard)?;
    /// let check = position.check().ok_or("no check")?;
    /// assert_eq!((check.checkers, check.blocks), (Square::E8.bitboard(), Square::E2.bitboard()));
    /// assert_eq!(check.escapes.count(), 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn check(&self) -> Option<Check> {
        let (king, checkers) = (self.king(self.turn()), self.checkers());
        if checkers.is_empty() {
            return None;
        }
        let ray = checkers.into_iter().flat_map(|checker| attacks::between(king, checker)).collect();
        let moves = self.legal_moves();
        let targets = |by_king: bool| -> Bitboard {
            moves.iter().filter(|mv| (mv.from() == king) == by_king).map(|mv| mv.to()).collect()
        };
        Some(Check { king, checkers, ray, blocks: targets(false) & ray, escapes: targets(true) })
    }

    /// The pieces of the side to move that are pinned to their king.
    ///
    /// ```
    /// use autochess::chess::{Position, Rules, Square};
    ///
    /// let position = Position::from_fen("4k3/8/8/8/1b6/2N5/8/4K3 w - - 0 1", Rules::Standard)?;
    /// let pins = position.pins();
    /// assert_eq!((pins[0].square, pins[0].by), (Square::C3, Square::B4));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn pins(&self) -> Vec<Pin> {
        let (us, constraints) = (self.turn(), self.constraints());
        let pinners = (constraints.straight_pins | constraints.diagonal_pins) & self.board().side(!us);
        let pin = |by| {
            Some(Pin { square: (attacks::between(self.king(us), by) & self.board().side(us)).first()?, by })
        };
        pinners.into_iter().filter_map(pin).collect()
    }
}
