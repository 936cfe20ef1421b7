//! The operations as tools for an assistant, by the Model Context Protocol.
//!
//! A tool makes the same calls of [`Service`] as the routes do, and writes their answers for a language model to read.
//! `docs/mcp.md` describes each.

mod effort;
mod error;
mod game;
mod move_number;
mod place;
mod reply;
mod server;
mod tool;
mod tools;
mod words;

use std::io;

use rmcp::ServiceExt;
use rmcp::service::ServerInitializeError;
pub(crate) use server::Server;

use crate::service::Service;

/// Offers the tools on standard input and output, until the input ends.
///
/// # Errors
///
/// If the client does not begin as the protocol asks.
pub async fn serve_stdio(service: Service) -> io::Result<()> {
    match Server::new(service).serve(rmcp::transport::stdio()).await {
        Ok(running) => running.waiting().await.map(drop).map_err(io::Error::other),
        Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
        Err(error) => Err(io::Error::other(error)),
    }
}
