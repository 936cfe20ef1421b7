//! Reading and writing whole files, with errors that name them.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use autochess::engine::eval::Network;

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// The lines that are not blank.
pub fn read_lines(path: &Path) -> Result<Vec<String>> {
    let bytes = read(path)?;
    Ok(String::from_utf8_lossy(&bytes)
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .map(Into::into)
        .collect())
}

pub fn append(path: &Path, text: &str) -> Result<()> {
    let file = File::options().create(true).append(true).open(path);
    file.and_then(|mut file| file.write_all(text.as_bytes()))
        .with_context(|| format!("cannot write {}", path.display()))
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
