//! Bytes as a sliding window of text, with `\n` for every kind of line end.

use std::collections::VecDeque;
use std::io::{Chain, Cursor, Read};

use encoding_rs_io::DecodeReaderBytes;

use super::ErrorKind;
use crate::compression::Compression;
use crate::encoding::{self, Encoding};

/// How many bytes of text can always be seen ahead, short of the end.
pub(super) const WINDOW: usize = 32 << 10;
/// The games in this many bytes share their evidence of an encoding.
const READ_AHEAD: usize = 256 << 10;

type Transcoded<R> = DecodeReaderBytes<Chain<Cursor<Vec<u8>>, R>, Vec<u8>>;

/// A game whose encoding had to be guessed.
pub(super) struct Guess {
    /// Of a character that depends on it.
    pub(super) offset: usize,
    pub(super) encoding: &'static Encoding,
    pub(super) is_mixed: bool,
}

pub(super) struct Source<R> {
    unopened: Option<R>,
    /// `None` once it has ended or failed.
    input: Option<Transcoded<R>>,
    pub(super) declared: Option<&'static Encoding>,
    /// The start of a game, not yet decoded.
    pending: Vec<u8>,
    after_carriage_return: bool,
    text: String,
    position: usize,
    /// The line that the window starts on.
    pub(super) line: usize,
    /// The bytes of text that have been passed.
    pub(super) offset: usize,
    /// The offset from which passed text is kept, if any is.
    pub(super) kept_from: Option<usize>,
    pub(super) guesses: VecDeque<Guess>,
    /// Why the text ends early, if it does.
    pub(super) failure: Option<ErrorKind>,
}

impl<R: Read> Source<R> {
    pub(super) fn new(input: R) -> Self {
        Self {
            unopened: Some(input),
            input: None,
            declared: None,
            pending: Vec::new(),
            after_carriage_return: false,
            text: String::new(),
            position: 0,
            line: 1,
            offset: 0,
            kept_from: None,
            guesses: VecDeque::new(),
            failure: None,
        }
    }

    /// The text ahead, which is empty only at the end.
    pub(super) fn window(&mut self) -> &str {
        if self.unopened.is_some() {
            self.failure = self.open().err().map(|error| *error);
        }
        while self.input.is_some() && self.text.len() - self.position < WINDOW {
            self.refill();
        }
        let ahead = &self.text[self.position..];
        &ahead[..ahead.floor_char_boundary(WINDOW)]
    }

    /// Passes the first `length` bytes of the window.
    pub(super) fn advance(&mut self, length: usize) {
        let passed = &self.text.as_bytes()[self.position..][..length];
        self.line += passed.iter().filter(|&&byte| byte == b'\n').count();
        self.position += length;
        self.offset = self.offset.wrapping_add(length);
    }

    /// The passed text between two offsets, if it is kept.
    pub(super) fn kept(&self, start: usize, end: usize) -> Option<&str> {
        self.kept_from.and_then(|_| self.text.get(self.index(start)?..self.index(end)?))
    }

    fn index(&self, offset: usize) -> Option<usize> {
        self.position.checked_sub(self.offset.wrapping_sub(offset))
    }

    fn open(&mut self) -> Result<(), Box<ErrorKind>> {
        let Some(mut input) = self.unopened.take() else { return Ok(()) };
        let mut head = Vec::new();
        input.by_ref().take(Compression::HEAD_BYTES as u64).read_to_end(&mut head).map_err(ErrorKind::Io)?;
        if let Some(compression) = Compression::of(&head) {
            return Err(ErrorKind::syntax(compression.to_string()).into());
        }
        let guess = encoding::unmarked_utf_16(&head, self.declared);
        self.guesses.extend(guess.map(|encoding| Guess { offset: 0, encoding, is_mixed: false }));
        self.input = Some(encoding::transcoder(Cursor::new(head).chain(input), self.declared.or(guess)));
        Ok(())
    }

    fn refill(&mut self) {
        let unwanted = self.kept_from.and_then(|offset| self.index(offset)).unwrap_or(self.position);
        self.text.drain(..unwanted);
        self.position -= unwanted;

        let Some(input) = &mut self.input else { return };
        let mut bytes = std::mem::take(&mut self.pending);
        let read = input.take(READ_AHEAD as u64).read_to_end(&mut bytes);
        let mut games = split_games(&bytes);
        if !matches!(read, Ok(READ_AHEAD)) {
            (self.input, self.failure) = (None, read.err().map(ErrorKind::Io));
        } else if let Some(last) = games.pop() {
            let (ready, rest) = last.split_at(if games.is_empty() { encoding::whole_lines(last) } else { 0 });
            games.push(ready);
            self.pending = rest.into();
        }
        for game in encoding::decode_parts(&games) {
            let start = self.text.len();
            self.append(&game.text);
            if let Some(encoding) = game.guess {
                let index = start + self.text[start..].bytes().take_while(u8::is_ascii).count();
                let offset = self.offset.wrapping_add(index - self.position);
                self.guesses.push_back(Guess { offset, encoding, is_mixed: game.is_mixed });
            }
        }
    }

    fn append(&mut self, text: &str) {
        for mut piece in text.split_inclusive('\r') {
            if self.after_carriage_return {
                piece = piece.strip_prefix('\n').unwrap_or(piece);
            }
            self.after_carriage_return = piece.ends_with('\r');
            self.text.push_str(piece.trim_end_matches('\r'));
            self.text.extend(self.after_carriage_return.then_some('\n'));
        }
    }
}

/// Cuts where files of different encodings may have been joined: at a tag or a first move that follows moves.
fn split_games(bytes: &[u8]) -> Vec<&[u8]> {
    let (mut games, mut start, mut end, mut after_moves) = (Vec::new(), 0, 0, false);
    for line in bytes.split_inclusive(encoding::is_line_end) {
        let words = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
        let is_tag = matches!(words, [b'[', b'A'..=b'Z' | b'a'..=b'z', ..]);
        if after_moves && (is_tag || words.starts_with(b"1.")) {
            games.push(&bytes[std::mem::replace(&mut start, end)..end]);
        }
        after_moves = if words.is_empty() { after_moves } else { !is_tag };
        end += line.len();
    }
    games.push(&bytes[start..]);
    games
}
