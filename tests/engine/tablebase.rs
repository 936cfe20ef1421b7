//! Play from the tables for three and four pieces.

use std::fs;
use std::sync::Arc;

use autochess::chess::{Color, Game, Position, Rules};
use autochess::engine::{Level, Query, Report, Score, StoppedBy, Tablebase};

use crate::{best_move, end_of, game, open, play_out, scattered, search, syzygy, to_depth, with_tables};

fn given_tables(test: impl FnOnce(&Arc<Tablebase>)) {
    test(&open(&syzygy()));
}

fn ask(game: &Game, tablebase: &Arc<Tablebase>) -> Report {
    search(game, &with_tables(game, tablebase))
}

fn with_clock(game: &Game, clock: i32) -> Game {
    crate::game(&game.position().fen().replace(" 0 1", &format!(" {clock} 90")), "")
}

#[test]
#[ignore = "needs the Syzygy tables"]
fn results_and_distances_are_the_published_ones_on_any_thread() {
    let suite = fs::read_to_string(syzygy().join("endgame.epd")).unwrap();
    let lines: Vec<_> = suite.lines().collect();
    assert_eq!(lines.len(), 200);
    let check = |line: &str, tablebase: &Arc<Tablebase>| {
        let field =
            |name| line.split("; ").find_map(|op| op.trim_end_matches(';').strip_prefix(name)?.parse().ok());
        let game = game(line, "");
        let report = ask(&game, tablebase);
        let Some(best) = report.lines.first() else { return assert!(game.state().is_over()) };
        let probe = report.tablebase.unwrap();
        assert_eq!((Some(probe.wdl), Some(probe.dtz)), (field("wdl "), field("dtz ")), "{line}");
        assert_eq!(report.stopped_by, StoppedBy::Solved);
        assert_eq!(best.score.win_percent().total_cmp(&50.0), probe.wdl.cmp(&0), "{line}");
        if let Score::Mate(moves) = best.score {
            let plies = 2 * moves.unsigned_abs() as usize - usize::from(moves > 0);
            // As in any search, a line may stop short of its mate.
            assert!(best.moves.len() <= plies, "{line}: {best:?}");
            assert_eq!(end_of(&game, best).winner().is_some(), best.moves.len() == plies, "{line}: {best:?}");
        }
        let next = Game::new(game.position().play(best.moves[0]).unwrap());
        assert!(ask(&next, tablebase).tablebase.is_none_or(|after| after.wdl == -probe.wdl), "{line}");
    };
    given_tables(|tablebase| {
        assert_eq!((tablebase.tables(), tablebase.max_pieces()), (35, 4));
        std::thread::scope(|scope| {
            for part in lines.chunks(50) {
                scope.spawn(|| part.iter().for_each(|line| check(line, tablebase)));
            }
        });
    });
}

#[test]
#[ignore = "needs the Syzygy tables"]
fn a_win_is_kept_with_no_ply_to_spare_and_is_a_draw_one_move_later() {
    given_tables(|tablebase| {
        for ending in ["KRk", "KBNk", "KQkr", "KPkp", "KRkp"] {
            let distance = |game: Game| Some((ask(&game, tablebase).tablebase?.dtz, game));
            for (dtz, start) in
                scattered(ending, Rules::Standard).filter_map(distance).filter(|(dtz, _)| *dtz > 4).take(1)
            {
                // A distance may be rounded down by one.
                let (tight, late) = (with_clock(&start, 99 - dtz), with_clock(&start, 102 - dtz));
                let perfect = |game: &Game| best_move(game, &with_tables(game, tablebase));
                assert_eq!(play_out(tight, &perfect, &perfect).winner(), Some(Color::White), "{ending}");
                let report = ask(&late, tablebase);
                assert_eq!((report.tablebase.unwrap().wdl, report.lines[0].score), (1, Score::Centipawns(0)));
            }
        }
    });
}

