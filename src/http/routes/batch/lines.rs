//! Cutting a body into lines as it arrives, in any encoding and with any line ends.

use std::collections::VecDeque;

use encoding_rs::Decoder;
use futures_util::{Stream, stream};

use super::backlog::Backlog;
use crate::http::problem::{Code, Problem};
use crate::http::request::encoding;

pub(super) struct Line {
    /// From 1, counting the lines that are skipped too.
    pub(super) number: u64,
    pub(super) text: Result<String, Problem>,
    /// Whether this is the fault that cut the body short.
    pub(super) ends_input: bool,
}

/// The lines that are not blank, `#` comments or Markdown fences, up to `most` at a time, as soon as they are whole.
pub(super) fn split(backlog: Backlog, kilobytes: usize, most: usize) -> impl Stream<Item = Vec<Line>> {
    let splitter = Splitter { kilobytes, ..Splitter::default() };
    stream::unfold((Some(backlog), splitter), move |(mut backlog, mut splitter)| async move {
        while splitter.ready.is_empty() {
            match backlog.as_mut()?.next().await {
                Ok(Some(bytes)) => splitter.feed(&bytes),
                end => {
                    splitter.finish(end.err());
                    backlog = None;
                }
            }
        }
        let lines = splitter.ready.drain(..most.min(splitter.ready.len())).collect();
        Some((lines, (backlog, splitter)))
    })
}

#[derive(Default)]
enum Encoding {
    /// Until two bytes have come.
    #[default]
    Unknown,
    /// UTF-8 or Windows-1252, which is told line by line.
    Narrow,
    Wide(Decoder),
}

#[derive(Default)]
struct Splitter {
    kilobytes: usize,
    encoding: Encoding,
    /// The line so far, up to a byte more than the limit.
    partial: Vec<u8>,
    after_carriage_return: bool,
    finished_lines: u64,
    ready: VecDeque<Line>,
}

impl Splitter {
    fn feed(&mut self, bytes: &[u8]) {
        match &mut self.encoding {
            Encoding::Narrow => self.cut(bytes),
            Encoding::Wide(decoder) => {
                let mut text = String::with_capacity(3 * bytes.len() + 16);
                let _ = decoder.decode_to_string(bytes, &mut text, false);
                self.cut(text.as_bytes());
            }
            Encoding::Unknown => {
                self.partial.extend(bytes);
                if self.partial.len() >= 2 {
                    let start = std::mem::take(&mut self.partial);
                    self.encoding = encoding::utf_16(&start)
                        .map_or(Encoding::Narrow, |wide| Encoding::Wide(wide.new_decoder()));
                    self.feed(&start);
                }
            }
        }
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
            Ok(encoding::trimmed(&encoding::narrow(&self.partial)).to_owned())
        };
        self.partial.clear();
        if !text
            .as_ref()
            .is_ok_and(|text| text.is_empty() || text.starts_with('#') || text.starts_with("```"))
        {
            self.ready.push_back(Line { number: self.finished_lines, text, ends_input: false });
        }
    }

    /// A line that a `fault` cut short is not answered: half a FEN can be another position.
    fn finish(&mut self, fault: Option<Problem>) {
        match fault {
            Some(fault) => self.ready.push_back(Line {
                number: self.finished_lines + 1,
                text: Err(fault),
                ends_input: true,
            }),
            None => self.end_line(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lines_do_not_depend_on_the_encoding_or_on_where_the_body_is_cut() {
        let text = format!("\u{feff}é1\r\n\n# note\r```json\rtwo\n{}\r\n last", "x".repeat(1025));
        let wide = |order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<_>>();
        let latin_1 = text.chars().skip(1).map(|symbol| symbol as u8).collect();
        for bytes in [text.clone().into_bytes(), wide(u16::to_le_bytes), wide(u16::to_be_bytes), latin_1] {
            for size in [1, 2, 3, 7, 5000] {
                let mut splitter = Splitter { kilobytes: 1, ..Splitter::default() };
                bytes.chunks(size).for_each(|chunk| splitter.feed(chunk));
                splitter.finish(None);
                let lines: Vec<_> =
                    splitter.ready.iter().map(|line| (line.number, line.text.as_deref().ok())).collect();
                assert_eq!(
                    lines,
                    [(1, Some("é1")), (5, Some("two")), (6, None), (7, Some("last"))],
                    "{size}"
                );
            }
        }
    }
}
