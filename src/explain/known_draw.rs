//! A textbook draw that the defender is one move away from.

use super::analyst::Analyst;
use super::endings::{Ending, KnownResult};
use super::evaluation::Evaluation;
use super::survey::DETAIL;
use crate::chess::{Game, Move};

/// A move that reaches a drawn textbook ending.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct KnownDraw {
    /// The move.
    pub mv: Move,
    /// The ending after it.
    pub ending: Ending,
}

impl Analyst<'_> {
    /// The engine has no reason to prefer the one draw of many that a person can learn, so every move is looked at.
    pub(super) fn known_draw(&mut self, game: &Game, evaluation: &Evaluation) -> Option<KnownDraw> {
        let position = game.position();
        if evaluation.over || Ending::of(position, evaluation.score).is_some() {
            return None;
        }
        let moves = position.legal_moves();
        evaluation.moves.iter().take(1).chain(&moves).find_map(|&mv| {
            let ending = Ending::of(&position.after(mv), evaluation.score)?;
            let is_held = ending.attacker != position.turn()
                && ending.result == Some(KnownResult::Draw)
                && self.evaluate_after(game, mv, DETAIL).known == ending.result;
            is_held.then_some(KnownDraw { mv, ending })
        })
    }
}
