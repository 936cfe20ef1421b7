use autochess::chess::notation::{Fen, FenError, Warning};
use autochess::chess::{Color, IllegalPosition, Position, Repair, Rules, Square};

use crate::{START, position, under};

fn read(rules: Rules, text: &str) -> (String, Vec<Warning>) {
    let fen: Fen = text.parse().unwrap_or_else(|error| panic!("{text}: {error}"));
    let (position, warnings) = fen.resolve(rules).unwrap();
    (position.fen(), warnings)
}

#[test]
fn chess960_has_960_different_arrays_in_the_usual_order() {
    let array = |number| {
        autochess::chess::Setup::chess960(number).map(|setup| setup.validate(Rules::Chess960).unwrap())
    };
    let fens: Vec<_> = (0..).map_while(array).map(|(position, _)| position.fen()).collect();
    assert_eq!(fens.iter().collect::<std::collections::HashSet<_>>().len(), 960);
    assert!(fens.iter().all(|fen| fen.ends_with(" w KQkq - 0 1")));
    assert_eq!([0, 518, 959].map(|number| &fens[number][..8]), ["bbqnnrkr", "rnbqkbnr", "rkrnnqbb"]);
}

#[test]
fn pasted_forms_give_the_clean_position_without_a_warning() {
    let clean = "r3k3/8/8/8/8/8/4P3/4K2R b Kq - 0 1";
    for pasted in [
        "r3k3/8/8/8/8/8/4P3/4K2R b Kq",
        "r3k3/8/8/8/8/8/4P3/4K2R b Kq - 0",
        "r3k3/8/8/8/8/8/4P3/4K2R_b_Kq_-_0_1",
        "r3k3%2F8%2F8%2F8%2F8%2F8%2F4P3%2F4K2R%20b%20Kq%20-%200%201",
        "r3k3/8/8/8/8/8/4P3/4K2R b Kq - 0 1\0\n",
        "r3k3/8/8/8/8/8/4P3/4K2R+b+Kq+-+0+1",
        "\u{feff}  r3k3/8/8/8/8/8/4P3/4K2R\tb\u{a0}Kq  -  0 1\r\n",
        "“r3k3/8/8/8/8/8/4P3/4K2R B qK — 0 0”",
        "'r3k3/8/8/8/8/8/4P3/4K2R/ black Ha – 0 1;'",
        "[FEN \"r3k3/8/8/8/8/8/4P3/4K2R b Kq - 0 1\"]\n",
        "FEN: r3k3/8/8/8/\n8/8/4P3/4K2R b Kq - - -",
        "position fen r3k3/44/8/8/8/8/4P3/4K2R b Kq - 0 1",
        "r3k3\\/8\\/8\\/8\\/8\\/8\\/4P3\\/4K2R b Kq - 0 1",
        "r3k3/8/8/8/8/8/4P3/4K2R b Kq - bm Ra1+; id \"one; two\";",
        "r3k3/8/8/8/8/8/4P3/4K2R b Kq - bm Ra1+",
        "r3k3/8/8/8/8/8/4P3/4K2R b Kq - 0 1 ;D1 16 ;D2 255",
    ] {
        assert_eq!(read(Rules::Standard, pasted), (clean.into(), vec![]), "{pasted}");
    }
    assert_eq!(position(" StartPos\n").fen(), START);
}

#[test]
fn epd_operations_carry_the_counters() {
    assert_eq!(
        position("4k3/8/8/8/8/8/8/4K2R w - - hmvc 12; fmvn 40;").fen(),
        "4k3/8/8/8/8/8/8/4K2R w - - 12 40"
    );
}

#[test]
fn missing_fields_are_assumed_with_a_warning() {
    let (fen, warnings) = read(Rules::Standard, "r3k1r1/8/8/8/8/8/8/R2K3R");
    assert_eq!(fen, "r3k1r1/8/8/8/8/8/8/R2K3R w q - 0 1");
    assert_eq!(warnings, [Warning::TurnAssumed, Warning::CastlingAssumed]);

    let shuffled = "nrkbbqrn/pppppppp/8/8/8/8/PPPPPPPP/NRKBBQRN w";
    assert_eq!(read(Rules::Chess960, shuffled).0, format!("{shuffled} KQkq - 0 1"));
    assert_eq!(read(Rules::Standard, shuffled).0, format!("{shuffled} - - 0 1"));
}

