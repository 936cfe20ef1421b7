//! Bytes as a sliding window of text, with `\n` for every kind of line end.

use std::io::{self, Read};

use encoding_rs::{Decoder, Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::Fault;

/// How many bytes of text can always be seen ahead, short of the end.
pub(super) const WINDOW: usize = 32 << 10;

pub(super) struct Source<R> {
    /// `None` once it has ended or failed.
    input: Option<R>,
    /// Bytes that are not yet text.
    bytes: Vec<u8>,
    started: bool,
    utf16: Option<Decoder>,
    after_carriage_return: bool,
    text: String,
    position: usize,
    /// The line that the window starts on.
    pub(super) line: usize,
    /// The bytes of text that have been passed.
    pub(super) offset: usize,
    /// Why the text ends early, if it does.
    pub(super) failure: Option<Fault>,
}

impl<R: Read> Source<R> {
    pub(super) fn new(input: R) -> Self {
        Self {
            input: Some(input),
            bytes: Vec::new(),
            started: false,
            utf16: None,
            after_carriage_return: false,
            text: String::new(),
            position: 0,
            line: 1,
            offset: 0,
            failure: None,
        }
    }

    /// The text ahead, which is empty only at the end.
    pub(super) fn window(&mut self) -> &str {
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

    fn refill(&mut self) {
        self.text.drain(..std::mem::take(&mut self.position));
        let Some(input) = &mut self.input else { return };
        let read: io::Result<usize> = input.take(WINDOW as u64).read_to_end(&mut self.bytes);
        if !matches!(read, Ok(WINDOW)) {
            (self.input, self.failure) = (None, read.err().map(Fault::Io));
        }
        if !std::mem::replace(&mut self.started, true) {
            if is_archive(&self.bytes) {
                self.input = None;
                self.failure = Some(Fault::syntax("The file is compressed. Unpack it first."));
                return;
            }
            self.utf16 = utf16_of(&self.bytes).map(Encoding::new_decoder);
        }
        let text = self.decode();
        self.append(&text);
    }

    fn decode(&mut self) -> String {
        let last = self.input.is_none();
        let mut text = String::with_capacity(self.bytes.len());
        if let Some(decoder) = &mut self.utf16 {
            text.reserve(decoder.max_utf8_buffer_length(self.bytes.len()).unwrap_or_default());
            // With that much room, all of it is decoded.
            let _ = decoder.decode_to_string(&self.bytes, &mut text, last);
            self.bytes.clear();
            return text;
        }
        // Collections are pasted together from files of both kinds, so each byte that is not UTF-8 is
        // taken for Windows-1252, which includes Latin-1.
        let mut chunks = self.bytes.utf8_chunks().peekable();
        let mut undecided = 0;
        while let Some(chunk) = chunks.next() {
            text.push_str(chunk.valid());
            if chunks.peek().is_none() && !last {
                undecided = chunk.invalid().len();
            } else {
                text.push_str(&WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0);
            }
        }
        self.bytes.drain(..self.bytes.len() - undecided);
        text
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

/// Whether `head` starts a gzip, zip, Zstandard, bzip2, xz or 7z file: databases are published so.
fn is_archive(head: &[u8]) -> bool {
    let marks: [&[u8]; 7] = [
        b"\x1f\x8b",
        b"PK\x03\x04",
        b"\x28\xb5\x2f\xfd",
        b"\x50\x2a\x4d\x18",
        b"BZh9",
        b"\xfd7zXZ",
        b"7z\xbc\xaf",
    ];
    marks.iter().any(|mark| head.starts_with(mark))
}

/// UTF-16 shows by its mark, or else by the zero in every character of ASCII.
fn utf16_of(head: &[u8]) -> Option<&'static Encoding> {
    match head {
        [0xff, 0xfe, ..] | [1..=0xff, 0, 1..=0xff, 0, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, 1..=0xff, 0, 1..=0xff, ..] => Some(UTF_16BE),
        _ => None,
    }
}