#[test]
#[ignore = "needs the Syzygy tables"]
fn with_no_history_and_no_clock_no_position_comes_twice() {
    given_tables(|tablebase| {
        let blind = |game: &Game| {
            let fen = game.position().fen();
            let alone = crate::game(fen.rsplitn(3, ' ').last().unwrap(), "");
            assert_eq!(game.repetitions(), 1, "{fen}");
            best_move(&alone, &with_tables(&alone, tablebase))
        };
        for ending in ["KPk", "KRRk", "KQNk", "KRBk", "KQkr", "KQkp", "KPPk", "KBPk"] {
            let is_won = |game: &Game| ask(game, tablebase).tablebase.unwrap().wdl == 2;
            for start in scattered(ending, Rules::Standard).filter(is_won).take(4) {
                assert_eq!(play_out(start, &blind, &blind).winner(), Some(Color::White), "{ending}");
            }
        }
    });
}

#[test]
#[ignore = "needs the Syzygy tables"]
fn the_winner_goes_round_positions_that_have_stood_twice_and_the_loser_into_them() {
    given_tables(|tablebase| {
        let perfect = |game: &Game| best_move(game, &with_tables(game, tablebase));
        let mut tried = 0;
        for mut game in scattered("KRk", Rules::Standard).take(12) {
            // Both sides make their best move and take it back, twice.
            let there = ask(&game, tablebase).lines.remove(0).moves.into_iter().take(2);
            let steps: Vec<_> = there.map(|mv| (mv.from(), mv.to())).collect();
            let texts = steps.iter().map(|(from, to)| format!("{from}{to}"));
            let round: Vec<_> = texts.chain(steps.iter().map(|(from, to)| format!("{to}{from}"))).collect();
            let mut play =
                |text: &String| game.position().parse_move(text).is_ok_and(|mv| game.play(mv).is_some());
            if !round.iter().cycle().take(7).all(&mut play) {
                continue;
            }
            tried += 1;
            let line = ask(&game, tablebase).lines.remove(0);
            assert_eq!(line.score, Score::Centipawns(0));
            game.play(line.moves[0]).unwrap();
            assert_eq!(game.repetitions(), 3);
            // Nobody claims it, and White must now win another way.
            game.play(perfect(&game)).unwrap();
            assert_eq!(play_out(game, &perfect, &perfect).winner(), Some(Color::White));
        }
        assert!(tried >= 5, "{tried}");
    });
}

#[test]
#[ignore = "needs the Syzygy tables"]
fn a_short_mate_comes_before_a_capture_or_a_sacrifice_whatever_the_limits() {
    given_tables(|tablebase| {
        let mut mates = 0;
        for game in ["KQRk", "KQkr", "KRPk"]
            .into_iter()
            .flat_map(|ending| scattered(ending, Rules::Standard).take(40))
        {
            let Score::Mate(moves @ 1..=3) = search(&game, &to_depth(&game, 7)).lines[0].score else {
                continue;
            };
            let mut query = with_tables(&game, tablebase);
            query.limits.depth = Some(1);
            assert!(
                matches!(search(&game, &query).lines[0].score, Score::Mate(found) if (1..=moves).contains(&found))
            );
            mates += 1;
        }
        assert!(mates >= 20, "{mates}");
    });
}

#[test]
#[ignore = "needs the Syzygy tables"]
fn every_move_can_be_listed_in_order_or_asked_for_alone() {
    given_tables(|tablebase| {
        for game in ["KQk", "KQkr", "KRkq", "KPkp", "KRRk", "Kkqr"]
            .into_iter()
            .flat_map(|ending| scattered(ending, Rules::Standard).take(3))
        {
            let mut query = with_tables(&game, tablebase);
            query.multipv = 100;
            let lines = search(&game, &query).lines;
            let mut firsts: Vec<_> = lines.iter().map(|line| line.moves[0]).collect();
            let mut legal = game.position().legal_moves().to_vec();
            firsts.sort();
            legal.sort();
            assert_eq!(firsts, legal);
            let worth = |score| match score {
                Score::Mate(moves) => 100_000 * i32::signum(moves) - moves,
                Score::Centipawns(centipawns) => centipawns,
            };
            assert!(lines.is_sorted_by(|a, b| worth(a.score) >= worth(b.score)), "{lines:?}");
            let worst = lines.last().unwrap();
            query.searchmoves = vec![worst.moves[0]];
            let alone = search(&game, &query);
            assert_eq!((alone.lines.len(), alone.lines[0].moves[0]), (1, worst.moves[0]));
            assert_eq!(alone.tablebase.unwrap().wdl.signum(), worth(worst.score).signum());
        }
    });
}

