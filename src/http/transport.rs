//! A stream under the app that escapes a request line which actix would refuse with no explanation.
//!
//! `curl` sends quotes and figurines in a URL as they were typed, and a URL can outgrow what actix reads.
//! Only a connection's first line is escaped: to find a later one would take a second HTTP parser.

use std::io::{self, IoSlice};
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;

use super::stall::StallTimer;

/// Over the highest limit that a query can be given, and under the 64 kB of actix's.
const LONGEST_TARGET: usize = 65_000;
/// Enough of a line's end to hold its HTTP version.
const END: usize = 16;
/// actix reads 128 kB before it looks at any, and keeps a buffer of that size for as long as the connection.
/// For thousands of connections that is more than the whole server may take, so it is given no more at a time
/// than fits the 8 kB that it starts with.
const LONGEST_BURST: usize = 6 << 10;

pub(super) struct Connection {
    stream: TcpStream,
    pub(super) stall: StallTimer,
    state: State,
    /// The bytes read since actix last had to wait.
    burst: usize,
}

enum State {
    Gathering(Vec<u8>),
    Replaying(io::Cursor<Vec<u8>>),
    Through,
}

impl Connection {
    pub(super) fn new(stream: TcpStream, stall: StallTimer) -> Self {
        Self { stream, stall, state: State::Gathering(Vec::new()), burst: 0 }
    }
}

impl AsyncRead for Connection {
    fn poll_read(self: Pin<&mut Self>, context: &mut Context, out: &mut ReadBuf) -> Poll<io::Result<()>> {
        let Self { stream, stall, state, burst } = self.get_mut();
        loop {
            match state {
                State::Through if *burst >= LONGEST_BURST => {
                    *burst = 0;
                    context.waker().wake_by_ref();
                    return Poll::Pending;
                }
                State::Through => {
                    let before = out.filled().len();
                    let polled =
                        Pin::new(&mut stream.take((LONGEST_BURST - *burst) as u64)).poll_read(context, out);
                    *burst = if polled.is_ready() { *burst + out.filled().len() - before } else { 0 };
                    if *burst > 0 {
                        stall.note_input();
                    }
                    return polled;
                }
                State::Replaying(bytes) if bytes.position() == bytes.get_ref().len() as u64 => {
                    *state = State::Through
                }
                State::Replaying(bytes) => return Pin::new(bytes).poll_read(context, out),
                State::Gathering(bytes) => {
                    if ready!(gather(stream, context, bytes))? {
                        *state = State::Replaying(io::Cursor::new(
                            escape(bytes).unwrap_or_else(|| std::mem::take(bytes)),
                        ));
                    }
                }
            }
        }
    }
}

/// Reads some more. True if the line is whole, or is never going to be a request line.
#[cold]
fn gather(stream: &mut TcpStream, context: &mut Context, bytes: &mut Vec<u8>) -> Poll<io::Result<bool>> {
    let mut buffer = [0; 4096];
    let mut read = ReadBuf::new(&mut buffer);
    ready!(Pin::new(stream).poll_read(context, &mut read))?;
    // It is too long already, so only its ends matter.
    if bytes.len() > LONGEST_TARGET + 3 * END {
        bytes.drain(LONGEST_TARGET + 2 * END..bytes.len() - END);
    }
    bytes.extend(read.filled());
    Poll::Ready(Ok(read.filled().is_empty()
        || read.filled().contains(&b'\n')
        || !bytes[0].is_ascii_uppercase()))
}

/// The same bytes with the target escaped, or, if it is too long, with one that is refused for that.
fn escape(bytes: &[u8]) -> Option<Vec<u8>> {
    let line = &bytes[..bytes.iter().position(|&byte| byte == b'\n')?];
    let (start, end) =
        (line.iter().position(|&byte| byte == b' ')? + 1, line.iter().rposition(|&byte| byte == b' ')?);
    let mut target = Vec::new();
    for &byte in line.get(start..end)? {
        if matches!(byte, b' ' | b'"' | b'<' | b'>' | b'`' | 0x80..) {
            target.extend(format!("%{byte:02X}").bytes());
        } else {
            target.push(byte);
        }
    }
    if target.len() > LONGEST_TARGET {
        target = b"/v1/moves?".into();
        target.resize(LONGEST_TARGET, b'_');
    }
    Some([&bytes[..start], &target, &bytes[end..]].concat())
}

impl AsyncWrite for Connection {
    fn poll_write(mut self: Pin<&mut Self>, context: &mut Context, bytes: &[u8]) -> Poll<io::Result<usize>> {
        let written = Pin::new(&mut self.stream).poll_write(context, bytes);
        self.stall.watch(context, written)
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        parts: &[IoSlice],
    ) -> Poll<io::Result<usize>> {
        let written = Pin::new(&mut self.stream).poll_write_vectored(context, parts);
        self.stall.watch(context, written)
    }

    /// Otherwise actix copies a large answer, which then counts against no budget.
    fn is_write_vectored(&self) -> bool {
        self.stream.is_write_vectored()
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}
