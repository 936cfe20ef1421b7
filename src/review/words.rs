//! The pieces of a review's sentences.

use crate::chess::{Color, Move, Position};

/// "12. Nf3" or "12...Nf6".
pub(super) fn numbered(position: &Position, mv: Move) -> String {
    let dots = if position.turn() == Color::White { ". " } else { "..." };
    format!("{}{dots}{}", position.fullmove_number(), position.san(mv))
}

/// "1 game" or "2 games".
pub(super) fn counted(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A tag's value, safe to show on a terminal.
pub(super) fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
