//! The tokens in a word of movetext: `12.Nf3!?±` is a number, a move and two glyphs.

use super::token::Token;
use crate::chess::notation::move_list::MoveText;
use crate::chess::notation::move_reader::{is_figurine, is_move, is_null_move, without_annotations};
use crate::chess::notation::text::{self, is_number};
use crate::chess::notation::{SyntaxError, WrittenMove};

/// Symbols and their numbers in the standard, each before any that it starts with.
#[rustfmt::skip]
const GLYPHS: &[(&str, u16)] = &[
    ("!!", 3), ("??", 4), ("!?", 5), ("?!", 6), ("!", 1), ("?", 2), ("‼", 3), ("⁇", 4), ("⁉", 5), ("⁈", 6),
    ("□", 7), ("+=", 14), ("+/=", 14), ("⩲", 14), ("=+", 15), ("=/+", 15), ("⩱", 15), ("=/∞", 44),
    ("=∞", 44), ("=/~", 44), ("~/=", 44), ("=~", 44), ("=", 10), ("∞", 13), ("~", 13), ("+/-", 16), ("±", 16), ("-/+", 17), ("∓", 17),
    ("+--", 20), ("--+", 21), ("+-", 18), ("-+", 19), ("⨀", 22), ("⊙", 22), ("⟳", 32), ("↑", 36),
    ("→", 40), ("⇆", 132), ("⇄", 132), ("⊕", 138), ("∆", 140), ("Δ", 140), ("⌓", 142),
];
const NOVELTY: u16 = 146;

/// Words that people write among the moves without braces.
const REMARKS: &[&str] = &[
    "agreed",
    "black",
    "ch",
    "check",
    "checkmate",
    "draw",
    "drawn",
    "mate",
    "resigned",
    "resigns",
    "stalemate",
    "white",
    "wins",
];

/// The standard's spelling of the result that `word` stands for. It has only `*` for the scores that
/// arbiters give, such as `1/2-0` and `0-0`.
pub(super) fn result(word: &str) -> Option<&'static str> {
    let half_points = |score| match score {
        "0" | "O" => Some(0),
        "1/2" | "½" | "0.5" | "=" => Some(1),
        "1" => Some(2),
        _ => None,
    };
    let (white, black) = match word {
        "*" | "-:-" => return Some("*"),
        "+:-" => ("1", "0"),
        "-:+" => ("0", "1"),
        "1/2" | "½" => (word, word),
        _ => word.split_once(['-', ':'])?,
    };
    Some(match (half_points(white)?, half_points(black)?) {
        (2, 0) => "1-0",
        (0, 2) => "0-1",
        (1, 1) => "1/2-1/2",
        _ => "*",
    })
}

/// Gives `emit` each token of `word`. `dots` counts those that may mark the next move as Black's.
pub(super) fn split(word: &str, dots: &mut usize, emit: &mut impl FnMut(Token)) {
    let plain = text::plain(word);
    let mut word = text::unwrapped(&plain);
    if result(word.trim_end_matches('.')).is_none() {
        word = take_number(word, dots, emit);
    }
    if word.is_empty() {
        return;
    }
    let marked_as_black = std::mem::take(dots) > 1;
    if let Some(token) = whole_word(word.trim_end_matches('.')) {
        return emit(token);
    }
    // A result may be set close after a mate.
    let close_result = word.rsplit_once(['#', '+']).and_then(|(mv, end)| Some((mv, result(end)?)));
    split_move(close_result.map_or(word, |(mv, _)| mv), marked_as_black, emit);
    if let Some((_, result)) = close_result {
        emit(Token::Result(result));
    }
}

/// Takes off a move number, and any dots.
fn take_number<'a>(word: &'a str, all_dots: &mut usize, emit: &mut impl FnMut(Token)) -> &'a str {
    let after_digits = word.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    let rest = after_digits.trim_start_matches('.');
    let (digits, dots) = (&word[..word.len() - after_digits.len()], after_digits.len() - rest.len());
    let ends_here = rest.is_empty() || rest.starts_with(char::is_alphabetic);
    match digits.parse() {
        Ok(number) if dots > 0 || (number > 0 && ends_here) => {
            *all_dots = dots;
            emit(Token::Number(number, dots));
        }
        _ if !digits.is_empty() => return word,
        _ => *all_dots = all_dots.saturating_add(dots),
    }
    rest
}

fn whole_word(word: &str) -> Option<Token> {
    match word {
        _ if is_null_move(word) => Some(Token::Pass),
        // Castling, unless the reader finds that it is a double forfeit.
        "0-0" | "O-O" | "0-O" | "O-0" => None,
        "N" | "TN" => Some(Token::Nag(NOVELTY)),
        _ => result(word).map(Token::Result).or_else(|| {
            word.strip_prefix('$').filter(|digits| is_number(digits))?.parse().ok().map(Token::Nag)
        }),
    }
}

/// A move with the glyphs before and after it, any of which may be missing.
fn split_move(word: &str, marked_as_black: bool, emit: &mut impl FnMut(Token)) {
    let is_mark = |symbol: char| {
        !(symbol.is_ascii_digit()
            || (symbol.is_alphabetic() && symbol != 'Δ')
            || is_figurine(symbol)
            || symbol == ')')
    };
    let after_marks = word.trim_start_matches(is_mark);
    let mv = after_marks.trim_end_matches(is_mark);
    let marks = [&word[..word.len() - after_marks.len()], &after_marks[mv.len()..]];
    // A glyph before its move belongs to that move too.
    match marks.into_iter().try_fold((Vec::new(), mv.to_owned()), read_glyphs) {
        Some((nags, text)) if is_move(mv) => {
            emit(Token::Move(MoveText { text, marked_as_black }));
            nags.into_iter().map(Token::Nag).for_each(emit);
        }
        Some((nags, _)) if without_annotations(mv).is_empty() => {
            nags.into_iter().map(Token::Nag).for_each(emit)
        }
        _ if REMARKS.iter().any(|remark| remark.eq_ignore_ascii_case(mv)) => {
            emit(Token::Comment(word.into()))
        }
        _ if word.matches('/').count() == 7 => {
            emit(Token::Broken(SyntaxError("A starting position belongs in a tag: [FEN \"…\"].".into())));
        }
        _ => emit(match word.parse::<WrittenMove>() {
            Err(error) if !is_move(word) => Token::Unknown(error, word.to_owned()),
            _ => Token::Move(MoveText { text: word.to_owned(), marked_as_black }),
        }),
    }
}

/// Adds the glyphs among `marks` to `nags` and the check signs to `mv`, unless there is more than
/// those and dots.
fn read_glyphs((mut nags, mut mv): (Vec<u16>, String), mut marks: &str) -> Option<(Vec<u16>, String)> {
    while let Some(first) = marks.chars().next() {
        let glyph = GLYPHS.iter().find(|(glyph, _)| marks.starts_with(glyph));
        match (glyph, first) {
            (Some(&(_, nag)), _) => nags.push(nag),
            (None, '+' | '#' | '†' | '‡') => mv.push(first),
            (None, '.') => {}
            _ => return None,
        }
        marks = &marks[glyph.map_or(first.len_utf8(), |(glyph, _)| glyph.len())..];
    }
    Some((nags, mv))
}
