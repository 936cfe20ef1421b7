//! Reading games one after another.

mod boundaries;

use std::io::Read;
use std::str::FromStr;

use self::boundaries::Gap;
use super::draft::Draft;
use super::lexer::Lexer;
use super::token::{Lexeme, Token};
use super::{ErrorKind, PgnError, PgnGame, PgnLimits};
use crate::chess::Rules;
use crate::chess::notation::text::quoted;
use crate::chess::notation::{Language, Warning};
use crate::encoding::Encoding;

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
    #[doc(hidden)]
    #[expect(clippy::result_large_err, reason = "a game is larger still")]
    pub fn only_game(mut self) -> Result<PgnGame, PgnError> {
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
