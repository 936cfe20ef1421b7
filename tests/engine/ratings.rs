//! Play at a rating, and the model of human moves. The lab measures how like people they are.

use std::time::Duration;

use autochess::chess::{Game, Position, Rules, Setup};
use autochess::engine::{Clock, Elo, Query, Strength, likely_moves};

use crate::{best_move, game, search, to_depth};

fn elo(rating: u16) -> Elo {
    Elo::new(rating).unwrap()
}

fn at(rating: u16, seed: u64, game: &Game) -> Query {
    let mut query = Query::new(game);
    (query.elo, query.seed) = (Elo::new(rating), seed);
    query
}

fn probability(game: &Game, rating: u16, san: &str) -> f32 {
    let mv = game.position().parse_move(san).unwrap();
    likely_moves(game, elo(rating)).iter().find(|likely| likely.mv == mv).unwrap().probability
}

#[test]
fn ratings_run_from_400_to_2800_at_a_rising_cost() {
    let ratings: Vec<_> = (0..=u16::MAX).filter_map(Elo::new).collect();
    assert!(ratings.iter().map(|elo| elo.rating()).eq(400..=2800));
    assert!(ratings.iter().step_by(50).map(|&elo| Strength::from(elo).nodes()).is_sorted());
}

#[test]
fn the_model_file_is_under_two_megabytes() {
    assert!(include_bytes!("../../core/src/engine/human/model.bin").len() < 2_000_000);
}

#[test]
fn every_legal_move_has_a_probability_under_any_rules() {
    let mut random = fastrand::Rng::with_seed(1);
    let starts = [
        Setup::chess960(77).unwrap().validate(Rules::Chess960).unwrap().0,
        Position::from_fen("1rk2r2/8/8/8/8/8/8/R4KR1 w GAfb - 0 1", Rules::Chess960).unwrap(),
        Position::from_fen("P3k3/1P6/8/8/8/8/6p1/RNBQKBNR w - - 0 1", Rules::Autochess).unwrap(),
        Position::from_fen("kqqqqqqq/qqqqqqqq/8/8/8/8/QQQQQQQQ/QQQQQQQK w - - 0 1", Rules::Standard).unwrap(),
    ];
    for start in starts {
        let mut game = Game::new(start);
        for _ in 0..80 {
            let (likely, legal) =
                (likely_moves(&game, elo(random.u16(400..=2800))), game.position().legal_moves());
            assert!(
                likely.len() == legal.len()
                    && legal.iter().all(|&mv| likely.iter().any(|likely| likely.mv == mv))
            );
            let Some(mv) = random.choice(legal) else { break };
            assert!(likely.is_sorted_by(|a, b| a.probability >= b.probability && b.probability > 0.0));
            assert!((likely.iter().map(|likely| likely.probability).sum::<f32>() - 1.0).abs() < 1e-4);
            game.play(mv).unwrap();
        }
    }
}

#[test]
fn the_model_knows_how_habits_change_with_rating() {
    let (after_e4, open_game) = (game("startpos", "e4"), game("startpos", "e4 e5"));
    assert!(probability(&after_e4, 2200, "c5") > 2.0 * probability(&after_e4, 800, "c5"));
    assert!(probability(&open_game, 700, "Qh5") > 3.0 * probability(&open_game, 2000, "Qh5"));
    let scholars_mate = game("startpos", "e4 e5 Bc4 Nc6 Qh5");
    assert!(probability(&scholars_mate, 700, "Nf6") > 2.0 * probability(&scholars_mate, 2000, "Nf6"));
    assert!(probability(&game("startpos", "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6"), 1500, "dxc6") > 0.6);
}

#[test]
fn first_moves_are_played_as_often_as_the_model_gives_them() {
    let game = Game::default();
    let moves: Vec<_> =
        (0..200).map(|seed| game.position().san(best_move(&game, &at(1200, seed, &game)))).collect();
    for san in ["e4", "d4"] {
        let share = moves.iter().filter(|played| *played == san).count() as f32 / 200.0;
        assert!((share - probability(&game, 1200, san)).abs() < 0.09, "{san}: {share}");
    }
}

