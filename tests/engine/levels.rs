//! What every level must do, and how the weak ones err. The lab measures how well they play.

use std::collections::HashSet;

use autochess::chess::{Game, Position};
use autochess::engine::{Control, Level, Query, Score, Searcher, StoppedBy, Table};

use crate::{best_move, game, search, to_depth};

const MIDDLEGAME: &str = "r1bq1rk1/2p1bppp/p1np1n2/1p2p3/4P3/1BP2N1P/PP1P1PP1/RNBQR1K1 b - - 0 9";

fn at(level: u8, seed: u64, game: &Game) -> Query {
    let mut query = Query::new(game);
    (query.level, query.seed) = (Level::new(level), seed);
    query
}

/// The same, with level 8 held to what a test can afford.
fn briefly_at(level: u8, seed: u64, game: &Game) -> Query {
    let mut query = at(level, seed, game);
    query.limits.nodes = Some(20_000);
    query
}

/// For how many of 40 seeds the level plays a move that passes `test`.
fn times(level: u8, game: &Game, test: impl Fn(&str) -> bool) -> usize {
    (0..40).filter(|&seed| test(&game.position().san(best_move(game, &at(level, seed, game))))).count()
}

#[test]
fn there_are_eight_levels_of_rising_cost() {
    let levels: Vec<_> = (0..=u8::MAX).filter_map(Level::new).collect();
    assert!(levels.iter().map(|level| level.number()).eq(1..=8));
    assert!(levels.is_sorted_by(|lower, higher| lower.nodes() < higher.nodes()));
}

#[test]
fn a_level_keeps_to_its_nodes_and_to_any_limit() {
    let game = game(MIDDLEGAME, "");
    for level in 1..=7 {
        for multipv in [1, 5] {
            let mut query = at(level, 1, &game);
            query.multipv = multipv;
            assert!(search(&game, &query).nodes <= query.level.unwrap().nodes(), "level {level}");
        }
    }
    for level in 5..=8 {
        let mut query = at(level, 1, &game);
        query.limits.nodes = Some(700);
        let report = search(&game, &query);
        assert!(report.nodes < 800 && report.stopped_by == StoppedBy::Nodes, "level {level}");
        (query.limits.nodes, query.limits.depth) = (None, Some(2));
        let report = search(&game, &query);
        assert_eq!((report.depth, report.stopped_by), (2, StoppedBy::Depth));
    }
}

#[test]
fn a_stopped_level_still_moves_and_a_finished_game_has_no_move() {
    let wild = game("kqqqqqqq/qqqqqqqq/8/8/8/8/QQQQQQQQ/QQQQQQQK w - - 0 1", "");
    let over = game("k7/2Q5/1K6/8/8/8/8/8 b - - 0 1", "");
    for level in 1..=8 {
        let control = Control::new();
        control.stop();
        let report = Searcher::new().search(&at(level, 1, &wild), &Table::new(1), &control, &mut |_| {});
        assert!(wild.position().is_legal(report.lines[0].moves[0]) && report.nodes < 10_000);
        assert_eq!(search(&over, &at(level, 1, &over)).lines, []);
    }
}

#[test]
fn a_seed_repeats_its_move_on_a_used_searcher() {
    let (mut used, game) = (Searcher::new(), game(MIDDLEGAME, ""));
    for level in 1..=8 {
        let query = briefly_at(level, 7, &game);
        let table = Table::new(query.level.unwrap().table_megabytes());
        used.search(&to_depth(&game, 6), &table, &Control::new(), &mut |_| {});
        used.clear();
        table.clear();
        let again = used.search(&query, &table, &Control::new(), &mut |_| {});
        assert_eq!(again.lines, search(&game, &query).lines, "level {level}");
    }
}

#[test]
fn seeds_vary_the_opening_at_every_level() {
    for level in 1..=8 {
        let opening = |seed| {
            let mut game = Game::new(Position::initial());
            for _ in 0..3 {
                let mut query = at(level, seed, &game);
                query.limits.nodes = Some(2_000);
                game.play(best_move(&game, &query)).unwrap();
            }
            game.moves().to_vec()
        };
        let openings: HashSet<_> = (0..6).map(opening).collect();
        assert!(openings.len() >= 4, "level {level}: {openings:?}");
    }
}

#[test]
fn lines_are_distinct_and_among_the_moves_asked_for() {
    let game = game(MIDDLEGAME, "");
    for level in 1..=8 {
        let mut query = briefly_at(level, 3, &game);
        query.searchmoves =
            ["Na5", "h6", "Bh3", "Nxe4"].map(|san| game.position().parse_move(san).unwrap()).to_vec();
        query.multipv = 3;
        let lines = search(&game, &query).lines;
        let firsts: HashSet<_> = lines.iter().map(|line| line.moves[0]).collect();
        assert!(firsts.len() == 3 && firsts.iter().all(|mv| query.searchmoves.contains(mv)), "level {level}");
        assert!(lines[1].score.win_percent() >= lines[2].score.win_percent());
    }
}

#[test]
fn the_score_of_a_blunder_is_honest() {
    let game = game("startpos", "f3 e5");
    for level in 1..=8 {
        let mut query = briefly_at(level, 1, &game);
        query.searchmoves = vec![game.position().parse_move("g4").unwrap()];
        assert_eq!(search(&game, &query).lines[0].score, Score::Mate(-1), "level {level}");
    }
}

#[test]
fn even_the_weakest_mostly_takes_what_hangs() {
    let game = game("startpos", "e4 e5 Nf3 Nc6 Ba6");
    assert!(times(1, &game, |san| san == "bxa6") > 20);
    assert!(times(3, &game, |san| san == "bxa6") > 34);
}

#[test]
fn weak_levels_miss_a_threat_that_stronger_ones_see() {
    let game = game("startpos", "e4 e5 Bc4 Nc6 Qh5");
    let falls_for_it = |san: &str| {
        let next = crate::game("startpos", &format!("e4 e5 Bc4 Nc6 Qh5 {san}"));
        next.position().parse_move("Qxf7").is_ok_and(|mv| next.position().san(mv).ends_with('#'))
    };
    // On Lichess, 1 in 11 of those rated from 1200 to 1500 falls for it.
    let [first, fifth] = [1, 5].map(|level| times(level, &game, falls_for_it));
    let thirds_move = |seed| {
        // This level's search only scores the move, so it can be cut short.
        let mut query = at(3, seed, &game);
        query.limits.depth = Some(1);
        game.position().san(best_move(&game, &query))
    };
    let third = (0..200).filter(|&seed| falls_for_it(&thirds_move(seed))).count();
    assert!(first > 20 && (4..=30).contains(&third) && fifth == 0, "{first} {third} {fifth}");
}

#[test]
fn the_weakest_misses_a_mate_in_one_and_the_strongest_never_does() {
    let game = game("startpos", "f3 e5 g4");
    let [first, fifth, last] = [1, 5, 8].map(|level| times(level, &game, |san| san == "Qh4#"));
    assert!((15..=32).contains(&first) && fifth >= 38 && last == 40, "{first} {fifth} {last}");
}
