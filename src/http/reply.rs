//! Successful responses: which form they take, and what caches may do with them.

use std::hash::BuildHasher;

use super::api::service;
use crate::api::{Answer, Format, Problem};
use crate::service::{Service, reserve};
use actix_web::body::BoxBody;
use actix_web::http::header::{self, Accept, HeaderMap, HeaderName, HeaderValue, IfNoneMatch, Quality};
use actix_web::http::{Method, StatusCode, Version};
use actix_web::mime::{self, Mime};
use actix_web::web::Bytes;
use actix_web::{HttpMessage, HttpRequest, HttpResponse, Responder, ResponseError};
use futures_util::{Stream, StreamExt, TryStreamExt, stream};
use tokio::sync::OwnedSemaphorePermit;

pub(super) const JSON: HeaderValue = HeaderValue::from_static("application/json");
pub(super) const TEXT: HeaderValue = HeaderValue::from_static("text/plain; charset=utf-8");
pub(super) const NDJSON: HeaderValue = HeaderValue::from_static("application/x-ndjson");

/// For a day, so that a correction in a new version is seen soon.
pub(super) const PUBLIC: HeaderValue = HeaderValue::from_static("public, max-age=86400");
pub(super) const PRIVATE: HeaderValue = HeaderValue::from_static("private, max-age=86400");
pub(super) const NO_STORE: HeaderValue = HeaderValue::from_static("no-store");

pub(super) const WARNING: HeaderName = HeaderName::from_static("autochess-warning");
/// Proxies refuse an answer with more than 4 kB of headers.
const WARNING_BYTES: usize = 2560;

/// An answer this small goes straight to the socket. It is not counted, so large ones cannot shut games out.
const UNCOUNTED_BYTES: usize = 64 << 10;
const MOST_GATHERED: usize = 16 << 20;

/// How the OpenAPI file describes every success that has several media types. One schema for all
/// keeps a generated client's answer from being a union with a string.
pub(super) const ANSWER: &str =
    "The answer. The schema is that of its JSON form; the examples show the others.";
pub(super) const UNCHANGED: &str = "The answer still has the `ETag` sent in `If-None-Match`.";

/// The offer that `Accept` prefers (RFC 9110, section 12.5.1). Of equals, it is one that the header
/// names outright, and then the first. `None` if the header is absent or accepts none.
pub(super) fn negotiate<T: Copy>(request: &HttpRequest, offers: &[(T, &str)]) -> Option<T> {
    let Accept(ranges) = request.get_header()?;
    let specificity = |range: &Mime, offer: &str| match (range.type_(), range.subtype()) {
        (mime::STAR, _) => Some(0),
        (kind, mime::STAR) => offer.split('/').next().filter(|offered| kind == *offered).map(|_| 1),
        _ => (range.essence_str() == offer).then_some(2),
    };
    let rank = |offer: &str| {
        let matches =
            ranges.iter().filter_map(|range| Some((specificity(&range.item, offer)?, range.quality)));
        let (specificity, quality) = matches.max()?;
        (quality > Quality::ZERO).then_some((quality, specificity))
    };
    let ranked = offers.iter().rev().filter_map(|&(choice, offer)| Some((choice, rank(offer)?)));
    ranked.max_by_key(|&(_, rank)| rank).map(|(choice, _)| choice)
}

/// A whole body, which counts against the memory for answers until it has been sent.
pub(super) struct Reply {
    media_type: HeaderValue,
    body: Vec<u8>,
    cacheable: bool,
    /// Those that the body has no place for.
    warnings: Vec<String>,
}

impl Reply {
    /// What `answering` gives, in the format that was `asked` for by name, or else the one that `Accept` prefers.
    pub(super) async fn to<A: Answer + Send + 'static>(
        request: &HttpRequest,
        asked: Option<Format>,
        answering: impl Future<Output = Result<A, Problem>>,
    ) -> Result<Self, Problem> {
        let offers = [(Format::Json, "application/json"), (Format::Text, "text/plain")];
        let (format, answer) = (asked.or_else(|| negotiate(request, &offers)), answering.await?);
        let (cacheable, size) = (answer.is_cacheable(), answer.size_hint());
        let write = move |_: &Service| {
            if format == Some(Format::Text) {
                return Ok(Self {
                    media_type: TEXT,
                    body: answer.text().into(),
                    cacheable,
                    warnings: answer.warnings().into(),
                });
            }
            let mut body = Vec::with_capacity(1024);
            answer.write_json(&mut body);
            Ok(Self { media_type: JSON, body, cacheable, warnings: Vec::new() })
        };
        // Writing a byte of JSON is some fifty times quicker than reading one of chess.
        service(request)?.compute(size / 50, write).await
    }

    pub(super) fn bytes(media_type: HeaderValue, body: Vec<u8>) -> Self {
        Self { media_type, body, cacheable: false, warnings: Vec::new() }
    }

    pub(super) fn with_warnings(self, warnings: Vec<String>) -> Self {
        Self { warnings, ..self }
    }

    /// For an answer that the same request would always get.
    pub(super) fn cacheable(self) -> Self {
        Self { cacheable: true, ..self }
    }
}

impl Responder for Reply {
    type Body = BoxBody;

