//! Bytes as text, by one rule for every file, request and command.
//!
//! A byte-order mark or a declared encoding is obeyed. Other text is UTF-8 if it can be, and otherwise
//! in the encoding that `chardetng` finds likeliest.
//!
//! ```
//! use autochess::encoding::decode;
//!
//! assert_eq!(decode(b"R\xe9ti"), "Réti");
//! let name = b"[White \"\xca\xe0\xf0\xef\xee\xe2, \xc0\xed\xe0\xf2\xee\xeb\xe8\xe9\"]";
//! assert_eq!(decode(name), "[White \"Карпов, Анатолий\"]");
//! assert_eq!(decode(b"\xff\xfee\x004\x00"), "e4");
//! ```

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Cursor, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
pub use encoding_rs::Encoding;
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// The detector is slow, and this many bytes settle its guess.
const SAMPLE_BYTES: usize = 4096;
/// A part with fewer bytes outside ASCII says too little to be judged alone.
const ENOUGH_EVIDENCE: usize = 8;
/// A longer line is decoded in parts, so that memory does not grow.
const LONGEST_LINE: usize = 64 << 10;

/// A text, and what was assumed to get it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decoded<'a> {
    /// The text, without its byte-order mark.
    pub text: Cow<'a, str>,
    /// The encoding, if it had to be guessed.
    pub guess: Option<&'static Encoding>,
    /// Whether the bytes are partly UTF-8 and partly not, so that some of `text` is garbled.
    pub is_mixed: bool,
}

/// The text of `bytes`, without its byte-order mark.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    decode_as(bytes, None).text
}

/// [`decode`], for bytes whose encoding may have been `declared`.
///
/// ```
/// use autochess::encoding::{decode_as, named};
///
/// let name = b"Ljubojevi\xe6";
/// assert_eq!(decode_as(name, named("latin2")).text, "Ljubojević");
/// assert_eq!(decode_as(name, None).guess, named("windows-1250"));
/// ```
pub fn decode_as<'a>(bytes: &'a [u8], declared: Option<&'static Encoding>) -> Decoded<'a> {
    let (marked, length) = Encoding::for_bom(bytes).unzip();
    let bytes = &bytes[length.unwrap_or(0)..];
    let (known, guess) = (marked.or(declared), unmarked_utf_16(bytes, marked.or(declared)));
    match (known.filter(|&known| known != UTF_8).or(guess), str::from_utf8(bytes)) {
        (Some(encoding), _) => {
            Decoded { text: encoding.decode_without_bom_handling(bytes).0, guess, is_mixed: false }
        }
        (None, Ok(text)) => Decoded { text: text.into(), guess: None, is_mixed: false },
        (None, Err(_)) => guessed(bytes, detect([bytes])),
    }
}

/// The encoding with this [label](https://encoding.spec.whatwg.org/#names-and-labels), such as `latin2`.
pub fn named(label: &str) -> Option<&'static Encoding> {
    Encoding::for_label_no_replacement(label.as_bytes())
}

/// `input` as UTF-8. This waits for its first bytes, and a line can then be read as soon as it has arrived.
pub fn reader(input: impl Read) -> impl BufRead {
    reader_as(input, None)
}

/// [`reader`], for input whose encoding may have been `declared`.
pub fn reader_as(input: impl Read, declared: Option<&'static Encoding>) -> impl BufRead {
    let mut input = BufReader::new(input);
    let (guess, failure) = match input.fill_buf() {
        Ok(head) => (unmarked_utf_16(head, declared), None),
        Err(error) => (None, Some(error)),
    };
    let input = BufReader::new(transcoder(input, declared.or(guess)));
    Lines { input, failure, pending: Vec::new(), text: Cursor::default() }
}

/// `input` in UTF-8 if it has a mark or a `declared` encoding, and otherwise as it is. So is what is said to
/// be UTF-8, since many clients say that of any file.
pub(crate) fn transcoder<R: Read>(
    input: R,
    declared: Option<&'static Encoding>,
) -> DecodeReaderBytes<R, Vec<u8>> {
    let declared = declared.filter(|&declared| declared != UTF_8);
    let mut builder = DecodeReaderBytesBuilder::new();
    builder
        .encoding(declared)
        .utf8_passthru(declared.is_none())
        .bom_override(true)
        .strip_bom(true)
        .build(input)
}

