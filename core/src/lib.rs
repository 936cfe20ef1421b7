//! The rules of chess and the engine of Autochess. Use them through the `autochess` crate, which has the same modules.
//!
//! They are a crate of their own so that a build can optimise them fully, and spend less time on the rest. What is
//! hidden from these pages is there for `autochess` alone, and may change in any version.

#[doc(hidden)]
pub mod ascii;
pub mod chess;
pub mod compression;
pub mod encoding;
pub mod engine;
#[cfg(feature = "serde")]
#[doc(hidden)]
pub mod scalars;
