//! Finding where each game starts and ends.

use std::io::Read;

use super::Reader;
use crate::chess::notation::pgn::draft::Draft;
use crate::chess::notation::pgn::tag;
use crate::chess::notation::pgn::token::{Lexeme, Token};
use crate::chess::notation::{Warning, text};

/// How many tokens are looked past, to see what comes after them.
const LOOKAHEAD: usize = 32;

/// What stands between games.
#[derive(Default)]
pub(super) struct Gap {
    /// Where it starts in the text, unless it is empty.
    pub(super) offset: Option<usize>,
    /// All its comments as one.
    comment: Option<Lexeme>,
    /// The first token of any text that is not PGN, such as a title.
    pub(super) prose: Option<Lexeme>,
    /// The last line of that text.
    prose_line: Option<usize>,
}

impl Gap {
    fn push(&mut self, lexeme: Lexeme, most_bytes: usize) {
        self.offset.get_or_insert(lexeme.offset);
        match (&lexeme.token, &mut self.comment) {
            (Token::Comment(more), Some(Lexeme { token: Token::Comment(text), bytes, .. })) => {
                *bytes = bytes.saturating_add(lexeme.bytes);
                // Beyond that, the draft will refuse it.
                if *bytes <= most_bytes {
                    text.extend(["\n", more]);
                }
            }
            (Token::Comment(_), _) => self.comment = Some(lexeme),
            _ => {
                self.prose_line = Some(lexeme.line);
                self.prose.get_or_insert(lexeme);
            }
        }
    }

    pub(super) fn add_to(self, draft: &mut Draft) {
        self.prose.iter().for_each(|prose| draft.warn(Warning::StrayText(prose.line)));
        self.comment.into_iter().for_each(|comment| draft.push(comment));
    }
}

impl<R: Read> Reader<R> {
    /// Adds to the gap until a game starts, or a lexeme is `beyond` it.
    pub(super) fn read_gap(&mut self, beyond: impl Fn(&Lexeme) -> bool) {
        while !self.at_start_of_game()
            && let Some(lexeme) = self.lexer.next_if(|next| !beyond(next))
        {
            self.gap.push(lexeme, self.limits.game_bytes);
        }
    }

    fn at_start_of_game(&mut self) -> bool {
        let before_move = self.lexer.peek(1).is_some_and(|second| matches!(second.token, Token::Move(..)));
        let Some(next) = self.lexer.peek(0) else { return false };
        match next.token {
            Token::Tag(..) | Token::Broken(_) => true,
            Token::Number(1, 1..) if before_move => true,
            _ if self.gap.prose_line == Some(next.line) => false,
            Token::Number(number, dots) => before_move || (number == 1 && dots > 0),
            Token::Move(..) | Token::Result(_) => true,
            _ => false,
        }
    }

    /// How many of the next few lexemes are `skipped`.
    fn count_ahead(&mut self, skipped: impl Fn(&Token) -> bool) -> usize {
        (0..LOOKAHEAD)
            .take_while(|&index| self.lexer.peek(index).is_some_and(|next| skipped(&next.token)))
            .count()
    }

    /// If the lexeme at `index` is a tag, whether `draft` has one of that name.
    fn repeats_tag(&mut self, index: usize, draft: &Draft) -> Option<bool> {
        let Token::Tag(name, _) = &self.lexer.peek(index)?.token else { return None };
        Some(tag::find(draft.tags(), name).is_some())
    }

    /// Whether the tags ahead only say again what `draft` has, and leave out its `FEN`.
    fn restates_tags(&mut self, draft: &Draft) -> bool {
        let given = |name: &str| tag::find(draft.tags(), name);
        let agrees = |token: &Token| match token {
            Token::Tag(name, value) => {
                !name.eq_ignore_ascii_case("FEN") && given(name).is_none_or(|old| old == value)
            }
            _ => false,
        };
        given("FEN").is_some() && {
            let agreeing = self.count_ahead(agrees);
            agreeing > 0 && self.repeats_tag(agreeing, draft).is_none()
        }
    }