#[test]
fn a_report_has_the_likely_moves_and_more_lines_never_change_the_choice() {
    let game = game("startpos", "d4 d5 c4 e6 Nc3 Nf6 Bg5 Be7 e3 O-O");
    for (rating, seed) in
        [400, 1500, 2300].into_iter().flat_map(|rating| (0..4).map(move |seed| (rating, seed)))
    {
        let mut query = at(rating, seed, &game);
        let alone = search(&game, &query);
        query.multipv = 3;
        let several = search(&game, &query);
        assert_eq!((several.lines.len(), &several.lines[0]), (3, &alone.lines[0]));
        assert_eq!(several.likely_moves, likely_moves(&game, elo(rating)));
    }
    assert_eq!(search(&game, &to_depth(&game, 1)).likely_moves, []);
}

/// For how many of 40 seeds the rating plays a move whose SAN passes `test`.
fn times(rating: u16, game: &Game, test: impl Fn(&str) -> bool) -> usize {
    (0..40).filter(|&seed| test(&game.position().san(best_move(game, &at(rating, seed, game))))).count()
}

#[test]
fn an_expert_takes_a_piece_that_is_thrown_away_in_the_opening() {
    for (moves, capture) in [
        ("e4 e5 Nf3 Qh4", "xh4"),
        ("d4 e6 Bg5", "xg5"),
        ("e4 e5 Nf3 Nc6 Ba6", "xa6"),
        ("e4 d5 Qg4", "xg4"),
        ("Nf3 d6 Ne5", "xe5"),
        ("e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 Bh3", "xh3"),
    ] {
        let taken = times(2200, &game("startpos", moves), |san| san.contains(capture));
        assert!(taken >= 38, "{moves}: {taken}");
    }
}

#[test]
fn an_early_mate_is_likely_though_the_training_games_have_none() {
    for (moves, mate) in [("f3 e5 g4", "Qh4"), ("e4 e5 Bc4 Nc6 Qh5 Nf6", "Qxf7"), ("e4 f6 d4 g5", "Qh5")] {
        let [beginner, expert] =
            [600, 2200].map(|rating| probability(&game("startpos", moves), rating, mate));
        assert!((0.6..0.8).contains(&beginner) && expert > 0.85, "{moves}: {beginner} {expert}");
    }
}

#[test]
fn a_strong_player_never_overlooks_the_one_move_that_saves_the_game() {
    // Anything but the mate loses to one.
    let game = game("6k1/5ppp/8/8/8/1q6/r4PPP/4R1K1 w - - 0 30", "");
    assert_eq!(times(2600, &game, |san| san == "Re8#"), 40);
}

#[test]
fn a_rating_hurries_only_when_short_of_time() {
    let game = game("r1bqkb1r/2pp1ppp/p1n2n2/1p2p3/B3P3/5N2/PPPP1PPP/RNBQ1RK1 w kq - 0 30", "");
    let on_clock = |seconds: Option<(u64, u64)>| {
        let play = |seed| {
            let mut query = at(1800, seed, &game);
            query.limits.clock =
                seconds.map(|(left, more)| Clock::new(Duration::from_secs(left), Duration::from_secs(more)));
            let report = search(&game, &query);
            assert_eq!(report.likely_moves, likely_moves(&game, elo(1800)));
            game.position().san(report.lines[0].moves[0])
        };
        (0..40).map(play).collect::<Vec<_>>()
    };
    let calm = on_clock(None);
    assert_eq!([on_clock(Some((300, 0))), on_clock(Some((5, 10)))], [&calm[..]; 2]);
    let bishops_lost = |moves: &[String]| moves.iter().filter(|san| !san.starts_with('B')).count();
    assert!(bishops_lost(&calm) == 0 && bishops_lost(&on_clock(Some((4, 0)))) >= 3);
}
