//! Following a variation of the main line, and all those inside it, without recursion.

use std::fmt::Write;

use super::game::{Item, Note, Notes, tidy_comment};
use super::token::Token;
use crate::chess::notation::Language;
use crate::chess::{Move, Position};

/// The open variations, from an opening bracket in the main line to its match.
pub(super) struct Variations {
    items: Vec<Item>,
    /// Outermost first.
    lines: Vec<OpenLine>,
    /// The text of the innermost line from where it could not be played, and the brackets open in that.
    unplayable: Option<(String, usize)>,
    /// Whether any line could not be played.
    pub(super) broken: bool,
}

struct OpenLine {
    /// Where its items start.
    start: usize,
    /// `None` if there is no move for it to be an alternative to.
    position: Option<Position>,
    /// The place of its last move among the items, and the position before that.
    last: Option<(usize, Position)>,
    /// Glyphs that came before its first move.
    early_nags: Vec<u16>,
}

impl OpenLine {
    fn new(start: usize, position: Option<Position>) -> Self {
        Self { start, position, last: None, early_nags: Vec::new() }
    }
}

/// The position after a legal move or a pass.
pub(super) fn after(mut position: Position, mv: Option<Move>) -> Position {
    match mv {
        Some(mv) => position = position.after(mv),
        None => position.flip_turn(position.turn()),
    }
    position
}

impl Variations {
    /// Starts an alternative to the move that was played from `position`.
    pub(super) fn new(position: Option<Position>) -> Self {
        Self { items: Vec::new(), lines: vec![OpenLine::new(0, position)], unplayable: None, broken: false }
    }

    /// Takes any token but the last closing bracket.
    pub(super) fn push(&mut self, token: Token, language: Language) {
        if let Some((text, open)) = &mut self.unplayable
            && !(*open == 0 && matches!(token, Token::Close))
        {
            *open = *open + usize::from(matches!(token, Token::Open))
                - usize::from(matches!(token, Token::Close));
            // Writing to a string cannot fail.
            let _ = write!(text, " {token}");
            return;
        }
        let Some(line) = self.lines.last_mut() else { return };
        let position = line.position;
        match token {
            Token::Move(text)
                if let Some(mv) =
                    position.and_then(|at| text.read(None, Some(language)).ok()?.resolve(&at).ok()) =>
            {
                self.play(Some(mv));
            }
            Token::Pass if position.is_some_and(|position| position.checkers().is_empty()) => self.play(None),
            Token::Open if let Some((_, before)) = line.last => {
                self.items.push(Item::Open);
                self.lines.push(OpenLine::new(self.items.len(), Some(before)));
            }
            Token::Move(..) | Token::Pass | Token::Open | Token::Unknown(..) => {
                self.unplayable = Some((token.to_string(), usize::from(matches!(token, Token::Open))));
                self.broken = true;
            }
            Token::Nag(nag) => self.add_nags([nag]),
            Token::Comment(text) => self.comment(&text),
            Token::Result(result) => self.comment(result),
            Token::Close => self.close(),
            Token::Number(..) | Token::Tag(..) | Token::Broken(_) | Token::StrayBrace => {}
        }
    }

    /// Takes the last closing bracket, and adds what was read to the `notes` of the move before.
    pub(super) fn finish(mut self, notes: &mut Notes) {
        self.keep_unplayable();
        match self.lines.pop() {
            Some(OpenLine { last: None, early_nags, .. }) => {
                notes.nags.extend(early_nags);
                notes.list.extend(self.items.into_iter().filter_map(|item| match item {
                    Item::Comment(text) => Some(Note::Comment(text)),
                    _ => None,
                }));
            }
            _ => {
                self.items.shrink_to_fit();
                notes.list.push(Note::Variation(self.items));
            }
        }
    }

    fn play(&mut self, mv: Option<Move>) {
        let Some(line @ &mut OpenLine { position: Some(position), .. }) = self.lines.last_mut() else {
            return;
        };
        (line.last, line.position) = (Some((self.items.len(), position)), Some(after(position, mv)));
        self.items.push(Item::Move(mv, std::mem::take(&mut line.early_nags)));
    }

    fn add_nags(&mut self, more: impl IntoIterator<Item = u16>) {
        let Some(line) = self.lines.last_mut() else { return };
        match line.last.map(|(index, _)| &mut self.items[index]) {
            Some(Item::Move(_, nags)) => nags.extend(more),
            _ => line.early_nags.extend(more),
        }
    }

    fn comment(&mut self, text: &str) {
        self.items.extend(Some(tidy_comment(text)).filter(|text| !text.is_empty()).map(Item::Comment));
    }

    fn keep_unplayable(&mut self) {
        if let Some((text, _)) = self.unplayable.take() {
            self.comment(&text);
        }
    }

    /// Other programs refuse a variation with no move, so what such a one holds goes to its parent.
    fn close(&mut self) {
        self.keep_unplayable();
        let Some(line) = self.lines.pop() else { return };
        if line.last.is_some() {
            self.items.push(Item::Close);
        } else {
            self.items.remove(line.start - 1);
            self.add_nags(line.early_nags);
        }
    }
}
