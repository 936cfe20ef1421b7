//! Games as people have them: in PGN, in the JSON exports of Lichess and Chess.com, or in analysis links.
//!
//! Nothing is ever fetched: a link is read only for what it holds.
//!
//! ```
//! use autochess::import::{Options, games};
//!
//! let export = r#"{"players": {"white": {"user": {"name": "Ann"}}}, "moves": "e4 c5", "winner": "white"}"#;
//! let game = games(export.as_bytes(), Options::default()).next().ok_or("no game")??;
//! assert_eq!((game.tag("White"), game.result()), (Some("Ann"), "1-0"));
//!
//! let link = "https://lichess.org/analysis/pgn/1._c4_e5_2._Nc3";
//! let game = games(link.as_bytes(), Options::default()).next().ok_or("no game")??;
//! assert_eq!(game.game().moves().len(), 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod chess_com;
mod export;
mod lichess;
mod link;

use std::io::{Cursor, Read};

pub use export::is_export;
pub use link::Link;

use crate::chess::Rules;
use crate::chess::notation::pgn::{ErrorKind, PgnError, PgnGame, PgnLimits, Reader};
use crate::chess::notation::{Language, SyntaxError, Warning};
use crate::encoding::{self, Encoding};

/// Enough of an input to tell its format.
const HEAD_BYTES: u64 = 1024;

/// How to read games. Each field is the setting of the same name on a PGN [`Reader`].
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Options {
    pub rules: Option<Rules>,
    pub language: Option<Language>,
    pub encoding: Option<&'static Encoding>,
    pub limits: PgnLimits,
    pub keep_text: bool,
}

impl Options {
    fn reader<R: Read>(self, input: R) -> Reader<R> {
        let reader = Reader::new(input).rules(self.rules).language(self.language).encoding(self.encoding);
        reader.limits(self.limits).keep_text(self.keep_text)
    }
}

/// The games of `input`, in whichever format it is. PGN is streamed, and the others are held whole.
#[expect(clippy::result_large_err, reason = "a game is larger still")]
pub fn games<R: Read>(mut input: R, options: Options) -> impl Iterator<Item = Result<PgnGame, PgnError>> {
    let mut bytes = Vec::new();
    let mut read = input.by_ref().take(HEAD_BYTES).read_to_end(&mut bytes);
    let head = encoding::decode_as(&bytes, options.encoding).text;
    let (is_json, is_link) = (export::opens_as_json(&head), Link::opens(&head));
    let (mut pgn, mut entries, mut text) = (None, Vec::new(), String::new());
    let mut guess = None;
    if is_json || is_link {
        read = read.and_then(|_| input.read_to_end(&mut bytes));
        let decoded = encoding::decode_as(&bytes, options.encoding);
        (text, guess) = (decoded.text.into(), decoded.guess.map(Warning::EncodingAssumed));
        entries = if is_json { export::entries(&text) } else { lines(&text) };
    } else if read.is_ok() {
        pgn = Some(options.reader(Cursor::new(bytes).chain(input)));
    }

    let failure = read.err().map(|error| Err(PgnError::new(entries.len() + 1, 1, error.into())));
    let (mut line, mut counted) = (1, 0);
    let converted = entries.into_iter().zip(1..).map(move |(entry, number)| {
        line += text[std::mem::replace(&mut counted, entry.start)..entry.start].matches('\n').count();
        let entry = &text[entry];
        let pgn = if is_json { export::to_pgn(entry) } else { link::to_pgn(entry) };
        read_one(pgn, options).map(|game| game.with_warning(guess)).map_err(|mut error| {
            (error.game, error.line) = (number, line);
            error
        })
    });
    pgn.into_iter().flatten().chain(converted).chain(failure)
}

/// Where in a text one game is.
type Entry = std::ops::Range<usize>;

/// The place in `text` of `part`, which is a slice of it.
fn entry(text: &str, part: &str) -> Entry {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

fn lines(text: &str) -> Vec<Entry> {
    text.split(['\n', '\r']).filter(|line| !line.trim().is_empty()).map(|line| entry(text, line)).collect()
}

#[expect(clippy::result_large_err, reason = "a game is larger still")]
fn read_one(pgn: Result<String, SyntaxError>, options: Options) -> Result<PgnGame, PgnError> {
    let pgn = pgn.map_err(|error| PgnError::new(1, 1, ErrorKind::Syntax(error)))?;
    Options { encoding: None, ..options }.reader(pgn.as_bytes()).only_game()
}

/// The lines of those `tags` that have a value.
fn tag_lines<const N: usize>(tags: [(&str, Option<String>); N]) -> String {
    let line =
        |(name, value): (&str, Option<String>)| Some(crate::chess::notation::pgn::tag_line(name, &value?));
    tags.into_iter().filter_map(line).collect()
}
