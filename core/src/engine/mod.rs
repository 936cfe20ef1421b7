//! The engine: an alpha-beta search over a small neural network.
//!
//! [`best_move`] answers one question. For scores, several lines, levels or threads, put a [`Query`] to a
//! [`Searcher`]:
//!
//! ```
//! use autochess::chess::{Game, Position, Rules};
//! use autochess::engine::{Control, Query, Score, Searcher, Table};
//!
//! let position = Position::from_fen("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", Rules::Standard)?;
//! let mut query = Query::new(&Game::new(position));
//! query.limits.depth = Some(6);
//! let report = Searcher::new().search(&query, &Table::new(1), &Control::new(), &mut |_| {});
//! assert_eq!(position.uci(report.lines[0].moves[0]), "a1a8");
//! assert_eq!(report.lines[0].score, Score::Mate(1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[doc(hidden)]
pub mod bench;
mod control;
#[doc(hidden)]
pub mod eval;
#[doc(hidden)]
pub mod human;
#[doc(hidden)]
pub mod memory;
#[doc(hidden)]
pub mod opponent;
mod query;
mod report;
mod search;
mod table;
mod tablebase;
mod value;
mod wdl;

pub use control::Control;
#[doc(hidden)]
pub use control::Pausing;
pub use human::likely::{LikelyMove, likely_moves};
pub use opponent::level::{Elo, Level};
pub use opponent::offers::accepts_draw;
pub use opponent::persona::{Declaration, Persona};
pub use opponent::strength::Strength;
pub use opponent::turn::Turn;
pub use query::{Clock, Limits, Query};
pub use report::{Report, Score, ScoredLine, StoppedBy};
pub use search::Searcher;
#[doc(hidden)]
pub use search::{has_winning_capture, params};
pub use table::Table;
pub use tablebase::{Tablebase, TablebaseError, TablebaseProbe};
pub use wdl::{Wdl, WdlModel};

use crate::chess::{Game, Move};

/// The deepest iteration of a search, in plies.
pub const MAX_DEPTH: u32 = 100;

/// A stack of this size is enough for a thread that searches.
pub const STACK_BYTES: usize = 16 << 20;

/// Unpacks the networks now, so that the first search does not have to.
pub fn warm_up() {
    eval::Network::embedded();
    human::Model::embedded();
}

/// The best move within `limits`, or `None` if the side to move has no legal move.
///
/// Each call starts from nothing. For many searches, keep a [`Searcher`] and a [`Table`]. With no limit
/// at all, it returns only when the position is solved, which for most is never.
///
/// ```
/// use autochess::chess::{Game, Position, Rules};
/// use autochess::engine::{Limits, best_move};
///
/// let mut game = Game::new(Position::from_fen("k7/8/1K6/8/8/8/8/7R w - - 0 1", Rules::Standard)?);
/// let mate = best_move(&game, Limits::depth(4)).ok_or("no move")?;
/// assert_eq!(game.position().san(mate), "Rh8#");
///
/// game.play(mate).ok_or("illegal move")?;
/// assert_eq!(best_move(&game, Limits::depth(4)), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn best_move(game: &Game, limits: Limits) -> Option<Move> {
    const TABLE_MEGABYTES: usize = 16;
    let query = Query { limits, ..Query::new(game) };
    Searcher::new().search(&query, &Table::new(TABLE_MEGABYTES), &Control::new(), &mut |_| {}).best_move()
}
