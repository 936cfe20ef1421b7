//! Where the public test sets are. They are not in the repository.

use std::env;
use std::path::{Path, PathBuf};

/// A file or folder of them, in `AUTOCHESS_TEST_DATA` or else `../shared/data`.
pub fn data(name: &str) -> PathBuf {
    let mut folders = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors();
    let workspace = folders.find(|folder| folder.join("Cargo.lock").exists()).unwrap();
    let default = || workspace.join("../shared/data");
    env::var_os("AUTOCHESS_TEST_DATA").map_or_else(default, PathBuf::from).join(name)
}
