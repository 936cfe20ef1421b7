//! From the bytes of a request to the names and values of its parameters, however they were sent.

mod body;
mod content;
mod form;
mod params;

pub(super) use body::{declared_charset, is_gzip, receive_bytes, unreadable};
pub(super) use content::BareText;
pub(super) use params::{Params, in_query};
