//! The `autochess` command, and the service that it starts, over real HTTP.

#![cfg(all(feature = "server", feature = "cli"))]

mod access;
mod batch;
mod bestmove;
mod caches;
mod client;
mod command;
mod connections;
mod endings;
mod errors;
mod explain;
mod fairness;
mod games;
mod garbage;
mod guesses;
mod limits;
mod manual;
mod mcp;
mod mounted;
mod negotiation;
mod notations;
mod openapi;
mod opponent;
mod pages;
mod pictures;
mod play;
#[path = "../common/public_sets.rs"]
mod public_sets;
mod puzzles;
mod queue;
mod ratings;
mod requests;
mod review;
mod routes;
mod schema;
mod sockets;
mod sources;
mod stream;
mod uci;
mod uploads;
mod watching;
