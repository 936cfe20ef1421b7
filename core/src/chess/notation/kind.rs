//! Telling which notation a text is in.

use super::move_reader::is_move;
use super::{Fen, Listing, text};

/// The notation that a text was meant to be in. Its reader may still refuse it.
///
/// ```
/// use autochess::chess::notation::TextKind;
///
/// assert_eq!(TextKind::of("4k3/8/8/8/8/8/8/4K2R w"), Some(TextKind::Fen));
/// assert_eq!(TextKind::of("WK 60, WR 63, BK 04"), Some(TextKind::Listing));
/// assert_eq!(TextKind::of("e4 e5 Nf3 Nc6 Bb5"), Some(TextKind::Pgn));
/// assert_eq!(TextKind::of("Dear Sir"), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TextKind {
    /// A [`Fen`], an EPD line, or a lone `[FEN "…"]` tag.
    Fen,
    /// A [`Listing`].
    Listing,
    /// [PGN](super::pgn), or only the moves of a game.
    Pgn,
}

impl TextKind {
    /// What `text` looks like, or `None` if it is like none of them, as a JSON object is.
    pub fn of(text: &str) -> Option<Self> {
        let text = text.trim_matches(text::is_blank);
        if opens_as_pgn(text) {
            Some(Self::Pgn)
        } else if text.starts_with('{') {
            None
        } else if Listing::resembles(text) {
            Some(Self::Listing)
        } else if has_moves(text) {
            Some(Self::Pgn)
        } else {
            (text.contains('/') || text.parse::<Fen>().is_ok()).then_some(Self::Fen)
        }
    }
}

/// Tags, a comment or numbered moves.
fn opens_as_pgn(text: &str) -> bool {
    let Some(tags) = text.strip_prefix('[') else {
        let is_numbered = text.split_once('.').is_some_and(|(number, _)| text::is_number(number.trim_end()));
        let is_comment = text.starts_with(['%', ';']) && text.contains(['\n', '\r']);
        return is_numbered || is_comment || opens_with_comment(text);
    };
    let is_fen_tag = text::unwrapped(tags).get(..3).is_some_and(|name| name.eq_ignore_ascii_case("fen"));
    let is_alone = tags.find(']') == tags.len().checked_sub(1);
    tags.trim_start().starts_with(char::is_alphanumeric) && !(is_fen_tag && is_alone)
}

/// PGN may start with a brace as JSON does, but then goes on after its first closing one.
fn opens_with_comment(text: &str) -> bool {
    let Some((comment, rest)) = text.strip_prefix('{').and_then(|text| text.split_once('}')) else {
        return false;
    };
    !comment.trim_start().starts_with('"')
        && rest.trim_start().starts_with(|next: char| next.is_alphanumeric() || "[{*".contains(next))
}

/// Moves with no numbers, as in `e4 e5`, or a game under a heading.
fn has_moves(text: &str) -> bool {
    let mut words = text.split(|symbol: char| symbol.is_whitespace() || symbol == ',');
    let opens_with_move = words
        .find(|&word| !matches!(word, "" | "1"))
        .is_some_and(|word| !word.contains('/') && is_move(word));
    opens_with_move
        || text.split(['\n', '\r']).any(|line| line.starts_with("[Event ") || line.starts_with("1."))
}
