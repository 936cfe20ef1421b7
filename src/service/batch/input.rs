//! Reading a batch's input into lines, as scheduled work.
//!
//! The readers of gzip and of text block while they wait for the client, which a search thread must not do. So
//! they run on a thread of their own, for which a job holds a core whenever it is not waiting.

use std::cell::Cell;
use std::io::{self, BufRead, Read};
use std::sync::mpsc as std_mpsc;
use std::time::Duration;

use flate2::read::MultiGzDecoder;
use futures_util::{Stream, stream};
use tokio::sync::mpsc;

use super::Spool;
use super::split::Splitter;
use crate::api::batch::InputLine;
use crate::api::{Code, Problem};
use crate::compression::{Compression, unpacked};
use crate::encoding::{self, Encoding};
use crate::service::scheduler::CancelOnDrop;
use crate::service::{Cost, Refusal, Service};

/// To unpack, decode and split one buffer.
const CHUNK_TIME: Duration = Duration::from_micros(100);

/// The lines of `spool`, in groups. Dropping the stream closes the spool.
pub(super) fn lines(
    service: Service,
    spool: Spool,
    gzip: bool,
    charset: Option<&'static Encoding>,
) -> impl Stream<Item = Vec<InputLine>> {
    let ((sender, mut groups), closer) = (mpsc::channel(2), CloseOnDrop(spool.clone()));
    tokio::task::spawn_blocking(move || {
        let (mut splitter, core) =
            (Splitter::new(service.limits().batch_line_kilobytes), Core(&service, Cell::default()));
        let body = Body(spool, &core);
        let body = if gzip { Box::new(MultiGzDecoder::new(body)) as Box<dyn Read> } else { Box::new(body) };
        let (mut text, mut has_more) = match unpacked(body) {
            Ok(bytes) => (encoding::reader_as(bytes, charset), true),
            Err(error) => {
                splitter.push(Err(problem(error)));
                (encoding::reader_as(Box::new(io::empty()) as Box<dyn Read>, None), false)
            }
        };
        core.release();
        while has_more && !sender.is_closed() {
            let chunk = core.acquire().and_then(|()| text.fill_buf());
            let length = chunk.as_ref().map_or(0, |chunk| chunk.len());
            splitter.push(chunk.map_err(problem));
            text.consume(length);
            core.release();
            has_more = length > 0 && splitter.groups().all(|group| sender.blocking_send(group).is_ok());
        }
        splitter.groups().for_each(|group| drop(sender.blocking_send(group)));
    });
    stream::poll_fn(move |context| {
        let _held = &closer;
        groups.poll_recv(context)
    })
}

fn problem(error: io::Error) -> Problem {
    error.downcast().unwrap_or_else(|error| match error.downcast::<Compression>() {
        Ok(compression) => Problem::new(Code::UnsupportedMediaType, compression),
        Err(error) => Problem::new(Code::InvalidParameter, format!("The body could not be read: {error}.")),
    })
}

struct CloseOnDrop(Spool);

impl Drop for CloseOnDrop {
    fn drop(&mut self) {
        self.0.close(Err(io::ErrorKind::BrokenPipe.into()));
    }
}

/// A job that does nothing but keep a core for the calling thread. It ends when its sender is dropped.
struct Core<'a>(&'a Service, Cell<Option<(CancelOnDrop, std_mpsc::Sender<()>)>>);

impl Core<'_> {
    fn acquire(&self) -> io::Result<()> {
        self.release();
        let ((begun, has_begun), (holder, held)) = (std_mpsc::channel(), std_mpsc::channel());
        let job = self.0.submit(Cost::of(CHUNK_TIME), move |_, _| _ = begun.send(()).map(|()| held.recv()));
        let job = job.and_then(|job| has_begun.recv().map(|()| job).or(Err(Refusal::Crashed)));
        self.1.set(Some((job.map_err(|refusal| io::Error::other(Problem::from(refusal)))?, holder)));
        Ok(())
    }

    fn release(&self) {
        self.1.take();
    }
}

/// The spool, which is waited for without a core.
struct Body<'a>(Spool, &'a Core<'a>);

impl Read for Body<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1.release();
        let length = self.0.read(buffer)?;
        self.1.acquire().map(|()| length)
    }
}
