//! What any network and any tuning of the search must get right.

use std::time::Duration;

use super::budget::Budget;
use crate::chess::cpu::{Cpu, Portable};
use crate::chess::{Game, Position, Rules};
use crate::engine::{Control, Query, Report, Score, Searcher, StoppedBy, Table, bench};

fn game(fen: &str, moves: &str) -> Game {
    let mut game = Game::new(Position::from_fen(fen, Rules::Chess960).unwrap());
    for text in moves.split_whitespace() {
        game.play(game.position().parse_move(text).unwrap()).unwrap();
    }
    game
}

fn to_depth(game: &Game, depth: u32) -> Query {
    let mut query = Query::new(game);
    query.limits.depth = Some(depth);
    query
}

fn search_with(query: &Query, table: &Table) -> Report {
    Searcher::new().search(query, table, &Control::new(), &mut |_| {})
}

fn search(query: &Query) -> Report {
    search_with(query, &Table::new(4))
}

fn best(game: &Game, depth: u32) -> (String, Score) {
    let line = search(&to_depth(game, depth)).lines.remove(0);
    (game.position().uci(line.moves[0]), line.score)
}

#[test]
fn mates_have_their_true_distance_and_a_line_that_ends_in_mate() {
    for (fen, moves) in [
        ("r1bqkb1r/pppp1ppp/2n2n2/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR w KQkq - 4 4", 1),
        ("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", 2),
        ("8/5P1k/5K2/8/8/8/8/8 w - - 0 1", 2),
        ("4k3/8/3K4/5R2/8/8/8/8 w - - 0 1", 2),
        ("k7/8/1K6/8/8/8/8/7R b - - 0 1", -1),
    ] {
        let mut game = game(fen, "");
        let report = search(&to_depth(&game, 40));
        assert_eq!(
            (report.lines[0].score, report.stopped_by),
            (Score::Mate(moves), StoppedBy::Solved),
            "{fen}"
        );
        assert!(report.lines[0].moves.iter().all(|&mv| game.play(mv).is_some()));
        assert!(game.position().legal_moves().is_empty() && game.position().checkers().any(), "{fen}");
    }
}

#[test]
fn pruning_does_not_hide_short_mates() {
    assert_eq!(best(&game("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", ""), 3), ("a1a6".into(), Score::Mate(2)));
    let mut smothered = game("r6k/6pp/8/6N1/2Q5/8/8/6K1 w - - 0 1", "");
    let line = search(&to_depth(&smothered, 7)).lines.remove(0);
    assert_eq!((line.score, line.moves.len()), (Score::Mate(4), 7));
    assert!(line.moves.iter().all(|&mv| smothered.play(mv).is_some()) && smothered.winner().is_some());
    // The queen is taken on the sixth ply, which is too late for this clock.
    let late = game("r6k/6pp/8/6N1/2Q5/8/8/6K1 w - - 96 80", "");
    assert!(matches!(best(&late, 7).1, Score::Centipawns(_)));
}

#[test]
fn the_fifty_move_rule_draws_unless_mate_or_a_pawn_move_comes_first() {
    assert_eq!(best(&game("k7/8/1K6/8/8/8/8/7R w - - 99 90", ""), 8).1, Score::Mate(1));
    assert_eq!(best(&game("k7/8/2K5/8/8/8/8/6R1 w - - 99 90", ""), 8).1, Score::Centipawns(0));
    assert!(best(&game("8/8/8/3k4/8/8/7P/6QK w - - 99 90", ""), 8).0.starts_with("h2"));
}

#[test]
fn the_loser_takes_a_third_repetition() {
    let game = game("6nk/8/8/8/8/8/8/KQ6 w - - 0 1", "Qc1 Nf6 Qb1 Ng8 Qc1 Nf6 Qb1");
    assert_eq!(best(&game, 8), ("f6g8".into(), Score::Centipawns(0)));
}

#[test]
fn one_games_clock_and_repetitions_never_reach_another_through_the_table() {
    let fen = "7k/8/8/5K2/8/8/8/R7 w - -";
    let games = [
        game(&format!("{fen} 0 1"), ""),
        game(&format!("{fen} 98 80"), ""),
        game(&format!("{fen} 0 1"), "Kg6 Kg8 Kf5 Kh8 Kg6 Kg8 Kf5 Kh8"),
    ];
    let score = |game, table: &Table| search_with(&to_depth(game, 40), table).lines[0].score;
    let alone = games.each_ref().map(|game| score(game, &Table::new(4)));
    assert_eq!(alone[..2], [Score::Mate(2), Score::Centipawns(0)]);
    assert!(matches!(alone[2], Score::Mate(3..)));
    for (first, second) in [(0, 1), (1, 0), (0, 2), (2, 0)] {
        let table = Table::new(4);
        score(&games[first], &table);
        assert_eq!(score(&games[second], &table), alone[second], "{first} then {second}");
    }
}

