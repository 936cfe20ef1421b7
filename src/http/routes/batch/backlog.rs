//! The part of a batch that has arrived and is not yet answered.
//!
//! Many clients send their whole body before they read, and would wait for ever on a server that
//! stopped reading until they did. So the body is read as it comes, into memory and then into a
//! temporary file. Only when there is no room in either is the client made to wait.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::rc::Rc;
use std::time::Duration;

use actix_web::dev::Payload;
use actix_web::rt::task::JoinHandle;
use futures_util::StreamExt;
use tokio::sync::Notify;
use tokio::time::timeout;

use crate::http::endpoint::Context;
use crate::http::problem::{Code, Problem};
use crate::http::request::body;
use crate::service::Share;

const IN_MEMORY: usize = 4 << 20;
const LARGEST_PART: usize = 32 << 10;

/// The reading end. Dropping it stops the receiving.
pub(super) struct Backlog {
    shared: Rc<Shared>,
    receiver: JoinHandle<()>,
    spool_megabytes: usize,
}

struct Shared {
    store: RefCell<Store>,
    /// Something has arrived, the body has ended, or the store is full.
    news: Notify,
    room: Notify,
}

/// Whatever is in `memory` came before whatever is in `file`.
struct Store {
    memory: VecDeque<u8>,
    file: Option<File>,
    /// The part of the file that is still to be read.
    unread: std::ops::Range<u64>,
    disk: Share,
    full: bool,
    end: Option<Result<(), Problem>>,
}

impl Backlog {
    pub(super) fn receive(payload: Payload, context: &Context) -> Self {
        let store = Store {
            memory: VecDeque::new(),
            file: None,
            unread: 0..0,
            disk: context.spool.share(),
            full: false,
            end: None,
        };
        let shared = Rc::new(Shared { store: store.into(), news: Notify::new(), room: Notify::new() });
        let (filled, patience) = (shared.clone(), context.limits.idle_timeout);
        let receiver = actix_web::rt::spawn(async move {
            let end = filled.fill(payload, patience).await;
            filled.store.borrow_mut().end = Some(end);
            filled.news.notify_one();
        });
        Self { shared, receiver, spool_megabytes: context.limits.spool_megabytes }
    }

    /// Waits until all of the body is held.
    pub(super) async fn wait_for_end(&mut self) -> Result<(), Problem> {
        loop {
            if let Some(outcome) = self.outcome() {
                return outcome;
            }
            self.shared.news.notified().await;
        }
    }

    fn outcome(&self) -> Option<Result<(), Problem>> {
        let mut store = self.shared.store.borrow_mut();
        if store.full {
            let detail = format!(
                "Behind a proxy, a batch is held whole before it is answered, and this one does not fit. The \
                 limit is {} MB for all batches together, or {} MB each with no temporary folder. Send it in parts.",
                self.spool_megabytes,
                IN_MEMORY >> 20
            );
            return Some(Err(Problem::new(Code::BodyTooLarge, detail)));
        }
        store.end.as_mut().map(|end| std::mem::replace(end, Ok(())))
    }

    /// The next bytes, or `None` at the end of the body.
    pub(super) async fn next(&mut self) -> Result<Option<Vec<u8>>, Problem> {
        loop {
            {
                let mut store = self.shared.store.borrow_mut();
                let part = store.take().map_err(|fault| {
                    Problem::new(Code::Internal, format!("A temporary file failed: {fault}."))
                })?;
                if !part.is_empty() {
                    self.shared.room.notify_one();
                    return Ok(Some(part));
                }
                if let Some(end) = &mut store.end {
                    return std::mem::replace(end, Ok(())).map(|()| None);
                }
            }
            self.shared.news.notified().await;
        }
    }
}

impl Drop for Backlog {
    fn drop(&mut self) {
        self.receiver.abort();
    }
}

impl Shared {
    async fn fill(&self, mut payload: Payload, patience: Duration) -> Result<(), Problem> {
        let too_slow = |_| {
            Problem::new(
                Code::TooSlow,
                format!("Nothing arrived within the limit of {} ms.", patience.as_millis()),
            )
        };
        while let Some(chunk) = timeout(patience, payload.next()).await.map_err(too_slow)? {
            for part in chunk.map_err(body::unreadable)?.chunks(LARGEST_PART) {
                while !self.store.borrow_mut().put(part) {
                    self.news.notify_one();
                    self.room.notified().await;
                }
                self.news.notify_one();
            }
        }
        Ok(())
    }
}

impl Store {
    /// False if there is no room.
    fn put(&mut self, part: &[u8]) -> bool {
        let fits = self.unread.is_empty() && self.memory.len() + part.len() <= IN_MEMORY;
        if fits {
            self.memory.extend(part);
        }
        self.full = !(fits || (self.disk.grow(part.len()) && self.spill(part).is_ok()));
        if self.full && self.unread.is_empty() {
            self.disk.give_back();
        }
        !self.full
    }

    fn spill(&mut self, part: &[u8]) -> io::Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            none => none.insert(tempfile::tempfile()?),
        };
        file.seek(SeekFrom::Start(self.unread.end))?;
        file.write_all(part)?;
        self.unread.end += part.len() as u64;
        Ok(())
    }

    fn take(&mut self) -> io::Result<Vec<u8>> {
        let mut part = Vec::with_capacity(LARGEST_PART);
        match self.file.as_mut().filter(|_| self.memory.is_empty() && !self.unread.is_empty()) {
            None => drop((&mut self.memory).take(LARGEST_PART as u64).read_to_end(&mut part)?),
            Some(file) => {
                part.resize((self.unread.end - self.unread.start).min(LARGEST_PART as u64) as usize, 0);
                file.seek(SeekFrom::Start(self.unread.start))?;
                file.read_exact(&mut part)?;
                self.unread.start += part.len() as u64;
                if self.unread.is_empty() {
                    (self.file, self.unread) = (None, 0..0);
                    self.disk.give_back();
                }
            }
        }
        Ok(part)
    }
}
