//! Writing a game in PGN's export format.

use std::borrow::Cow;
use std::fmt::{self, Write};

use super::game::{Item, Note};
use super::{PgnGame, start, variations};
use crate::chess::notation::Fen;
use crate::chess::{Color, Move, Position, Rules};

/// Movetext is wrapped to this, but a comment is never broken.
const LINE_WIDTH: usize = 79;

/// The tags that come first, with their values for "unknown". `Result` follows them.
const ROSTER: [(&str, &str); 6] =
    [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), ("White", "?"), ("Black", "?")];

/// Whether the tag called `name` has a place of its own, and so only one value.
pub(super) fn is_written_once(name: &str) -> bool {
    let mut names = ROSTER.iter().map(|&(name, _)| name).chain(["Result", "Variant", "SetUp", "FEN"]);
    names.any(|other| other.eq_ignore_ascii_case(name))
}

impl PgnGame {
    /// The seven tags, those that set up the board, and then the others in their own order.
    pub(super) fn exported_tags(&self) -> Vec<(&str, Cow<'_, str>)> {
        let mut tags: Vec<(&str, Cow<str>)> =
            ROSTER.iter().map(|&(name, unknown)| (name, self.tag(name).unwrap_or(unknown).into())).collect();
        tags.push(("Result", self.result.into()));
        tags.extend(self.variant().map(|variant| ("Variant", variant.into())));
        match self.fen() {
            Some(fen) => tags.extend([("SetUp", "1".into()), ("FEN", fen)]),
            None => tags.extend(self.tag("SetUp").map(|_| ("SetUp", "0".into()))),
        }
        let others = self.tags.iter().filter(|(name, _)| !is_written_once(name));
        tags.extend(others.map(|(name, value)| (name.as_str(), value.into())));
        tags
    }

    fn variant(&self) -> Option<&str> {
        let (rules, given) = (self.game.start().rules(), self.tag("Variant"));
        given.filter(|name| start::rules_named(name) == Ok(rules)).or(match rules {
            Rules::Standard => given.and(Some("Standard")),
            Rules::Chess960 => Some("Chess960"),
            Rules::Autochess => Some("Autochess"),
        })
    }

    /// The `FEN` tag as it was given if other programs will read it alike, and otherwise a clean one.
    fn fen(&self) -> Option<Cow<'_, str>> {
        let (start, given) = (self.game.start(), start::fen_tag(&self.tags));
        if given.is_none()
            && *start == Position::initial_under(start.rules())
            && start.rules() != Rules::Chess960
        {
            return None;
        }
        let clean = start.fen();
        // Only castling and en passant have more than one right spelling.
        let is_sound_field = |(index, (field, clean)): (usize, (&str, &str))| match index {
            _ if field == clean => true,
            2 => field.bytes().all(|letter| letter.is_ascii_alphabetic()),
            3 => matches!(field.as_bytes(), [b'a'..=b'h', b'3' | b'6']),
            _ => false,
        };
        let is_sound = |text: &&str| {
            let read = text.parse::<Fen>().ok().and_then(|fen| fen.resolve(start.rules()).ok());
            text.split(' ').count() == 6
                && text.split(' ').zip(clean.split(' ')).enumerate().all(is_sound_field)
                && read == Some((*start, Vec::new()))
        };
        Some(given.filter(is_sound).map_or(clean.into(), Cow::Borrowed))
    }
}

impl fmt::Display for PgnGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, value) in self.exported_tags() {
            f.write_str(&tag_line(name, &value))?;
        }
        let mut text = Movetext { out: f, column: 0, word: String::new(), needs_number: true };
        text.out.write_char('\n')?;
        self.preface.iter().try_for_each(|comment| text.comment(comment))?;
        let mut position = *self.game.start();
        for (&mv, notes) in self.game.moves().iter().zip(&self.notes) {
            text.play(&position, Some(mv), &notes.nags)?;
            for note in &notes.list {
                match note {
                    Note::Comment(comment) => text.comment(comment)?,
                    Note::Variation(items) => text.variation(position, items)?,
                }
            }
            position = position.after(mv);
        }
        text.begin_word()?.push_str(self.result);
        text.begin_word()?;
        f.write_str("\n\n")
    }
}

