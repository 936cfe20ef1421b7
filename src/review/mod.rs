//! A game's report: a score for each move, the bad moves with their reasons, and each player's accuracy.
//!
//! [`Review::of`] reviews a game on the calling thread. A [`Reviewer`] hands the same work out as
//! tasks, for any number of threads and games.
//!
//! ```
//! use autochess::chess::notation::pgn::Reader;
//! use autochess::engine::{Limits, Searcher, Table};
//! use autochess::explain::Analyst;
//! use autochess::review::{Options, Review};
//!
//! let text = "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0";
//! let mut pgn = Reader::new(text.as_bytes()).next().ok_or("no game")??;
//! let (mut searcher, table) = (Searcher::new(), Table::new(4));
//! let limits = Limits::nodes(5_000);
//!
//! let review = Review::of(&pgn, &mut Analyst::new(&mut searcher, &table, limits), Options::default());
//! assert_eq!((review.turning_point, review.black.blunders), (Some(6), 1));
//!
//! review.annotate(&mut pgn);
//! assert!(pgn.to_string().contains("Nf6 allows mate in one, Qxf7#."));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod accuracy;
mod annotate;
mod clock;
mod players;
mod positions;
mod puzzle;
mod released_wording;
mod report;
mod reviewer;
mod second_looks;
mod signature;
mod turning_point;

pub use players::{PlayerSummary, Players};
pub use positions::queries;
pub use puzzle::Puzzle;
pub use report::{Player, Ply, Review};
pub use reviewer::{Finding, Options, Reviewer, Task};

pub use crate::explain::{Judgement, Phase};

/// The nodes that the command and the service search in each position, unless told otherwise.
pub const DEFAULT_NODES: u64 = 50_000;
/// The table of a search that shares nothing. It is part of what makes such answers the same from every command
/// and server, so it is not a setting.
pub const FRESH_TABLE_MEGABYTES: usize = 4;
