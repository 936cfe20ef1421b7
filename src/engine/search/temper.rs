//! A level's luck and habits on one move: what it fancies, and what it fails to notice.
//!
//! All of it is integer arithmetic on the seed and the position, so it repeats on any machine.

use super::stack::Candidate;
use crate::chess::zobrist::scramble;
use crate::chess::{Color, Move, Piece, Position};
use crate::engine::Query;
use crate::engine::level::Style;
use crate::engine::value::{REPORTED_PAWN, Value};

/// For this many moves even the best level has a whim of [`OPENING_WHIM`], so that its games differ.
const OPENING_MOVES: u32 = 5;
const OPENING_WHIM: i32 = 30;
/// With more men than this on the board, people keep their king at home.
const CROWDED: u32 = 18;

pub(super) struct Temper {
    seed: u64,
    whim: Value,
    /// The mover's own last move.
    previous: Option<Move>,
}

/// How many ranks `mv` advances.
fn advance(mv: Move, color: Color) -> i32 {
    let [from, to] = [mv.from(), mv.to()].map(|square| square.rank().relative_to(color).index() as i32);
    to - from
}

impl Temper {
    pub(super) fn new(query: &Query, style: Style) -> Self {
        let (position, number) = (&query.position, query.position.fullmove_number());
        let opening = number <= OPENING_MOVES && position.board().occupied().count() >= 28;
        let centipawns = if opening { style.whim.max(OPENING_WHIM) } else { style.whim };
        Self {
            // One seed serves a whole game, and a position that comes again must not get the same luck.
            seed: scramble(scramble(query.seed) ^ position.key()).wrapping_add(u64::from(number) << 32),
            whim: centipawns * REPORTED_PAWN / 100,
            previous: query.previous,
        }
    }

    /// Three numbers below 1000 that belong to `mv` for the whole of this turn.
    fn luck(&self, mv: Move) -> [u32; 3] {
        let bits = scramble(self.seed ^ u64::from(mv.bits()));
        [0, 21, 42].map(|shift| (bits >> shift & 0x1f_ffff) as u32 % 1000)
    }

    /// What is held against `mv` for no reason. Middling amounts are the likeliest.
    pub(super) fn whim(&self, mv: Move) -> Value {
        let [first, second, _] = self.luck(mv);
        self.whim * (first + second) as Value / 2000
    }

    /// The whim, and what a person holds against a move for its looks. It keeps mistakes plausible:
    /// a hasty check or capture, and not a stroll with the king.
    pub(super) fn distaste(&self, position: &Position, candidate: &Candidate) -> Value {
        let Candidate { mv, mover, noisy, .. } = *candidate;
        let castles = mv.castling_side().is_some();
        let crowded = position.board().occupied().count() > CROWDED;
        let to_the_rim = matches!(mv.to().file().index(), 0 | 7);
        let sixteenths = match mover.piece {
            _ if noisy || castles => 0,
            _ if self.previous.is_some_and(|last| (last.to(), last.from()) == (mv.from(), mv.to())) => 12,
            _ if position.after(mv).checkers().any() => 1,
            Piece::King if crowded => 9,
            Piece::Rook if crowded && position.castling_rooks().contains(mv.from()) => 6,
            Piece::Knight | Piece::Pawn if crowded && to_the_rim => 4,
            _ if advance(mv, mover.color) < 0 => 5,
            _ => 2,
        };
        self.whim(mv) + self.whim * sixteenths / 16
    }

    /// Whether a move `ply` plies ahead goes unnoticed. A move has one luck for the whole turn, so a
    /// threat that is missed is missed after every move that is considered, as a person misses it.
    pub(super) fn overlooks(
        &self,
        candidate: &Candidate,
        last: Option<Move>,
        ply: usize,
        blindness: u32,
    ) -> bool {
        let Candidate { mv, mover, captured, .. } = *candidate;
        let files = mv.from().file().index().abs_diff(mv.to().file().index());
        let ranks = advance(mv, mover.color);
        let mut odds = match ply {
            // One's own chances are easier to see than the other side's.
            0 => blindness / 6,
            _ => blindness * (ply as u32 + 1) / 2,
        };
        if last.is_some_and(|last| last.to() == mv.to()) {
            odds = odds * 2 / 3;
        }
        if captured == Some(Piece::Queen) {
            odds /= 3;
        }
        if ranks < 0 || files.max(ranks.unsigned_abs() as usize) > 3 {
            odds = odds * 3 / 2;
        }
        self.luck(mv)[2] < odds
    }
}
