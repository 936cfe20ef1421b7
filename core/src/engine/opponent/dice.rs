//! Random numbers that depend only on the seed and the position, so that a turn can be repeated.

use crate::chess::zobrist::scramble;
use crate::chess::{Move, Position};
use crate::engine::human::matrix::ln;

/// What a number is drawn for. Each use gets an independent one.
#[derive(Clone, Copy)]
pub(super) enum Roll {
    Verify,
    OverlookMate,
    Resign,
    NeverResign,
    OfferDraw,
    OfferTiming,
    ThinkTime,
}

pub(super) struct Dice(u64);

impl Dice {
    /// For what stays the same all game.
    pub(super) fn for_game(seed: u64) -> Self {
        Self(scramble(seed))
    }

    /// For one turn. A position that comes again gets other numbers.
    pub(super) fn for_turn(seed: u64, position: &Position) -> Self {
        let turn = u64::from(position.fullmove_number()) << 32;
        Self(scramble(scramble(seed) ^ position.key()).wrapping_add(turn))
    }

    /// Strictly between 0 and 1.
    pub(super) fn uniform(&self, roll: Roll) -> f32 {
        self.draw(roll, 0)
    }

    /// True with this probability.
    pub(super) fn chance(&self, roll: Roll, probability: f32) -> bool {
        self.uniform(roll) < probability
    }

    /// Close to a standard normal, and never beyond ±3.5.
    pub(super) fn normal(&self, roll: Roll) -> f32 {
        ((0..4).map(|index| self.draw(roll, index)).sum::<f32>() - 2.0) * 3f32.sqrt()
    }

    /// Gumbel noise. With it added to each move's log probability, the highest is a fair draw.
    pub(super) fn gumbel(&self, mv: Move) -> f32 {
        -ln(-ln(self.salted(mv.bits().into())))
    }

    fn draw(&self, roll: Roll, index: u64) -> f32 {
        self.salted((roll as u64 + 1) << 16 | index)
    }

    fn salted(&self, salt: u64) -> f32 {
        ((scramble(self.0 ^ salt) >> 41) as f32 + 0.5) / (1 << 23) as f32
    }
}
