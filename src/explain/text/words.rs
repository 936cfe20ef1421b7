//! Nouns, numbers, moves and lists.

use crate::chess::{Color, Piece, Square};
use crate::explain::board::replay::{Placed, Ply};

pub(crate) fn side(color: Color) -> &'static str {
    ["White", "Black"][color.index()]
}

pub(super) fn number(count: usize) -> String {
    const WORDS: [&str; 10] = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    WORDS.get(count).map_or_else(|| count.to_string(), |&word| word.into())
}

/// "the rook on a8", or "the king".
pub(super) fn the(one: &Placed) -> String {
    match one.piece {
        Piece::King => "the king".into(),
        piece => format!("the {} on {}", piece.name(), one.square),
    }
}

/// "a, b and c".
pub(crate) fn list(items: impl IntoIterator<Item = String>) -> String {
    let mut items: Vec<_> = items.into_iter().collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

/// "a rook and two pawns", with `adjective` before each name. Like pieces must be together.
pub(super) fn counted(pieces: &[Piece], adjective: &str) -> String {
    list(pieces.chunk_by(Piece::eq).map(|run| match run {
        [Piece::Queen] if adjective.is_empty() => "the queen".into(),
        [piece] => format!("a {adjective}{}", piece.name()),
        _ => format!("{} {adjective}{}s", number(run.len()), run[0].name()),
    }))
}

/// "queen, rooks and knight".
pub(super) fn kinds_of(pieces: &[Placed]) -> String {
    let name = |piece: Piece| match pieces.iter().filter(|one| one.piece == piece).count() {
        0 => None,
        1 => Some(piece.name().into()),
        _ => Some(format!("{}s", piece.name())),
    };
    list(Piece::ALL.into_iter().rev().filter_map(name))
}

pub(super) fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// `clause` as a sentence.
pub(super) fn sentence(clause: String) -> String {
    format!("{}.", capitalized(&clause))
}

/// "once", "twice" or "three times".
pub(super) fn times(count: u32) -> String {
    match count {
        1 => "once".into(),
        2 => "twice".into(),
        _ => format!("{} times", number(count as usize)),
    }
}

/// "d4, e4 and f4".
pub(super) fn squares(squares: impl IntoIterator<Item = Square>) -> String {
    list(squares.into_iter().map(|square| square.to_string()))
}

/// "the d-file".
pub(super) fn file_of(square: Square) -> String {
    format!("{}-file", square.file().to_char())
}

/// "12. Nf3" or "12...Nf6", so that the reader knows whose move it is.
pub(super) fn numbered(ply: &Ply) -> String {
    let dots = if ply.color == Color::White { ". " } else { "..." };
    format!("{}{dots}{}", ply.before.fullmove_number(), ply.san())
}

/// "12...Nf6 13. e5 Nd5".
pub(super) fn written(plies: &[Ply]) -> String {
    let word = |(index, ply): (usize, &Ply)| {
        if index == 0 || ply.color == Color::White { numbered(ply) } else { ply.san() }
    };
    plies.iter().enumerate().map(word).collect::<Vec<_>>().join(" ")
}

/// Those of `parts` that there are, as a paragraph.
pub(super) fn paragraph(parts: impl IntoIterator<Item = Option<String>>) -> String {
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
