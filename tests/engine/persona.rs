//! How long a rating thinks, and when it resigns or wants a draw.

use std::time::Duration;

use autochess::chess::Game;
use autochess::engine::{Clock, Declaration, Elo, Persona, Score, likely_moves};

use crate::game;

const MIDDLEGAME: &str =
    "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Na5 Bc2 c5 d4 Qc7 Nbd2";
const SEEDS: u64 = 400;

fn persona(rating: u16, seed: u64) -> Persona {
    Persona::new(Elo::new(rating).unwrap().into(), seed)
}

fn seconds(remaining: u64) -> Option<Clock> {
    Some(Clock::new(Duration::from_secs(remaining), Duration::ZERO))
}

fn think_times(game: &Game, san: &str, clock: Option<Clock>) -> Vec<Duration> {
    let (likely, mv) =
        (likely_moves(game, Elo::new(1500).unwrap()), game.position().parse_move(san).unwrap());
    let think = |seed| {
        let mut persona = persona(1500, seed);
        persona.clock = clock;
        persona.think_time(game, &likely, mv)
    };
    (0..SEEDS).map(think).collect()
}

fn mean_seconds(moves: &str, san: &str, clock: Option<Clock>) -> f64 {
    think_times(&game("startpos", moves), san, clock).iter().sum::<Duration>().as_secs_f64() / SEEDS as f64
}

/// The percentage of seeds for which the rating makes this declaration, with any move.
fn percent(game: &Game, rating: u16, score: Score, declaration: Declaration) -> u64 {
    let mv = game.position().legal_moves()[0];
    let declares = |&seed: &u64| persona(rating, seed).declaration(game, mv, score) == Some(declaration);
    100 * (0..SEEDS).filter(declares).count() as u64 / SEEDS
}

#[test]
fn thinking_is_quick_in_the_opening_on_a_recapture_and_on_a_short_clock() {
    let ponder = mean_seconds(MIDDLEGAME, "Bb7", seconds(500));
    assert!((8.0..25.0).contains(&ponder), "{ponder}");
    assert!(mean_seconds("e4", "e5", seconds(500)) < ponder / 3.0);
    assert!(mean_seconds(&format!("{MIDDLEGAME} cxd4"), "cxd4", seconds(500)) < ponder / 2.0);
    assert!(mean_seconds(MIDDLEGAME, "Bb7", seconds(20)) < ponder / 4.0);
    assert!((mean_seconds(MIDDLEGAME, "Bb7", None) / ponder - 1.0).abs() < 0.2);
}

#[test]
fn no_move_takes_more_than_half_of_the_clock() {
    let game = game("startpos", MIDDLEGAME);
    for remaining in [0, 1, 150, 2000, u64::MAX].map(Duration::from_millis) {
        for increment in [Duration::ZERO, Duration::from_secs(30), Duration::MAX] {
            let times = think_times(&game, "Bb7", Some(Clock::new(remaining, increment)));
            assert!(times.iter().all(|&time| time <= (remaining / 2).min(Duration::from_secs(1800))));
        }
    }
}

#[test]
fn better_players_resign_sooner_and_nobody_resigns_a_game_that_is_not_lost() {
    let queen_lost = game("startpos", "e4 e5 Nf3 Qh4 Nxh4");
    let resigns = |rating, score| percent(&queen_lost, rating, score, Declaration::Resign);
    let [beginner, expert] = [800, 2200].map(|rating| resigns(rating, Score::Centipawns(-1000)));
    assert!((5..30).contains(&beginner) && (35..65).contains(&expert), "{beginner} {expert}");
    assert!(resigns(2200, Score::Mate(-3)) >= expert && resigns(2200, Score::Centipawns(-450)) < expert);
    for score in [Score::Centipawns(-399), Score::Centipawns(0), Score::Centipawns(i32::MAX), Score::Mate(2)]
    {
        assert_eq!(resigns(2800, score), 0, "{score:?}");
    }
}

#[test]
fn nobody_resigns_to_a_player_who_is_about_to_lose_on_time() {
    let game = game("startpos", "e4 e5 Nf3 Qh4 Nxh4");
    assert!((0..SEEDS).all(|seed| {
        let mut persona = persona(2400, seed);
        persona.other_clock = seconds(5);
        persona.declaration(&game, game.position().legal_moves()[0], Score::Mate(-9)).is_none()
    }));
}

#[test]
fn a_draw_is_offered_only_in_a_dead_level_game_and_not_again_at_once() {
    let rooks = |number: u32| game(&format!("r5k1/5p2/8/8/8/8/5P2/1R4K1 w - - 10 {number}"), "");
    let offers =
        |game: &Game, centipawns| percent(game, 1800, Score::Centipawns(centipawns), Declaration::OfferDraw);
    assert!((4..15).contains(&offers(&rooks(50), 0)));
    assert_eq!(
        [offers(&rooks(50), 200), offers(&rooks(50), -200), offers(&game("startpos", MIDDLEGAME), 0)],
        [0; 3]
    );
    for seed in 0..20 {
        let offered = |&number: &u32| {
            let game = rooks(number);
            persona(1800, seed)
                .declaration(&game, game.position().legal_moves()[0], Score::Centipawns(0))
                .is_some()
        };
        let numbers: Vec<_> = (40..120).filter(offered).collect();
        assert!(!numbers.is_empty() && numbers.is_sorted_by(|first, next| first + 8 <= *next), "{numbers:?}");
    }
}

#[test]
fn a_draw_is_claimed_unless_the_player_is_better() {
    let declaration = |moves, san, centipawns| {
        let game = game("startpos", moves);
        persona(900, 1).declaration(
            &game,
            game.position().parse_move(san).unwrap(),
            Score::Centipawns(centipawns),
        )
    };
    let (twice, thrice) = ("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8");
    assert_eq!(
        [declaration(thrice, "e4", -900), declaration(twice, "Ng8", 0)],
        [Some(Declaration::ClaimDraw); 2]
    );
    assert_eq!([declaration(thrice, "e4", 100), declaration(twice, "e5", 0)], [None; 2]);
}
