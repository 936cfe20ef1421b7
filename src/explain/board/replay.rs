//! Moves with the positions around them.

use super::{exchange, pawns};
use crate::chess::{Bitboard, Board, Color, ColoredPiece, Game, Move, Piece, Position, Square};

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

    /// The mate that the mover could give at once, were the other side to pass.
    pub(crate) fn threatened_mate(&self) -> Option<Self> {
        let passed = after_pass(&self.after)?;
        passed
            .legal_moves()
            .iter()
            .find(|&&mv| passed.after(mv).is_checkmate())
            .map(|&mv| Self::new(passed, mv))
    }

    pub(crate) fn threatens_mate(&self) -> bool {
        self.threatened_mate().is_some()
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

/// What the first mover has won and lost, and the new pieces that survive.
pub(crate) fn spoils(plies: &[Ply]) -> (Vec<Piece>, Vec<Piece>, Vec<ColoredPiece>) {
    let (mut taken, mut new) = ([Vec::new(), Vec::new()], Bitboard::EMPTY);
    for (index, ply) in plies.iter().enumerate() {
        taken[index % 2]
            .extend(ply.captured.map(|piece| if new.contains(ply.to) { Piece::Pawn } else { piece }));
        let is_new = new.contains(ply.from) || ply.mv.promotion().is_some();
        new &= !(ply.from.bitboard() | ply.to.bitboard());
        new |= is_new.then_some(ply.to).into_iter().collect();
    }
    let [mut won, mut lost] = taken;
    // Like for like first, and then knights for bishops.
    let evens: [fn(Piece, Piece) -> bool; 2] =
        [|a, b| a == b, |a, b| exchange::value(a) == exchange::value(b)];
    for is_even in evens {
        won.retain(|&piece| {
            lost.iter().position(|&other| is_even(piece, other)).map(|at| lost.remove(at)).is_none()
        });
    }
    for pieces in [&mut won, &mut lost] {
        pieces.sort_by_key(|piece| std::cmp::Reverse(piece.index()));
    }
    let promoted = new.into_iter().filter_map(|square| plies.last()?.after.board().colored_piece_at(square));
    (won, lost, promoted.collect())
}
