//! Stands in where the probing library does not build: it takes C's `char` to be signed and `size_t` to be 64 bits.

use std::convert::Infallible;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Distances, TablebaseError};
use crate::chess::Position;

pub(super) struct Library {
    pub(super) dir: PathBuf,
    never: Infallible,
}

impl Library {
    pub(super) fn open(_: &Path) -> Result<Arc<Self>, TablebaseError> {
        Err(TablebaseError::Unsupported)
    }

    pub(super) fn result(&self, _: &Position) -> Option<i32> {
        match self.never {}
    }

    pub(super) fn distances(&self, _: &Position) -> Option<Distances> {
        match self.never {}
    }
}
