//! Games in Portable Game Notation, as programs and people really save them.
//!
//! A [`Reader`] streams the games of a file, and a [`PgnGame`] displays as clean PGN with all its
//! tags, comments and variations. A game that cannot be read is a [`PgnError`], and reading goes on.
//!
//! ```
//! use autochess::chess::notation::pgn::Reader;
//!
//! let text = "1.e4 e5 (1...c5!? {sharper}) 2.Nf3 1-0\n\n1.d4 d4 *";
//! let mut reader = Reader::new(text.as_bytes());
//!
//! let first = reader.next().unwrap()?;
//! assert_eq!(first.game().moves().len(), 3);
//! assert!(first.to_string().ends_with("1. e4 e5 (1... c5 $5 { sharper }) 2. Nf3 1-0\n\n"));
//!
//! let second = reader.next().unwrap().unwrap_err();
//! assert_eq!((second.game, second.line), (2, 3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Bytes become text in `source`, and tokens in `lexer`. `reader` finds where each game ends, and
// hands its tokens to a `draft`, which holds them until `start` has found the language and the rules,
// and then to the `main_line`. Nested variations are kept flat, so nothing recurses.
mod braces;
mod draft;
mod error;
mod game;
mod lexer;
mod main_line;
mod reader;
mod source;
mod start;
mod tag;
mod token;
mod tree;
mod variations;
mod words;
mod writer;

pub use error::{ErrorKind, Limit, PgnError, PgnLimits};
pub use game::PgnGame;
#[doc(hidden)]
pub use game::{Item, Note, Notes};
pub use reader::Reader;
pub use tree::TreeMove;
pub use writer::escape_line;
#[doc(hidden)]
pub use {start::rules_named, writer::tag_line};
