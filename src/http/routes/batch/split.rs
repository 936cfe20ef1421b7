//! Cutting a body into lines as it arrives, in any encoding and with any line ends.

use std::io::{self, BufRead, Read};

use crate::api::batch::InputLine;
use crate::api::{Code, Problem};
use crate::encoding;
use crate::http::extract::{trimmed, unreadable};

/// Lines go to a search thread together, as handing one over costs more than answering it.
const LINES_A_GROUP: usize = 128;

/// Passes on the lines that are not blank, `#` comments or Markdown fences, in groups, as soon as they
/// are whole. It ends early if `send` returns false.
pub(super) fn split(body: impl Read, kilobytes: usize, mut send: impl FnMut(Vec<InputLine>) -> bool) {
    let mut text = encoding::reader(body);
    let mut splitter = Splitter { kilobytes, ..Splitter::default() };
    loop {
        let next = text.fill_buf();
        let length = next.as_ref().map_or(0, |bytes| bytes.len());
        match next {
            Ok([]) => splitter.end_line(),
            Ok(bytes) => splitter.cut(bytes),
            Err(error) => splitter.fail(error),
        }
        while !splitter.ready.is_empty() {
            if !send(splitter.ready.drain(..LINES_A_GROUP.min(splitter.ready.len())).collect()) {
                return;
            }
        }
        if length == 0 {
            return;
        }
        text.consume(length);
    }
}

#[derive(Default)]
struct Splitter {
    kilobytes: usize,
    /// The line so far, up to a byte more than the limit.
    partial: Vec<u8>,
    after_carriage_return: bool,
    finished_lines: u64,
    ready: Vec<InputLine>,
}

impl Splitter {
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
            Ok(trimmed(&String::from_utf8_lossy(&self.partial)).to_owned())
        };
        self.partial.clear();
        if !text
            .as_ref()
            .is_ok_and(|text| text.is_empty() || text.starts_with('#') || text.starts_with("```"))
        {
            self.ready.push(InputLine { number: self.finished_lines, text, ends_input: false });
        }
    }

    /// A line that a `error` cut short is not answered: half a FEN can be another position.
    fn fail(&mut self, error: io::Error) {
        let problem = match error.kind() {
            io::ErrorKind::TimedOut => Problem::new(Code::TooSlow, error),
            _ => unreadable(error),
        };
        self.ready.push(InputLine { number: self.finished_lines + 1, text: Err(problem), ends_input: true });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Chunks<'a>(std::slice::Chunks<'a, u8>);

    impl Read for Chunks<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.next().unwrap_or_default().read(buffer)
        }
    }

    #[test]
    fn the_lines_do_not_depend_on_the_encoding_or_on_where_the_body_is_cut() {
        let text = format!("\u{feff}é1\r\n\n# note\r```json\rtwo\n{}\r\n last", "x".repeat(1025));
        let wide = |order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<_>>();
        let latin_1 = text.chars().skip(1).map(|symbol| symbol as u8).collect();
        for bytes in [text.clone().into_bytes(), wide(u16::to_le_bytes), wide(u16::to_be_bytes), latin_1] {
            for size in [1, 2, 3, 7, 5000] {
                let mut all = Vec::new();
                split(Chunks(bytes.chunks(size)), 1, |lines| {
                    all.extend(lines);
                    true
                });
                let lines: Vec<_> = all.iter().map(|line| (line.number, line.text.as_deref().ok())).collect();
                assert_eq!(
                    lines,
                    [(1, Some("é1")), (5, Some("two")), (6, None), (7, Some("last"))],
                    "{size}"
                );
            }
        }
    }
}
