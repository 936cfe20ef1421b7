//! The part of a batch that has arrived and is not yet answered.
//!
//! Many clients send their whole body before they read, and would wait for ever on a server that
//! stopped reading until they did. So the body is taken as it comes, into memory and then into a
//! temporary file. Only when there is no room in either is the client made to wait.
//!
//! Both ends block, so they are used on threads that may.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use tokio::sync::OwnedSemaphorePermit;

use crate::service::{Budgets, Service, reserve};

/// A handle to the queue of bytes.
#[derive(Clone)]
pub(crate) struct Spool(Arc<(Mutex<Store>, Condvar)>);

/// Whatever is in `memory` came before whatever is in `file`.
struct Store {
    memory: VecDeque<u8>,
    /// The most that `memory` has held, since it does not shrink.
    memory_permit: Option<OwnedSemaphorePermit>,
    file: Option<File>,
    /// The part of the file that is still to be read.
    unread: Range<u64>,
    disk_permit: Option<OwnedSemaphorePermit>,
    service: Service,
    /// Once nothing more will be put: why.
    end: Option<io::Result<()>>,
}

impl Spool {
    /// The most bytes that are kept in memory.
    pub(crate) const IN_MEMORY: usize = 4 << 20;

    /// An empty spool, which counts what it holds against the budgets of `service`.
    pub(crate) fn new(service: Service) -> Self {
        let store = Store {
            memory: VecDeque::new(),
            memory_permit: None,
            file: None,
            unread: 0..0,
            disk_permit: None,
            service,
            end: None,
        };
        Self(Arc::new((store.into(), Condvar::new())))
    }

    /// Adds `bytes`. If there is no room, it waits for some if it `may_wait`, and otherwise returns false.
    pub(crate) fn put(&self, bytes: &[u8], may_wait: bool) -> bool {
        let mut store = self.lock();
        for part in bytes.chunks(Self::IN_MEMORY) {
            while store.end.is_some() || !store.put(part) {
                if !may_wait || store.end.is_some() {
                    return false;
                }
                store = self.wait(store);
            }
            self.0.1.notify_all();
        }
        true
    }

    /// Says that no more will come, which wakes whoever waits. Only the first call counts.
    pub(crate) fn close(&self, end: io::Result<()>) {
        self.lock().end.get_or_insert(end);
        self.0.1.notify_all();
    }

    fn lock(&self) -> MutexGuard<'_, Store> {
        self.0.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait<'a>(&self, store: MutexGuard<'a, Store>) -> MutexGuard<'a, Store> {
        self.0.1.wait(store).unwrap_or_else(PoisonError::into_inner)
    }
}

impl Read for Spool {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut store = self.lock();
        while store.memory.is_empty() && store.unread.is_empty() {
            if let Some(end) = &mut store.end {
                return std::mem::replace(end, Ok(())).map(|()| 0);
            }
            store = self.wait(store);
        }
        self.0.1.notify_all();
        store.take(buffer)
    }
}

impl Store {
    /// False if there is no room.
    fn put(&mut self, part: &[u8]) -> bool {
        let Budgets { bodies, spool, .. } = self.service.budgets();
        let total = self.memory.len() + part.len();
        // One part is always taken, so that a batch goes on however little room there is.
        if self.unread.is_empty()
            && (self.memory.is_empty()
                || (total <= Spool::IN_MEMORY && reserve(bodies, &mut self.memory_permit, total)))
        {
            self.memory.extend(part);
            return true;
        }
        let spilled = reserve(spool, &mut self.disk_permit, self.unread.end as usize + part.len())
            && self.spill(part).is_ok();
        if self.unread.is_empty() {
            self.disk_permit = None;
        }
        spilled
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

    fn take(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Some(file) = self.file.as_mut().filter(|_| self.memory.is_empty()) else {
            return self.memory.read(buffer);
        };
        file.seek(SeekFrom::Start(self.unread.start))?;
        let length = file.take(self.unread.end - self.unread.start).read(buffer)?;
        self.unread.start += length as u64;
        if self.unread.is_empty() {
            (self.file, self.unread) = (None, 0..0);
            self.disk_permit = None;
        }
        Ok(length)
    }
}
