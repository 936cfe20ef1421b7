//! The published perft suites. They are not in the repository: `AUTOCHESS_TEST_DATA` names the
//! folder that holds `perft/`, by default `../shared/data`.

use std::fs;
use std::path::{Path, PathBuf};

use autochess::chess::{Rules, perft};

use crate::public_sets::data;
use crate::under;

/// A position, and its counts by rising depth.
struct Case {
    fen: String,
    counts: Vec<(u32, u64)>,
}

fn suites() -> Vec<(PathBuf, Vec<Case>)> {
    let folder = data("perft");
    let files = fs::read_dir(&folder).unwrap_or_else(|error| panic!("{}: {error}", folder.display()));
    let suites: Vec<_> =
        files.map(|file| file.unwrap().path()).map(|path| (path.clone(), read(&path))).collect();
    assert!(!suites.is_empty() && suites.iter().all(|(_, cases)| !cases.is_empty()));
    suites
}

/// Reads both `FEN; D1 20; D2 400` lines, and `epd FEN` lines with `perft 1 20` lines below.
fn read(path: &Path) -> Vec<Case> {
    let count = |text: &str| {
        let (depth, nodes) = text.trim().trim_start_matches('D').split_once(' ').unwrap();
        (depth.parse().unwrap(), nodes.trim().parse().unwrap())
    };
    let mut cases = Vec::new();
    let text = fs::read_to_string(path).unwrap().replace('\0', "");
    for line in text.lines().filter(|line| !line.starts_with('#')) {
        if let Some(fen) = line.strip_prefix("epd ") {
            cases.push(Case { fen: fen.into(), counts: Vec::new() });
        } else if let Some(text) = line.strip_prefix("perft ") {
            cases.last_mut().unwrap().counts.push(count(text));
        } else if let Some((fen, counts)) = line.split_once(';') {
            let counts = counts.split(';').filter(|text| !text.trim().is_empty()).map(count).collect();
            cases.push(Case { fen: fen.into(), counts });
        }
    }
    cases
}

/// Chess960's moves are standard chess's wherever both apply, so one rule set reads every file.
fn assert_count(case: &Case, (depth, nodes): (u32, u64)) {
    assert_eq!(perft(&under(Rules::Chess960, &case.fen), depth), nodes, "{} at depth {depth}", case.fen);
}

#[test]
#[ignore = "needs the perft suites"]
fn shallow_counts_of_every_position() {
    for (_, cases) in suites() {
        for case in &cases {
            let cheap = case.counts.iter().skip(1).filter(|(_, nodes)| *nodes < 200_000);
            case.counts[..1].iter().chain(cheap).for_each(|&count| assert_count(case, count));
        }
    }
}

#[test]
#[ignore = "needs the perft suites, and a release build"]
fn deepest_counts_of_a_sample() {
    const SAMPLE: usize = 30;
    for (path, cases) in suites() {
        let (mut positions, mut total) = (0, 0);
        for case in cases.iter().step_by(cases.len().div_ceil(SAMPLE)) {
            if let Some(&count) = case.counts.iter().rfind(|(_, nodes)| *nodes < 1_000_000_000) {
                assert_count(case, count);
                (positions, total) = (positions + 1, total + count.1);
            }
        }
        assert!(positions > 0);
        println!("{}: {positions} positions, {total} nodes", path.file_name().unwrap().display());
    }
}
