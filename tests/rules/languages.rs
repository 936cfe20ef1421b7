//! Piece letters of other languages.

use autochess::chess::notation::pgn::{PgnGame, Reader};
use autochess::chess::notation::{Language, MoveError, Warning, WrittenMove};

use crate::{START, game, position};

/// Every piece moves, and a pawn of the b-file, the c-file and the d-file takes.
const GAME: &str =
    "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Bxc6 bxc6 5. d4 d5 6. dxe5 Qe7 7. exd5 cxd5 8. O-O Kd8 9. Re1 Rb8";

fn translated(letters: [&str; 5]) -> String {
    GAME.chars()
        .map(|symbol| "KQRBN".find(symbol).map_or(symbol.into(), |index| letters[index].to_owned()))
        .collect()
}

fn language(code: &str) -> Language {
    code.parse().unwrap()
}

#[test]
fn a_game_is_read_in_the_language_named_or_in_the_one_that_fits() {
    let expected = game(START, GAME);
    for (code, letters) in [
        ("de", ["K", "D", "T", "L", "S"]),
        ("es", ["R", "D", "T", "A", "C"]),
        ("fr", ["R", "D", "T", "F", "C"]),
        ("pt", ["R", "D", "T", "B", "C"]),
        ("nl", ["K", "D", "T", "L", "P"]),
        ("pl", ["K", "H", "W", "G", "S"]),
        ("cs", ["K", "D", "V", "S", "J"]),
        ("hu", ["K", "V", "B", "F", "H"]),
        ("ro", ["R", "D", "T", "N", "C"]),
        ("fi", ["K", "D", "T", "L", "R"]),
        ("tr", ["Ş", "V", "K", "F", "A"]),
        ("ru", ["Кр", "Ф", "Л", "С", "К"]),
        ("ru", ["Kp", "Ф", "Л", "C", "K"]),
    ] {
        let text = translated(letters);
        let named = Reader::new(text.as_bytes()).language(Some(language(code))).next().unwrap().unwrap();
        assert_eq!((named.game(), named.warnings()), (&expected, &[][..]), "{code}");
        let found: PgnGame = text.parse().unwrap();
        assert_eq!(
            (found.game(), found.warnings()),
            (&expected, &[Warning::LanguageAssumed(language(code))][..])
        );
    }
}

#[test]
fn variations_and_earlier_moves_follow_the_games_language() {
    let pgn: PgnGame = "1. e4 e5 2. Re2 (2. Cf3 Cc6) Cc6 3. De1".parse().unwrap();
    assert!(pgn.to_string().contains("2. Ke2 (2. Nf3 Nc6) 2... Nc6 3. Qe1"), "{pgn}");
    let ending: PgnGame = "[FEN \"4k3/8/8/8/8/8/4P3/4K3 w - -\"] 1. Rd2 Rd7".parse().unwrap();
    assert!(ending.to_string().contains("1. Kd2 Kd7"), "{ending}");
}

#[test]
fn english_wins_where_it_fits_and_keeps_its_own_errors() {
    let pgn: PgnGame = "1. E4 d5 2. Exd5 c6 3. Dxc6".parse().unwrap();
    assert_eq!((pgn.game(), pgn.warnings()), (&game(START, "e4 d5 exd5 c6 dxc6"), &[][..]));
    let pawns: PgnGame = "1. e4 e5 2. Pf3 Pc6".parse().unwrap();
    assert_eq!((pawns.game(), pawns.warnings()), (&game(START, "e4 e5 f3 c6"), &[Warning::CouldBeDutch][..]));
    for (text, cause) in [
        ("1. e4 e5 2. Nc4", "no white knight can get there"),
        ("1. e4 e5 2. Re2 Re7", "rook"),
        ("1. e4 e5 2. Sf3 Nc6", "'Sf3' is not a move in English"),
        ("1. e4 e5 2. Sf3 Sc6 3. Lb6", "White's move 3: "),
        ("1. e4 e5 2. Ce2", "could be Spanish or Russian"),
    ] {
        let message = text.parse::<PgnGame>().unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn a_lone_move_that_could_be_either_is_refused() {
    let both = position("4k3/8/8/4p3/3PQ3/8/2P5/1N2K3 w - - 0 1");
    for (text, cause) in [("Dxe5", "queen's move in German"), ("Cc3", "es for Spanish"), ("Cc4", "es for")] {
        let error = both.parse_move(text).unwrap_err();
        assert!(matches!(error, MoveError::Unreadable(_)) && error.to_string().contains(cause), "{error}");
    }
    let read = |text, code| WrittenMove::read_in(text, None, Some(language(code))).unwrap().resolve(&both);
    assert_eq!(read("Dxe5", "en"), both.parse_move("dxe5"));
    assert_eq!(read("Dxe5", "DE-at"), both.parse_move("Qxe5"));
    assert_eq!(read("dxe5", "de"), both.parse_move("dxe5"));
    assert_eq!(read("♘c3", "ro"), both.parse_move("Nc3"));
    assert_eq!(read("Ф:е5", "ru"), both.parse_move("Qxe5"));
}

#[test]
fn a_promotion_is_in_the_language_unless_it_is_uci() {
    let position = position("7k/P7/8/8/8/8/8/K7 w - - 0 1");
    for (text, code, uci) in
        [("a8=D", "de", "a7a8q"), ("a8=B", "hu", "a7a8r"), ("a7a8b", "hu", "a7a8b"), ("a7a8r", "es", "a7a8r")]
    {
        let written = WrittenMove::read_in(text, None, Some(language(code))).unwrap();
        assert_eq!(position.uci(written.resolve(&position).unwrap()), uci, "{text}");
    }
    assert!("xx".parse::<Language>().unwrap_err().to_string().contains("de, en, es"));
}
