//! Playing a game's moves, and keeping what stands among them.

use std::fmt::Write;

use super::game::{Note, Notes, read_result, result_by_the_rules};
use super::token::Token;
use super::variations::Variations;
use super::{ErrorKind, PgnGame, tag};
use crate::chess::notation::move_list::MoveText;
use crate::chess::notation::{Language, MoveError, Warning, WrittenMove};
use crate::chess::{Color, Game, Position};

/// Any more would only say the same again.
const MOST_WARNINGS: usize = 16;

pub(super) fn add_warning(warnings: &mut Vec<Warning>, warning: Warning) {
    if warnings.len() < MOST_WARNINGS && warnings.last() != Some(&warning) {
        warnings.push(warning);
    }
}

/// Takes the tokens of a game's movetext in order. From an error on, it keeps them only as text.
pub(super) struct MainLine {
    game: Game,
    language: Language,
    /// The position before the last move.
    before: Option<Position>,
    /// What comes before the first move, then what follows each.
    notes: Vec<Notes>,
    variations: Option<Variations>,
    /// The open brackets.
    depth: usize,
    /// The result that ended the moves, and its line.
    result: Option<(&'static str, usize)>,
    pub(super) warnings: Vec<Warning>,
    /// The first error, with its line.
    pub(super) error: Option<(usize, ErrorKind)>,
    unread: String,
    /// The line of the last token.
    pub(super) line: usize,
    /// Whether a move number still waits for its move.
    awaits_move: bool,
    /// How far the written move numbers are from the position's.
    number_shift: Option<i64>,
}

impl MainLine {
    /// A game that `is_set_up` by a FEN is often numbered from 1, whatever the FEN says.
    pub(super) fn new(start: Position, is_set_up: bool, language: Language, warnings: Vec<Warning>) -> Self {
        Self {
            game: Game::new(start),
            language,
            before: None,
            notes: vec![Notes::default()],
            variations: None,
            depth: 0,
            result: None,
            warnings,
            error: None,
            unread: String::new(),
            line: 0,
            awaits_move: false,
            number_shift: (!is_set_up).then_some(0),
        }
    }

    pub(super) fn push(&mut self, token: Token, line: usize) {
        self.line = line;
        match token {
            Token::Open => self.depth += 1,
            Token::Close => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        match (token, &mut self.variations) {
            (Token::StrayBrace, _) => self.warn(Warning::StrayBrace(line)),
            (Token::Result(result), _) if self.depth == 0 => {
                self.result = self.result.filter(|&(first, _)| first != "*").or(Some((result, line)));
            }
            // Writing to a string cannot fail.
            (token, _) if self.error.is_some() => _ = write!(self.unread, " {token}"),
            (token, Some(variations)) if self.depth > 0 => {
                variations.push(token, self.language);
                if std::mem::take(&mut variations.broken) {
                    self.warn(Warning::BrokenVariation(line));
                }
            }
            (token, _) => {
                if let Err(error) = self.read(&token) {
                    (self.error, self.unread) = (Some((line, *error)), token.to_string());
                }
            }
        }
    }

    fn warn(&mut self, warning: Warning) {
        add_warning(&mut self.warnings, warning);
    }

    fn read(&mut self, token: &Token) -> Result<(), Box<ErrorKind>> {
        let notes = &mut self.notes[self.game.moves().len()];
        match token {
            Token::Number(number, _) => self.check_number(*number),
            Token::Move(text) => self.read_move(text)?,
            Token::Pass => self.play(WrittenMove::NULL)?,
            Token::Nag(nag) => notes.nags.push(*nag),
            Token::Comment(text) => notes.add_comment(text),
            Token::Open => self.variations = Some(Variations::new(self.before)),
            Token::Close => match self.variations.take() {
                Some(variations) => variations.finish(notes),
                None => return Err(ErrorKind::syntax("A ')' closes no variation.").into()),
            },
            Token::Unknown(error, _) => return Err(Box::new(error.clone().into())),
            Token::Tag(..) | Token::Broken(_) | Token::Result(_) | Token::StrayBrace => {}
        }
        Ok(())
    }

    fn check_number(&mut self, number: u32) {
        self.awaits_move = true;
        let shift = i64::from(number) - i64::from(self.game.position().fullmove_number());
        if *self.number_shift.get_or_insert(shift) != shift {
            self.report_misnumbered();
        }
    }

    fn is_misnumbered(&self) -> bool {
        self.warnings.iter().any(|warning| matches!(warning, Warning::Misnumbered(_)))
    }

    fn report_misnumbered(&mut self) {
        if !self.is_misnumbered() {
            self.warn(Warning::Misnumbered(self.line));
        }
    }

    fn read_move(&mut self, text: &MoveText) -> Result<(), Box<ErrorKind>> {
        let written = text.read(None, Some(self.language)).map_err(ErrorKind::Syntax)?;
        // After a gap in the numbers, one pass would not bring the game back in step.
        if written.is_blacks_out_of_turn(self.game.position()) && !self.is_misnumbered() {
            self.warn(Warning::PassAssumed(self.line));
            self.play(WrittenMove::NULL)?;
        } else if text.marked_as_black && self.game.position().turn() == Color::White {
            self.report_misnumbered();
        }
        self.play(written)
    }

    fn play(&mut self, written: WrittenMove) -> Result<(), Box<ErrorKind>> {
        let position = *self.game.position();
        let refusal =
            |error: MoveError| ErrorKind::Move { ply: self.game.moves().len() + 1, position, error };
        let mv = written.resolve(&position).map_err(refusal)?;
        if let Some((_, line)) = self.result.take() {
            self.warn(Warning::EarlyResult(line));
        }
        if let Some(warning) = written.false_mark(&position, mv) {
            self.warn(warning);
        }
        if self.game.play(mv).is_some() {
            // Only the first move finds glyphs that have no move of their own.
            let nags = std::mem::take(&mut self.notes[0].nags);
            self.notes.push(Notes { nags, list: Vec::new() });
            (self.before, self.awaits_move) = (Some(position), false);
        }
        Ok(())
    }

    /// The game as far as it could be played. Any text from an error on ends it as a comment.
    pub(super) fn finish(mut self, tags: Vec<(String, String)>) -> PgnGame {
        let result = self.settle_result(&tags);
        // Two that can change who won, so they are never left out for want of room.
        self.warnings.extend(self.game.warning());
        if result != "*" && ![result, "*"].contains(&result_by_the_rules(&self.game)) {
            self.warnings.push(Warning::ResultAgainstBoard(self.game.state()));
        }
        if !self.unread.is_empty() {
            self.notes[self.game.moves().len()].add_comment(&format!("Not read: {}", self.unread));
        }
        let comment = |note| if let Note::Comment(text) = note { Some(text) } else { None };
        let preface = self.notes.remove(0).list.into_iter().filter_map(comment).collect();
        let Self { game, notes, warnings, .. } = self;
        PgnGame { tags, game, preface, notes, result, warnings }
    }

    fn settle_result(&mut self, tags: &[(String, String)]) -> &'static str {
        let tagged = tag::find(tags, "Result").and_then(read_result).filter(|&result| result != "*");
        match (tagged, self.result) {
            (Some(tagged), Some((marked, line))) if marked != tagged && marked != "*" => {
                self.warn(Warning::ResultConflict(line));
            }
            _ if !self.unread.is_empty() => {}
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
