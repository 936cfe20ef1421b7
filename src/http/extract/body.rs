//! Receiving a body, and unpacking it from gzip and from a multipart form.

use std::fmt;
use std::io::Read;

use crate::api::{Code, Problem};
use crate::service::{Service, reserve};
use actix_multipart::Multipart;
use actix_web::dev::Payload;
use actix_web::http::header::{self, ContentLength};
use actix_web::web::Bytes;
use actix_web::{HttpMessage, HttpRequest};
use flate2::read::MultiGzDecoder;
use futures_util::{StreamExt, TryStreamExt, stream};
use tokio::sync::OwnedSemaphorePermit;

/// A body this small is not counted against the memory for all, so large ones cannot shut games out.
const UNCOUNTED_BYTES: usize = 16 << 10;
/// More than any route has parameters, with room for a folder of games.
const MOST_PARTS: usize = 1000;
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

pub(super) enum Body {
    Plain { media_type: String, bytes: Bytes },
    Multipart(Vec<Part>),
}

pub(super) struct Part {
    pub(super) name: String,
    pub(super) is_file: bool,
    pub(super) bytes: Bytes,
}

impl Body {
    /// The body, and its permit for the memory for bodies.
    pub(super) async fn receive(
        request: &HttpRequest,
        payload: Payload,
        service: &Service,
    ) -> Result<(Self, Option<OwnedSemaphorePermit>), Problem> {
        let mut meter = Meter { service, memory: None, bytes: 0 };
        let promised = request.get_header().map_or(0, |ContentLength(promised)| promised);
        // Otherwise thousands of bodies would each be read in part, and then all refused.
        meter.reserve(promised)?;
        let compressed = is_gzip(request)?;
        let receiving =
            tokio::time::timeout(service.limits().read_timeout, collect(payload, promised, &mut meter));
        let bytes = receiving.await.map_err(|_| service.limits().body_too_slow())??;
        let bytes = unpack(bytes, compressed, &mut meter).await?;

        let media_type = request.content_type().to_ascii_lowercase();
        if !media_type.starts_with("multipart/") {
            return Ok((Self::Plain { media_type, bytes }, meter.memory));
        }
        let (mut form, mut parts) =
            (Multipart::new(request.headers(), stream::iter([Ok(bytes)])), Vec::new());
        while let Some(mut field) = form.try_next().await.map_err(unreadable)? {
            if parts.len() == MOST_PARTS {
                return Err(Problem::new(
                    Code::LimitExceeded,
                    format!("A form can have {MOST_PARTS} parts."),
                ));
            }
            let bytes = field.bytes(usize::MAX).await.map_err(unreadable)?.map_err(unreadable)?;
            parts.push(Part {
                name: field.name().unwrap_or_default().into(),
                is_file: field.content_disposition().is_some_and(|part| part.get_filename().is_some()),
                bytes: unpack(bytes, false, &mut meter).await?,
            });
        }
        Ok((Self::Multipart(parts), meter.memory))
    }

    pub(super) fn bytes(&self) -> usize {
        match self {
            Self::Plain { bytes, .. } => bytes.len(),
            Self::Multipart(parts) => parts.iter().map(|part| part.bytes.len()).sum(),
        }
    }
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
async fn unpack(bytes: Bytes, compressed: bool, meter: &mut Meter<'_>) -> Result<Bytes, Problem> {
    if !compressed && !bytes.starts_with(&GZIP_MAGIC) {
        return Ok(bytes);
    }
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

/// Whether `Content-Encoding` says gzip. Any other compression is refused.
pub(in crate::http) fn is_gzip(request: &HttpRequest) -> Result<bool, Problem> {
    let encoding =
        request.headers().get(header::CONTENT_ENCODING).map(|name| name.as_bytes().to_ascii_lowercase());
    match encoding.as_deref() {
        None | Some(b"identity") => Ok(false),
        Some(b"gzip" | b"x-gzip") => Ok(true),
        Some(_) => Err(Problem::new(Code::InvalidParameter, "Send the body uncompressed, or in gzip.")),
    }
}

pub(in crate::http) fn unreadable(error: impl fmt::Display) -> Problem {
    Problem::new(Code::InvalidParameter, format!("The body could not be read: {error}."))
}
