//! What the command's server does round every request.
//!
//! What always runs is written for `wrap_fn`, which unlike `from_fn` allocates nothing.

mod access;
mod cors;
mod headers;
mod hold;
mod metrics;
mod observe;
mod rate;

pub use access::Access;
pub(super) use access::{guard, unauthorized};
pub(super) use cors::cors;
pub(super) use headers::with_headers;
pub(super) use hold::hold;
pub(super) use metrics::Metrics;
pub(super) use observe::observe;
pub use rate::RateLimit;
pub(super) use rate::too_many;
