//! Compressed files, in which databases of games are published.

use std::fmt;

/// A kind of compressed file. It displays as a refusal, with the command that unpacks such a file.
///
/// ```
/// use autochess::compression::Compression;
///
/// let zip = Compression::of(b"PK\x03\x04").ok_or("it is plain")?;
/// assert_eq!(zip.to_string(), "The file is compressed as zip. Unpack it first: unzip -p FILE");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Compression {
    Gzip,
    Zstd,
    Zip,
    Bzip2,
    Xz,
    SevenZip,
    Rar,
}

impl Compression {
    /// How many of a file's first bytes show its kind.
    pub const HEAD_BYTES: usize = 6;

    /// How the file that starts with `head` is compressed, if it is.
    pub fn of(head: &[u8]) -> Option<Self> {
        Some(match head {
            [0x1f, 0x8b, ..] => Self::Gzip,
            // The second is a skippable frame, with which Lichess's databases start.
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Self::Zstd,
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Self::Zip,
            [b'B', b'Z', b'h', b'1'..=b'9', b'1' | 0x17, ..] => Self::Bzip2,
            [0xfd, b'7', b'z', b'X', b'Z', ..] => Self::Xz,
            [b'7', b'z', 0xbc, 0xaf, ..] => Self::SevenZip,
            [b'R', b'a', b'r', b'!', 0x1a, ..] => Self::Rar,
            _ => return None,
        })
    }
}

impl fmt::Display for Compression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, command) = match self {
            Self::Gzip => ("gzip", "gzip -dc"),
            Self::Zstd => ("zstd", "zstd -dc"),
            Self::Zip => ("zip", "unzip -p"),
            Self::Bzip2 => ("bzip2", "bzip2 -dc"),
            Self::Xz => ("xz", "xz -dc"),
            Self::SevenZip => ("7z", "7z e -so"),
            Self::Rar => ("rar", "unrar p -inul"),
        };
        write!(f, "The file is compressed as {name}. Unpack it first: {command} FILE")
    }
}

impl std::error::Error for Compression {}
