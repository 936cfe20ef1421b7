//! Text as tokens. Every step passes all the text that it looked at, or looks only a little way.

use std::collections::VecDeque;
use std::io::Read;

use super::source::Source;
use super::token::{Lexeme, Token};
use super::{braces, tag, words};
use crate::chess::notation::SyntaxError;
use crate::chess::notation::move_reader::is_null_move;
use crate::chess::notation::text::{self, quoted};

/// More than one game has room to warn of.
const MOST_DOUBTS: usize = 64;

pub(super) struct Lexer<R> {
    pub(super) source: Source<R>,
    /// No more of a comment than this is kept.
    pub(super) longest_comment: usize,
    /// The offset and the line of each comment that may hold moves of the game.
    pub(super) doubtful_comments: VecDeque<(usize, usize)>,
    ahead: VecDeque<Lexeme>,
    line_ends: usize,
    among_moves: bool,
    /// The dots since the last move number began, until a move takes them.
    dots: usize,
}

impl<R: Read> Lexer<R> {
    pub(super) fn new(input: R, longest_comment: usize) -> Self {
        let source = Source::new(input);
        Self {
            source,
            longest_comment,
            doubtful_comments: VecDeque::new(),
            ahead: VecDeque::new(),
            line_ends: 2,
            among_moves: false,
            dots: 0,
        }
    }

    /// The lexeme that is `index` places after the next.
    pub(super) fn peek(&mut self, index: usize) -> Option<&Lexeme> {
        while self.ahead.len() <= index && self.scan() {}
        self.ahead.get(index)
    }

    pub(super) fn next_if(&mut self, wanted: impl FnOnce(&Lexeme) -> bool) -> Option<Lexeme> {
        if wanted(self.peek(0)?) { self.ahead.pop_front() } else { None }
    }

    /// Passes some text, and queues its tokens. Returns whether there was any.
    fn scan(&mut self) -> bool {
        let (line, offset) = (self.source.line, self.source.offset);
        let window = self.source.window();
        let Some(first) = window.chars().next() else { return false };
        let token = match first {
            _ if is_space(first) => {
                let length = window.find(|symbol| !is_space(symbol)).unwrap_or(window.len());
                self.source.advance(length);
                self.line_ends += self.source.line - line;
                None
            }
            '%' if self.line_ends > 0 => {
                self.rest_of_line();
                // The line is as if it were not there.
                self.line_ends -= 1;
                None
            }
            ';' => Some(Token::Comment(self.rest_of_line()[1..].into())),
            '{' => Some(self.comment()),
            '}' => Some(self.single(Token::StrayBrace)),
            '[' => Some(self.bracket()),
            '<' => self.angle_bracket(),
            // The mark of a draw offer.
            '(' if window.starts_with("(=)") => Some(Token::Comment(self.take(3))),
            '(' => Some(self.single(Token::Open)),
            ')' => Some(self.single(Token::Close)),
            _ => {
                self.word();
                None
            }
        };
        if let Some(token) = token {
            let bytes = self.source.offset.wrapping_sub(offset);
            self.among_moves &= !matches!(token, Token::Tag(..));
            if !matches!(token, Token::Comment(_)) {
                self.dots = 0;
            }
            self.ahead.push_back(Lexeme {
                token,
                line,
                offset,
                line_ends: std::mem::take(&mut self.line_ends),
                bytes,
            });
        }
        true
    }

    fn single(&mut self, token: Token) -> Token {
        self.source.advance(1);
        token
    }

    fn take(&mut self, length: usize) -> String {
        let text = self.source.window()[..length].to_owned();
        self.source.advance(length);
        text
    }

    fn word(&mut self) {
        let (line, offset, window) = (self.source.line, self.source.offset, self.source.window());
        let (word, length) = first_word(window);
        let mut bytes = length;
        words::split(&word, &mut self.dots, &mut |token| {
            self.among_moves =
                !matches!(token, Token::Result(_)) && (self.among_moves || matches!(token, Token::Move(..)));
            let (line_ends, bytes) = (std::mem::take(&mut self.line_ends), std::mem::take(&mut bytes));
            self.ahead.push_back(Lexeme { token, line, offset, line_ends, bytes });
        });
        self.source.advance(length);
    }

    /// Passes the text up to the first of `ends`, adding it to `kept`. Returns the one that it met.
    fn pass_until(&mut self, ends: [char; 2], kept: &mut String) -> Option<char> {
        loop {
            let window = self.source.window();
            let (passed, rest) = window.split_at(window.find(ends).unwrap_or(window.len()));
            if kept.len() <= self.longest_comment {
                kept.push_str(passed);
            }
            let (length, end) = (passed.len(), rest.chars().next());
            self.source.advance(length);
            if end.is_some() || length == 0 {
                return end;
            }
        }
    }

    fn rest_of_line(&mut self) -> String {
        let mut text = String::new();
        self.pass_until(['\n'; 2], &mut text);
        text
    }

