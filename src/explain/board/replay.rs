//! Moves with the positions around them.

use super::{exchange, pawns};
use crate::chess::{Board, Color, Game, Move, Piece, Position, Square};

/// A piece on its square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Placed {
    /// Where it stands.
    pub square: Square,
    /// What it is.
    pub piece: Piece,
}

/// The pieces on those of `squares` that have one.
pub(crate) fn placed(board: &Board, squares: impl IntoIterator<Item = Square>) -> Vec<Placed> {
    squares.into_iter().filter_map(|square| Some(Placed { square, piece: board.piece_at(square)? })).collect()
}

/// The position if the side to move could pass, which it cannot in check.
pub(crate) fn after_pass(position: &Position) -> Option<Position> {
    position.play(position.null_move()?)
}

/// One legal move.
#[derive(Clone, Copy)]
pub(crate) struct Ply {
    pub(crate) before: Position,
    pub(crate) after: Position,
    pub(crate) mv: Move,
    pub(crate) color: Color,
    pub(crate) piece: Piece,
    pub(crate) captured: Option<Piece>,
    pub(crate) from: Square,
    pub(crate) to: Square,
}

impl Ply {
    pub(crate) fn new(before: Position, mv: Move) -> Self {
        Self {
            before,
            after: before.after(mv),
            mv,
            color: before.turn(),
            piece: before.board().piece_on(mv.from()),
            captured: before.captured_by(mv),
            from: mv.from(),
            to: mv.castling_side().map_or(mv.to(), |side| side.king_to(before.turn())),
        }
    }

    /// Each of `moves`, which must be legal from `start`.
    pub(crate) fn all(start: &Position, moves: &[Move]) -> Vec<Self> {
        start.along(moves).map(|(before, mv)| Self::new(before, mv)).collect()
    }

    pub(crate) fn last_of(game: &Game) -> Option<Self> {
        game.start().along(game.moves()).last().map(|(before, mv)| Self::new(before, mv))
    }

    pub(crate) fn gain(&self) -> i32 {
        exchange::gain(&self.before, self.mv)
    }

    pub(crate) fn is_check(&self) -> bool {
        self.after.checkers().any()
    }

    pub(crate) fn takes_on(&self, square: Square) -> bool {
        self.captured.is_some() && self.mv.capture_square() == square
    }

    /// Whether it neither captures, promotes nor checks.
    pub(crate) fn is_quiet(&self) -> bool {
        self.gain() == 0 && !self.is_check()
    }

    /// Whether it leaves the other side little choice: it captures, checks, answers a check, attacks, or pushes a passed pawn.
    pub(crate) fn is_forcing(&self) -> bool {
        let (before, after) = (self.before.board(), self.after.board());
        let is_attacked = |square| exchange::profit(after, square) > exchange::profit(before, square);
        !self.is_quiet()
            || self.before.checkers().any()
            || pawns::passed(after, self.color).contains(self.to)
            || after.side(!self.color).into_iter().any(is_attacked)
            || self.threatens_mate()
    }

    /// Whether the mover could mate at once, were the other side to pass.
    pub(crate) fn threatens_mate(&self) -> bool {
        after_pass(&self.after)
            .is_some_and(|passed| passed.legal_moves().iter().any(|&mv| passed.after(mv).is_checkmate()))
    }

    /// The piece that moved, where it now stands.
    pub(crate) fn moved(&self) -> Placed {
        Placed { square: self.to, piece: self.after.board().piece_on(self.to) }
    }

    /// The piece that it takes, where that stood.
    pub(crate) fn victim(&self) -> Option<Placed> {
        Some(Placed { square: self.mv.capture_square(), piece: self.captured? })
    }

    /// Whether it captures, and `reply` takes back for as much.
    pub(crate) fn is_even_trade(&self, reply: Option<&Self>) -> bool {
        reply.is_some_and(|reply| reply.takes_on(self.to) && reply.gain() == self.gain())
    }

    pub(crate) fn san(&self) -> String {
        self.before.san(self.mv)
    }

    pub(crate) fn enemy_king(&self) -> Square {
        self.after.king(!self.color)
    }
}

/// What the side that moves first has gained after all of `plies`, in pawns.
pub(crate) fn balance(plies: &[Ply]) -> i32 {
    plies.iter().zip([1, -1].into_iter().cycle()).map(|(ply, sign)| sign * ply.gain()).sum()
}

/// Where the piece that stands on `square` after `plies` stood before them.
pub(crate) fn origin(plies: &[Ply], square: Square) -> Square {
    plies.iter().rev().fold(square, |square, ply| if ply.to == square { ply.from } else { square })
}

/// The first of `plies` that takes the piece which stands on `square` before them, wherever it has gone.
pub(crate) fn capture_of(plies: &[Ply], mut square: Square) -> Option<usize> {
    plies.iter().position(|ply| {
        let is_taken = ply.takes_on(square);
        if ply.from == square {
            square = ply.to;
        }
        is_taken
    })
}

pub(crate) fn moves_of(plies: &[Ply]) -> Vec<Move> {
    plies.iter().map(|ply| ply.mv).collect()
}
