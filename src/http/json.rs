//! Writing JSON. Every answer goes through here, and not straight to `serde_json`.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::ser::Formatter;

use crate::ascii::Ascii;

pub(super) fn write(value: &impl Serialize, out: &mut Vec<u8>) {
    let written = value.serialize(&mut serde_json::Serializer::with_formatter(out, BytesAsText));
    debug_assert!(written.is_ok(), "every key is a string, and a vector takes all that is written");
}

/// The value on one line, with its end.
pub(super) fn line(value: &impl Serialize) -> Vec<u8> {
    let mut line = Vec::new();
    write(value, &mut line);
    line.push(b'\n');
    line
}

pub(super) fn to_value(value: &impl Serialize) -> Option<serde_json::Value> {
    serde_json::from_slice(&line(value)).ok()
}

/// Most of an answer is moves and FENs. Passed as bytes, they skip the search for what to escape.
impl<const N: usize> Serialize for Ascii<N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self.as_bytes())
    }
}

struct BytesAsText;

impl Formatter for BytesAsText {
    #[inline]
    fn write_byte_array<W: ?Sized + Write>(&mut self, out: &mut W, text: &[u8]) -> io::Result<()> {
        out.write_all(b"\"")?;
        out.write_all(text)?;
        out.write_all(b"\"")
    }
}
