//! The web service: requests in, answers out, and the OpenAPI description of both.

mod answer;
mod board_page;
mod docs;
mod endpoint;
mod health;
mod openapi;
mod problem;
mod request;
mod routes;
mod server;

pub use openapi::openapi_json;
pub use request::params::LONGEST_MOVETIME_MS;
pub use server::{ServerSettings, serve};
