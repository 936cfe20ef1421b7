//! Encodings and line ends.

use autochess::chess::notation::Warning;
use autochess::chess::notation::pgn::Reader;
use encoding_rs::{UTF_8, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

use super::{outline, read_all};

const GAME: &str = "[White \"José\"]\n\n1. e4 {“très” bien} e5 ½-½\n\n";

fn rewritten(bytes: &[u8]) -> String {
    read_all(bytes).into_iter().map(|game| game.unwrap().to_string()).collect()
}

fn encodings(text: &str) -> [Vec<u8>; 7] {
    let marked = format!("\u{feff}{text}");
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    [
        text.into(),
        WINDOWS_1252.encode(text).0.into(),
        utf16(text, u16::to_le_bytes),
        utf16(text, u16::to_be_bytes),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        marked.into(),
    ]
}

#[test]
fn every_encoding_and_line_end_gives_the_same_games_and_lines() {
    let expected = rewritten(GAME.as_bytes());
    assert!(expected.contains("José") && expected.contains("{ “très” bien }"));
    for line_end in ["\n", "\r\n", "\r"] {
        for bytes in encodings(&GAME.replace('\n', line_end)) {
            assert_eq!(rewritten(&bytes), expected);
        }
        for bytes in encodings(&format!("{GAME}1. e5").replace('\n', line_end)) {
            assert_eq!(outline(bytes), ["e4 e5", "!5"]);
        }
    }
}

#[test]
fn files_of_several_encodings_may_be_joined_and_each_guess_is_named() {
    let files = [
        (WINDOWS_1250, "Šťastný, Luboš", "Bílý má převahu, černý se brání a čeká"),
        (UTF_8, "José", "très bien"),
        (WINDOWS_1251, "Таль, Михаил", "Белые выигрывают"),
        (WINDOWS_1252, "Hübner", "„Vorteil für Weiß“"),
    ];
    let text = |name, comment| format!("[White \"{name}\"]\n\n1. e4 {{{comment}}} *\n");
    let joined = files.map(|(encoding, name, comment)| encoding.encode(&text(name, comment)).0.into_owned());
    for (game, (encoding, name, comment)) in read_all(joined.concat()).into_iter().zip(files) {
        let game = game.unwrap();
        assert_eq!((game.tag("White"), &game.tree()[0].comments[..]), (Some(name), &[comment][..]));
        assert_eq!(
            game.warnings(),
            (encoding != UTF_8).then_some(Warning::EncodingAssumed(encoding)).as_slice()
        );
    }
    let declared = Reader::new(&joined[0][..]).encoding(Some(WINDOWS_1250)).next().unwrap().unwrap();
    assert_eq!((declared.tag("White"), declared.warnings()), (Some(files[0].1), &[][..]));
}

#[test]
fn a_game_that_a_wrong_guess_spoils_is_refused_with_the_guess() {
    let game = WINDOWS_1251.encode("1. e4 e5 2. Кf3 Кc6 3. Сc4 *").0;
    let error = read_all(&game).remove(0).unwrap_err();
    assert!(error.to_string().contains(error.guessed_encoding.unwrap().name()), "{error}");
    assert!(Reader::new(&game[..]).encoding(Some(WINDOWS_1251)).all(|game| game.is_ok()));
}

#[test]
fn one_game_in_two_encodings_is_refused_by_name() {
    let games = read_all(b"[White \"Jos\xc3\xa9\"]\n[Black \"M\xfcller\"]\n\n1. e4 *\n\n1. d4 *");
    assert!(
        matches!(&games[..], [Err(error), Ok(_)] if error.to_string().contains("mixes UTF-8")),
        "{games:?}"
    );
}

#[test]
fn the_end_of_a_buffer_may_fall_anywhere() {
    let game = format!("{GAME}1. e5").replace('\n', "\r\n");
    let expected = rewritten(GAME.as_bytes());
    for padding in [1 << 15, 1 << 18].into_iter().flat_map(|end| end - game.len()..end) {
        for bytes in &encodings(&(" ".repeat(padding) + &game))[..3] {
            let games = read_all(bytes);
            assert!(
                matches!(&games[..], [Ok(pgn), Err(error)] if pgn.to_string() == expected && error.line == 5)
            );
        }
    }
    let long = "é♘ ".repeat(40_000);
    assert!(rewritten(format!("1. e4 {{{long}}}").as_bytes()).contains(&long));
}

#[test]
fn an_archive_is_called_one() {
    for (head, name) in [
        (&b"PK\x03\x04"[..], "zip"),
        (b"\x28\xb5\x2f\xfd", "zstd"),
        (b"BZh51AY", "bzip2"),
        (b"\xfd7zXZ", "xz"),
    ] {
        let games = read_all([head, b" 1. e4 *"].concat());
        assert!(
            matches!(&games[..], [Err(error)] if error.to_string().contains(&format!("compressed as {name}")))
        );
    }
}