/// `chardetng` does not know UTF-16, which shows by the zero in its first character.
pub(crate) fn unmarked_utf_16(head: &[u8], declared: Option<&Encoding>) -> Option<&'static Encoding> {
    match head {
        _ if declared.is_some() => None,
        [1..=0x7f, 0, ..] => Some(UTF_16LE),
        [0, 1..=0x7f, ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// Decodes each of `parts`, such as the games of a collection, which may come from files of several encodings.
pub(crate) fn decode_parts<'a>(parts: &[&'a [u8]]) -> impl Iterator<Item = Decoded<'a>> {
    let says_little =
        |part: &[u8]| part.iter().filter(|byte| !byte.is_ascii()).nth(ENOUGH_EVIDENCE - 1).is_none();
    let mut shared = None;
    parts.iter().map(move |&part| match str::from_utf8(part) {
        Ok(text) => Decoded { text: text.into(), guess: None, is_mixed: false },
        Err(_) if says_little(part) => {
            let others =
                parts.iter().copied().filter(|part| str::from_utf8(part).is_err() && says_little(part));
            guessed(part, shared.get_or_insert_with(|| detect(others)))
        }
        Err(_) => guessed(part, detect([part])),
    })
}

/// How many of `bytes` can be decoded whatever comes next: the whole lines, unless the last is very long.
pub(crate) fn whole_lines(bytes: &[u8]) -> usize {
    let end = bytes.iter().rposition(is_line_end).map_or(0, |index| index + 1);
    if bytes.len() - end <= LONGEST_LINE {
        return end;
    }
    bytes.len() - bytes.utf8_chunks().last().map_or(0, |chunk| chunk.invalid().len())
}

pub(crate) fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

fn detect<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let words = parts.into_iter().flat_map(|part| part.split_inclusive(u8::is_ascii_whitespace));
    let sample: Vec<u8> =
        words.filter(|word| !word.is_ascii()).flatten().copied().take(SAMPLE_BYTES).collect();
    detector.feed(&sample, sample.len() < SAMPLE_BYTES);
    detector.guess(None, Utf8Detection::Deny)
}

fn guessed<'a>(bytes: &'a [u8], encoding: &'static Encoding) -> Decoded<'a> {
    // Other encodings make a UTF-8 character now and then by chance, but hardly ever one of these.
    let is_common =
        |symbol: &char| matches!(symbol, '\u{a0}'..='\u{17f}' | 'Ѐ'..='џ' | '\u{2000}'..='\u{27ff}');
    let valid = bytes.utf8_chunks().flat_map(|chunk| chunk.valid().chars()).filter(is_common).count();
    let is_mixed = valid >= bytes.utf8_chunks().filter(|chunk| !chunk.invalid().is_empty()).count();
    Decoded { text: encoding.decode_without_bom_handling(bytes).0, guess: Some(encoding), is_mixed }
}

struct Lines<R> {
    input: R,
    /// From the look at the first bytes.
    failure: Option<io::Error>,
    /// The start of a line.
    pending: Vec<u8>,
    text: Cursor<String>,
}

impl<R: BufRead> BufRead for Lines<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.failure.take().map_or(Ok(()), Err)?;
        while self.text.fill_buf()?.is_empty() {
            let chunk = self.input.fill_buf()?;
            let length = chunk.len();
            self.pending.extend_from_slice(chunk);
            self.input.consume(length);
            let ready = if length == 0 { self.pending.len() } else { whole_lines(&self.pending) };
            let lines: Vec<_> = self.pending[..ready].split_inclusive(is_line_end).collect();
            self.text = Cursor::new(decode_parts(&lines).map(|line| line.text).collect());
            self.pending.drain(..ready);
            if length == 0 {
                break;
            }
        }
        self.text.fill_buf()
    }

    fn consume(&mut self, amount: usize) {
        self.text.consume(amount);
    }
}

impl<R: BufRead> Read for Lines<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.fill_buf()?;
        self.text.read(buffer)
    }
}
