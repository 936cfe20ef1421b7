//! The generator, perft and the search under the house rules, compared with the slow model.

use std::collections::BTreeMap;

use autochess::chess::{Game, Piece, Position, Rank, State, perft};
use autochess::engine::{Control, Query, Score, Searcher, Table};
use fastrand::Rng;

use super::house;
use super::model::Model;
use crate::{START, position};

const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";

/// Starts from which random play soon meets both rules.
const STARTS: [&str; 6] = [
    START,
    KIWIPETE,
    "r3k2r/8/2b2n2/8/8/2N2B2/8/R3K2R w KQkq - 0 1",
    "r3k2r/1P1n1ppp/7b/2pP3q/1b6/2N2N2/P2B1PpP/R3K2R w KQkq c6 0 12",
    "r3k2r/PPP3PP/qbbn2n1/8/8/1N2NBBQ/pp3ppp/R3K2R w KQkq - 0 1",
    "P3k2r/1P3PP1/q6r/1b6/6B1/R5BQ/1pp3p1/R3K2p b Qk - 0 1",
];

/// Calls `visit` at each position of seeded random games, which the model plays.
fn in_random_games(games: usize, seed: u64, mut visit: impl FnMut(&Position, &Model)) {
    let mut random = Rng::with_seed(seed);
    for fen in STARTS.iter().cycle().take(games) {
        let (mut ours, mut model) = (house(fen), Model::new(fen, true));
        for _ in 0..60 {
            visit(&ours, &model);
            let Some((uci, next)) = random.choice(model.moves()) else { break };
            let mv = ours.parse_move(&uci).unwrap_or_else(|error| panic!("{}: {error}", ours.fen()));
            (ours, model) = (ours.play(mv).unwrap(), next);
        }
    }
}

fn three_fields(position: &Position) -> String {
    position.fen().split(' ').take(3).collect::<Vec<_>>().join(" ")
}

#[test]
fn without_the_house_rules_the_model_gives_the_published_counts() {
    assert_eq!(Model::new(START, false).perft(3), 8902);
    assert_eq!(Model::new(KIWIPETE, false).perft(2), 2039);
    assert_eq!(Model::new("n1n5/PPPk4/8/8/8/8/4Kppp/5N1N b - - 0 1", false).perft(3), 9483);
}

#[test]
fn random_games_agree_at_every_ply() {
    let (mut castlings_refused, mut promotions) = (0, BTreeMap::new());
    in_random_games(60, 6, |ours, model| {
        let fen = ours.fen();
        let describe = |mv| (ours.uci(mv), three_fields(&ours.play(mv).unwrap()));
        let actual: BTreeMap<_, _> = ours.legal_moves().into_iter().map(describe).collect();
        let expected = model.moves().into_iter().map(|(uci, next)| (uci, next.fen())).collect();
        assert_eq!(actual, expected, "{fen}");
        assert_eq!(ours.legal_moves().len(), actual.len(), "{fen}");
        assert_eq!(Game::new(*ours).state() == State::Checkmate, model.is_mated(), "{fen}");

        for (uci, _) in Model::new(&fen, false).moves().iter().filter(|(uci, _)| !actual.contains_key(uci)) {
            assert!(ours.parse_move(uci).is_err(), "{uci} in {fen}");
            castlings_refused += usize::from(uci.len() == 4);
        }
        for mv in ours.legal_moves() {
            let is_pawn = ours.board().piece_at(mv.from()) == Some(Piece::Pawn);
            if is_pawn && mv.to().rank() == Rank::Eighth.relative_to(ours.turn()) {
                *promotions.entry(mv.promotion().unwrap_or(Piece::Pawn).name()).or_insert(0) += 1;
            }
        }
    });
    // The games must have put both rules to the test.
    assert!(castlings_refused > 20, "{castlings_refused}");
    assert!(promotions.len() == 5 && promotions.values().all(|&count| count > 20), "{promotions:?}");
}

fn compare_perft(fens: &[&str], depth: u32) {
    for fen in fens {
        assert_eq!(perft(&house(fen), depth), Model::new(fen, true).perft(depth), "{fen}");
    }
}

#[test]
fn perft_agrees() {
    compare_perft(&STARTS, 2);
    compare_perft(&STARTS[2..4], 3);
    assert!(perft(&house(STARTS[2]), 3) < perft(&position(STARTS[2]), 3));
}

#[test]
#[ignore = "needs a release build"]
fn exhaustive_perft_agrees() {
    compare_perft(&STARTS, 4);
}

#[test]
fn the_search_plays_only_the_models_moves_and_sees_only_its_mates() {
    let (mut searcher, table, mut mates) = (Searcher::new(), Table::new(1), 0);
    in_random_games(6, 7, |ours, model| {
        let mut query = Query::new(&Game::new(*ours));
        query.limits.depth = Some(3);
        let report = searcher.search(&query, &table, &Control::new(), &mut |_| {});
        let Some(line) = report.lines.first() else { return };
        let can_mate = model.moves().iter().any(|(_, next)| next.is_mated());
        assert_eq!(line.score == Score::Mate(1), can_mate, "{}", ours.fen());
        mates += usize::from(can_mate);

        let (mut now, mut model) = (*ours, model.clone());
        for &mv in &line.moves {
            let found = model.moves().into_iter().find(|(uci, _)| *uci == now.uci(mv));
            (now, model) = (now.play(mv).unwrap(), found.unwrap_or_else(|| panic!("{}", ours.fen())).1);
        }
    });
    assert!(mates > 0);
}

#[test]
fn a_table_shared_with_standard_games_lends_no_forbidden_mate() {
    // One mates only by promoting to a second queen or a third rook; the other, by castling an attacked rook.
    for fen in ["6k1/1P3ppp/8/8/8/8/PPPP4/KQRR4 w - - 0 1", "r7/8/8/8/2p1p3/2pkp3/8/R3K1N1 w Q - 0 1"] {
        let (mut searcher, table) = (Searcher::new(), Table::new(1));
        for (start, house_rules) in [(position(fen), false), (house(fen), true)] {
            let mut query = Query::new(&Game::new(start));
            query.limits.depth = Some(4);
            let line = searcher.search(&query, &table, &Control::new(), &mut |_| {}).lines.remove(0);
            let can_mate = Model::new(fen, house_rules).moves().iter().any(|(_, next)| next.is_mated());
            assert_eq!((can_mate, line.score == Score::Mate(1)), (!house_rules, !house_rules), "{fen}");
        }
    }
}
