//! A game while it is being read.

use super::game::{Note, Notes, read_result, result_by_the_rules, tidy_comment};
use super::token::{Lexeme, Token};
use super::variations::Variations;
use super::{Fault, Limit, Limits, PgnError, PgnGame, start, tag};
use crate::chess::notation::{Warning, WrittenMove};
use crate::chess::{Game, Position, Rules};

const MOST_TAGS: usize = 256;
/// A note takes far more memory than the few bytes that it may be written in.
const MOST_NOTES: usize = 250_000;
/// Any more would only say the same again.
const MOST_WARNINGS: usize = 16;

/// Takes a game's tokens in order. After a fault it only keeps track of where the game will end.
pub(super) struct Draft {
    limits: Limits,
    tags: Vec<(String, String)>,
    tag_lines: Vec<usize>,
    game: Game,
    /// The position before the last move.
    before: Option<Position>,
    /// What comes before the first move, then what follows each.
    notes: Vec<Notes>,
    variations: Option<Variations>,
    /// The result that ended the moves, and its line.
    result: Option<(&'static str, usize)>,
    warnings: Vec<Warning>,
    fault: Option<(usize, Fault)>,
    bytes: usize,
    note_count: usize,
    /// The line of the last token.
    line: usize,
    /// The line of the last opening bracket in the main line.
    opened_on: usize,
    /// Whether a move number still waits for its move.
    awaits_move: bool,
    /// How far the written move numbers are from the position's.
    number_shift: Option<i64>,
    /// The open brackets.
    pub(super) depth: usize,
    /// The last move number in the main line.
    pub(super) last_number: Option<u32>,
    /// The moves written in the main line, legal or not.
    pub(super) plies: usize,
}

impl Draft {
    pub(super) fn new(limits: Limits, line: usize) -> Self {
        Self {
            limits,
            tags: Vec::new(),
            tag_lines: Vec::new(),
            game: Game::new(Position::initial()),
            before: None,
            notes: vec![Notes::default()],
            variations: None,
            result: None,
            warnings: Vec::new(),
            fault: None,
            bytes: 0,
            note_count: 0,
            line,
            opened_on: line,
            awaits_move: false,
            number_shift: None,
            depth: 0,
            last_number: None,
            plies: 0,
        }
    }

    pub(super) fn tags(&self) -> &[(String, String)] {
        &self.tags
    }

    pub(super) fn fail(&mut self, line: usize, fault: impl Into<Fault>) {
        self.fault.get_or_insert((line, fault.into()));
    }

    pub(super) fn warn(&mut self, warning: Warning) {
        if self.warnings.len() < MOST_WARNINGS && self.warnings.last() != Some(&warning) {
            self.warnings.push(warning);
        }
    }

    /// Sets up the board, once the tags have been read.
    pub(super) fn begin(&mut self, rules: Option<Rules>) {
        match start::position(&self.tags, rules) {
            Ok((position, warnings)) => {
                self.game = Game::new(position);
                self.warnings.extend(warnings);
                // Set-up games are often numbered from 1, whatever their FEN says.
                self.number_shift = start::fen_tag(&self.tags).is_none().then_some(0);
            }
            Err((name, fault)) => {
                let index = self.tags.iter().rposition(|(other, _)| other.eq_ignore_ascii_case(name));
                self.fail(index.map_or(self.line, |index| self.tag_lines[index]), *fault);
            }
        }
    }

    pub(super) fn push(&mut self, Lexeme { token, line, bytes, .. }: Lexeme) {
        self.line = line;
        self.measure(&token, bytes);
        match token {
            Token::Tag(name, value) => return self.add_tag(name, value),
            Token::Broken(error) => return self.fail(line, error),
            Token::Open => self.depth += 1,
            Token::Close => self.depth = self.depth.saturating_sub(1),
            Token::Number(number, _) if self.depth == 0 => self.last_number = Some(number),
            Token::Move(..) if self.depth == 0 => self.plies += 1,
            _ => {}
        }
        if self.fault.is_some() {
            return;
        }
        match &mut self.variations {
            Some(variations) if self.depth > 0 => {
                variations.push(token);
                if std::mem::take(&mut variations.broken) {
                    self.warn(Warning::BrokenVariation(line));
                }
            }
            _ => self.push_to_main_line(token),
        }
    }

