//! A game while it is being read.

use super::main_line::{MainLine, add_warning};
use super::start::{self, Start};
use super::token::{Lexeme, Token};
use super::{ErrorKind, Limit, PgnError, PgnGame, PgnLimits, tag, writer};
use crate::chess::Rules;
use crate::chess::notation::{Language, Warning};

const MOST_TAGS: usize = 256;
/// A note takes far more memory than the few bytes that it may be written in.
const MOST_NOTES: usize = 250_000;
/// The tokens that are looked at to find a game's language and rules, before any move is played.
const LOOKAHEAD: usize = 4096;

/// Takes a game's tokens in order, within its limits. After an error it only keeps track of where the
/// game will end.
#[derive(Default)]
pub(super) struct Draft {
    limits: PgnLimits,
    tags: Vec<(String, String)>,
    tag_lines: Vec<usize>,
    /// Set once the tags have been read, until the main line begins.
    start: Option<Start>,
    /// The tokens that wait for the main line to begin, with their lines.
    held: Vec<(Token, usize)>,
    main_line: Option<MainLine>,
    warnings: Vec<Warning>,
    error: Option<(usize, ErrorKind)>,
    bytes: usize,
    note_count: usize,
    /// The line of the last token.
    line: usize,
    /// The line of the last opening bracket in the main line.
    opened_on: usize,
    /// The open brackets.
    pub(super) depth: usize,
    /// The last move number in the main line.
    pub(super) last_number: Option<u32>,
    /// The moves written in the main line, legal or not.
    pub(super) plies: usize,
}

impl Draft {
    pub(super) fn new(limits: PgnLimits, line: usize) -> Self {
        Self { limits, line, ..Self::default() }
    }

    pub(super) fn tags(&self) -> &[(String, String)] {
        &self.tags
    }

    pub(super) fn fail(&mut self, line: usize, error: impl Into<ErrorKind>) {
        self.error.get_or_insert((line, error.into()));
    }

    pub(super) fn warn(&mut self, warning: Warning) {
        add_warning(self.main_line.as_mut().map_or(&mut self.warnings, |main| &mut main.warnings), warning);
    }

    /// Sets up the board, once the tags have been read.
    pub(super) fn begin(&mut self, rules: Option<Rules>, language: Option<Language>) {
        match Start::new(&self.tags, rules, language) {
            Ok(start) => self.start = Some(start),
            Err((name, error)) => {
                let index = self.tags.iter().rposition(|(other, _)| other.eq_ignore_ascii_case(name));
                self.fail(index.map_or(self.line, |index| self.tag_lines[index]), *error);
            }
        }
    }

    pub(super) fn push(&mut self, Lexeme { token, line, bytes, .. }: Lexeme) {
        self.line = line;
        self.measure(&token, bytes);
        match token {
            Token::Tag(name, value) => return self.add_tag(name, value),
            Token::Broken(error) => return self.fail(line, error),
            Token::Open if self.depth == 0 => (self.depth, self.opened_on) = (1, line),
            Token::Open => self.depth += 1,
            Token::Close => self.depth = self.depth.saturating_sub(1),
            Token::Number(number, _) if self.depth == 0 => self.last_number = Some(number),
            _ => {}
        }
        match &mut self.main_line {
            _ if self.error.is_some() => {}
            Some(main_line) => main_line.push(token, line),
            None => self.held.push((token, line)),
        }
        if self.held.len() >= LOOKAHEAD {
            self.begin_main_line();
        }
    }

    fn measure(&mut self, token: &Token, bytes: usize) {
        self.bytes = self.bytes.saturating_add(bytes);
        match token {
            Token::Move(_) | Token::Pass if self.depth == 0 => self.plies += 1,
            Token::Result(_) if self.depth == 0 => {}
            Token::Comment(_) | Token::Open | Token::Move(_) | Token::Pass | Token::Result(_) => {
                self.note_count += 1;
            }
            _ => {}
        }
        if self.bytes > self.limits.game_bytes {
            self.fail(self.line, Limit::GameBytes(self.limits.game_bytes));
        } else if self.plies > self.limits.plies {
            self.fail(self.line, Limit::Plies(self.limits.plies));
        } else if self.note_count > MOST_NOTES {
            self.fail(self.line, Limit::Notes(MOST_NOTES));
        } else if matches!(token, Token::Open) && self.depth >= self.limits.nesting {
            self.fail(self.line, Limit::Nesting(self.limits.nesting));
        }
    }

    fn add_tag(&mut self, name: String, value: String) {
        if self.tags.len() == MOST_TAGS {
            self.fail(self.line, Limit::Tags(MOST_TAGS));
        } else if self.bytes <= self.limits.game_bytes {
            if writer::is_written_once(&name) && tag::find(&self.tags, &name).is_some_and(|old| old != value)
            {
                self.warn(Warning::RepeatedTag(self.line));
            }
            self.tags.push((name, value));
            self.tag_lines.push(self.line);
        }
    }

    fn begin_main_line(&mut self) {
        let Some(start) = self.start.take() else { return };
        let held = std::mem::take(&mut self.held);
        match start.settle(held.iter().map(|(token, _)| token)) {
            Ok((position, language, warnings)) => {
                warnings.into_iter().for_each(|warning| self.warn(warning));
                let is_set_up = start::fen_tag(&self.tags).is_some();
                let mut main_line =
                    MainLine::new(position, is_set_up, language, std::mem::take(&mut self.warnings));
                main_line.line = self.line;
                held.into_iter().for_each(|(token, line)| main_line.push(token, line));
                self.main_line = Some(main_line);
            }
            Err(error) => self.fail(held.first().map_or(self.line, |&(_, line)| line), error),
        }
    }

    /// The game, which is the input's `number`th.
    #[expect(clippy::result_large_err, reason = "a game is larger still")]
    pub(super) fn finish(mut self, number: usize) -> Result<PgnGame, PgnError> {
        self.begin_main_line();
        if self.depth > 0 {
            self.fail(self.opened_on, ErrorKind::syntax("A variation is opened with '(' and never closed."));
        }
        // The main line gets no token after an error here, so any of its own came first.
        let stop = self.main_line.as_mut().and_then(|main_line| main_line.error.take());
        let game = self.main_line.map(|main_line| main_line.finish(self.tags.clone()));
        let (partial, (line, error)) = match (game, stop, self.error) {
            (Some(mut game), Some((line, error)), _) => {
                game.warnings.push(Warning::CutShort(line));
                ((!game.game.moves().is_empty()).then(|| game.into()), (line, error))
            }
            (_, _, Some(error)) => (None, error),
            (game, ..) => return Ok(game.expect("only an error stops the main line from beginning")),
        };
        Err(PgnError { tags: self.tags, partial, ..PgnError::new(number, line, error) })
    }
}
