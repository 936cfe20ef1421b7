//! Reading the text of one move.

use std::str::FromStr;

use super::text::{self, SyntaxError, is_number, quoted, unreadable};
use super::written_move::{Form, Marks, Step};
use super::{Language, Numbering, WrittenMove};
use crate::chess::{CastlingSide, File, Piece, Rank, Square};

impl WrittenMove {
    /// Reads a move. With a `numbering`, its squares may be numbers, as in `52-36` or `12-04q`.
    pub fn read(text: &str, numbering: Option<Numbering>) -> Result<Self, SyntaxError> {
        Self::read_in(text, numbering, None)
    }

    /// [`Self::read`] with the piece letters of `language`. UCI and figurines are the same in all.
    ///
    /// With no language the letters are English, and a move such as `Dxe5` does not resolve where
    /// another language would make it a different legal move.
    pub fn read_in(
        text: &str,
        numbering: Option<Numbering>,
        language: Option<Language>,
    ) -> Result<Self, SyntaxError> {
        let spelled = Spelled::new(text);
        let (squares, promotion) = split_promotion(spelled.bare(), Language::ENGLISH);
        let numbers = squares
            .split_once(['-', 'x', 'X'])
            .filter(|&(from, to)| is_number(from) && is_number(to) && read_castling(squares).is_none());
        let form = match (numbers, numbering) {
            (Some((from, to)), Some(numbering)) => {
                Form::Step(Step::between(numbering.square(from)?, numbering.square(to)?, promotion))
            }
            (Some(_), None) => {
                unreadable!("{} is not a move: squares can be numbers only beside a listing.", quoted(text))
            }
            (None, _) => spelled.form(language).ok_or_else(|| spelled.refusal(text, language))?,
        };
        let has = |marks: &[char]| spelled.text.contains(marks);
        let marks = Marks {
            capture: has(&['x', 'X']),
            check: has(&['+', '†', '‡']),
            mate: has(&['#']),
            by_black: false,
        };
        Ok(Self { form, marks })
    }

    /// [`Self::read_in`] for a ply of a game's record, which may also be a null move: `--` or `0000`.
    #[doc(hidden)]
    pub fn read_ply(
        text: &str,
        numbering: Option<Numbering>,
        language: Option<Language>,
    ) -> Result<Self, SyntaxError> {
        if is_null_move(text) { Ok(Self::NULL) } else { Self::read_in(text, numbering, language) }
    }
}

impl FromStr for WrittenMove {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Result<Self, SyntaxError> {
        Self::read(text, None)
    }
}

pub(super) fn is_null_move(text: &str) -> bool {
    matches!(text, "--" | "Z0" | "0000" | "@@@@" | "<>" | "null" | "pass")
}

/// Whether `text` is a move in any language.
pub(super) fn is_move(text: &str) -> bool {
    Spelled::new(text).first_language().is_some()
}

/// A move's text with no spaces, and with letters for its figurines.
struct Spelled {
    text: String,
    /// Whether it is UCI or has a figurine, and so is the same in every language.
    is_universal: bool,
}

impl Spelled {
    fn new(written: &str) -> Self {
        let text: String = text::bare(written).chars().filter_map(as_letter).collect();
        let is_uci = matches!(text.as_bytes(), [b'a'..=b'h', b'2' | b'7', _, _, b'q' | b'r' | b'b' | b'n']);
        Self { is_universal: is_uci || written.contains(is_figurine), text }
    }

    /// Without its annotations, or a capture sign at its end as in `Lf6:`.
    fn bare(&self) -> &str {
        let bare = without_annotations(&self.text);
        bare.strip_suffix('x').unwrap_or(bare)
    }

    fn form(&self, language: Option<Language>) -> Option<Form> {
        let bare = self.bare();
        if let Some(side) = read_castling(bare) {
            return Some(Form::Castling(side));
        }
        let letters = language.filter(|_| !self.is_universal).unwrap_or(Language::ENGLISH);
        let (squares, promotion) = split_promotion(bare, letters);
        match read_algebraic(squares, promotion, letters)? {
            Form::Doubtful(step) if language.is_some() => Some(Form::Step(step)),
            form => Some(form),
        }
    }

    fn first_language(&self) -> Option<Language> {
        // Most words that are no move can be turned away without trying each language.
        let could_be = self.text.len() < 32 && self.text.contains(|symbol| "12345678Oo0".contains(symbol));
        Language::all().take_while(|_| could_be).find(|&language| self.form(Some(language)).is_some())
    }

    fn refusal(&self, written: &str, language: Option<Language>) -> SyntaxError {
        let written = quoted(written);
        SyntaxError(match self.first_language() {
            Some(other) => format!(
                "{written} is not a move in {} piece letters. Name its language, such as {other} for {}.",
                language.unwrap_or_default().name(),
                other.name()
            ),
            None => format!("{written} is not a move. Write one like e2e4, Nf3, e8=Q or O-O."),
        })
    }
}

pub(super) fn is_figurine(symbol: char) -> bool {
    matches!(symbol, '♔'..='♟')
}

