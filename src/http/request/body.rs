//! Receiving a body.

use std::fmt;
use std::time::Duration;

use actix_http::{Payload, Request};
use actix_web::HttpMessage;
use actix_web::http::header;
use futures_util::StreamExt;

use super::{Pairs, content, encoding};
use crate::http::endpoint::{Context, Input};
use crate::http::problem::{Code, Problem};

/// A body's first bytes are not counted against the memory for all, so large ones cannot shut games out.
const FREE_BYTES: usize = 16 << 10;

/// The body's arguments, or `None` if it is empty.
pub(super) async fn read(
    request: &Request,
    payload: Payload,
    input: Input,
    context: &Context,
) -> Result<Option<Pairs>, Problem> {
    let limits = &context.limits;
    let promised = request
        .head()
        .headers
        .get(header::CONTENT_LENGTH)
        .and_then(|length| length.to_str().ok()?.parse().ok());
    if promised.is_some_and(|length: u64| length > (limits.body_kilobytes as u64) << 10) {
        return Err(limits.body_too_large());
    }
    refuse_compression(request)?;
    let receiving = tokio::time::timeout(limits.read_timeout, receive(payload, context));
    let bytes = receiving.await.map_err(|_| limits.body_too_slow())??;
    let body = encoding::decode(&bytes);
    if encoding::trimmed(&body).is_empty() {
        return Ok(None);
    }
    content::interpret(&body, &request.content_type().to_ascii_lowercase(), input, limits).map(Some)
}

async fn receive(mut payload: Payload, context: &Context) -> Result<Vec<u8>, Problem> {
    let (mut bytes, mut memory) = (Vec::new(), context.bodies.share());
    while let Some(chunk) = payload.next().await {
        let chunk = chunk.map_err(unreadable)?;
        let length = bytes.len() + chunk.len();
        if length > context.limits.body_kilobytes << 10 {
            return Err(context.limits.body_too_large());
        }
        if length > FREE_BYTES && !memory.grow(chunk.len()) {
            let problem = Problem::new(Code::Busy, "Too many large bodies are on their way in at once.");
            return Err(problem.retry_after(Duration::from_secs(1)));
        }
        bytes.extend_from_slice(&chunk);
    }
    Ok(bytes)
}

pub(in crate::http) fn refuse_compression(request: &Request) -> Result<(), Problem> {
    let compressed =
        request.head().headers.get(header::CONTENT_ENCODING).is_some_and(|encoding| encoding != "identity");
    if compressed { Err(refuse("Send the body uncompressed.")) } else { Ok(()) }
}

pub(in crate::http) fn unreadable(fault: impl fmt::Display) -> Problem {
    refuse(format!("The body could not be read: {fault}."))
}

pub(super) fn refuse(detail: impl ToString) -> Problem {
    Problem::new(Code::InvalidParameter, detail)
}
