//! Moves with their numbers, as a score sheet has them.

use std::fmt::Display;

use crate::chess::{Color, Game, Position};

/// Whose move it is, and its number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct MoveNumber {
    pub(super) number: u32,
    pub(super) color: Color,
}

impl MoveNumber {
    /// Of the move that is to be played in `position`.
    pub(super) fn of(position: &Position) -> Self {
        Self { number: position.fullmove_number(), color: position.turn() }
    }

    pub(super) fn next(self) -> Self {
        Self { number: self.number.saturating_add((self.color == Color::Black).into()), color: !self.color }
    }

    pub(super) fn previous(self) -> Self {
        Self { number: self.number.saturating_sub((self.color == Color::White).into()), color: !self.color }
    }

    /// "12. Nf3" or "12...Nf6".
    pub(super) fn of_move(self, san: &(impl Display + ?Sized)) -> String {
        format!("{}{}{san}", self.number, if self.color == Color::White { ". " } else { "..." })
    }

    /// "12...Nf6 13. e5 Nd5".
    pub(super) fn of_line(mut self, sans: impl IntoIterator<Item = impl Display>) -> String {
        let mut words = Vec::new();
        for san in sans {
            let is_numbered = words.is_empty() || self.color == Color::White;
            words.push(if is_numbered { self.of_move(&san) } else { san.to_string() });
            self = self.next();
        }
        words.join(" ")
    }
}

/// The moves of `game` from the index `first` on.
pub(super) fn moves_from(game: &Game, first: usize) -> String {
    let start = *game.up_to(first).position();
    MoveNumber::of(&start).of_line(start.along(&game.moves()[first..]).map(|(before, mv)| before.san(mv)))
}

/// The last move of `game`, if it has one.
pub(super) fn last_move(game: &Game) -> Option<String> {
    Some(moves_from(game, game.moves().len().checked_sub(1)?))
}
