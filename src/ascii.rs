//! Short text built on the stack, for the notations that are written thousands of times a second.

use std::fmt;

/// Up to `N` bytes of ASCII. Each writer knows the longest that its text can be.
#[derive(Clone, Copy)]
pub(crate) struct Ascii<const N: usize> {
    bytes: [u8; N],
    length: usize,
}

impl<const N: usize> Ascii<N> {
    #[inline(always)]
    pub(crate) const fn new() -> Self {
        Self { bytes: [0; N], length: 0 }
    }

    #[cfg(feature = "server")]
    pub(crate) fn clear(&mut self) {
        self.length = 0;
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, symbol: char) {
        self.extend(&[symbol as u8]);
    }

    #[inline(always)]
    pub(crate) fn extend(&mut self, text: &[u8]) {
        self.bytes[self.length..][..text.len()].copy_from_slice(text);
        self.length += text.len();
    }

    /// Copies all of `other`'s capacity, as a copy of fixed size is a move or two and not a call.
    /// There must be room for it.
    #[inline(always)]
    pub(crate) fn append<const M: usize>(&mut self, other: &Ascii<M>) {
        self.extend_padded(other.bytes, other.length);
    }

    /// Adds the first `length` of `bytes`. There must be room for them all.
    #[inline(always)]
    pub(crate) fn extend_padded<const M: usize>(&mut self, bytes: [u8; M], length: usize) {
        self.bytes[self.length..][..M].copy_from_slice(&bytes);
        self.length += length;
    }

    #[inline(always)]
    pub(crate) fn push_number(&mut self, number: u32) {
        match number {
            0..10 => self.extend(&[b'0' + number as u8]),
            10..100 => self.extend(&[b'0' + (number / 10) as u8, b'0' + (number % 10) as u8]),
            _ => self.extend(itoa::Buffer::new().format(number).as_bytes()),
        }
    }

    #[inline(always)]
    pub(crate) fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.length]
    }

    pub(crate) fn as_str(&self) -> &str {
        str::from_utf8(self.as_bytes()).unwrap_or_default()
    }
}

impl<const N: usize> fmt::Debug for Ascii<N> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

#[cfg(feature = "server")]
impl<const N: usize> serde::Serialize for Ascii<N> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}
