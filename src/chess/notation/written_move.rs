//! A move as somebody wrote it, before any board gives it a meaning.

use std::str::FromStr;

use super::Numbering;
use super::text::{self, SyntaxError, is_number, quoted, unreadable};
use crate::chess::{Bitboard, CastlingSide, File, Piece, Rank, Square};

/// What a move's text says: UCI, SAN, long algebraic, figurines or a listing's numbers, in any
/// letter case and with any annotation.
///
/// ```
/// use autochess::chess::Position;
/// use autochess::chess::notation::WrittenMove;
///
/// let written: WrittenMove = "♘f3!?".parse()?;
/// let start = Position::initial();
/// assert_eq!(start.uci(written.resolve(&start)?), "g1f3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WrittenMove(pub(super) Form);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Castling(CastlingSide),
    Step(Step),
    /// Two readings, the likelier first.
    Either(Step, Step),
    /// A step whose promotion piece counts only if it promotes.
    Dragged(Step),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Step {
    /// `None` is whatever stands on the starting square.
    pub(super) piece: Option<Piece>,
    pub(super) file: Option<File>,
    pub(super) rank: Option<Rank>,
    pub(super) captures: bool,
    pub(super) to: Square,
    pub(super) promotion: Option<Piece>,
}

impl Step {
    fn between(from: Square, to: Square, promotion: Option<Piece>) -> Self {
        Self { piece: None, file: Some(from.file()), rank: Some(from.rank()), captures: false, to, promotion }
    }

    /// The starting square, if all of it was written.
    pub(super) fn from(&self) -> Option<Square> {
        Some(Square::new(self.file?, self.rank?))
    }

    /// The squares that the move may start from.
    pub(super) fn origins(&self) -> Bitboard {
        let files = match self.file {
            Some(file) => file.bitboard(),
            None if self.piece != Some(Piece::Pawn) => Bitboard::FULL,
            // A bare square is an advance, never a capture.
            None if self.captures => !self.to.file().bitboard(),
            None => self.to.file().bitboard(),
        };
        files & self.rank.map_or(Bitboard::FULL, Rank::bitboard)
    }
}

impl WrittenMove {
    /// The move of whatever stands on `from` to `to`. A promotion piece is ignored unless the move
    /// promotes, since board widgets send one with every move.
    pub fn between(from: Square, to: Square, promotion: Option<Piece>) -> Self {
        Self(Form::Dragged(Step::between(from, to, promotion)))
    }

    /// Reads a move. With a `numbering`, its squares may be numbers, as in `52-36` or `12-04q`.
    pub fn read(text: &str, numbering: Option<Numbering>) -> Result<Self, SyntaxError> {
        let plain = text::plain(text);
        let spelled: String = text::unwrapped(&plain).chars().filter_map(as_letter).collect();
        let bare = without_annotations(&spelled);
        if let Some(side) = read_castling(bare) {
            return Ok(Self(Form::Castling(side)));
        }
        let (squares, promotion) = split_promotion(bare);
        let numbers =
            squares.split_once(['-', 'x', 'X']).filter(|&(from, to)| is_number(from) && is_number(to));
        match (numbers, numbering) {
            (Some((from, to)), Some(numbering)) => {
                Ok(Self(Form::Step(Step::between(numbering.square(from)?, numbering.square(to)?, promotion))))
            }
            (Some(_), None) => {
                unreadable!("{} is not a move: squares can be numbers only beside a listing.", quoted(text))
            }
            (None, _) => match read_algebraic(squares, promotion) {
                Some(form) => Ok(Self(form)),
                None => unreadable!("{} is not a move. Write one like e2e4, Nf3, e8=Q or O-O.", quoted(text)),
            },
        }
    }
}

impl FromStr for WrittenMove {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Result<Self, SyntaxError> {
        Self::read(text, None)
    }
}

fn as_letter(symbol: char) -> Option<char> {
    match symbol {
        '♔'..='♟' => Some(['K', 'Q', 'R', 'B', 'N', 'P'][(symbol as usize - '♔' as usize) % 6]),
        '×' | ':' => Some('x'),
        _ => (!symbol.is_whitespace()).then_some(symbol),
    }
}

/// Strips marks of check and quality, and `e.p.`, in whatever order they come.
pub(super) fn without_annotations(text: &str) -> &str {
    let is_mark = |symbol| "+#!?†‡‼⁇⁈⁉".contains(symbol);
    let text = text.trim_end_matches(is_mark);
    let without = |suffix: &str| {
        let (rest, end) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
        end.eq_ignore_ascii_case(suffix).then_some(rest)
    };
    ["e.p.", "e.p", "ep", "(ep)", "(e.p.)"]
        .into_iter()
        .find_map(without)
        .unwrap_or(text)
        .trim_end_matches(is_mark)
}

fn read_castling(text: &str) -> Option<CastlingSide> {
    let circles = text.chars().filter(|&symbol| symbol != '-');
    match circles.map(|symbol| matches!(symbol, 'O' | 'o' | '0').then_some(1)).sum() {
        // `00` and `00-0` are a listing's numbers sooner than castling.
        _ if text.contains("00") => None,
        Some(2) => Some(CastlingSide::King),
        Some(3) => Some(CastlingSide::Queen),
        _ => None,
    }
}

/// Takes `q`, `=Q`, `/Q` or `(Q)` off the end.
fn split_promotion(text: &str) -> (&str, Option<Piece>) {
    let mut symbols = text.strip_suffix(')').unwrap_or(text).chars();
    let Some(piece) = symbols.next_back().and_then(Piece::from_letter) else { return (text, None) };
    let squares = symbols.as_str();
    (squares.strip_suffix(['=', '/', '(']).unwrap_or(squares), Some(piece))
}

fn read_algebraic(text: &str, promotion: Option<Piece>) -> Option<Form> {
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
    let letter = start.chars().next().and_then(Piece::from_letter);
    let with_letter = letter.and_then(|piece| step(Some(piece), &start[1..]));
    match (with_letter, step(None, start)) {
        (Some(bishop), Some(b_file)) => Some(bishop_or_b_file(bishop, b_file, start, target)),
        (with_letter, without) => with_letter.or(without).map(Form::Step),
    }
}

/// A leading `b` is a bishop or a file. Letter case decides, as far as the writer used it.
fn bishop_or_b_file(bishop: Step, b_file: Step, start: &str, target: &str) -> Form {
    let capital = start.starts_with('B');
    let all_capitals = capital && target.starts_with(char::is_uppercase);
    if b_file.from().is_some() {
        return if capital && !all_capitals { Form::Either(bishop, b_file) } else { Form::Step(b_file) };
    }
    let pawn_could_take = matches!(b_file.to.file(), File::A | File::C);
    match (pawn_could_take, capital) {
        (true, _) if b_file.promotion.is_some() => Form::Step(b_file),
        (true, false) => Form::Either(b_file, bishop),
        (true, true) if all_capitals => Form::Either(bishop, b_file),
        _ => Form::Step(bishop),
    }
}
