//! Folders of tables that are missing, damaged or incomplete.

use std::fs;

use autochess::engine::{Score, StoppedBy, Tablebase, TablebaseError};

use crate::{Folder, game, open, search, syzygy, turn_with_tables, with_tables};

/// The WDL and DTZ files of king and bishop against king, in which every position is a draw.
pub fn write_lone_bishop(folder: &Folder) {
    let wdl = [0x71, 0xe8, 0x23, 0x5d, 0x31, 0, 0xee, 0x66, 0x33, 0, 0x80, 2, 0x80, 2];
    let dtz = [0xd7, 0x66, 0x0c, 0xa5, 0x31, 0, 0x0e, 0x06, 0x03, 0, 0x80, 0, 0, 0];
    for (name, header) in [("KBvK.rtbw", wdl), ("KBvK.rtbz", dtz)] {
        folder.write(name, &[&header[..], &[0; 50], &[1; 16]].concat());
    }
}

fn refusal(folder: &Folder) -> TablebaseError {
    Tablebase::open(&folder.0).unwrap_err()
}

#[test]
fn a_missing_or_empty_folder_is_named() {
    let folder = Folder::new("empty");
    let missing = Tablebase::open(&folder.0.join("nowhere")).unwrap_err();
    assert!(matches!(missing, TablebaseError::Unreadable(..)) && missing.to_string().contains("nowhere"));
    folder.write("README", b"tables");
    folder.write("._KQvK.rtbw", b"what a Mac leaves");
    let empty = refusal(&folder);
    assert!(matches!(empty, TablebaseError::NoTables(_)) && empty.to_string().contains("empty"));
}

#[test]
fn a_damaged_file_is_named() {
    let folder = Folder::new("damaged");
    write_lone_bishop(&folder);
    let whole = fs::read(folder.0.join("KBvK.rtbz")).unwrap();
    let unfinished = [&whole[..64], &[0; 16]].concat();
    for bytes in (0..whole.len()).map(|length| &whole[..length]).chain([&unfinished[..]]) {
        folder.write("KBvK.rtbz", bytes);
        assert!(refusal(&folder).to_string().contains("KBvK.rtbz is cut off"), "{}", bytes.len());
    }
    for bytes in [b"<html>Not Found</html>".to_vec(), [&whole[..], &[7; 64]].concat()] {
        folder.write("KBvK.rtbz", &bytes);
        assert!(refusal(&folder).to_string().contains("KBvK.rtbz is corrupt"));
    }
    folder.write("KBvK.rtbz", &whole);
    folder.write("KQvK.rtbz", &whole);
    assert!(refusal(&folder).to_string().contains("KQvK.rtbz is corrupt"));
}

#[test]
fn one_folder_is_open_at_a_time_and_what_it_lacks_is_searched() {
    let _turn = turn_with_tables();
    let (folder, other) = (Folder::new("first"), Folder::new("second"));
    [&folder, &other].into_iter().for_each(write_lone_bishop);
    let (tablebase, again) = (open(&folder.0), open(&folder.0));
    assert_eq!((tablebase.tables(), tablebase.most_men()), (1, 3));
    assert!(matches!(refusal(&other), TablebaseError::AlreadyOpen(dir) if dir == folder.0));
    for (fen, known) in [("k7/8/8/8/8/8/8/KB6 w", true), ("k7/8/8/8/8/8/8/KR6 w", false)] {
        let game = game(fen, "");
        assert_eq!(search(&game, &with_tables(&game, &tablebase)).tablebase.is_some(), known);
    }
    drop((tablebase, again));
    assert_eq!(open(&other.0).tables(), 1);
}

#[test]
#[ignore = "needs the Syzygy tables"]
fn every_real_table_is_refused_when_cut_where_its_length_still_looks_right() {
    let mut checked = 0;
    for path in fs::read_dir(syzygy()).unwrap().map(|entry| entry.unwrap().path()) {
        let (name, bytes) = (path.file_name().unwrap().to_str().unwrap(), fs::read(&path).unwrap());
        if name.contains(".rtb") {
            let folder = Folder::new("cut");
            for length in [16, bytes.len() / 128 * 64 + 16, bytes.len() - 64] {
                folder.write(name, &bytes[..length]);
                assert!(matches!(refusal(&folder), TablebaseError::CutOff(path) if path.ends_with(name)));
            }
            checked += 1;
        }
    }
    assert_eq!(checked, 70);
}

#[test]
#[ignore = "needs the Syzygy tables"]
fn an_ending_with_a_file_missing_is_searched() {
    let _turn = turn_with_tables();
    let folder = Folder::new("partial");
    for name in [
        "KQvK.rtbw",
        "KQvK.rtbz",
        "KRvK.rtbw",
        "KQvKR.rtbw",
        "KQvKR.rtbz",
        "KQvKN.rtbw",
        "KQvKN.rtbz",
        "KPvK.rtbw",
        "KPvK.rtbz",
    ] {
        folder.write(name, &fs::read(syzygy().join(name)).unwrap());
    }
    let tablebase = open(&folder.0);
    for (fen, known) in [
        ("8/8/8/3k4/8/8/8/KR6 w", false),
        ("8/8/8/3k4/8/8/2n5/KQ6 w", false),
        ("8/1P6/8/3k4/8/8/8/K7 w", false),
        ("8/8/8/3k4/8/8/2b5/KQ6 w", false),
        ("8/8/8/3k4/8/8/7r/KQ6 w", true),
        ("8/8/8/3k4/8/8/8/KQ6 w", true),
    ] {
        let game = game(fen, "");
        let report = search(&game, &with_tables(&game, &tablebase));
        assert_eq!(report.tablebase.is_some(), known, "{fen}");
        assert_eq!(report.stopped_by, if known { StoppedBy::Solved } else { StoppedBy::Nodes }, "{fen}");
        assert!(matches!(report.lines[0].score, Score::Centipawns(200..) | Score::Mate(1..)), "{fen}");
    }
}