    fn measure(&mut self, token: &Token, bytes: usize) {
        self.bytes = self.bytes.saturating_add(bytes);
        self.note_count += usize::from(match token {
            Token::Comment(_) | Token::Open => true,
            Token::Move(..) | Token::Pass | Token::Result(_) => self.depth > 0,
            _ => false,
        });
        if self.bytes > self.limits.game_bytes {
            self.fail(self.line, Limit::GameBytes(self.limits.game_bytes));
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
            self.tags.push((name, value));
            self.tag_lines.push(self.line);
        }
    }

    fn push_to_main_line(&mut self, token: Token) {
        let (line, notes) = (self.line, &mut self.notes[self.game.moves().len()]);
        match token {
            Token::Number(number, _) => self.check_number(number),
            Token::Move(written, _) => self.play(written),
            Token::Pass => {
                self.fail(line, Fault::syntax("The main line has a null move, which no game allows."))
            }
            Token::Nag(nag) => notes.nags.push(nag),
            Token::Comment(text) => {
                notes
                    .list
                    .extend(Some(tidy_comment(&text)).filter(|text| !text.is_empty()).map(Note::Comment));
            }
            Token::Open => (self.variations, self.opened_on) = (Some(Variations::new(self.before)), line),
            Token::Close => match self.variations.take() {
                Some(variations) => variations.finish(notes),
                None => self.fail(line, Fault::syntax("A ')' closes no variation.")),
            },
            Token::Result(result) => {
                self.result = self.result.filter(|&(first, _)| first != "*").or(Some((result, line)));
            }
            Token::Unknown(error, _) => self.fail(line, error),
            Token::Tag(..) | Token::Broken(_) => {}
        }
    }

    fn check_number(&mut self, number: u32) {
        self.awaits_move = true;
        let shift = i64::from(number) - i64::from(self.game.position().fullmove_number());
        let reported = self.warnings.iter().any(|warning| matches!(warning, Warning::Misnumbered(_)));
        if *self.number_shift.get_or_insert(shift) != shift && !reported {
            self.warn(Warning::Misnumbered(self.line));
        }
    }

    fn play(&mut self, written: WrittenMove) {
        let position = *self.game.position();
        if self.plies > self.limits.plies {
            return self.fail(self.line, Limit::Plies(self.limits.plies));
        }
        if let Some((_, line)) = self.result.take() {
            self.warn(Warning::EarlyResult(line));
        }
        match written.resolve(&position) {
            Ok(mv) if self.game.play(mv).is_some() => {
                // Only the first move finds glyphs that have no move of their own.
                let nags = std::mem::take(&mut self.notes[0].nags);
                self.notes.push(Notes { nags, list: Vec::new() });
                (self.before, self.awaits_move) = (Some(position), false);
            }
            Ok(_) => {}
            Err(error) => self.fail(self.line, Fault::Move { ply: self.plies, position, error }),
        }
    }

    /// The game, which is the input's `number`th.
    #[expect(clippy::result_large_err, reason = "a game is larger still")]
    pub(super) fn finish(mut self, number: usize) -> Result<PgnGame, PgnError> {
        if self.depth > 0 {
            self.fail(self.opened_on, Fault::syntax("A variation is opened with '(' and never closed."));
        }
        let result = self.settle_result();
        if let Some((line, fault)) = self.fault {
            return Err(PgnError { game: number, line, tags: self.tags, fault });
        }
        let comment = |note| if let Note::Comment(text) = note { Some(text) } else { None };
        let preface = self.notes.remove(0).list.into_iter().filter_map(comment).collect();
        let Self { tags, game, notes, warnings, .. } = self;
        Ok(PgnGame { tags, game, preface, notes, result, warnings })
    }

    fn settle_result(&mut self) -> &'static str {
        let tagged = tag::find(&self.tags, "Result").and_then(read_result).filter(|&result| result != "*");
        match (tagged, self.result) {
            (Some(tagged), Some((marked, line))) if marked != tagged && marked != "*" => {
                self.warn(Warning::ResultConflict(line));
            }
            (_, None) if self.awaits_move || (tagged.is_some() && !self.game.state().is_over()) => {
                self.warn(Warning::Unfinished(self.line));
            }
            _ => {}
        }
        match tagged.or(self.result.map(|(marked, _)| marked)).unwrap_or("*") {
            "*" if !self.game.position().has_legal_move() => result_by_the_rules(&self.game),
            result => result,
        }
    }
}
