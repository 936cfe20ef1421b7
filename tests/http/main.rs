//! The `autochess` command, and the service that it starts, over real HTTP.

#![cfg(feature = "server")]

mod access;
mod batch;
mod bestmove;
mod caches;
mod client;
mod command;
mod endings;
mod errors;
mod garbage;
mod limits;
mod openapi;
mod pictures;
mod play;
#[path = "../common/public_sets.rs"]
mod public_sets;
mod queue;
mod requests;
mod review;
mod routes;
mod sources;
mod stream;
mod uci;
mod watching;
