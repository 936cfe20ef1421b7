//! Successful responses, and what caches may do with them.

use std::convert::Infallible;
use std::hash::{BuildHasher, Hasher};

use actix_http::{ConnectionType, Request};
use actix_web::HttpResponse;
use actix_web::body::{BodyStream, BoxBody};
use actix_web::http::header::{self, HeaderName, HeaderValue};
use actix_web::http::{Method, StatusCode, Version};
use actix_web::web::Bytes;
use futures_util::{Stream, StreamExt};

use crate::ascii::Ascii;

/// A media type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Media {
    Json,
    Text,
    Ndjson,
    Events,
    Pgn,
    Svg,
    Png,
}

impl Media {
    pub(super) const fn name(self) -> &'static str {
        match self {
            Self::Json => "application/json",
            Self::Text => "text/plain; charset=utf-8",
            Self::Ndjson => "application/x-ndjson",
            Self::Events => "text/event-stream",
            Self::Pgn => "application/x-chess-pgn; charset=utf-8",
            Self::Svg => "image/svg+xml",
            Self::Png => "image/png",
        }
    }

    #[inline(always)]
    fn header(self) -> HeaderValue {
        // Nearly all answers are one of these, which are so checked at compile time.
        match self {
            Self::Json => const { HeaderValue::from_static(Self::Json.name()) },
            Self::Text => const { HeaderValue::from_static(Self::Text.name()) },
            _ => HeaderValue::from_static(self.name()),
        }
    }
}

/// Who may keep an answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keep {
    Anyone,
    /// Only the client that showed a key.
    Client,
    Nobody,
}

impl Keep {
    /// A day, so that a correction in a new version is seen soon.
    #[inline(always)]
    fn header(self) -> HeaderValue {
        match self {
            Self::Anyone => const { HeaderValue::from_static("public, max-age=86400") },
            Self::Client => const { HeaderValue::from_static("private, max-age=86400") },
            Self::Nobody => const { HeaderValue::from_static("no-store") },
        }
    }
}

/// Only the answer to a GET or HEAD with no body depends on the URL alone, so no other is kept.
pub(super) fn whole(request: &Request, media: Media, body: Vec<u8>, keep: Keep) -> HttpResponse {
    if keep == Keep::Nobody || request.method() == Method::POST || has_body(request) {
        return ok(media, BoxBody::new(body), Keep::Nobody);
    }
    let tag = entity_tag(&body);
    let mut response = if is_held(request, tag.as_bytes()) {
        HttpResponse::NotModified().insert_header((header::CACHE_CONTROL, keep.header())).finish()
    } else {
        ok(media, BoxBody::new(body), keep)
    };
    if let Ok(tag) = HeaderValue::from_bytes(tag.as_bytes()) {
        response.headers_mut().insert(header::ETAG, tag);
    }
    response
}

/// Sends each part as it comes. The stream is dropped when the client leaves.
pub(super) fn streamed(
    request: &Request,
    media: Media,
    parts: impl Stream<Item = Vec<u8>> + 'static,
) -> HttpResponse {
    // An empty chunk would end the body.
    let parts = parts.filter(|part| std::future::ready(!part.is_empty()));
    let body = BodyStream::new(parts.map(|part| Ok::<_, Infallible>(Bytes::from(part))));
    let mut response = ok(media, BoxBody::new(body), Keep::Nobody);
    response
        .headers_mut()
        .insert(HeaderName::from_static("x-accel-buffering"), HeaderValue::from_static("no"));
    // HTTP/1.0, which nginx speaks unless told otherwise, has no chunks.
    if request.version() < Version::HTTP_11 {
        response.head_mut().no_chunking(true);
        response.head_mut().set_connection_type(ConnectionType::Close);
    }
    response
}

pub(super) fn has_body(request: &Request) -> bool {
    let headers = &request.head().headers;
    headers.get(header::CONTENT_LENGTH).is_some_and(|length| length != "0")
        || headers.contains_key(header::TRANSFER_ENCODING)
}

fn ok(media: Media, body: BoxBody, keep: Keep) -> HttpResponse {
    let mut response = HttpResponse::with_body(StatusCode::OK, body);
    response.headers_mut().insert(header::CONTENT_TYPE, media.header());
    response.headers_mut().insert(header::CACHE_CONTROL, keep.header());
    response
}

/// A hash of the body, with a fixed seed so that replicas agree.
fn entity_tag(body: &[u8]) -> Ascii<18> {
    let mut hasher = foldhash::quality::FixedState::default().build_hasher();
    hasher.write(body);
    Ascii::written(|tag| {
        tag.push('"');
        tag.extend(&hexadecimal(hasher.finish()));
        tag.push('"');
    })
}

pub(super) fn hexadecimal(number: u64) -> [u8; 16] {
    std::array::from_fn(|place| b"0123456789abcdef"[(number >> (60 - 4 * place)) as usize % 16])
}

/// Proxies that compress make a tag weak, and it still matches.
fn is_held(request: &Request, tag: &[u8]) -> bool {
    let lists = request.head().headers.get_all(header::IF_NONE_MATCH);
    let mut held = lists.flat_map(|list| list.as_bytes().split(|&byte| byte == b',')).map(<[u8]>::trim_ascii);
    held.any(|held| held == b"*" || held.strip_prefix(b"W/").unwrap_or(held) == tag)
}
