//! The piece letters of each language.

use std::fmt;
use std::str::FromStr;

use super::text::{self, SyntaxError, quoted, unreadable};
use crate::chess::Piece;

/// The language of a move's piece letters. It is parsed from, and displays as, its ISO 639-1 code.
///
/// ```
/// use autochess::chess::Position;
/// use autochess::chess::notation::{Language, WrittenMove};
///
/// let german: Language = "de".parse()?;
/// let start = Position::initial();
/// let mv = WrittenMove::read_in("Sf3", None, Some(german))?.resolve(&start)?;
/// assert_eq!(start.san(mv), "Nf3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Language(u8);

const PIECES: [Piece; 5] = [Piece::King, Piece::Queen, Piece::Rook, Piece::Bishop, Piece::Knight];

/// The code, the name, and the letters of [`PIECES`]. Of two that read a game alike, the earlier is named.
const LANGUAGES: [(&str, &str, [&str; 5]); 27] = [
    ("en", "English", ["K", "Q", "R", "B", "N"]),
    ("de", "German", ["K", "D", "T", "L", "S"]),
    ("es", "Spanish", ["R", "D", "T", "A", "C"]),
    ("fr", "French", ["R", "D", "T", "F", "C"]),
    ("it", "Italian", ["R", "D", "T", "A", "C"]),
    ("pt", "Portuguese", ["R", "D", "T", "B", "C"]),
    ("nl", "Dutch", ["K", "D", "T", "L", "P"]),
    ("pl", "Polish", ["K", "H", "W", "G", "S"]),
    ("ru", "Russian", ["КР", "Ф", "Л", "С", "К"]),
    ("uk", "Ukrainian", ["КР", "Ф", "Т", "С", "К"]),
    ("cs", "Czech", ["K", "D", "V", "S", "J"]),
    ("hu", "Hungarian", ["K", "V", "B", "F", "H"]),
    ("ro", "Romanian", ["R", "D", "T", "N", "C"]),
    ("tr", "Turkish", ["Ş", "V", "K", "F", "A"]),
    ("fi", "Finnish", ["K", "D", "T", "L", "R"]),
    ("is", "Icelandic", ["K", "D", "H", "B", "R"]),
    ("et", "Estonian", ["K", "L", "V", "O", "R"]),
    ("bg", "Bulgarian", ["Ц", "Д", "Т", "О", "К"]),
    ("ca", "Catalan", ["R", "D", "T", "A", "C"]),
    ("da", "Danish", ["K", "D", "T", "L", "S"]),
    ("hr", "Croatian", ["K", "D", "T", "L", "S"]),
    ("nb", "Norwegian", ["K", "D", "T", "L", "S"]),
    ("no", "Norwegian", ["K", "D", "T", "L", "S"]),
    ("sk", "Slovak", ["K", "D", "V", "S", "J"]),
    ("sl", "Slovene", ["K", "D", "T", "L", "S"]),
    ("sr", "Serbian", ["K", "D", "T", "L", "S"]),
    ("sv", "Swedish", ["K", "D", "T", "L", "S"]),
];

impl Language {
    /// K, Q, R, B and N.
    pub const ENGLISH: Self = Self(0);

    /// Every language that is read, English first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..LANGUAGES.len() as u8).map(Self)
    }

    /// The ISO 639-1 code, such as `de`.
    pub fn code(self) -> &'static str {
        LANGUAGES[usize::from(self.0)].0
    }

    /// The name in English, such as `German`.
    pub fn name(self) -> &'static str {
        LANGUAGES[usize::from(self.0)].1
    }

    pub(super) fn foreign() -> impl Iterator<Item = Self> {
        Self::all().skip(1)
    }

    /// The piece whose letter `text` starts with, in either case, and the rest of the text.
    pub(super) fn split_piece(self, text: &str) -> Option<(Piece, &str)> {
        let mut symbols = text.chars();
        let first = symbols.next()?;
        if self == Self::ENGLISH {
            return Some((Piece::from_letter(first)?, symbols.as_str()));
        }
        let first = capital(first);
        PIECES.into_iter().zip(LANGUAGES[usize::from(self.0)].2).find_map(|(piece, letters)| {
            let mut rest = symbols.clone();
            let mut written = std::iter::once(first).chain(rest.by_ref().map(capital));
            let fits =
                |letter| written.next().is_some_and(|symbol| symbol == letter || symbol == latin(letter));
            letters.chars().all(fits).then_some((piece, rest.as_str()))
        })
    }

    /// The piece that `letter` alone stands for.
    pub(super) fn piece(self, letter: char) -> Option<Piece> {
        self.split_piece(letter.encode_utf8(&mut [0; 4])).map(|(piece, _)| piece)
    }
}

fn capital(symbol: char) -> char {
    symbol.to_uppercase().next().unwrap_or(symbol)
}

/// The Latin letter that looks like a Cyrillic one, and is often typed for it.
fn latin(letter: char) -> char {
    match letter {
        'К' => 'K',
        'Р' => 'P',
        'С' => 'C',
        'Т' => 'T',
        'О' => 'O',
        _ => letter,
    }
}

/// A region, as in `pt-BR`, makes no difference.
impl FromStr for Language {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Result<Self, SyntaxError> {
        let code = text::unwrapped(text).split(['-', '_']).next().unwrap_or_default();
        let is_named = |language: &Self| {
            code.eq_ignore_ascii_case(language.code()) || code.eq_ignore_ascii_case(language.name())
        };
        let Some(language) = Self::all().find(is_named) else {
            let mut codes: Vec<_> = Self::all().map(Self::code).collect();
            codes.sort_unstable();
            unreadable!("The language must be one of {}, not {}.", codes.join(", "), quoted(text))
        };
        Ok(language)
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.code())
    }
}

impl fmt::Debug for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
