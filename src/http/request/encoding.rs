//! Text as editors and Windows save it.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

pub(super) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    utf_16(bytes).map_or_else(|| narrow(bytes), |wide| wide.decode(bytes).0)
}

/// All that can start a body is ASCII, which gives UTF-16 away even with no byte-order mark.
pub(in crate::http) fn utf_16(start: &[u8]) -> Option<&'static Encoding> {
    match start {
        [0xfe, 0xff, ..] | [0, 1..=127, ..] => Some(UTF_16BE),
        [0xff, 0xfe, ..] | [1..=127, 0, ..] => Some(UTF_16LE),
        _ => None,
    }
}

/// UTF-8, with any byte that cannot be UTF-8 read as Windows-1252: files that were joined hold both.
pub(in crate::http) fn narrow(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.into();
    }
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text += chunk.valid();
        text += &WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0;
    }
    text.into()
}

/// Without the white space, byte-order marks and end-of-file marks round it.
pub(in crate::http) fn trimmed(text: &str) -> &str {
    text.trim_matches(|symbol: char| symbol.is_whitespace() || matches!(symbol, '\u{feff}' | '\0' | '\x1a'))
}
