//! Opening, middlegame or endgame.

use crate::chess::{Color, Piece, Position, Rank};

/// Counts of knights, bishops, rooks and queens, of both sides together.
const FEWEST_OPENING_PIECES: u32 = 11;
const MOST_ENDGAME_PIECES: u32 = 6;
const LAST_OPENING_MOVE: u32 = 15;

/// A stage of the game. In a review, it never goes back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Phase {
    /// Up to move 15, while a knight or bishop is on its first rank and at most three pieces are gone.
    Opening,
    /// Neither of the others.
    Middlegame,
    /// At most six pieces are left, besides kings and pawns.
    Endgame,
}

impl Phase {
    /// In the order of play.
    pub const ALL: [Self; 3] = [Self::Opening, Self::Middlegame, Self::Endgame];

    /// `opening`, `middlegame` or `endgame`.
    pub const fn name(self) -> &'static str {
        ["opening", "middlegame", "endgame"][self as usize]
    }

    /// The phase that `position` looks to be in.
    pub fn of(position: &Position) -> Self {
        let board = position.board();
        let minors = board.pieces(Piece::Knight) | board.pieces(Piece::Bishop);
        let pieces = (minors | board.straight_sliders()).count();
        let is_developing =
            |color| (minors & board.side(color) & Rank::First.relative_to(color).bitboard()).any();
        if pieces <= MOST_ENDGAME_PIECES {
            Self::Endgame
        } else if pieces >= FEWEST_OPENING_PIECES
            && position.fullmove_number() <= LAST_OPENING_MOVE
            && Color::ALL.into_iter().any(is_developing)
        {
            Self::Opening
        } else {
            Self::Middlegame
        }
    }
}
