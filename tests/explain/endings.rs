//! Textbook endings, and their results against the tables.

use std::sync::Arc;

use autochess::chess::{Board, Color, ColoredPiece, Game, Piece, Rules, Setup};
use autochess::engine::{Control, Limits, Query, Searcher, Table, Tablebase};
use autochess::explain::{Analyst, EndingKind, KnownResult, Verdict};

use crate::public_sets::data;
use crate::{explain, game, survey};

#[test]
fn each_ending_is_named_with_its_method() {
    use EndingKind::*;
    let cases = [
        (
            "7k/8/8/1P6/8/8/8/K7 w - -",
            RuleOfTheSquare,
            Verdict::Winning,
            "outside the square of the pawn on b5",
        ),
        ("8/8/3k4/1P6/8/8/8/7K b - -", RuleOfTheSquare, Verdict::Drawn, "inside the square"),
        ("8/8/4k3/8/8/4K3/4P3/8 w - -", KeySquares, Verdict::Winning, "key squares are d4, e4 and f4"),
        ("8/8/4k3/8/4K3/4P3/8/8 b - -", Opposition, Verdict::Winning, "White has the opposition"),
        (
            "8/8/4p3/4k3/8/4K3/8/8 b - -",
            Opposition,
            Verdict::Drawn,
            "keeps Black's king from the key squares, d4, e4 and f4",
        ),
        ("k7/8/1K6/P7/8/8/8/8 w - -", RookPawn, Verdict::Drawn, "the corner on a8"),
        ("7k/8/8/6KP/8/8/4B3/8 w - -", WrongBishop, Verdict::Drawn, "does not control h8"),
        ("6k1/5p2/4b3/8/8/4B3/5P2/6K1 w - -", OppositeBishops, Verdict::Equal, "opposite colours"),
        ("1K1k4/1P6/8/8/8/8/r7/2R5 w - -", Lucena, Verdict::Winning, "rook on the fourth rank"),
        ("8/8/8/8/4pk2/1R6/r7/4K3 w - -", Philidor, Verdict::Drawn, "White keeps the rook on the third rank"),
        ("8/8/8/4k3/8/8/8/KQ6 b - -", QueenMate, Verdict::Winning, "stalemate"),
        ("8/8/8/4k3/8/8/8/KR6 w - -", RookMate, Verdict::Winning, "kings face each other"),
        ("8/8/8/4k3/8/8/8/KBB5 w - -", TwoBishopsMate, Verdict::Winning, "side by side"),
        ("8/8/8/4k3/8/8/8/KBN5 w - -", BishopAndKnightMate, Verdict::Winning, "h1 or a8"),
        ("8/8/8/4k3/8/8/8/KNN5 w - -", TwoKnights, Verdict::Drawn, "cannot force mate"),
    ];
    for (fen, kind, verdict, words) in cases {
        let assessment = survey(&game(fen, ""), None).assessment;
        assert!(assessment.to_string().contains(words), "{assessment}");
        assert_eq!(
            (assessment.ending.map(|ending| ending.kind), assessment.verdict),
            (Some(kind), verdict),
            "{fen}"
        );
    }
    assert!(EndingKind::ALL.iter().all(|kind| cases.iter().any(|case| case.1 == *kind)));
}

#[test]
fn a_pattern_that_the_position_belies_is_not_named() {
    // The rook is taken; the right bishop; and no time left to mate in.
    for fen in
        ["8/8/8/8/8/2k5/3R4/7K b - -", "7k/8/8/6KP/8/8/3B4/8 w - -", "8/8/8/4k3/8/8/8/KBN5 w - - 90 99"]
    {
        assert_eq!(survey(&game(fen, ""), None).assessment.ending, None, "{fen}");
    }
}

#[test]
fn a_spoilt_ending_is_told_by_its_result_and_its_idea() {
    let drawn = explain("8/8/4k3/8/8/4K3/4P3/8 w - -", "", "Kd3");
    let text = drawn.to_string();
    assert!(text.starts_with("Kd3 turns a win into a draw") && text.contains("key square"), "{text}");
    assert_eq!(
        drawn.bad_move.unwrap().known_results,
        Some([KnownResult::Win(Color::White), KnownResult::Draw])
    );
    let lost = explain("8/8/8/1P3k2/8/8/8/7K b - -", "Ke6 Kg2", "Kf6").to_string();
    assert!(
        lost.starts_with("Kf6 turns a draw into a loss: it leaves the square of the pawn on b5"),
        "{lost}"
    );
    let philidor = explain("4k3/R7/1r6/4PK2/8/8/8/8 b - -", "", "Rb8").to_string();
    assert!(
        philidor.contains("lets White's king in") && philidor.contains("stays on the sixth rank"),
        "{philidor}"
    );
}

#[test]
fn a_move_that_keeps_a_known_result_is_never_bad() {
    for (fen, mv) in [
        ("8/8/8/3RK3/8/3k4/8/8 b - -", "Kc4"),
        ("8/8/4k3/8/8/4K3/4P3/8 w - -", "Kf4"),
        ("8/8/8/4k3/8/8/8/KR6 w - -", "Rh1"),
    ] {
        assert_eq!(explain(fen, "", mv).bad_move, None, "{mv}");
    }
}

#[test]
#[ignore = "needs the Syzygy tables"]
fn king_and_pawn_agree_with_the_tables() {
    let tablebase = Arc::new(Tablebase::open(&data("syzygy")).unwrap());
    let (mut searcher, table, mut random) = (Searcher::new(), Table::new(1), fastrand::Rng::with_seed(1));
    let mut checked = 0;
    while checked < 4000 {
        let (mut board, strong) = (Board::INITIAL, Color::ALL[random.usize(..2)]);
        board.occupied().into_iter().for_each(|square| board.remove(square));
        for (color, piece) in [(strong, Piece::King), (!strong, Piece::King), (strong, Piece::Pawn)] {
            board.put(
                random.choice(Vec::from_iter(!board.occupied())).unwrap(),
                ColoredPiece::new(color, piece),
            );
        }
        let Ok((position, _)) = Setup::new(board, Color::ALL[random.usize(..2)]).validate(Rules::Standard)
        else {
            continue;
        };
        let mut query = Query::new(&Game::new(position));
        (query.limits, query.tablebase) = (Limits::depth(1), Some(tablebase.clone()));
        let Some(probe) = searcher.search(&query, &table, &Control::new(), &mut |_| {}).tablebase else {
            continue;
        };
        let assessment = Analyst::new(&mut searcher, &table, Limits::depth(1))
            .survey(&Game::new(position), None)
            .assessment;
        assert_eq!(
            assessment.verdict,
            if probe.wdl == 0 { Verdict::Drawn } else { Verdict::Winning },
            "{}",
            position.fen()
        );
        checked += 1;
    }
}

#[test]
fn a_move_that_wins_a_pawn_ending_more_slowly_is_not_blamed() {
    for (fen, mv) in
        [("8/k7/8/8/1K4p1/6P1/8/8 w - - 0 39", "Kc5"), ("8/3k4/8/4K3/6p1/6P1/8/8 w - - 6 42", "Kf5")]
    {
        let told = explain(fen, "", mv);
        assert!(told.bad_move.is_none(), "{told}");
    }
}
