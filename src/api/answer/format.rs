//! Writing answers, as JSON and as text.

use serde::Serialize;

/// The form of an answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// Every field.
    Json,
    /// A bare answer that suits shell scripts.
    Text,
}

/// An operation's whole answer.
pub trait Answer: Serialize + Sized {
    /// The answer under `format=text`.
    fn text(&self) -> String;

    /// What had to be assumed or dropped to read the request, which the text has no place for.
    fn warnings(&self) -> &[String];

    /// Appends exactly what [`Serialize`] gives.
    fn write_json(&self, out: &mut Vec<u8>) {
        write_json(self, out);
    }

    /// Whether the same request would always get this answer, so that a cache may keep it.
    fn is_cacheable(&self) -> bool {
        false
    }

    /// Roughly how many bytes of JSON it is, if that can be many.
    fn size_hint(&self) -> usize {
        0
    }
}

pub(crate) fn write_json(value: &impl Serialize, out: &mut Vec<u8>) {
    let written = serde_json::to_writer(out, value);
    debug_assert!(written.is_ok(), "every key is a string, and a vector takes all that is written");
}

/// The value on one line, with its end.
pub(crate) fn json_line(value: &impl Serialize) -> Vec<u8> {
    let mut line = Vec::new();
    write_json(value, &mut line);
    line.push(b'\n');
    line
}
