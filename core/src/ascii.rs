//! Writing short ASCII text with no allocation, for notations that are written millions of times a second.

use std::fmt;

/// Writes into a buffer. Whoever makes one knows the longest that the text can be.
///
/// The place is kept apart from the bytes so that it can stay in a register.
pub struct Writer<'a> {
    buffer: &'a mut [u8],
    /// Narrow, so that adding to it plainly cannot overflow, which halves the bounds checks.
    length: u32,
}

impl Writer<'_> {
    /// Appends at most `room` bytes to `out`.
    #[inline(always)]
    pub fn append(out: &mut Vec<u8>, room: usize, write: impl FnOnce(&mut Writer)) {
        let start = out.len();
        out.resize(start + room, 0);
        let mut writer = Writer { buffer: &mut out[start..], length: 0 };
        write(&mut writer);
        let end = start + writer.length as usize;
        out.truncate(end);
    }

    #[inline(always)]
    pub fn push(&mut self, symbol: char) {
        self.extend(&[symbol as u8]);
    }

    #[inline(always)]
    pub fn extend(&mut self, text: &[u8]) {
        self.extend_padded(text, text.len());
    }

    /// Adds the first `length` of `bytes`. There must be room for them all, since a copy of fixed size
    /// is one move and not a call.
    #[inline(always)]
    pub fn extend_padded(&mut self, bytes: &[u8], length: usize) {
        let start = self.length as usize;
        self.buffer[start..start + bytes.len()].copy_from_slice(bytes);
        self.length += length as u32;
    }

    #[inline(always)]
    pub fn copy<const N: usize>(&mut self, text: &Ascii<N>) {
        self.extend_padded(&text.bytes, text.length);
    }

    #[inline(always)]
    pub(crate) fn push_number(&mut self, number: u32) {
        match number {
            0..10 => self.extend(&[b'0' + number as u8]),
            10..100 => self.extend(&[b'0' + (number / 10) as u8, b'0' + (number % 10) as u8]),
            _ => self.extend(itoa::Buffer::new().format(number).as_bytes()),
        }
    }
}

/// Up to `N` bytes of a notation, on the stack. They never need escaping in JSON.
#[derive(Clone, Copy)]
pub struct Ascii<const N: usize> {
    bytes: [u8; N],
    length: usize,
}

impl<const N: usize> Ascii<N> {
    #[inline(always)]
    pub(crate) fn written(write: impl FnOnce(&mut Writer)) -> Self {
        let mut bytes = [0; N];
        let mut writer = Writer { buffer: &mut bytes, length: 0 };
        write(&mut writer);
        Self { length: writer.length as usize, bytes }
    }

    #[inline(always)]
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.length]
    }

    /// The text, and the zeros or leftovers after it.
    #[inline(always)]
    pub(crate) fn padded(&self) -> &[u8; N] {
        &self.bytes
    }

    /// The text.
    pub fn as_str(&self) -> &str {
        str::from_utf8(self.as_bytes()).unwrap_or_default()
    }
}

impl<const N: usize> fmt::Debug for Ascii<N> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

impl<const N: usize> fmt::Display for Ascii<N> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.as_str())
    }
}
