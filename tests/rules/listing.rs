use autochess::chess::notation::{Listing, Numbering, Warning};
use autochess::chess::{Rules, Square};

use crate::position;

fn read(text: &str) -> (String, Vec<Warning>) {
    let listing: Listing = text.parse().unwrap_or_else(|error| panic!("{text}: {error}"));
    let (position, warnings) = listing.resolve(Rules::Standard).unwrap();
    (position.fen(), warnings)
}

#[test]
fn every_spelling_gives_the_same_position() {
    for text in [
        "BK 04\nBP 29\nWP 30\nWK 60\nWR 63\nTURN W\nEP 29",
        "\u{feff}BK 04\r\nBP 29\r\nWP 30\r\nWK 60\r\nWR 63\r\nTURN W\r\nEP 29\r\n\r\n",
        "BK 04BP 29TURN WWP 30CASTLE KWK 60WR 63EP 29",
        "BK 04BP 29WP 30WK 60WR 63TURN WCASTLE KEP 29",
        "ep29;turn w;wr63;wk60;wp30;bp29;bk4",
        "\"PIECES 5\",\"BK 4\",\"BP 29\",\"WP 30\",\"WK 60\",\"WR 63\",TURN=white,EP=29,CASTLE K",
        "BK+05+BP+30+WP+31+WK+61+WR+64+TURN+W+EP+30+CLOCK+0+MOVE+1+BASE+1",
    ] {
        assert_eq!(read(text), ("4k3/8/8/5pP1/8/8/8/4K2R w K f6 0 1".into(), vec![]), "{text}");
    }
}

#[test]
fn flags_set_rights_and_counters() {
    let (fen, _) = read("BR 0 BK 4 WK 60 WR 63 TURN B CASTLE q EP 0 CLOCK 7 MOVE 31");
    assert_eq!(fen, "r3k3/8/8/8/8/8/8/4K2R b q - 7 31");
    assert_eq!(read("BK 4 WK 60 WR 63 CASTLE - TURN W").0, "4k3/8/8/8/8/8/8/4K2R w - - 0 1");
}

#[test]
fn a_missing_turn_and_a_false_double_step_are_warned_of() {
    assert_eq!(read("BK 4 WK 60 EP 2").1, [Warning::TurnAssumed, Warning::NoDoubleStep(Square::C8)]);
}

#[test]
fn errors_are_named() {
    for (text, cause) in [
        ("", "no pieces"),
        ("PIECES 3 WK 60 BK 04", "cut off"),
        ("WK 64 BK 04", "BASE 1"),
        ("WK 60 BK 0 BASE 1", "from 1 to 64"),
        ("WK 60 BK 60", "twice"),
        ("WK 60 BK", "Entry 2"),
        ("WK -1 BK 04", "Entry 1"),
        ("WK 60 BX 04", "'BX'"),
        ("WK 60 BK 04 TURN W TURN B", "TURN is given twice"),
        ("WK 60 BK 04 CLOCK", "needs a value"),
        ("WK 60 BK 04 BASE 2", "0 or 1"),
    ] {
        let message = text.parse::<Listing>().expect_err(text).to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn it_is_written_in_reading_order() {
    let listing = position("4k3/8/8/8/2pP4/8/8/4K3 b - d3 0 9").listing(Numbering::FromZero);
    assert_eq!(listing, "BK 04\nBP 34\nWP 35\nWK 60\nTURN B\nCASTLE -\nEP 35\nCLOCK 0\nMOVE 9");
}
