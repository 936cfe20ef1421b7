//! The `autochess` command, and the service that it starts, over real HTTP.

#![cfg(feature = "server")]

mod bestmove;
mod caches;
mod client;
mod command;
mod errors;
mod garbage;
mod openapi;
mod queue;
mod requests;
mod routes;
mod uci;
