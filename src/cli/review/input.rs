//! A file, or standard input.

use std::fmt;
use std::fs::File;
use std::io::{self, IsTerminal, Read, Seek, SeekFrom};
use std::path::PathBuf;

use autochess::compression::unpacked;

pub(super) enum Input {
    File(PathBuf),
    Standard,
}

impl Input {
    pub(super) fn new(path: PathBuf) -> Self {
        if path.as_os_str() == "-" { Self::Standard } else { Self::File(path) }
    }

    pub(super) fn open(&self) -> io::Result<Box<dyn Read>> {
        // `review *.pgn > all.pgn`, run twice, would go on reading what it writes.
        if self.is_standard_output() {
            return Err(io::Error::other("The output goes to this file, so it is not read."));
        }
        match self {
            Self::File(path) => unpacked(File::open(path)?),
            Self::Standard => unpacked(io::stdin().lock()),
        }
    }

    #[cfg(unix)]
    fn is_standard_output(&self) -> bool {
        use std::os::fd::{AsFd, BorrowedFd};
        use std::os::unix::fs::MetadataExt;

        let metadata = |stream: BorrowedFd| File::from(stream.try_clone_to_owned()?).metadata();
        let input = match self {
            Self::File(path) => path.metadata(),
            Self::Standard => metadata(io::stdin().as_fd()),
        };
        let output = metadata(io::stdout().as_fd());
        matches!((input, output), (Ok(a), Ok(b)) if a.is_file() && (a.dev(), a.ino()) == (b.dev(), b.ino()))
    }

    #[cfg(not(unix))]
    fn is_standard_output(&self) -> bool {
        false
    }

    pub(super) fn is_keyboard(&self) -> bool {
        matches!(self, Self::Standard) && io::stdin().is_terminal()
    }

    /// What `look` makes of the input, if it can be read again afterwards. A pipe cannot.
    pub(super) fn preview<T>(&self, look: impl FnOnce(&File) -> T) -> Option<T> {
        let mut file = match self {
            // Even to open a named pipe would use it up.
            Self::File(path) if path.is_file() => File::open(path).ok()?,
            #[cfg(unix)]
            Self::Standard => std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned().ok()?.into(),
            _ => return None,
        };
        let start =
            file.stream_position().ok().filter(|_| file.metadata().is_ok_and(|data| data.is_file()))?;
        let seen = look(&file);
        file.seek(SeekFrom::Start(start)).ok().map(|_| seen)
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => path.display().fmt(f),
            Self::Standard => f.write_str("standard input"),
        }
    }
}