    pub(super) fn read_tags(&mut self, draft: &mut Draft) {
        loop {
            // A slip between two tags must not cut the moves off from the first.
            let between = self.count_ahead(|token| {
                !matches!(token, Token::Tag(..) | Token::Move(_) | Token::Pass | Token::Result(_))
            });
            let tag_follows = self.repeats_tag(between, draft) == Some(false);
            let second_repeats = self.repeats_tag(1, draft) == Some(true);
            let restated = self.restates_tags(draft);
            let belongs = |next: &Lexeme| match &next.token {
                Token::Tag(..) if restated => true,
                // A game may have tags and nothing else. The next one then shows by repeating them.
                Token::Tag(name, _) if next.follows_empty_line() => tag::find(draft.tags(), name).is_none(),
                Token::Tag(name, _) => {
                    !(second_repeats && matches!(draft.tags(), [(first, _), _, ..] if first == name))
                }
                token => tag_follows || matches!(token, Token::Comment(_) | Token::Broken(_)),
            };
            let Some(lexeme) = self.lexer.next_if(belongs) else { return };
            match lexeme.token {
                Token::Tag(..) | Token::Comment(_) | Token::Broken(_) => draft.push(lexeme),
                _ => draft.warn(Warning::StrayText(lexeme.line)),
            }
        }
    }

    /// A double forfeit is written like castling. It ends the moves, and shows by the `Result` tag or by
    /// standing where White's move would have a number.
    fn is_double_forfeit(&mut self, token: &Token, draft: &Draft) -> bool {
        if !matches!(token, Token::Move(mv) if mv.text == "0-0") || draft.depth > 0 {
            return false;
        }
        let is_zeros = |text: &str| matches!(text::plain(text).replace(' ', "").as_str(), "0-0" | "0:0");
        let is_tagged = tag::find(draft.tags(), "Result").is_some_and(is_zeros);
        let lacks_number =
            draft.last_number.is_some_and(|number| 2 * u64::from(number) == draft.plies as u64);
        let remarks =
            self.count_ahead(|token| matches!(token, Token::Comment(_) | Token::Nag(_) | Token::Unknown(..)));
        match self.lexer.peek(remarks) {
            Some(Lexeme { token: Token::Result(_), .. }) => is_tagged && lacks_number,
            next => (is_tagged || lacks_number) && next.is_none_or(|next| starts_another_game(next, draft)),
        }
    }

    pub(super) fn read_moves(&mut self, draft: &mut Draft) {
        while let Some(mut lexeme) = self.lexer.next_if(|next| !starts_another_game(next, draft)) {
            if self.is_double_forfeit(&lexeme.token, draft) {
                lexeme.token = Token::Result("*");
            }
            // A variation may quote another game's result.
            let ends = matches!(lexeme.token, Token::Result(_))
                && (draft.depth == 0 || self.lexer.peek(0).is_none_or(Lexeme::follows_empty_line));
            draft.push(lexeme);
            if ends && !self.goes_on_after_result(draft) {
                return;
            }
        }
    }

    /// Reads what trails a result, and tells whether the same game's moves come after that.
    fn goes_on_after_result(&mut self, draft: &mut Draft) -> bool {
        self.read_gap(Lexeme::follows_empty_line);
        let prose_line = self.gap.prose_line;
        std::mem::take(&mut self.gap).add_to(draft);
        self.read_gap(|_| false);
        let Some(next) = self.lexer.peek(0) else {
            std::mem::take(&mut self.gap).add_to(draft);
            return false;
        };
        let goes_on = match (&next.token, draft.last_number) {
            (&Token::Number(number @ 2.., _), Some(last)) => number == last || number - 1 == last,
            (Token::Move(..), Some(_)) => next.line_ends == 0 && prose_line.is_none(),
            (Token::Result(_), _) => !next.follows_empty_line(),
            _ => false,
        };
        if goes_on {
            std::mem::take(&mut self.gap).add_to(draft);
        }
        goes_on
    }
}

/// With neither a result nor tags between two games, the second shows by counting from 1 again.
fn starts_another_game(next: &Lexeme, draft: &Draft) -> bool {
    match next.token {
        Token::Tag(..) => true,
        Token::Number(1, ..=1) if draft.depth == 0 && draft.plies > 1 && next.line_ends > 0 => {
            next.follows_empty_line() || draft.last_number > Some(1)
        }
        _ => false,
    }
}
