//! Games that cannot be read, and games of great size.

use std::io::{self, Read};

use autochess::chess::IllegalPosition;
use autochess::chess::notation::MoveError;
use autochess::chess::notation::pgn::{ErrorKind, Limit, PgnLimits, Reader};

use super::{assert_round_trip, main_line, outline, read, read_all};

#[test]
fn a_bad_game_is_refused_with_its_line_and_cause_and_the_next_is_read() {
    for (bad, line, cause) in [
        ("1. e4 e5\n2. Nf3 Nf5 3. Bb5 *", 5, "Black's move 2: "),
        ("1. e4 e5\n2. Kx", 5, "'Kx' is not a move"),
        ("1. e4 e5 2. Zf3 *", 4, "'Zf3' is not a move"),
        ("1. e4 f5 2. Qh5+ --\n3. d4 *", 4, "A null move is illegal"),
        ("1. e4 {open\ne5 *", 4, "never closed"),
        ("1. e4\n(1. d4 e5 2. Nf3 *", 5, "never closed"),
        ("1. e4 e5 ) 2. Nf3 *", 4, "closes no variation"),
        ("1. e4 [1. d4] e5 *", 4, "'[1. d4]' is not a tag"),
        ("1. e4\n[Diagram one]\ne5 *", 5, "is not a tag"),
        ("[Site \"open\n[Round \"1\"]\n1. e4 *", 4, "does not end with"),
        ("4k3/8/8/8/8/8/4P3/4K3 w - - 0 1\n1. e4 *", 4, "belongs in a tag"),
        ("[FEN \"8/8\"]\n1. e4 *", 4, "8 ranks"),
        ("[Variant \"Crazyhouse\"]\n1. e4 N@f6 *", 4, "'Crazyhouse' is not played"),
    ] {
        let text = format!("1. d4 *\n\n[Event \"Bad\"]\n{bad}\n\n[Event \"Good\"]\n1. c4 {{fine}} *");
        assert_eq!(outline(&text), ["d4", &format!("!{line}"), "c4"], "{bad}");
        let error = read_all(&text).remove(1).unwrap_err();
        assert_eq!(error.tags[0], ("Event".into(), "Bad".into()));
        let message = error.to_string();
        assert!(message.starts_with(&format!("Game 2, line {line}")) && message.contains(cause), "{message}");
    }
}

#[test]
fn errors_say_what_kind_they_are() {
    let error = |text| read_all(text).remove(0).unwrap_err().kind;
    assert!(matches!(
        error("[FEN \"8/8/8/8/8/8/8/K7 w - -\"]"),
        ErrorKind::Position(IllegalPosition::Kings(..))
    ));
    assert!(matches!(error("Dear Sir,\nthank you."), ErrorKind::Syntax(_)));
    assert!(matches!(error("Zf3 d5\nc4 e6"), ErrorKind::Syntax(_)));
    let ErrorKind::Move { ply: 5, position, error: MoveError::Ambiguous(moves) } = error("Nf3 a6 d4 a5 Nd2")
    else {
        panic!("two knights can go to d2")
    };
    assert_eq!(moves.iter().map(|&mv| position.san(mv)).collect::<Vec<_>>(), ["Nbd2", "Nfd2"]);
}

#[test]
fn each_limit_is_exact_and_named() {
    let mut limits = PgnLimits::default();
    (limits.nesting, limits.plies, limits.game_bytes) = (2, 3, 2000);
    let limit_met = |text: String| {
        let mut games =
            Reader::new(text.as_bytes().chain(&b" *\n\n[Event \"Next\"] 1. c4"[..])).limits(limits);
        let first = games.next().unwrap();
        assert_eq!(games.map(|game| main_line(&game.unwrap())).collect::<Vec<_>>(), ["c4"]);
        first
            .err()
            .map(|error| if let ErrorKind::Limit(limit) = error.kind { limit } else { panic!("{error}") })
    };
    assert_eq!(limit_met("e4 (d4 (c4)) e5 d4".into()), None);
    assert_eq!(limit_met("e4 (d4 (c4 (b4)))".into()), Some(Limit::Nesting(2)));
    assert_eq!(limit_met("e4 e5 d4 d5".into()), Some(Limit::Plies(3)));
    assert_eq!(limit_met(format!("e4 {{{}}}", "x".repeat(1995))), None);
    assert_eq!(limit_met(format!("e4 {{{}}}", "x".repeat(1996))), Some(Limit::GameBytes(2000)));
    assert_eq!(limit_met(format!("{{{}}} e4", "x".repeat(100_000))), Some(Limit::GameBytes(2000)));
    assert_eq!(limit_met(format!("[Z \"\"]{}", "[A \"\"]".repeat(256))), Some(Limit::Tags(256)));

    let error = read_all(format!("e4 {}", "{a}".repeat(250_001))).remove(0).unwrap_err().kind;
    assert!(matches!(error, ErrorKind::Limit(Limit::Notes(250_000))));
}

#[test]
fn the_longest_game_fits() {
    assert_eq!(read(&"Nf3 Nf6 Ng1 Ng8 ".repeat(4425)).game().moves().len(), 17_700);
}

#[test]
fn deep_nesting_needs_no_stack() {
    let deepest = || {
        let pgn = read(&format!("1. e4 {}{} e5", "(1. d4 ".repeat(10_000), ")".repeat(10_000)));
        assert_eq!(pgn.clone().to_string().matches("d4").count(), 10_000);
        assert_round_trip(&pgn);
    };
    std::thread::Builder::new().stack_size(128 << 10).spawn(deepest).unwrap().join().unwrap();
}

#[test]
fn an_input_that_fails_gives_no_shortened_game() {
    struct Failing;
    impl Read for Failing {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::ConnectionReset.into())
        }
    }
    let games: Vec<_> = Reader::new("1. d4 *\n1. e4 e5".as_bytes().chain(Failing)).collect();
    assert!(
        matches!(&games[..], [Ok(_), Err(error)] if matches!(error.kind, ErrorKind::Io(_)) && error.game == 2)
    );
}

#[test]
fn any_text_gives_errors_or_games_that_read_back() {
    #[rustfmt::skip]
    const PIECES: &[&str] = &[
        "e4 ", "e5 ", "Nf3 ", "Nf6 ", "d4 ", "d5 ", "1.", "2... ", "(", ")", "(d4 ", "(c5)", " ", "\n", "\n\n",
        "\r", "{", "}", "{a}", ";", "%", "[", "]", "\"", "\\", "[A \"b\"]", "[Result \"1-0\"]", "[FEN \"", "$",
        "$1", "!", "+", "-", "--", "1-0", " - ", "*", "½", "é", "–", "“", "<", ">", "<br>", "(Q)", "[%",
        "\u{feff}", "\u{2028}", "\0", ".",
    ];
    let (mut random, mut games) = (fastrand::Rng::with_seed(7), 0);
    for opening in ["", "e4 ", "e4 {", "[B \"c\"] d4 ("].repeat(5000) {
        let pieces = (0..random.usize(..16)).map(|_| PIECES[random.usize(..PIECES.len())]);
        for pgn in read_all([opening].into_iter().chain(pieces).collect::<String>()).iter().flatten() {
            assert_round_trip(pgn);
            games += 1;
        }
    }
    assert!(games > 1000, "{games}");
}
