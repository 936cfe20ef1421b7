//! A game's report: a score and a class for each move, reasons, the story, and each player's accuracy and rating.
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
//! assert_eq!(review.plies[5].classification.name(), "blunder");
//! assert!(review.text.ends_with("White gave mate with 4. Qxf7#."));
//!
//! review.annotate(&mut pgn);
//! assert!(pgn.to_string().contains("Nf6 allows mate in one, Qxf7#."));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod accuracy;
mod annotate;
mod clock;
mod finish;
mod game_report;
mod key_moments;
mod names;
mod players;
mod positions;
mod puzzle;
#[doc(hidden)]
pub mod rating;
mod released_wording;
mod report;
mod reviewer;
mod second_looks;
mod signature;
mod story;
mod task;
mod time_control;
mod turning_point;
mod words;

pub use names::{is_played_by, no_such_player, player_name};
pub use players::{
    Example, Habit, OpeningRecord, PlayerSummary, Players, RepeatedMistake, Results, Weakness,
};
pub use positions::queries;
pub use puzzle::Puzzle;
#[doc(inline)]
pub use rating::Rating;
pub use report::{Player, Ply, Review};
pub use reviewer::{Options, Reviewer};
pub use task::{Finding, Task};

pub use crate::explain::{Classification, Judgement, Phase};
#[doc(inline)]
pub use crate::openings::Opening;

/// The nodes that the command and the service search in each position, unless told otherwise.
pub const DEFAULT_NODES: u64 = 50_000;
/// The table of a search that shares nothing. It is part of what makes such answers the same from every command
/// and server, so it is not a setting.
pub const FRESH_TABLE_MEGABYTES: usize = 4;
