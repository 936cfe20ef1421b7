//! Finding where each game starts and ends.

use std::io::Read;
use std::str::FromStr;

use super::draft::Draft;
use super::lexer::Lexer;
use super::token::{Lexeme, Token};
use super::{ErrorKind, PgnError, PgnGame, PgnLimits, tag};
use crate::chess::Rules;
use crate::chess::notation::text::{self, quoted};
use crate::chess::notation::{Language, Warning};
use crate::encoding::Encoding;

/// How many tokens are looked past, to see what comes after them.
const LOOKAHEAD: usize = 32;

/// The games of some PGN, one at a time, in time linear in its length and in memory that does not grow.
///
/// The input may be in any [encoding](crate::encoding), and needs no buffer. A game's main line is read
/// whole or not at all. Input with no game, only white space and comments, gives no items.
pub struct Reader<R> {
    lexer: Lexer<R>,
    rules: Option<Rules>,
    language: Option<Language>,
    limits: PgnLimits,
    games: usize,
    /// What was found after the last game, and belongs to the next.
    gap: Gap,
}

/// What stands between games.
#[derive(Default)]
struct Gap {
    /// Where it starts in the text, unless it is empty.
    offset: Option<usize>,
    /// All its comments as one.
    comment: Option<Lexeme>,
    /// The first token of any text that is not PGN, such as a title.
    prose: Option<Lexeme>,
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

    fn add_to(self, draft: &mut Draft) {
        self.prose.iter().for_each(|prose| draft.warn(Warning::StrayText(prose.line)));
        self.comment.into_iter().for_each(|comment| draft.push(comment));
    }
}

impl<R: Read> Reader<R> {
    /// Reads `input` under the rules that each game's `Variant` tag names, and the default limits.
    pub fn new(input: R) -> Self {
        let limits = PgnLimits::default();
        Self {
            lexer: Lexer::new(input, limits.game_bytes),
            rules: None,
            language: None,
            limits,
            games: 0,
            gap: Gap::default(),
        }
    }

    /// Reads every game under these rules, if they are given, whatever its `Variant` tag says.
    #[must_use]
    pub fn rules(self, rules: Option<Rules>) -> Self {
        Self { rules, ..self }
    }

    /// Reads every game in this language, if it is given, and not in [its own](Language::of_game).
    #[must_use]
    pub fn language(self, language: Option<Language>) -> Self {
        Self { language, ..self }
    }

    /// Refuses the games that go over these limits.
    #[must_use]
    pub fn limits(mut self, limits: PgnLimits) -> Self {
        self.lexer.longest_comment = limits.game_bytes;
        Self { limits, ..self }
    }

    /// Reads the input in this encoding, if it is given, unless it starts with a byte-order mark.
    #[must_use]
    pub fn encoding(mut self, encoding: Option<&'static Encoding>) -> Self {
        self.lexer.source.declared = encoding;
        self
    }

    /// Gives each error its game's [text](PgnError::text). Memory then grows with the largest game.
    #[must_use]
    pub fn keep_text(mut self, keep: bool) -> Self {
        self.lexer.source.kept_from = keep.then_some(self.lexer.source.offset);
        self
    }

    /// The one game of the input.
    #[expect(clippy::result_large_err, reason = "a game is larger still")]
    pub(crate) fn only_game(mut self) -> Result<PgnGame, PgnError> {
        let refusal = |game, line, message| PgnError::new(game, line, ErrorKind::syntax(message));
        let first = self.next().unwrap_or_else(|| Err(refusal(1, 1, "The text holds no game.")))?;
        match self.lexer.peek(0) {
            Some(next) => Err(refusal(2, next.line, "The text holds more than one game.")),
            None => Ok(first),
        }
    }

    /// Where the next game starts in the text, with any comments before it.
    fn next_offset(&mut self) -> usize {
        self.gap.offset.or(self.lexer.peek(0).map(|next| next.offset)).unwrap_or(self.lexer.source.offset)
    }

