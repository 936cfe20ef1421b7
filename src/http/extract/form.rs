//! Forms: in a query, URL-encoded in a body, or in parts.

use std::borrow::Cow;

use actix_multipart::Multipart;
use actix_web::HttpRequest;
use actix_web::mime::{self, Mime};
use actix_web::web::Bytes;
use futures_util::{TryStreamExt, stream};
use percent_encoding::percent_decode_str;
use serde_json::Value;

use super::body::{Part, unreadable};
use crate::api::{Code, GamesFile, Problem};
use crate::encoding::{self, Encoding};

/// More than any route has parameters, with room for a folder of games.
const MOST_PARTS: usize = 1000;
/// A browser fills a field of this name with the encoding of the others.
pub(super) const CHARSET_FIELD: &str = "_charset_";

/// The names and values of a query or form. Its escapes may be in any encoding that a body may be in.
pub(super) fn pairs<'a>(
    form: &'a str,
    charset: Option<&'static Encoding>,
) -> impl Iterator<Item = (Cow<'a, str>, Value)> {
    let fields = || {
        form.split('&').filter(|pair| !pair.is_empty()).map(|pair| pair.split_once('=').unwrap_or((pair, "")))
    };
    let named =
        || fields().find(|(name, _)| *name == CHARSET_FIELD).and_then(|(_, label)| encoding::named(label));
    // Letters that were not escaped have been decoded already.
    let charset = form.contains('%').then(|| charset.or_else(named)).flatten().filter(|_| form.is_ascii());
    fields().filter(|(name, _)| *name != CHARSET_FIELD).map(move |(name, text)| {
        let name = if name.contains(['%', '+']) {
            encoding::decode(&unescaped(name)).into_owned().into()
        } else {
            Cow::from(name)
        };
        let value = if text.contains('%') {
            value(&name, &unescaped(text), charset)
        } else {
            text.replace('+', " ").into()
        };
        (name, value)
    })
}

fn unescaped(text: &str) -> Vec<u8> {
    percent_decode_str(&text.replace('+', " ")).collect()
}

/// The value of a field. Games whose encoding is in doubt stay bytes, since their reader guesses game by game.
pub(super) fn value(name: &str, bytes: &[u8], charset: Option<&'static Encoding>) -> Value {
    let decoded = encoding::decode_as(bytes, charset);
    if name == "pgn" && decoded.guess.is_some() {
        return GamesFile::to_value(vec![GamesFile { bytes: bytes.into(), ..GamesFile::default() }]);
    }
    decoded.text.into()
}

pub(super) async fn parts(request: &HttpRequest, body: Bytes) -> Result<Vec<Part>, Problem> {
    let mut form = Multipart::new(request.headers(), stream::iter([Ok(with_utf_8_file_names(body))]));
    let mut parts = Vec::new();
    while let Some(mut field) = form.try_next().await.map_err(unreadable)? {
        if parts.len() == MOST_PARTS {
            return Err(Problem::new(Code::LimitExceeded, format!("A form can have {MOST_PARTS} parts.")));
        }
        let disposition = field.content_disposition();
        let file_name = disposition.and_then(|part| {
            part.get_filename()
                .map(String::from)
                .or_else(|| Some(encoding::decode(&part.get_filename_ext()?.value).into()))
        });
        parts.push(Part {
            name: field.name().unwrap_or_default().into(),
            file_name,
            charset: field.content_type().and_then(charset),
            bytes: field.bytes(usize::MAX).await.map_err(unreadable)?.map_err(unreadable)?,
        });
    }
    Ok(parts)
}

pub(super) fn charset(media_type: &Mime) -> Option<String> {
    media_type.get_param(mime::CHARSET).map(|label| label.to_string())
}

/// actix refuses a whole form for a file name that is not UTF-8, as Windows programs send.
fn with_utf_8_file_names(body: Bytes) -> Bytes {
    const HEADER: &[u8] = b"content-disposition:";
    let is_refused = |line: &[u8]| {
        line.get(..HEADER.len()).is_some_and(|start| start.eq_ignore_ascii_case(HEADER))
            && str::from_utf8(line).is_err()
    };
    let lines = || body.split_inclusive(|&byte| byte == b'\n');
    if body.is_ascii() || !lines().any(is_refused) {
        return body;
    }
    let mut converted = Vec::with_capacity(body.len());
    for line in lines() {
        match is_refused(line) {
            true => converted.extend(encoding_rs::mem::decode_latin1(line).bytes()),
            false => converted.extend(line),
        }
    }
    converted.into()
}
