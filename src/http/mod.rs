//! The web service: an ordinary actix-web app.
//!
//! [`configure`] mounts the API, its documentation and the board page in an app of your own, which
//! brings its own CORS, keys and logging. `examples/mount.rs` is this as a whole program.
//!
//! ```no_run
//! use actix_web::{App, HttpServer, web};
//! use autochess::http::{self, Api};
//!
//! # async fn serve() -> std::io::Result<()> {
//! let api = web::Data::new(Api::start()?);
//! let app = move || App::new().app_data(api.clone()).service(web::scope("/chess").configure(http::configure));
//! HttpServer::new(app).bind("127.0.0.1:8080")?.run().await
//! # }
//! ```

mod api;
mod app;
mod extract;
mod health;
mod mcp;
mod middleware;
mod openapi;
mod pages;
mod problem;
mod reply;
mod routes;
mod routing;
mod server;
mod shutdown;
mod sockets;
mod stall;
mod transport;

pub use api::Api;
pub use app::configure;
pub use openapi::openapi_json;
// Public only so that the command can reach them.
#[doc(hidden)]
pub use {
    middleware::{Access, RateLimit},
    server::{Listeners, ServerSettings, serve},
    sockets::{bind, bind_ipv6_only},
};

pub use crate::api::Limits;
