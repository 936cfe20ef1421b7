//! Numbers that are slow to work out for a game, kept in a file with a line for each.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};

use crate::{files, progress};

/// The numbers of each of `games`, by its index. `work_out` is called for those that `file` does not have yet.
pub fn numbers(
    file: &Path,
    games: &[usize],
    mut work_out: impl FnMut(usize) -> Vec<f64>,
) -> Result<Vec<(usize, Vec<f64>)>> {
    let lines = if file.exists() { files::read_lines(file)? } else { Vec::new() };
    let read = |line: &String| {
        let (game, numbers) = line.split_once(' ')?;
        Some((
            game.parse().ok()?,
            numbers.split(' ').map(|number| number.parse().ok()).collect::<Option<_>>()?,
        ))
    };
    let known: Option<BTreeMap<usize, Vec<f64>>> = lines.iter().map(read).collect();
    let mut known = known.with_context(|| format!("{} is damaged", file.display()))?;

    let bar = progress::bar(0, games.len() as u64, "games");
    let mut all = Vec::new();
    for &game in bar.wrap_iter(games.iter()) {
        let numbers = match known.remove(&game) {
            Some(numbers) => numbers,
            None => {
                let numbers = work_out(game);
                let words: String = numbers.iter().map(|number| format!(" {number:.4}")).collect();
                files::append(file, &format!("{game}{words}\n"))?;
                numbers
            }
        };
        all.push((game, numbers));
    }
    Ok(all)
}
