//! Compressed files, in which databases of games are published.

pub use autochess_core::compression::Compression;

/// `input`, unpacked if it is gzip. This waits for its first bytes.
///
/// # Errors
///
/// If it cannot be read, or is compressed in another way.
#[cfg(feature = "api")]
pub fn unpacked<'a>(mut input: impl std::io::Read + 'a) -> std::io::Result<Box<dyn std::io::Read + 'a>> {
    use std::io::{self, Cursor, Read};

    let mut head = Vec::new();
    input.by_ref().take(Compression::HEAD_BYTES as u64).read_to_end(&mut head)?;
    let (compression, whole) = (Compression::of(&head), Cursor::new(head).chain(input));
    match compression {
        None => Ok(Box::new(whole)),
        Some(Compression::Gzip) => Ok(Box::new(flate2::read::MultiGzDecoder::new(whole))),
        Some(other) => Err(io::Error::new(io::ErrorKind::InvalidData, other)),
    }
}
