//! Reading and writing whole files, with errors that name them.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use autochess::engine::eval::Network;

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

pub fn read_network(path: &Path) -> Result<Network> {
    Network::from_bytes(&read(path)?).with_context(|| format!("{} is not a network file", path.display()))
}

/// Writes under another name first, so that an interruption never leaves half a file.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let partial = path.with_added_extension("partial");
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
    (folder.and_then(|()| fs::write(&partial, bytes)).and_then(|()| fs::rename(&partial, path)))
        .with_context(|| format!("cannot write {}", path.display()))
}
