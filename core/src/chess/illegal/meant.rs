//! What an illegal move may have been a slip for.

use super::IllegalMove;
use crate::chess::{Bitboard, Move, Piece, Position, Square, attacks};

const MOST_SUGGESTIONS: usize = 5;

/// What the text of an illegal move asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Aim {
    /// The pieces of either side that fit the text.
    pub(super) movers: Bitboard,
    pub(super) piece: Option<Piece>,
    pub(super) to: Square,
}

impl IllegalMove {
    /// The few legal moves that differ least from this one, the likeliest first. `position` is where it was refused.
    ///
    /// ```
    /// use autochess::chess::Position;
    /// use autochess::chess::notation::MoveError;
    ///
    /// let start = Position::initial();
    /// let Err(MoveError::Illegal(illegal)) = start.parse_move("Nf6") else { panic!("it is legal") };
    /// assert_eq!(start.san(illegal.near_misses(&start)[0]), "Nf3");
    /// assert!(illegal.suits_other_side(&start));
    /// ```
    pub fn near_misses(&self, position: &Position) -> Vec<Move> {
        let Some(Aim { movers, piece, to }) = self.aim else { return Vec::new() };
        let remoteness = |mv: Move| {
            let (is_mover, target) = (movers.contains(mv.from()), position.destination(mv));
            // The same square, as the other side would count the ranks.
            let is_mirrored = target.index() == to.index() ^ 56;
            match target == to {
                true if piece == position.board().piece_at(mv.from()) => Some(0),
                true => Some(2),
                false if is_mover && is_mirrored => Some(1),
                false => (is_mover && attacks::king(to).contains(target)).then_some(3),
            }
        };
        let mut near: Vec<_> =
            position.legal_moves().iter().filter_map(|&mv| Some((remoteness(mv)?, mv))).collect();
        near.sort_by_key(|&(remoteness, _)| remoteness);
        near.into_iter().map(|(_, mv)| mv).take(MOST_SUGGESTIONS).collect()
    }

    /// Whether the side that is waiting could make the move.
    pub fn suits_other_side(&self, position: &Position) -> bool {
        let Some((aim, pass)) = self.aim.zip(position.null_move()) else { return false };
        position
            .after(pass)
            .legal_moves()
            .iter()
            .any(|mv| aim.movers.contains(mv.from()) && mv.to() == aim.to)
    }
}
