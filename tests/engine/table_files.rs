//! Folders of tables that are missing, damaged or incomplete.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, fs};

use autochess::chess::{Game, Rules};
use autochess::engine::{Score, StoppedBy, Tablebase, TablebaseError};

use crate::{Folder, game, open, scattered, search, syzygy, with_tables};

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

/// Whether the tables answer for a lone bishop, and for a lone rook.
fn known(tablebase: &Arc<Tablebase>) -> [bool; 2] {
    ["k7/8/8/8/8/8/8/KB6 w", "k7/8/8/8/8/8/8/KR6 w"].map(|fen| {
        let game = game(fen, "");
        search(&game, &with_tables(&game, tablebase)).tablebase.is_some()
    })
}

#[test]
fn tables_may_be_spread_over_a_list_of_folders_and_what_they_lack_is_searched() {
    let (results, distances) = (Folder::new("results"), Folder::new("distances"));
    write_lone_bishop(&results);
    fs::rename(results.0.join("KBvK.rtbz"), distances.0.join("KBvK.rtbz")).unwrap();
    let list = |folders: &[&Path]| PathBuf::from(env::join_paths(folders).unwrap());
    let (both, one) = (open(&list(&[&results.0, &distances.0, Path::new("")])), open(&results.0));
    assert_eq!((both.tables(), both.max_pieces()), (1, 3));
    assert_eq!((known(&both), known(&one)), ([true, false], [true, false]));
}

#[test]
fn a_missing_folder_or_on_request_a_damaged_file_loses_no_other_table() {
    let folder = Folder::new("skipping");
    write_lone_bishop(&folder);
    let list = PathBuf::from(env::join_paths([Path::new("nowhere"), &folder.0]).unwrap());
    let tablebase = open(&list);
    assert!(
        matches!(tablebase.skipped(), [TablebaseError::Unreadable(path, _)] if path == Path::new("nowhere"))
    );
    assert_eq!(known(&tablebase), [true, false]);

    folder.write("KRvK.rtbw", b"<html>");
    let tablebase = Arc::new(Tablebase::open_sound_files(&list).unwrap());
    assert_eq!((tablebase.skipped().len(), known(&tablebase)), (2, [true, false]));
}

#[test]
#[ignore = "needs the Syzygy tables"]
fn wdl_files_alone_know_each_result_and_keep_it() {
    let folder = Folder::new("wdl alone");
    for path in fs::read_dir(syzygy()).unwrap().map(|entry| entry.unwrap().path()) {
        if path.extension().is_some_and(|extension| extension == "rtbw") {
            fs::copy(&path, folder.0.join(path.file_name().unwrap())).unwrap();
        }
    }
    let (alone, whole) = (open(&folder.0), open(&syzygy()));
    let ask = |game: &Game, tablebase| {
        let mut query = with_tables(game, tablebase);
        query.limits.depth = Some(2);
        search(game, &query)
    };
    let result = |game: &Game| ask(game, &whole).tablebase.map(|probe| probe.wdl);
    for ending in ["KPk", "KBNk", "KQkr", "KRkn", "KRkb", "KPkp", "KRkp", "KPkq"] {
        for mut game in scattered(ending, Rules::Standard).take(20) {
            let (report, wdl) = (ask(&game, &alone), result(&game).unwrap());
            let (best, fen) = (&report.lines[0], game.position().fen());
            assert_eq!(report.tablebase.map(|probe| probe.wdl), Some(wdl), "{fen}");
            assert!(
                matches!(best.score, Score::Mate(_))
                    || matches!(best.score, Score::Centipawns(cp) if cp / 9000 == wdl),
                "{fen}"
            );
            game.play(best.moves[0]).unwrap();
            assert!(result(&game).is_none_or(|after| after == -wdl), "{fen}");
        }
    }
}

#[test]
#[cfg(unix)]
fn a_folder_may_have_a_colon_and_no_file_is_opened_after_the_start() {
    let folder = Folder::new("C:tables");
    write_lone_bishop(&folder);
    let tablebase = open(&folder.0);
    drop(folder);
    assert_eq!(known(&tablebase), [true, false]);
}

#[test]
#[ignore = "needs the Syzygy tables"]
fn damage_inside_a_file_never_causes_a_panic() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut opened = 0;
    for round in 0..150 {
        let folder = Folder::new("noise");
        for (number, name) in ["KPvK.rtbw", "KPvK.rtbz", "KQvK.rtbw", "KRvK.rtbw", "KBvK.rtbw", "KNvK.rtbw"]
            .into_iter()
            .enumerate()
        {
            let mut bytes = fs::read(syzygy().join(name)).unwrap();
            // From the header alone to the whole file.
            let reach = bytes.len().min(32 << (round % 10));
            (0..reach / 32)
                .filter(|_| number == round % 3)
                .for_each(|_| bytes[random.usize(5..reach)] = random.u8(..));
            folder.write(name, &bytes);
        }
        if let Ok(tablebase) = Tablebase::open(&folder.0).map(Arc::new) {
            opened += 1;
            for game in scattered("KPk", Rules::Standard).take(4) {
                let mut query = with_tables(&game, &tablebase);
                query.limits.nodes = Some(200);
                search(&game, &query);
            }
        }
    }
    assert!(opened >= 15, "{opened}");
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
    // Whether the result is known, and whether the distance is.
    for (fen, result, known) in [
        ("8/8/8/3k4/8/8/8/KR6 w", true, false),
        ("8/8/8/3k4/8/8/2n5/KQ6 w", false, false),
        ("8/1P6/8/3k4/8/8/8/K7 w", true, false),
        ("8/8/8/3k4/8/8/2b5/KQ6 w", false, false),
        ("8/8/8/3k4/8/8/7r/KQ6 w", true, true),
        ("8/8/8/3k4/8/8/8/KQ6 w", true, true),
    ] {
        let game = game(fen, "");
        let report = search(&game, &with_tables(&game, &tablebase));
        assert_eq!(
            report.tablebase.map(|probe| probe.distance().is_some()),
            result.then_some(known),
            "{fen}"
        );
        assert_eq!(report.stopped_by, if known { StoppedBy::Solved } else { StoppedBy::Nodes }, "{fen}");
        assert!(matches!(report.lines[0].score, Score::Centipawns(200..) | Score::Mate(1..)), "{fen}");
    }
}