    fn respond_to(self, request: &HttpRequest) -> HttpResponse {
        // Only the answer to a GET or HEAD with no body depends on the URL alone.
        let cacheable = self.cacheable && request.method() != Method::POST && !has_body(request);
        let tag = cacheable.then(|| entity_tag(&self.body));
        let mut response = if tag.as_ref().is_some_and(|tag| is_unchanged(request, tag)) {
            HttpResponse::new(StatusCode::NOT_MODIFIED)
        } else {
            let mut response = match counted(self.body, request) {
                Ok(body) => HttpResponse::with_body(StatusCode::OK, BoxBody::new(body)),
                Err(problem) => return problem.error_response(),
            };
            response.headers_mut().insert(header::CONTENT_TYPE, self.media_type);
            response
        };
        let headers = response.headers_mut();
        add_warnings(headers, &self.warnings);
        headers.insert(header::CACHE_CONTROL, if cacheable { PUBLIC } else { NO_STORE });
        if let Some(tag) = tag {
            headers.insert(header::ETAG, tag);
            headers.insert(header::VARY, const { HeaderValue::from_static("Accept") });
        }
        response
    }
}

/// A header for each warning, in ASCII, as far as there is room.
pub(super) fn add_warnings(headers: &mut HeaderMap, warnings: &[String]) {
    let mut room = WARNING_BYTES;
    for (index, warning) in warnings.iter().enumerate() {
        let ascii = |symbol: char| {
            if matches!(symbol, ' '..='~') { symbol.into() } else { symbol.escape_default().to_string() }
        };
        let text: String = warning.chars().map(ascii).collect();
        let Some(left) = room.checked_sub(WARNING.as_str().len() + text.len() + 4) else {
            let rest = format!("There are {} more warnings.", warnings.len() - index);
            return HeaderValue::try_from(rest).into_iter().for_each(|value| headers.append(WARNING, value));
        };
        room = left;
        HeaderValue::try_from(text).into_iter().for_each(|value| headers.append(WARNING, value));
    }
}

struct Counted {
    body: Vec<u8>,
    _memory: Option<OwnedSemaphorePermit>,
}

impl AsRef<[u8]> for Counted {
    fn as_ref(&self) -> &[u8] {
        &self.body
    }
}

fn counted(mut body: Vec<u8>, request: &HttpRequest) -> Result<Bytes, Problem> {
    if body.len() > UNCOUNTED_BYTES {
        body.shrink_to_fit();
        let mut memory = None;
        if !reserve(&service(request)?.budgets().answers, &mut memory, body.len()) {
            return Err(Problem::busy("Too many large answers are waiting to be read."));
        }
        return Ok(Bytes::from_owner(Counted { body, _memory: memory }));
    }
    Ok(body.into())
}

/// An answer that takes long to make. It is held back, so that an error can still have its status, unless it
/// grows too large. From then on it is sent as it comes, and an error can only break the connection.
pub(super) async fn gathered(
    request: &HttpRequest,
    media_type: HeaderValue,
    parts: impl Stream<Item = Result<Vec<u8>, Problem>> + 'static,
) -> Result<HttpResponse, Problem> {
    let (budget, mut parts) = (&service(request)?.budgets().answers, Box::pin(parts));
    let (mut body, mut memory, mut fits) = (Vec::new(), None, true);
    while fits && let Some(part) = parts.try_next().await? {
        body.extend(part);
        fits = body.len() <= UNCOUNTED_BYTES
            || (body.len() <= MOST_GATHERED && reserve(budget, &mut memory, body.len()));
    }
    body.shrink_to_fit();
    let body = Bytes::from_owner(Counted { body, _memory: memory });
    if fits {
        return Ok(HttpResponse::Ok()
            .content_type(media_type)
            .insert_header((header::CACHE_CONTROL, NO_STORE))
            .body(body));
    }
    Ok(try_streamed(request, media_type, stream::iter([Ok(body)]).chain(parts.map_ok(Bytes::from))))
}

/// Sends each part as it comes. The stream is dropped when the client leaves.
pub(super) fn streamed(
    request: &HttpRequest,
    media_type: HeaderValue,
    parts: impl Stream<Item = Vec<u8>> + 'static,
) -> HttpResponse {
    try_streamed(request, media_type, parts.map(|part| Ok(part.into())))
}

fn try_streamed(
    request: &HttpRequest,
    media_type: HeaderValue,
    parts: impl Stream<Item = Result<Bytes, Problem>> + 'static,
) -> HttpResponse {
    let mut response = HttpResponse::Ok()
        .content_type(media_type)
        .insert_header((header::CACHE_CONTROL, NO_STORE))
        .insert_header(("x-accel-buffering", "no"))
        .streaming(parts);
    // HTTP/1.0, which nginx speaks unless told otherwise, has no chunks.
    if request.version() < Version::HTTP_11 {
        response.head_mut().no_chunking(true);
        response.head_mut().set_connection_type(actix_web::http::ConnectionType::Close);
    }
    response
}

pub(super) fn has_body(request: &HttpRequest) -> bool {
    let headers = request.headers();
    headers.get(header::CONTENT_LENGTH).is_some_and(|length| length != "0")
        || headers.contains_key(header::TRANSFER_ENCODING)
}

/// A hash of the body, with a fixed seed so that replicas agree.
pub(super) fn entity_tag(body: &[u8]) -> HeaderValue {
    let hash = foldhash::quality::FixedState::default().hash_one(body);
    let tag = ["\"", itoa::Buffer::new().format(hash), "\""].concat();
    HeaderValue::try_from(tag).expect("digits and quotes may stand in a header")
}

/// Whether the client already has the body that `tag` names.
pub(super) fn is_unchanged(request: &HttpRequest, tag: &HeaderValue) -> bool {
    let digits = || tag.to_str().unwrap_or_default().trim_matches('"');
    match request.get_header() {
        // Weak tags match too, as a proxy that compresses a body makes its tag weak.
        Some(IfNoneMatch::Items(held)) => held.iter().any(|held| held.tag() == digits()),
        Some(IfNoneMatch::Any) => true,
        None => false,
    }
}