#[test]
#[ignore = "needs the Syzygy tables"]
fn en_passant_and_underpromotion_are_understood() {
    given_tables(|tablebase| {
        for (fen, san) in [("8/8/8/1Pp5/8/8/8/K6k w - c6", "bxc6"), ("8/6P1/7k/8/6K1/8/8/8 w", "g8=R")] {
            let game = game(fen, "");
            let mut query = with_tables(&game, tablebase);
            query.searchmoves = vec![game.position().parse_move(san).unwrap()];
            assert_eq!(search(&game, &query).tablebase.unwrap().wdl, 2, "{fen}");
        }
        let stalemate_trap = game("8/6P1/7k/8/6K1/8/8/8 w", "");
        assert_ne!(stalemate_trap.position().san(ask(&stalemate_trap, tablebase).lines[0].moves[0]), "g8=Q");
    });
}

#[test]
#[ignore = "needs the Syzygy tables"]
fn the_search_sees_the_result_beyond_a_capture() {
    given_tables(|tablebase| {
        // Taking the knight wins. Taking the pawn leaves a bishop that cannot help its own.
        for (fen, score) in [("8/8/4k3/8/2n5/8/2R2P2/4K3 w", 19_999), ("k7/8/8/8/8/P3p3/8/2B1K3 w", 0)] {
            let game = game(fen, "");
            let mut query = with_tables(&game, tablebase);
            query.searchmoves = game.position().legal_moves().to_vec();
            query.searchmoves.retain(|&mv| game.position().captured_by(mv).is_some());
            let report = search(&game, &query);
            assert_eq!((report.lines[0].score, report.tablebase), (Score::Centipawns(score), None), "{fen}");
            query.tablebase = None;
            assert_ne!(search(&game, &query).lines[0].score, Score::Centipawns(score), "{fen}");
        }
    });
}

#[test]
#[ignore = "needs the Syzygy tables"]
fn castling_rights_levels_and_the_house_rules_do_without_the_tables() {
    given_tables(|tablebase| {
        let fen = "8/8/8/3k4/8/8/8/4K2R w";
        let plain = game(&format!("{fen} -"), "");
        assert!(ask(&plain, tablebase).tablebase.is_some());
        let house = Game::new(Position::from_fen(&format!("{fen} -"), Rules::Autochess).unwrap());
        for game in [game(&format!("{fen} K"), ""), house] {
            assert_eq!(ask(&game, tablebase).tablebase, None);
        }
        let mut query = with_tables(&plain, tablebase);
        query.level = Level::new(4);
        let with = search(&plain, &query);
        query.tablebase = None;
        assert_eq!((with.lines, with.tablebase), (search(&plain, &query).lines, None));
    });
}

#[test]
#[ignore = "needs the Syzygy tables"]
fn without_tables_the_basic_endings_are_won_against_perfect_defence() {
    given_tables(|tablebase| {
        let unaided = |game: &Game| {
            let mut query = Query::new(game);
            query.limits.nodes = Some(150_000);
            best_move(game, &query)
        };
        for ending in ["KQk", "KRk", "KBBk", "KBNk", "KPk"] {
            let is_won = |game: &Game| ask(game, tablebase).tablebase.unwrap().wdl == 2;
            let start = scattered(ending, Rules::Standard).find(is_won).unwrap();
            let end = play_out(start, &unaided, &|game| best_move(game, &with_tables(game, tablebase)));
            assert_eq!(end.winner(), Some(Color::White), "{ending}");
        }
    });
}
