//! The `autochess` command, and the service that it starts, over real HTTP.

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
