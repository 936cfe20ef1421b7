//! How ratings and levels finish a won game.

use autochess::chess::{Color, Game, Move, Position, Rules};
use autochess::engine::{Elo, Level, Query, Strength};

use crate::{best_move, game, open, play_out, scattered, syzygy, to_depth, with_tables};

fn elo(rating: u16) -> Strength {
    Elo::new(rating).unwrap().into()
}

fn move_at(strength: Strength, seed: u64, game: &Game) -> Move {
    let mut query = Query::new(game);
    // In a basic mate the search only scores the move.
    (query.custom, query.seed, query.limits.nodes) = (Some(strength), seed, Some(2000));
    best_move(game, &query)
}

fn shallow_defence(game: &Game) -> Move {
    best_move(game, &to_depth(game, 3))
}

/// The lengths in moves of the games that are won, from this many random starts.
fn wins(ending: &str, strength: Strength, starts: usize, defence: &dyn Fn(&Game) -> Move) -> Vec<usize> {
    let nothing_hangs = |game: &Game| {
        let position = game.position();
        let passed = position.null_move().and_then(|pass| position.play(pass)).unwrap();
        passed.legal_moves().iter().all(|&mv| passed.captured_by(mv).is_none())
    };
    let starts = scattered(ending, Rules::Standard).filter(nothing_hangs).take(starts);
    let ends =
        starts.zip(0..).map(|(start, seed)| play_out(start, &|game| move_at(strength, seed, game), defence));
    ends.filter(|end| end.winner() == Some(Color::White)).map(|end| end.moves().len().div_ceil(2)).collect()
}

#[test]
fn a_beginner_mates_with_a_queen_slowly_and_not_always() {
    let lengths = wins("KQk", elo(800), 20, &shallow_defence);
    assert!((8..20).contains(&lengths.len()), "{lengths:?}");
    // The fastest mate never takes more than 10.
    assert!(lengths.iter().sum::<usize>() > 11 * lengths.len(), "{lengths:?}");
}

#[test]
fn a_club_player_nearly_always_mates_with_heavy_pieces() {
    let won = ["KQk", "KRk", "KQPk", "KRRk"].map(|ending| wins(ending, elo(1800), 5, &shallow_defence).len());
    assert!(won.iter().sum::<usize>() >= 18, "{won:?}");
}

#[test]
fn a_master_mates_with_minor_pieces_and_a_club_player_does_not() {
    for ending in ["KBNk", "KBBk"] {
        assert_eq!(wins(ending, elo(2700), 4, &shallow_defence).len(), 4, "{ending}");
    }
    assert_eq!(wins("KBNk", elo(1400), 2, &shallow_defence).len(), 0);
}

#[test]
#[ignore = "needs the Syzygy tables"]
fn the_top_levels_win_every_basic_mate_against_perfect_defence() {
    let tablebase = open(&syzygy());
    let defence = |game: &Game| best_move(game, &with_tables(game, &tablebase));
    for strength in [elo(2700), Level::new(7).unwrap().into(), Level::new(8).unwrap().into()] {
        for ending in ["KQk", "KRk", "KBBk", "KBNk"] {
            assert_eq!(wins(ending, strength, 4, &defence).len(), 4, "{ending} {strength:?}");
        }
    }
}

#[test]
fn a_queen_never_goes_round_in_circles_when_told_neither_the_moves_nor_the_counters() {
    let forgetful = |game: &Game| {
        let fen = game.position().fen();
        Game::new(Position::from_fen(fen.rsplitn(3, ' ').last().unwrap(), Rules::Standard).unwrap())
    };
    for fen in ["6k1/8/8/4Q3/8/8/4K3/8 w - -", "6K1/8/2k5/4Q3/8/8/8/8 w - -"] {
        for (rating, seed) in
            [800, 1300, 1950].into_iter().flat_map(|rating| (0..4).map(move |seed| (rating, seed)))
        {
            let attack = |game: &Game| move_at(elo(rating), seed, &forgetful(game));
            let end = play_out(game(fen, ""), &attack, &shallow_defence);
            assert!(
                end.is_over() && end.moves().len() < 50,
                "{rating}, seed {seed}: {}",
                end.position().fen()
            );
        }
    }
}

#[test]
fn a_weak_level_that_is_far_ahead_does_not_drift_into_a_draw() {
    // Black's pawns are blocked and out of the way, so nothing happens unless White makes it.
    let start = game("6k1/p7/P7/8/8/8/8/1RR3K1 w - - 0 40", "");
    for (level, seed) in (1..=3).flat_map(|level| (0..3).map(move |seed| (level, seed))) {
        let wait = |game: &Game| {
            let mut query = to_depth(game, 2);
            query.searchmoves = game.position().legal_moves().to_vec();
            query.searchmoves.retain(|&mv| game.position().captured_by(mv).is_none());
            best_move(game, &query)
        };
        let end =
            play_out(start.clone(), &|game| move_at(Level::new(level).unwrap().into(), seed, game), &wait);
        assert_eq!(end.winner(), Some(Color::White), "level {level}, seed {seed}: {}", end.position().fen());
    }
}
