//! Encodings and line ends.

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
        encoding_rs::WINDOWS_1252.encode(text).0.into(),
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
fn files_of_both_kinds_may_be_joined() {
    assert_eq!(rewritten(&encodings(GAME)[..2].concat()), rewritten(GAME.as_bytes()).repeat(2));
}

#[test]
fn the_end_of_a_buffer_may_fall_anywhere() {
    let game = format!("{GAME}1. e5").replace('\n', "\r\n");
    let expected = rewritten(GAME.as_bytes());
    for padding in (1 << 15) - game.len()..1 << 15 {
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
    let games = read_all(b"PK\x03\x04 1. e4 *");
    assert!(matches!(&games[..], [Err(error)] if error.to_string().contains("compressed")));
}
