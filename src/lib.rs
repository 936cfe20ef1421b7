//! The rules of chess, an engine, and a stateless web service over both.
//!
//! - [`chess`] has positions, legal moves, notation and how games end, for standard chess and Chess960.
//! - [`engine`] searches for the best move.
//! - [`explain`] says what is going on in a position, and why a move is good or bad.
//! - [`puzzle`] finds, rates and judges puzzles, and has a collection of them.
//! - [`review`] reports on whole games.
//! - `api` has each operation's request and answer, and `service` answers them, with no HTTP.
//! - `http` is the web service, which another actix-web app can mount.
//! - `mcp` offers the same operations to an AI assistant, as tools.
//!
//! The default features are `server`, for `service`, `http` and `mcp`, and `cli`, for the `autochess` command. Each
//! brings `api`. With none of them, the crate has no web, serialisation or terminal dependency.
//!
//! ```
//! use autochess::chess::Game;
//! use autochess::engine::{Limits, best_move};
//!
//! let mut game = Game::new("k7/8/1K6/8/8/8/8/7R w - - 0 1".parse()?);
//! let best = best_move(&game, Limits::depth(4)).ok_or("there is no move")?;
//! assert_eq!(game.position().san(best), "Rh8#");
//!
//! assert!(game.play(best).is_some_and(|position| position.is_checkmate()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "api")]
use autochess_core::ascii;
#[doc(inline)]
pub use autochess_core::{chess, encoding, engine};

#[cfg(feature = "api")]
pub mod api;
pub mod compression;
pub mod explain;
#[cfg(feature = "api")]
pub mod import;
#[doc(hidden)]
pub mod openings;
pub mod puzzle;
pub mod review;

#[cfg(feature = "server")]
pub mod http;
#[cfg(feature = "server")]
pub mod mcp;
#[cfg(feature = "api")]
#[doc(hidden)]
pub mod picture;
#[cfg(feature = "server")]
pub mod service;
