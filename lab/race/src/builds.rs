//! The programs that take part.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

pub(crate) fn target_folder() -> Result<PathBuf> {
    Ok(env::current_exe()?.ancestors().nth(2).context("the program is not in a target folder")?.into())
}

/// The portable build that ships.
pub(crate) fn autochess() -> Result<PathBuf> {
    build("autochess", &target_folder()?, &mut Command::new(env!("CARGO")), &[])
}

/// The peers built for this processor, with cozy-chess's `pext` feature or without.
pub(crate) fn peers(pext: bool) -> Result<PathBuf> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.env("RUSTFLAGS", "-C target-cpu=native");

    let features: &[&str] = if pext { &["--features", "pext"] } else { &[] };
    let built = build("race-peers", &target_folder()?.join("native"), &mut cargo, features)?;
    let kept = built.with_file_name(if pext { "race-peers-pext" } else { "race-peers-magic" });
    fs::copy(built, &kept)?;
    Ok(kept)
}

fn build(package: &str, target: &Path, cargo: &mut Command, flags: &[&str]) -> Result<PathBuf> {
    cargo
        .args(["build", "--quiet", "--profile", "dist", "--package", package])
        .args(flags)
        .arg("--target-dir")
        .arg(target);
    ensure!(cargo.status()?.success(), "{package} did not build");
    Ok(target.join("dist").join(package))
}