    /// Adds what was doubtful in the text before `end`, and returns its encoding if that was guessed.
    fn add_doubts(&mut self, draft: &mut Draft, first_line: usize, end: usize) -> Option<&'static Encoding> {
        while let Some((_, line)) = self.lexer.doubtful_comments.pop_front_if(|(offset, _)| *offset < end) {
            draft.warn(Warning::MovesInComment(line));
        }
        let mut encoding = None;
        while let Some(guess) = self.lexer.source.guesses.pop_front_if(|guess| guess.offset < end) {
            if guess.is_mixed {
                let message =
                    "The game mixes UTF-8 with another encoding. Save it in one, or name the one to use.";
                draft.fail(first_line, ErrorKind::syntax(message));
            } else {
                encoding = Some(guess.encoding);
            }
        }
        encoding
    }

    /// Adds to the gap until a game starts, or a lexeme is `beyond` it.
    fn read_gap(&mut self, beyond: impl Fn(&Lexeme) -> bool) {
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

    fn read_tags(&mut self, draft: &mut Draft) {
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

    fn read_moves(&mut self, draft: &mut Draft) {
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

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<PgnGame, PgnError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_gap(|_| false);
        let start = self.next_offset();
        self.lexer.source.kept_from = self.lexer.source.kept_from.and(Some(start));
        let gap = std::mem::take(&mut self.gap);
        let first = self.lexer.peek(0);
        let clear_start =
            first.is_some_and(|first| matches!(first.token, Token::Tag(..) | Token::Number(1, _)));
        let first_line = first.map(|first| first.line);
        if first_line.is_none() && gap.prose.is_none() && self.lexer.source.failure.is_none() {
            return None;
        }
        let first_line = first_line.unwrap_or(self.lexer.source.line);
        let mut draft = Draft::new(self.limits, first_line);
        // Without a clear start after it, what looked like prose may have been the first moves.
        match &gap.prose {
            Some(Lexeme { token: Token::Unknown(error, _), line, .. }) if !clear_start => {
                draft.fail(*line, error.clone());
            }
            Some(prose) if !clear_start => {
                let text = quoted(&prose.token.to_string());
                draft.fail(
                    prose.line,
                    ErrorKind::syntax(format!("A game starts with a tag or a move, not {text}.")),
                );
            }
            _ => gap.add_to(&mut draft),
        }
        self.read_tags(&mut draft);
        draft.begin(self.rules, self.language);
        self.read_moves(&mut draft);
        self.games += 1;
        let end = self.next_offset();
        let guessed_encoding = self.add_doubts(&mut draft, first_line, end);
        let mut game = draft.finish(self.games);
        // If the input failed here, this game may be cut short, and any other error is only a symptom.
        if self.lexer.peek(0).is_none()
            && let Some(failure) = self.lexer.source.failure.take()
        {
            let tags = game.map_or_else(|error| error.tags, |game| game.tags);
            game = Err(PgnError { tags, ..PgnError::new(self.games, self.lexer.source.line, failure) });
        }
        match &mut game {
            Ok(game) => game.warnings.extend(guessed_encoding.map(Warning::EncodingAssumed)),
            Err(error) => {
                error.guessed_encoding = guessed_encoding;
                error.text = self.lexer.source.kept(start, end).map(without_tail).unwrap_or_default().into();
            }
        }
        Some(game)
    }
}

/// Without the empty lines at its end, and the `%` lines there, which are about the next game.
fn without_tail(mut text: &str) -> &str {
    while let Some((before, last)) = text.trim_end().rsplit_once('\n')
        && last.starts_with('%')
    {
        text = before;
    }
    text.trim_end()
}

/// Reads a text that holds exactly one game.
impl FromStr for PgnGame {
    type Err = PgnError;

    fn from_str(text: &str) -> Result<Self, PgnError> {
        Reader::new(text.as_bytes()).only_game()
    }
}
