//! The tokens in a word of movetext: `12.Nf3!?±` is a number, a move and two glyphs.

use super::token::Token;
use crate::chess::notation::text::{self, is_number};
use crate::chess::notation::written_move::without_annotations;
use crate::chess::notation::{SyntaxError, WrittenMove};

/// Symbols and their numbers in the standard, each before any that it starts with.
#[rustfmt::skip]
const GLYPHS: &[(&str, u16)] = &[
    ("!!", 3), ("??", 4), ("!?", 5), ("?!", 6), ("!", 1), ("?", 2), ("‼", 3), ("⁇", 4), ("⁉", 5), ("⁈", 6),
    ("□", 7), ("+=", 14), ("+/=", 14), ("⩲", 14), ("=+", 15), ("=/+", 15), ("⩱", 15), ("=/∞", 44),
    ("=∞", 44), ("=", 10), ("∞", 13), ("~", 13), ("+/-", 16), ("±", 16), ("-/+", 17), ("∓", 17),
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

/// The standard's spelling of the result that `word` stands for.
pub(super) fn result(word: &str) -> Option<&'static str> {
    match word {
        "1-0" | "1:0" | "1-O" => Some("1-0"),
        "0-1" | "0:1" | "O-1" => Some("0-1"),
        "1/2-1/2" | "1/2:1/2" | "1/2" | "½-½" | "½:½" | "½" | "0.5-0.5" | "0.5:0.5" | "=-=" => {
            Some("1/2-1/2")
        }
        "*" => Some("*"),
        _ => None,
    }
}

/// Gives `emit` each token of `word`.
pub(super) fn split(word: &str, emit: &mut impl FnMut(Token)) {
    let plain = text::plain(word);
    let mut word = text::unwrapped(&plain);
    if result(word.trim_end_matches('.')).is_none() {
        word = take_number(word, emit);
    }
    if word.is_empty() {
        return;
    }
    if let Some(token) = whole_word(word.trim_end_matches('.')) {
        return emit(token);
    }
    // A result may be set close after a mate.
    let close_result = word.rsplit_once(['#', '+']).and_then(|(mv, end)| Some((mv, result(end)?)));
    split_move(close_result.map_or(word, |(mv, _)| mv), emit);
    if let Some((_, result)) = close_result {
        emit(Token::Result(result));
    }
}

/// Takes off a move number, and any dots.
fn take_number<'a>(word: &'a str, emit: &mut impl FnMut(Token)) -> &'a str {
    let after_digits = word.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    let rest = after_digits.trim_start_matches('.');
    let (digits, dots) = (&word[..word.len() - after_digits.len()], after_digits.len() - rest.len());
    let ends_here = rest.is_empty() || rest.starts_with(char::is_alphabetic);
    match digits.parse() {
        Ok(number) if dots > 0 || (number > 0 && ends_here) => emit(Token::Number(number, dots)),
        _ if !digits.is_empty() => return word,
        _ => {}
    }
    rest
}

fn whole_word(word: &str) -> Option<Token> {
    match word {
        "--" | "Z0" | "0000" | "@@@@" | "null" | "pass" => Some(Token::Pass),
        "N" | "TN" => Some(Token::Nag(NOVELTY)),
        _ => result(word).map(Token::Result).or_else(|| {
            word.strip_prefix('$').filter(|digits| is_number(digits))?.parse().ok().map(Token::Nag)
        }),
    }
}

/// A move with the glyphs before and after it, any of which may be missing.
fn split_move(word: &str, emit: &mut impl FnMut(Token)) {
    let is_mark = |symbol: char| !matches!(symbol, '♔'..='♟' | ')') && !symbol.is_ascii_alphanumeric();
    let after_marks = word.trim_start_matches(is_mark);
    let mv = after_marks.trim_end_matches(is_mark);
    let marks = [&word[..word.len() - after_marks.len()], &after_marks[mv.len()..]];
    // A glyph before its move belongs to that move too.
    let nags = marks.into_iter().try_fold(Vec::new(), read_glyphs);
    match (mv.parse(), nags) {
        (Ok(written), Some(nags)) => {
            emit(Token::Move(written, mv.to_owned()));
            nags.into_iter().map(Token::Nag).for_each(emit);
        }
        (_, Some(nags)) if without_annotations(mv).is_empty() => {
            nags.into_iter().map(Token::Nag).for_each(emit)
        }
        _ if REMARKS.iter().any(|remark| remark.eq_ignore_ascii_case(mv)) => {
            emit(Token::Comment(word.into()))
        }
        _ if word.matches('/').count() == 7 => {
            emit(Token::Broken(SyntaxError("A starting position belongs in a tag: [FEN \"…\"].".into())));
        }
        _ => emit(match word.parse::<WrittenMove>() {
            Ok(written) => Token::Move(written, word.to_owned()),
            Err(error) => Token::Unknown(error, word.to_owned()),
        }),
    }
}

/// Adds the glyphs among `marks` to `nags`, unless there is more than glyphs, checks and dots.
fn read_glyphs(mut nags: Vec<u16>, mut marks: &str) -> Option<Vec<u16>> {
    while !marks.is_empty() {
        let glyph = GLYPHS.iter().find(|(glyph, _)| marks.starts_with(glyph));
        nags.extend(glyph.map(|&(_, nag)| nag));
        marks = match glyph {
            Some((glyph, _)) => &marks[glyph.len()..],
            None => marks.strip_prefix(['+', '#', '†', '‡', '.'])?,
        };
    }
    Some(nags)
}