fn as_letter(symbol: char) -> Option<char> {
    match symbol {
        _ if is_figurine(symbol) => {
            Some(['K', 'Q', 'R', 'B', 'N', 'P'][(symbol as usize - '♔' as usize) % 6])
        }
        // Cyrillic keyboards have letters that look like these four.
        '×' | ':' | 'х' => Some('x'),
        'а' => Some('a'),
        'с' => Some('c'),
        'е' => Some('e'),
        _ => (!symbol.is_whitespace()).then_some(symbol),
    }
}

fn is_annotation(symbol: char) -> bool {
    "+#!?†‡‼⁇⁈⁉".contains(symbol)
}

/// Strips marks of check and quality, and `e.p.`, in whatever order they come.
pub(super) fn without_annotations(text: &str) -> &str {
    let text = text.trim_end_matches(is_annotation);
    let without = |suffix: &str| {
        let (rest, end) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
        end.eq_ignore_ascii_case(suffix).then_some(rest)
    };
    ["e.p.", "e.p", "ep", "(ep)", "(e.p.)"]
        .into_iter()
        .find_map(without)
        .unwrap_or(text)
        .trim_end_matches(is_annotation)
}

fn read_castling(text: &str) -> Option<CastlingSide> {
    let circles = text.chars().filter(|&symbol| symbol != '-');
    // The last is Cyrillic.
    match circles.map(|symbol| matches!(symbol, 'O' | 'o' | '0' | 'О').then_some(1)).sum() {
        // `00` and `00-0` are a listing's numbers sooner than castling.
        _ if text.contains("00") => None,
        Some(2) => Some(CastlingSide::King),
        Some(3) => Some(CastlingSide::Queen),
        _ => None,
    }
}

/// Takes `q`, `=Q`, `/Q` or `(Q)` off the end, and any check sign before it.
fn split_promotion(text: &str, language: Language) -> (&str, Option<Piece>) {
    let mut symbols = text.strip_suffix(')').unwrap_or(text).chars();
    let Some(piece) = symbols.next_back().and_then(|letter| language.piece(letter)) else {
        return (text, None);
    };
    let squares = symbols.as_str();
    (squares.strip_suffix(['=', '/', '(']).unwrap_or(squares).trim_end_matches(is_annotation), Some(piece))
}

fn read_algebraic(text: &str, promotion: Option<Piece>, language: Language) -> Option<Form> {
    let (start, target) = text.split_at_checked(text.len().checked_sub(2)?)?;
    let to = Square::from_name(target)?;
    let captures = start.ends_with(['x', 'X']);
    let start = start.strip_suffix(['x', 'X', '-']).unwrap_or(start);

    let step = |piece: Option<Piece>, origin: &str| {
        let mut symbols = origin.chars().map(|symbol| symbol.to_ascii_lowercase()).peekable();
        let file = symbols.next_if(char::is_ascii_alphabetic).map(|name| File::from_char(name).ok_or(()));
        let rank = symbols.next().map(|name| Rank::from_char(name).ok_or(()));
        let (file, rank) = (file.transpose().ok()?, rank.transpose().ok()?);
        let piece = match (piece, file, rank) {
            (None, None, Some(_)) => return None,
            (None, _, None) => Some(Piece::Pawn),
            _ => piece,
        };
        symbols.next().is_none().then_some(Step { piece, file, rank, captures, to, promotion })
    };
    let by_piece = language.split_piece(start).and_then(|(piece, origin)| step(Some(piece), origin));
    let Some(by_file) = step(None, start) else { return by_piece.map(Form::Step) };

    // A leading letter from a to h is a file or a piece. Letter case decides, as far as the writer used it.
    let case = match (start.starts_with(char::is_uppercase), target.starts_with(char::is_uppercase)) {
        (false, _) => Case::Small,
        (true, false) => Case::Capital,
        (true, true) => Case::AllCapitals,
    };
    let is_coordinates = by_file.from().is_some();
    Some(match (by_piece, case) {
        (Some(bishop), _) if language == Language::ENGLISH => bishop_or_b_file(bishop, by_file, case),
        (_, Case::Small) | (None, Case::AllCapitals) => Form::Step(by_file),
        (Some(piece), Case::Capital) if !is_coordinates => Form::Step(piece),
        (Some(piece), _) => Form::Either(piece, by_file),
        // No language has an E.
        (None, Case::Capital) if start.starts_with('E') => Form::Step(by_file),
        // `Cc3` is no way to advance a pawn, and `Bxc6` in German is more likely a slip into English.
        (None, Case::Capital)
            if !is_coordinates && (by_file.file == Some(to.file()) || language != Language::ENGLISH) =>
        {
            return None;
        }
        (None, Case::Capital) => Form::Doubtful(by_file),
    })
}

/// The case of a move's first letter, beside that of its last square.
#[derive(Clone, Copy, PartialEq)]
enum Case {
    Small,
    Capital,
    AllCapitals,
}

fn bishop_or_b_file(bishop: Step, b_file: Step, case: Case) -> Form {
    if b_file.from().is_some() {
        return if case == Case::Capital { Form::Either(bishop, b_file) } else { Form::Step(b_file) };
    }
    let pawn_could_take = matches!(b_file.to.file(), File::A | File::C);
    match (pawn_could_take, case) {
        (true, _) if b_file.promotion.is_some() => Form::Step(b_file),
        (true, Case::Small) => Form::Either(b_file, bishop),
        (true, Case::AllCapitals) => Form::Either(bishop, b_file),
        _ => Form::Step(bishop),
    }
}