    /// A comment may quote a game's tags. But if its brace is not the next after them, it was left
    /// open, and must not swallow the games that follow.
    fn comment(&mut self) -> Token {
        let place = (self.source.offset, self.source.line);
        if let Some(length) = braces::nested_comment(self.source.window()) {
            let nested = self.take(length);
            self.doubt(place, braces::hides_moves(&nested));
            return Token::Comment(nested[1..length - 1].replace('{', "(").replace('}', ")"));
        }
        self.source.advance(1);
        let (mut text, mut ends) = (String::new(), ['}', '\n']);
        while let Some(end) = self.pass_until(ends, &mut text) {
            if end == '}' {
                self.doubt(place, braces::runs_over_moves(&text));
                return self.single(Token::Comment(text));
            }
            let next_line = self.source.window()[1..].trim_start_matches([' ', '\t', '\u{feff}']);
            if tag::begins(next_line) {
                if next_line.matches(['{', '}']).next() != Some("}") {
                    break;
                }
                ends = ['}'; 2];
            }
            self.source.advance(1);
            text.extend((text.len() <= self.longest_comment).then_some('\n'));
        }
        Token::Broken(SyntaxError("A comment is opened with '{' and never closed.".into()))
    }

    fn doubt(&mut self, place: (usize, usize), is_doubtful: bool) {
        if is_doubtful && self.doubtful_comments.len() < MOST_DOUBTS {
            self.doubtful_comments.push_back(place);
        }
    }

    fn bracket(&mut self) -> Token {
        let window = self.source.window();
        let rest_of_line = || window.split(['\n', '<']).next().unwrap_or_default();
        let may_be_unquoted = self.line_ends > 0 && !self.among_moves;
        let tag =
            tag::read(window).or_else(|| may_be_unquoted.then(|| tag::read_unquoted(rest_of_line()))?);
        if let Some(tag) = tag {
            self.source.advance(tag.length);
            return Token::Tag(tag.name, tag.value);
        }
        if tag::begins(window) {
            let line = quoted(&self.rest_of_line());
            return Token::Broken(SyntaxError(format!("The tag {line} does not end with \"].")));
        }
        let end = window[1..].find(['[', ']', '{', '(', ')', '\n']).map_or(window.len(), |index| index + 1);
        let length = end + usize::from(window[end..].starts_with(']'));
        let text = self.take(length);
        // A clock or a diagram's mark, without its braces.
        if text == "[#]" || (text.starts_with("[%") && text.ends_with(']')) {
            return Token::Comment(text);
        }
        let message = format!("{} is not a tag. Write one like [White \"Name\"].", quoted(&text));
        Token::Unknown(SyntaxError(message), text)
    }

    /// The standard reserves angle brackets, and web pages leave `<br>` for a line end.
    fn angle_bracket(&mut self) -> Option<Token> {
        let window = self.source.window();
        let end = window[1..]
            .find(['<', '>', '\n', '{', '(', ')'])
            .filter(|&end| window[1 + end..].starts_with('>'));
        let Some(end) = end else {
            self.word();
            return None;
        };
        let text = self.take(end + 2);
        if text.trim_matches(['<', '>', '/', ' ']).eq_ignore_ascii_case("br") {
            self.line_ends += 1;
            return None;
        }
        Some(if is_null_move(&text) { Token::Pass } else { Token::Comment(text) })
    }
}

/// Commas, byte-order marks and DOS's Ctrl-Z all count as space.
fn is_space(symbol: char) -> bool {
    matches!(symbol, ',' | '\u{200b}') || text::is_blank(symbol)
}

/// The word that `text` starts with, and the bytes that it takes.
fn first_word(text: &str) -> (std::borrow::Cow<'_, str>, usize) {
    let ends_word = |symbol| {
        is_space(symbol) || matches!(symbol, '{' | '}' | '(' | ')' | '[' | ']' | '<' | ';' | '$' | '*')
    };
    let end_of = |start: usize| {
        let mut symbols = text[start..].char_indices().skip(1);
        symbols.find(|&(_, symbol)| ends_word(symbol)).map_or(text.len(), |(index, _)| start + index)
    };
    let end = if text.starts_with(['*', ']']) { 1 } else { end_of(0) };
    match text.as_bytes()[end..] {
        // A promotion, as in `e8(Q)`.
        [b'(', b'Q' | b'R' | b'B' | b'N', b')', ..] => (text[..end_of(end + 2)].into(), end_of(end + 2)),
        // A result with spaces in it, as in `1 - 0`.
        [b' ', b'-' | 0xe2, ..] => {
            let dash = end_of(end + 1);
            let last = if text[dash..].starts_with(' ') { end_of(dash) } else { dash };
            let joined = text::plain(&text[..last]).replace(' ', "");
            if words::result(&joined).is_some() { (joined.into(), last) } else { (text[..end].into(), end) }
        }
        _ => (text[..end].into(), end),
    }
}
