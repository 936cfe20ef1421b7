//! Reading a table's header in order, with errors that tell a cut-off file from a corrupt one.

/// Why a file is not a table.
pub(super) enum FileError {
    CutOff,
    Corrupt,
}

pub(super) fn require(sound: bool) -> Result<(), FileError> {
    if sound { Ok(()) } else { Err(FileError::Corrupt) }
}

/// The `N` bytes at `at`, if the file has them.
pub(super) fn bytes_at<const N: usize>(file: &[u8], at: usize) -> Option<[u8; N]> {
    file.get(at..)?.first_chunk().copied()
}

/// The little-endian 16-bit number at place `index` of the array that begins at `start`.
pub(super) fn u16_at(file: &[u8], start: usize, index: usize) -> Option<usize> {
    bytes_at(file, start + 2 * index).map(|bytes| u16::from_le_bytes(bytes).into())
}

pub(super) struct Reader<'a> {
    file: &'a [u8],
    at: usize,
}

impl<'a> Reader<'a> {
    pub(super) fn new(file: &'a [u8]) -> Self {
        Self { file, at: 0 }
    }

    /// Passes over `length` bytes, and returns where they begin.
    pub(super) fn skip(&mut self, length: u64) -> Result<usize, FileError> {
        let left = self.file.len() - self.at;
        let length =
            usize::try_from(length).ok().filter(|&length| length <= left).ok_or(FileError::CutOff)?;
        self.at += length;
        Ok(self.at - length)
    }

    pub(super) fn slice(&mut self, length: usize) -> Result<&'a [u8], FileError> {
        let start = self.skip(length as u64)?;
        Ok(&self.file[start..self.at])
    }

    pub(super) fn bytes<const N: usize>(&mut self) -> Result<[u8; N], FileError> {
        bytes_at(self.file, self.skip(N as u64)?).ok_or(FileError::CutOff)
    }

    pub(super) fn align(&mut self, alignment: usize) -> Result<(), FileError> {
        self.skip((self.at.next_multiple_of(alignment) - self.at) as u64).map(drop)
    }

    pub(super) fn is_at_end(&self) -> bool {
        self.at == self.file.len()
    }
}
