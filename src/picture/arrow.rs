//! Arrows, and reading marks from text.

use super::Badge;
use crate::chess::notation::text::quoted;
use crate::chess::notation::{Language, Numbering, WrittenMove};
use crate::chess::{Color, Move, Position, Square};

/// An arrow from one square to another. One that stays on its square is a ring.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrow {
    /// The squares of its tail and of its head.
    pub squares: (Square, Square),
    /// Orange, if none is given.
    pub color: Option<ArrowColor>,
}

/// The colours that chess programs share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum ArrowColor {
    Green,
    Red,
    Blue,
    Yellow,
}

impl ArrowColor {
    fn named(name: &str) -> Option<Self> {
        match name.to_ascii_lowercase().as_str() {
            "green" => Some(Self::Green),
            "red" => Some(Self::Red),
            "blue" => Some(Self::Blue),
            "yellow" => Some(Self::Yellow),
            _ => None,
        }
    }
}

/// Reads arrows and the other marks of a picture. Each error is the end of a sentence that starts with a parameter's name.
#[derive(Clone, Copy)]
pub struct MarkReader {
    /// With this, squares may be numbers.
    pub numbering: Option<Numbering>,
    /// With this, an arrow may be any legal move.
    pub position: Option<Position>,
    /// The language of such a move.
    pub language: Option<Language>,
}

impl MarkReader {
    /// Reads `e2e4` or `e2-e4`, or a move in UCI.
    pub fn pair(&self, text: &str) -> Result<(Square, Square), String> {
        let bare = text.trim_end_matches(['+', '#', '!', '?']);
        let promotion = bare.strip_suffix(|letter| "qrbnQRBN".contains(letter));
        let squares = promotion.map_or(bare, |squares| squares.strip_suffix('=').unwrap_or(squares));
        let names = squares.split_once(['-', 'x']).or_else(|| squares.split_at_checked(2));
        let could_promote = |&(_, to): &(Square, Square)| matches!(to.rank().index(), 0 | 7);
        names
            .and_then(|(from, to)| self.square(from).ok().zip(self.square(to).ok()))
            .filter(|pair| promotion.is_none() || could_promote(pair))
            .ok_or_else(|| format!("takes two squares such as e2e4, not {}.", quoted(text)))
    }

    /// Reads a pair or a legal move, and any colour after it, as in `e2e4:red`.
    pub fn arrow(&self, text: &str) -> Result<Arrow, String> {
        let (squares, color) = colored(text)?;
        let legal = || {
            let written = WrittenMove::read_in(squares, None, self.language).ok()?;
            let position = self.position?;
            Some(path(written.resolve(&position).ok()?, position.turn()))
        };
        Ok(Arrow { squares: self.pair(squares).or_else(|error| legal().ok_or(error))?, color })
    }

    /// Reads a square, and any colour after it, as in `e4:red`.
    pub fn highlight(&self, text: &str) -> Result<(Square, Option<ArrowColor>), String> {
        let (square, color) = colored(text)?;
        Ok((self.square(square)?, color))
    }

    /// Reads a badge, and any square before it, as in `e4:blunder`.
    pub fn badge(&self, text: &str) -> Result<(Option<Square>, Badge), String> {
        let (square, name) = text.split_once(':').map_or((None, text), |(square, name)| (Some(square), name));
        let unknown = || {
            let names = Badge::names().collect::<Vec<_>>().join(", ");
            format!("can be a glyph such as ?? or one of {names}, not {}.", quoted(name))
        };
        Ok((square.map(|square| self.square(square)).transpose()?, Badge::named(name).ok_or_else(unknown)?))
    }

    fn square(&self, name: &str) -> Result<Square, String> {
        let square = Square::from_name(name).or_else(|| self.numbering?.square(name).ok());
        square.ok_or_else(|| format!("takes a square such as e4, not {}.", quoted(name)))
    }
}

/// `text` without any colour at its end, and that colour.
fn colored(text: &str) -> Result<(&str, Option<ArrowColor>), String> {
    Ok(match text.rsplit_once(':') {
        Some((squares, name)) if !name.contains(char::is_numeric) => {
            let unknown = || format!("can be green, red, blue or yellow, not {}.", quoted(name));
            (squares, Some(ArrowColor::named(name).ok_or_else(unknown)?))
        }
        _ => (text, None),
    })
}

/// Where the piece goes, which in castling is not where the rook stands.
pub(super) fn path(mv: Move, mover: Color) -> (Square, Square) {
    (mv.from(), mv.castling_side().map_or(mv.to(), |side| side.king_to(mover)))
}
