//! The web service: requests in, answers out, and the OpenAPI description of both.

mod answer;
mod board_page;
mod docs;
mod endpoint;
mod first_line;
mod gateway;
mod health;
mod json;
mod limits;
mod openapi;
mod problem;
mod request;
mod response;
mod routes;
mod server;
mod shutdown;

pub use gateway::{Access, RateLimit};
pub use limits::Limits;
pub use openapi::openapi_json;
pub use request::params::LONGEST_MOVETIME_MS;
pub use server::{Listeners, ServerSettings, bind, serve};
