//! What the model is told about a position and its moves.
//!
//! The weights depend on every call here and on its order. After a change, train the model again.

mod first_stage;
mod position;
mod second_stage;

pub(super) use first_stage::MoveFacts;
pub(super) use second_stage::Ranking;

use super::attack_map::AttackMap;
use super::history::History;
use super::inputs::Choice;
use crate::chess::{Bitboard, Color, Piece, Position, Square};

/// The kind of game that a move is from. Play always asks for [`Pool::REFERENCE`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Pool {
    /// Faster than rapid.
    pub blitz: bool,
    /// From another time or another selection of players, so perhaps on another rating scale.
    pub foreign: bool,
}

impl Pool {
    /// The rapid games whose scale the ratings are on.
    pub const REFERENCE: Self = Self { blitz: false, foreign: false };
}

/// A person to move in a position.
#[derive(Clone)]
pub struct Situation {
    /// The position.
    pub position: Position,
    /// What led to it.
    pub history: History,
    /// The mover's rating.
    pub rating: u16,
    /// The kind of game.
    pub pool: Pool,
}

impl Situation {
    /// The mover's [`skill`].
    pub fn skill(&self) -> f32 {
        skill(self.rating)
    }
}

/// A rating, scaled to about ±1.
pub fn skill(rating: u16) -> f32 {
    (f32::from(rating) - 1500.0) / 500.0
}

/// A situation, with what all of its moves' features share.
pub(super) struct Encoder<'a> {
    situation: &'a Situation,
    us: Color,
    now: AttackMap,
    /// The board at the mover's last turn.
    earlier: Option<AttackMap>,
    /// Where the other side's last move ended.
    last_to: Option<Square>,
    /// The squares between the mover's hanging pieces and what attacks them.
    threat_lines: Bitboard,
    /// Those attackers.
    threateners: Bitboard,
}

impl<'a> Encoder<'a> {
    pub(super) fn of(situation: &'a Situation) -> Self {
        let Situation { position, history, .. } = situation;
        let (us, now) = (position.turn(), AttackMap::of(position.board()));
        let (mut threat_lines, mut threateners) = (Bitboard::EMPTY, Bitboard::EMPTY);
        for victim in now.hanging(us) {
            for attacker in position.board().attackers(victim, !us) {
                threateners |= attacker.bitboard();
                threat_lines |= crate::chess::attacks::between(victim, attacker);
            }
        }
        let earlier = history.back(2).map(|(position, _)| AttackMap::of(position.board()));
        let last_to = history.back(1).map(|(_, mv)| mv.to());
        Self { situation, us, now, earlier, last_to, threat_lines, threateners }
    }

    /// A square as the mover sees it, from its own first rank.
    fn square(&self, square: Square) -> Choice {
        (square.index() ^ (56 * self.us.index()), 64)
    }

    /// The files to the right and the ranks forward from one square to another.
    fn offset(&self, from: Square, to: Square) -> (i32, i32) {
        let [from, to] = [from, to].map(|square| self.square(square).0 as i32);
        (to % 8 - from % 8, to / 8 - from / 8)
    }

    /// The piece on an occupied square: the mover's six kinds, then the other side's.
    fn occupant(&self, square: Square) -> usize {
        let board = &self.now.board;
        board.piece_on(square).index() + 6 * usize::from(board.color_on(square) != self.us)
    }

    /// Whether the piece on `square` already hung at the mover's last turn.
    fn hung_earlier(&self, square: Square) -> bool {
        self.earlier.as_ref().is_some_and(|earlier| {
            earlier.loss(square) > 0 && earlier.board.color_on(square) == self.now.board.color_on(square)
        })
    }
}

fn kind(piece: Piece) -> Choice {
    (piece.index(), 6)
}

fn kind_or_none(piece: Option<Piece>) -> Choice {
    (piece.map_or(6, Piece::index), 7)
}

/// An amount of material: none, a pawn, about a minor piece, about a rook, or more.
fn stake(pawns: i32) -> Choice {
    ([1, 2, 4, 6].into_iter().filter(|&least| pawns >= least).count(), 5)
}

fn count(squares: Bitboard, values: usize) -> Choice {
    (squares.count() as usize, values)
}

/// The king's steps between two squares.
fn distance(a: Square, b: Square) -> usize {
    a.file().index().abs_diff(b.file().index()).max(a.rank().index().abs_diff(b.rank().index()))
}

/// Knots for a score, or a change in one, in centipawns.
const SCORES: [i32; 13] = [-2000, -900, -500, -250, -120, -40, 0, 40, 120, 250, 500, 900, 2000];
