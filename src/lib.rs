//! The rules of chess, an engine, and a stateless web service over both.

pub mod chess;
pub mod engine;