#[test]
fn several_lines_are_distinct_sorted_and_among_the_moves_asked_for() {
    let game = Game::new(Position::initial());
    let mut query = to_depth(&game, 6);
    query.multipv = 10;
    query.searchmoves = ["e4", "d4", "g4"].map(|text| game.position().parse_move(text).unwrap()).to_vec();
    let lines = search(&query).lines;
    assert_eq!(lines.len(), 3);
    assert!(query.searchmoves.iter().all(|mv| lines.iter().any(|line| line.moves[0] == *mv)));
    assert!(lines.is_sorted_by(|a, b| a.score.win_percent() >= b.score.win_percent()));
}

#[test]
fn there_is_a_move_however_soon_the_search_is_stopped() {
    for fen in ["kqqqqqqq/qqqqqqqq/8/8/8/8/QQQQQQQQ/QQQQQQQK w - - 0 1", bench::POSITIONS[1]] {
        let (query, control) = (Query::new(&game(fen, "")), Control::new());
        control.stop();
        let report = Searcher::new().search(&query, &Table::new(1), &control, &mut |_| {});
        assert_eq!((report.lines.len(), report.stopped_by), (1, StoppedBy::Stop));
        assert!(report.nodes < 10_000, "{}", report.nodes);
    }
}

#[test]
fn a_cleared_searcher_is_as_good_as_new() {
    let (mut used, table) = (Searcher::new(), Table::new(4));
    let wild = "r1k5/1p3q2/1Qpb4/3N1p2/5Pp1/3P2Pp/PPPK3P/4R3 w - -";
    for fen in bench::POSITIONS.into_iter().flat_map(|fen| [fen, wild]) {
        let query = to_depth(&game(fen, ""), 8);
        used.clear();
        table.clear();
        let (again, new) = (used.search(&query, &table, &Control::new(), &mut |_| {}), search(&query));
        assert_eq!((again.nodes, again.lines), (new.nodes, new.lines), "{fen}");
    }
}

#[test]
fn a_node_limit_is_kept() {
    let mut query = Query::new(&game(bench::POSITIONS[2], ""));
    query.limits.nodes = Some(5000);
    let report = search(&query);
    assert_eq!((report.nodes, report.stopped_by), (5000, StoppedBy::Nodes));
}

#[test]
fn a_search_with_no_limit_ends_when_there_is_nothing_to_learn() {
    let report = search(&Query::new(&game("k7/8/8/8/8/8/8/KB6 w - - 0 1", "")));
    assert_eq!((report.lines[0].score, report.stopped_by), (Score::Centipawns(0), StoppedBy::Solved));
}

#[test]
fn a_finished_game_has_no_line() {
    let report = search(&to_depth(&game("k7/2Q5/1K6/8/8/8/8/8 b - - 0 1", ""), 5));
    assert_eq!((report.lines, report.stopped_by), (vec![], StoppedBy::Solved));
}

#[test]
fn a_helper_adds_its_nodes_to_its_own_search_each_time_a_control_is_used() {
    let (query, control) = (to_depth(&game(bench::POSITIONS[3], ""), 7), Control::new());
    let alone = search(&query).nodes;
    for _ in 0..2 {
        std::thread::scope(|scope| {
            let (table, (polled, polls)) = (Table::new(4), std::sync::mpsc::channel());
            let report = Searcher::new().search(&query, &table, &control, &mut |report| {
                if report.depth == 1 {
                    let (query, control, polled) = (&query, &control, polled.clone());
                    let leave = move || polled.send(()).is_err();
                    scope.spawn(move || Searcher::new().assist(query, &Table::new(1), control, &leave));
                    polls.recv_timeout(Duration::from_secs(60)).expect("the helper left at once");
                }
            });
            assert!(report.nodes > alone);
        });
        assert_eq!(Searcher::new().search(&query, &Table::new(4), &control, &mut |_| {}).nodes, alone);
    }
}

#[test]
fn every_processor_searches_the_same_tree() {
    fn outcome(cpu: impl Cpu) -> (u64, Vec<crate::engine::ScoredLine>) {
        let (query, table, control) =
            (to_depth(&game(bench::POSITIONS[1], ""), 9), Table::new(1), Control::new());
        let budget = Budget::new(&query.limits, &control);
        let report = Searcher::new().run(cpu, &query, &table, budget, &mut |_| {});
        (report.nodes, report.lines)
    }
    let portable = outcome(Portable);
    assert_eq!(outcome(Portable), portable);
    #[cfg(target_arch = "x86_64")]
    if let Some(cpu) = crate::chess::cpu::Avx2::detect() {
        assert_eq!(outcome(cpu), portable);
        assert_eq!(outcome(cpu.with_pext()), portable);
    }
}

#[test]
fn a_lone_rook_is_not_left_to_give_itself_away_for_stalemate() {
    for fen in ["7k/R6P/1r6/8/8/2P5/K2B4/8 w - - 0 1", "7k/2R4P/8/2P5/8/7K/3P4/6r1 w - - 0 1"] {
        let game = game(fen, "");
        let mut query = Query::new(&game);
        query.limits.nodes = Some(50_000);
        let line = search(&query).lines.remove(0);
        let after = game.position().play(line.moves[0]).unwrap();
        let is_boxed_in = after.legal_moves().iter().all(|mv| mv.from() != after.king(after.turn()));
        assert!(line.score.win_percent() > 70.0, "{fen}: {line:?}");
        assert!(!is_boxed_in || after.checkers().any(), "{fen}: {line:?}");
    }
}