#[test]
fn claims_that_the_board_contradicts_are_dropped_with_a_warning() {
    for (text, repair) in [
        ("4k3/8/8/8/8/8/8/4K3 w K -", Repair::Castling(Square::H1)),
        ("4k3/8/8/8/8/8/4K3/R7 w Q -", Repair::Castling(Square::A1)),
        ("4k3/8/8/8/8/8/8/4K1R1 w K -", Repair::Chess960Castling(Square::G1)),
        ("4k3/8/8/4P3/8/8/8/4K3 w - d6", Repair::EnPassant(Square::D6)),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d3", Repair::EnPassant(Square::D3)),
    ] {
        let (fen, warnings) = read(Rules::Standard, text);
        assert!(fen.ends_with(" w - - 0 1"), "{fen}");
        assert_eq!(warnings, [Warning::Repaired(repair)]);
    }
}

#[test]
fn only_an_inner_rook_is_written_by_its_file() {
    let position = under(Rules::Chess960, "1r2k1rr/8/8/8/8/8/8/RR2K1R1 w GBgb - 0 1");
    assert_eq!(position.fen(), "1r2k1rr/8/8/8/8/8/8/RR2K1R1 w KBgq - 0 1");
}

#[test]
fn unreadable_text_is_refused_with_the_place() {
    for (text, place) in [
        (" \"\" ", "empty"),
        ("4k3/8/8/8/8/8/4K3 w - -", "has 7"),
        ("4k3/8/8/8/8/8/8/8/4K3 w - -", "has 9"),
        ("4k3/8/8/8/8/7/8/4K3 w - -", "Rank 3"),
        ("4k3/8/8/8/8/8/8/4K3P w - -", "9 squares"),
        ("4k3/8/8/3x4/8/8/8/4K3 w - -", "'x'"),
        ("4k3/8/8/8/8/8/8/4K3 x - -", "side to move"),
        ("4k3/8/8/8/8/8/8/4K3 w KX -", "castling"),
        ("4k3/8/8/8/8/8/8/4K3 w - e9", "en-passant"),
        ("4k3/8/8/8/8/8/8/4K3 w - - -1 1", "halfmove clock"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 99999999999", "too large"),
        ("4k3/8/8/8/8/8/8/4K3 w - - x 1", "'x'"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 1 7", "'7'"),
        ("startpos moves e2e4", "moves"),
        ("4k3/8/8/8/8/8/8/4K3 w - - id a;\n3k4/8/8/8/8/8/8/4K3 w - - id b;", "more than one"),
    ] {
        let message = text.parse::<Fen>().expect_err(text).to_string();
        assert!(message.contains(place), "{text}: {message}");
    }
}

#[test]
fn positions_that_cannot_be_played_from_are_refused() {
    for (text, error) in [
        ("8/8/8/8/8/8/8/4K3 w - -", IllegalPosition::Kings(Color::Black, 0)),
        ("P3k3/8/8/8/8/8/8/4K3 w - -", IllegalPosition::PawnsOnBackRank(Square::A8)),
        ("4k3/8/8/8/8/P7/PPPPPPPP/4K3 w - -", IllegalPosition::TooManyPieces(Color::White)),
        ("R3k3/8/8/8/8/8/8/4K3 w - -", IllegalPosition::OppositeCheck(Color::Black)),
        ("R3k3/8/3N4/7B/8/8/8/4K3 b - -", IllegalPosition::ImpossibleCheck(3)),
    ] {
        assert_eq!(Position::from_fen(text, Rules::Standard), Err(FenError::Illegal(error)));
    }
}

#[test]
fn a_lost_space_or_field_gives_the_same_position() {
    const BOARD: &str = "r3k3/8/8/8/3pP3/8/8/4K2R";
    for (clean, spellings) in [
        (" b Kq e3 0 9", &["b Kq e3 0 9", " bKq e3 0 9", " b Kqe3 0 9", " b Kq e30 9", " bKqe30 9"][..]),
        (" w Kq - 3 41", &["w Kq - 3 41", " w Kq -3 41", " w Kq- 3 41", " w Kq-3 41", " w Kq 3 41"]),
        (" b - - 3 41", &[" b- - 3 41", " b -- 3 41", "b--3 41", " b - 3 41", " b - -3 41 ; bm Rd7"]),
        (" w Kq - 0 1", &[" w Kq bm Rh8+;", " w Kq - c0 \"drawn; hmvc 99\"; c1 \"8/8/8/8/8/8/8/8\";"]),
    ] {
        for text in spellings.iter().map(|fields| format!("{BOARD}{fields}")) {
            assert_eq!(read(Rules::Standard, &text), (format!("{BOARD}{clean}"), vec![]), "{text}");
        }
    }
    for slash in ["\\", "\\\\"] {
        assert_eq!(position(&START.replace('/', slash)).fen(), START);
    }
    let no_rights = read(Rules::Standard, &format!("{BOARD} w 3 41"));
    assert_eq!(no_rights, (format!("{BOARD} w Kq - 3 41"), vec![Warning::CastlingAssumed]));
}
