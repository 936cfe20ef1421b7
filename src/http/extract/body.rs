//! Receiving a body, and unpacking it from gzip.

use std::fmt;
use std::io::Read;

use actix_web::dev::Payload;
use actix_web::http::header::{self, ContentLength};
use actix_web::web::Bytes;
use actix_web::{HttpMessage, HttpRequest};
use flate2::read::MultiGzDecoder;
use futures_util::StreamExt;
use tokio::sync::OwnedSemaphorePermit;

use super::form;
use crate::api::{Code, Problem};
use crate::chess::notation::text::quoted;
use crate::compression::Compression;
use crate::service::{Service, reserve};

/// A body this small is not counted against the memory for all, so large ones cannot shut games out.
const UNCOUNTED_BYTES: usize = 16 << 10;

pub(super) enum Body {
    Plain { media_type: String, part: Part },
    Multipart(Vec<Part>),
}

/// A part of a form, or a whole body.
#[derive(Default)]
pub(super) struct Part {
    pub(super) name: String,
    pub(super) file_name: Option<String>,
    /// The label of its encoding, if it declares one.
    pub(super) charset: Option<String>,
    pub(super) bytes: Bytes,
}

impl Body {
    /// The body, and its permit for the memory for bodies.
    pub(super) async fn receive(
        request: &HttpRequest,
        payload: Payload,
        service: &Service,
    ) -> Result<(Self, Option<OwnedSemaphorePermit>), Problem> {
        let (bytes, memory) = receive_bytes(request, payload, service).await?;
        let mut meter = Meter { service, memory, bytes: bytes.len() };

        let media_type = request.content_type().to_ascii_lowercase();
        if !media_type.starts_with("multipart/") {
            let charset = declared_charset(request);
            return Ok((
                Self::Plain { media_type, part: Part { charset, bytes, ..Part::default() } },
                meter.memory,
            ));
        }
        let mut parts = form::parts(request, bytes).await?;
        for part in &mut parts {
            part.bytes = unpack(std::mem::take(&mut part.bytes), false, &mut meter).await?;
        }
        Ok((Self::Multipart(parts), meter.memory))
    }

    pub(super) fn bytes(&self) -> usize {
        match self {
            Self::Plain { part, .. } => part.bytes.len(),
            Self::Multipart(parts) => parts.iter().map(|part| part.bytes.len()).sum(),
        }
    }
}

/// A body of any media type, and its permit for the memory for bodies.
pub(in crate::http) async fn receive_bytes(
    request: &HttpRequest,
    payload: Payload,
    service: &Service,
) -> Result<(Bytes, Option<OwnedSemaphorePermit>), Problem> {
    let mut meter = Meter { service, memory: None, bytes: 0 };
    let promised = request.get_header().map_or(0, |ContentLength(promised)| promised);
    // Otherwise thousands of bodies would each be read in part, and then all refused.
    meter.reserve(promised)?;
    let compressed = is_gzip(request)?;
    let receiving =
        tokio::time::timeout(service.limits().read_timeout, collect(payload, promised, &mut meter));
    let bytes = receiving.await.map_err(|_| service.limits().body_too_slow())??;
    Ok((unpack(bytes, compressed, &mut meter).await?, meter.memory))
}

/// Counts a body against its own limit and against the memory for all.
struct Meter<'a> {
    service: &'a Service,
    memory: Option<OwnedSemaphorePermit>,
    bytes: usize,
}

impl Meter<'_> {
    fn room(&self) -> usize {
        (self.service.limits().body_kilobytes << 10) - self.bytes
    }

    fn count(&mut self, more: usize) -> Result<(), Problem> {
        self.reserve(more)?;
        self.bytes += more;
        Ok(())
    }

    fn reserve(&mut self, more: usize) -> Result<(), Problem> {
        if more > self.room() {
            return Err(self.service.limits().body_too_large());
        }
        let total = self.bytes + more;
        if total > UNCOUNTED_BYTES && !reserve(&self.service.budgets().bodies, &mut self.memory, total) {
            return Err(Problem::busy("Too many large bodies are on their way in at once."));
        }
        Ok(())
    }
}

async fn collect(mut payload: Payload, promised: usize, meter: &mut Meter<'_>) -> Result<Bytes, Problem> {
    let mut bytes = Vec::with_capacity(promised);
    while let Some(chunk) = payload.next().await {
        let chunk = chunk.map_err(unreadable)?;
        meter.count(chunk.len())?;
        bytes.extend_from_slice(&chunk);
    }
    Ok(bytes.into())
}

/// A `.gz` file is unpacked too, since curl sends one with no header to say so.
async fn unpack(mut bytes: Bytes, declared: bool, meter: &mut Meter<'_>) -> Result<Bytes, Problem> {
    if declared {
        bytes = gunzip(bytes, meter).await?;
    }
    if Compression::of(&bytes) == Some(Compression::Gzip) {
        bytes = gunzip(bytes, meter).await?;
    }
    Compression::of(&bytes).map_or(Ok(bytes), |other| Err(Problem::new(Code::UnsupportedMediaType, other)))
}

async fn gunzip(bytes: Bytes, meter: &mut Meter<'_>) -> Result<Bytes, Problem> {
    meter.bytes -= bytes.len().min(meter.bytes);
    // Deflate packs at most 1,032 bytes into one.
    let (room, most) = (meter.room(), 1032 * bytes.len());
    let gunzip = move |_: &Service| {
        let mut text = Vec::new();
        MultiGzDecoder::new(&bytes[..]).take(room as u64 + 1).read_to_end(&mut text).map_err(unreadable)?;
        Ok(text)
    };
    // Unpacking a byte is some fifty times quicker than reading it as chess.
    let text = meter.service.compute(room.min(most) / 50, gunzip).await?;
    meter.count(text.len())?;
    Ok(text.into())
}

/// The label that `Content-Type` gives the body's encoding.
pub(in crate::http) fn declared_charset(request: &HttpRequest) -> Option<String> {
    form::charset(&request.mime_type().ok()??)
}

/// Whether `Content-Encoding` says gzip. Any other compression is refused.
pub(in crate::http) fn is_gzip(request: &HttpRequest) -> Result<bool, Problem> {
    let encoding =
        request.headers().get(header::CONTENT_ENCODING).map(|name| name.as_bytes().to_ascii_lowercase());
    match encoding.as_deref() {
        None | Some(b"" | b"identity") => Ok(false),
        Some(b"gzip" | b"x-gzip") => Ok(true),
        Some(other) => {
            let name = quoted(&String::from_utf8_lossy(other));
            let detail =
                format!("The Content-Encoding {name} is not read. Send the body uncompressed, or in gzip.");
            Err(Problem::new(Code::UnsupportedMediaType, detail))
        }
    }
}

pub(in crate::http) fn unreadable(error: impl fmt::Display) -> Problem {
    Problem::new(Code::InvalidParameter, format!("The body could not be read: {error}."))
}
