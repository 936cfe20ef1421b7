//! What is going on in a position, and why a move is good or bad.
//!
//! The search only proposes lines. Every claim of mate or material is read off a line by replaying it, a feature
//! of the board is given as a reason only if the lines bear it out, and every sentence is made from the public
//! fields beside it.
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
//! assert_eq!(knight.bad_move.map(|bad| bad.cause), Some(Cause::AllowsMate));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod achievements;
mod analyst;
mod assessment;
mod bad_move;
pub(crate) mod board;
mod candidates;
mod cause;
mod classification;
mod compensation;
mod counterfactual;
mod defence;
mod differences;
mod effects;
mod endings;
mod evaluation;
mod explanation;
mod factors;
mod flaws;
mod forecast;
mod judgement;
mod known_draw;
mod line;
mod motifs;
mod named;
mod obvious_reply;
mod phase;
mod plans;
mod puzzle;
mod reviewed_move;
mod second_look;
mod structure;
mod survey;
mod text;
mod threats;

pub use achievements::{Achievement, AchievementKind};
pub use analyst::Analyst;
pub(crate) use analyst::SearchBudget;
pub use assessment::{Assessment, Verdict};
pub use bad_move::BadMove;
pub use board::attackers::{Attackers, attacks};
pub use board::hanging::{Hanging, hanging};
pub use board::patterns::{Pattern, PatternKind, patterns};
pub use board::pins::{Pin, pins};
pub use board::replay::Placed;
pub use candidates::Candidate;
pub use cause::Cause;
pub use classification::Classification;
pub use differences::{Change, Difference};
pub use effects::{Effect, EffectKind};
pub use endings::{Ending, EndingKind, KnownResult};
pub(crate) use evaluation::{Evaluation, centipawns, rank};
pub use explanation::Explanation;
#[doc(hidden)]
pub use factors::feature_amounts;
pub use factors::{Factor, FactorKind, Feature, features};
pub use flaws::{Flaw, FlawKind};
pub use judgement::Judgement;
pub(crate) use judgement::chances;
pub use known_draw::KnownDraw;
pub use line::{Draw, Line};
pub use motifs::{Motif, MotifKind};
pub(crate) use named::named_enum;
pub use phase::Phase;
pub use plans::{Plan, PlanKind};
pub(crate) use reviewed_move::ReviewedMove;
pub use structure::{Structure, StructureKind};
pub use survey::{Subject, Survey};
pub use text::Audience;
pub(crate) use text::{list, side};
