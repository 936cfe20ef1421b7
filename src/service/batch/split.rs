//! Cutting text into lines as it arrives, with any line ends.

use crate::api::batch::InputLine;
use crate::api::{Code, Problem};
use crate::chess::notation::text::is_blank;

/// Lines go to a search thread together, as handing one over costs more than answering it.
const LINES_A_GROUP: usize = 128;

/// Keeps the lines that are not blank, `#` comments or Markdown fences.
#[derive(Default)]
pub(super) struct Splitter {
    kilobytes: usize,
    /// The line so far, up to a byte more than the limit.
    partial: Vec<u8>,
    after_carriage_return: bool,
    finished_lines: u64,
    ready: Vec<InputLine>,
}

impl Splitter {
    /// For lines of up to `kilobytes`.
    pub(super) fn new(kilobytes: usize) -> Self {
        Self { kilobytes, ..Self::default() }
    }

    /// Takes the next chunk of UTF-8, which at the end is empty.
    pub(super) fn push(&mut self, chunk: Result<&[u8], Problem>) {
        match chunk {
            Ok([]) => self.end_line(),
            Ok(bytes) => self.cut(bytes),
            // A line that was cut short is not answered: half a FEN can be another position.
            Err(problem) => self.ready.push(InputLine {
                number: self.finished_lines + 1,
                text: Err(problem),
                ends_input: true,
            }),
        }
    }

    /// Takes out the lines that are whole.
    pub(super) fn groups(&mut self) -> impl Iterator<Item = Vec<InputLine>> + use<> {
        let mut lines = std::mem::take(&mut self.ready).into_iter().peekable();
        std::iter::from_fn(move || {
            lines.peek().is_some().then(|| lines.by_ref().take(LINES_A_GROUP).collect())
        })
    }

    fn cut(&mut self, bytes: &[u8]) {
        for piece in bytes.split_inclusive(|byte| matches!(byte, b'\n' | b'\r')) {
            let completes_crlf =
                std::mem::replace(&mut self.after_carriage_return, piece.ends_with(b"\r")) && piece == b"\n";
            let text = piece.strip_suffix(b"\n").or_else(|| piece.strip_suffix(b"\r"));
            let room = ((self.kilobytes << 10) + 1).saturating_sub(self.partial.len());
            self.partial
                .extend_from_slice(text.unwrap_or(piece).get(..room).unwrap_or(text.unwrap_or(piece)));
            if text.is_some() && !completes_crlf {
                self.end_line();
            }
        }
    }

    fn end_line(&mut self) {
        self.finished_lines += 1;
        let text = if self.partial.len() > self.kilobytes << 10 {
            let detail = format!("The line is over this server's limit of {} kB.", self.kilobytes);
            Err(Problem::new(Code::LimitExceeded, detail))
        } else {
            Ok(String::from_utf8_lossy(&self.partial).trim_matches(is_blank).to_owned())
        };
        self.partial.clear();
        if !text
            .as_ref()
            .is_ok_and(|text| text.is_empty() || text.starts_with('#') || text.starts_with("```"))
        {
            self.ready.push(InputLine { number: self.finished_lines, text, ends_input: false });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lines_do_not_depend_on_where_the_text_is_cut() {
        let text = format!("\u{feff}é1\r\n\n# note\r```json\rtwo\n{}\r\n last", "x".repeat(1025));
        for size in [1, 2, 3, 7, 5000] {
            let mut splitter = Splitter::new(1);
            text.as_bytes().chunks(size).chain([&[][..]]).for_each(|chunk| splitter.push(Ok(chunk)));
            let all: Vec<_> = splitter.groups().flatten().collect();
            let lines: Vec<_> = all.iter().map(|line| (line.number, line.text.as_deref().ok())).collect();
            assert_eq!(lines, [(1, Some("é1")), (5, Some("two")), (6, None), (7, Some("last"))], "{size}");
        }
    }
}