/// `message` as a `%` line, which people see and programs skip.
pub fn escape_line(message: impl fmt::Display) -> String {
    format!("% {}\n", message.to_string().replace(breaks_line, " "))
}

fn breaks_line(symbol: char) -> bool {
    symbol.is_control() || matches!(symbol, '\u{2028}' | '\u{2029}')
}

#[doc(hidden)]
pub fn tag_line(name: &str, value: &str) -> String {
    let mut line =
        String::from(if name.starts_with(|first: char| first.is_ascii_alphanumeric()) { "[" } else { "[X" });
    line.extend(name.chars().map(|symbol| if symbol.is_ascii_alphanumeric() { symbol } else { '_' }));
    line.push_str(" \"");
    for symbol in value.chars() {
        match symbol {
            '"' | '\\' => line.extend(['\\', symbol]),
            _ if breaks_line(symbol) => line.push(' '),
            _ => line.push(symbol),
        }
    }
    line + "\"]\n"
}

struct Movetext<'a, 'b> {
    out: &'a mut fmt::Formatter<'b>,
    column: usize,
    /// What is to be written next, with no line end in the way. Brackets may still be added to it.
    word: String,
    /// Whether something has come between White's move and Black's.
    needs_number: bool,
}

impl Movetext<'_, '_> {
    /// Writes the waiting word, unless it is an opening bracket, which the next word joins.
    fn begin_word(&mut self) -> Result<&mut String, fmt::Error> {
        if !matches!(self.word.as_str(), "" | "(") {
            let width = self.word.find('\n').unwrap_or(self.word.len());
            if self.column > 0 {
                let wraps = self.column + 1 + width > LINE_WIDTH;
                self.out.write_char(if wraps { '\n' } else { ' ' })?;
                self.column = if wraps { 0 } else { self.column + 1 };
            }
            self.out.write_str(&self.word)?;
            self.column = self.word.rsplit_once('\n').map_or(self.column + width, |(_, last)| last.len());
            self.word.clear();
        }
        Ok(&mut self.word)
    }

    fn play(&mut self, position: &Position, mv: Option<Move>, nags: &[u16]) -> fmt::Result {
        let needs_number = std::mem::take(&mut self.needs_number);
        let word = self.begin_word()?;
        match position.turn() {
            Color::White => write!(word, "{}. ", position.fullmove_number())?,
            Color::Black if needs_number => write!(word, "{}... ", position.fullmove_number())?,
            Color::Black => {}
        }
        word.push_str(&mv.map_or_else(|| "--".into(), |mv| position.san(mv)));
        nags.iter().try_for_each(|nag| write!(self.begin_word()?, "${nag}"))
    }

    fn comment(&mut self, comment: &str) -> fmt::Result {
        self.needs_number = true;
        write!(self.begin_word()?, "{{ {comment} }}")
    }

    fn variation(&mut self, start: Position, items: &[Item]) -> fmt::Result {
        // The positions before and after the last move: of this line, and of each that it is inside.
        let (mut here, mut outer) = ((start, start), Vec::new());
        for item in [Item::Open].iter().chain(items).chain(&[Item::Close]) {
            match item {
                Item::Move(mv, nags) => {
                    self.play(&here.1, *mv, nags)?;
                    here = (here.1, variations::after(here.1, *mv));
                }
                Item::Comment(comment) => self.comment(comment)?,
                Item::Open => {
                    outer.push(here);
                    (here.1, self.needs_number) = (here.0, true);
                    self.begin_word()?.push('(');
                }
                Item::Close => {
                    (here, self.needs_number) = (outer.pop().unwrap_or(here), true);
                    let word = if self.word.len() < LINE_WIDTH || self.word.ends_with('}') {
                        &mut self.word
                    } else {
                        self.begin_word()?
                    };
                    word.push(')');
                }
            }
        }
        Ok(())
    }
}
