//! What is going on in a position, and why a move is good or bad.
//!
//! The search only proposes lines. Every claim of mate or material is read off a line by replaying
//! it, and every sentence is made from the public fields beside it.
//!
//! ```
//! use autochess::chess::{Game, Position};
//! use autochess::engine::{Limits, Searcher, Table};
//! use autochess::explain::{Analyst, Cause};
//!
//! let mut game = Game::new(Position::initial());
//! for text in ["e4", "e5", "Bc4", "Nc6", "Qh5"] {
//!     game.play(game.position().parse_move(text)?).ok_or("illegal move")?;
//! }
//! let (mut searcher, table) = (Searcher::new(), Table::new(4));
//! let limits = Limits::nodes(20_000);
//! let mut analyst = Analyst::new(&mut searcher, &table, limits);
//!
//! let threat = analyst.survey(&game, None).threat.ok_or("no threat")?;
//! assert_eq!(threat.to_string(), "Qxf7# is checkmate.");
//!
//! let knight = analyst.explain(&game, game.position().parse_move("Nf6")?).ok_or("illegal move")?;
//! assert!(knight.to_string().starts_with("Nf6 allows mate in one, Qxf7#."));
//! assert_eq!(knight.fault.map(|fault| fault.cause), Some(Cause::AllowsMate));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analyst;
mod defence;
mod effects;
mod evaluation;
mod exchange;
mod explanation;
mod flaws;
mod forecast;
mod hanging;
mod judgement;
mod line;
mod motifs;
mod pins;
mod puzzle;
mod replay;
mod survey;
mod text;

pub use analyst::Analyst;
pub(crate) use analyst::Share;
pub use effects::{Effect, EffectKind};
pub(crate) use evaluation::Evaluation;
pub use explanation::{Cause, Explanation, Fault};
pub use flaws::{Flaw, FlawKind};
pub use hanging::{Hanging, hanging};
pub use judgement::Judgement;
pub use line::{Draw, Line};
pub use motifs::{Motif, MotifKind};
pub use pins::{Pin, pins};
pub use replay::Placed;
pub use survey::{Played, Survey};
