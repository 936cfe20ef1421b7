//! Phases, clocks, the turning point and players.

use std::time::Duration;

use autochess::engine::{Limits, Searcher, Table};
use autochess::explain::{Analyst, Cause, MotifKind};
use autochess::review::{Options, Phase, Players, Review};

use crate::{centipawns, read, review_with};

const SCHOLAR: &str = "[White \"Ann\"] [Black \"Ben\"] 1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0";
/// White misses Nc7+, which alone wins.
const MISSED_FORK: &str = "[White \"Ben\"] [FEN \"q3k3/5ppp/8/P2N4/8/8/5PPP/6K1 w - - 0 30\"] 30. h3 *";

fn review(text: &str) -> Review {
    Review::of(
        &read(text),
        &mut Analyst::new(&mut Searcher::new(), &Table::new(1), Limits::nodes(5000)),
        Options::default(),
    )
}

#[test]
fn each_bad_move_and_no_other_move_is_explained() {
    let review = review(SCHOLAR);
    assert!(review.plies.iter().all(|ply| {
        ply.explanation.as_ref().and_then(|explanation| explanation.bad_move.as_ref().unwrap().judgement)
            == ply.judgement
    }));
    assert!(review.plies[5].explanation.as_ref().unwrap().to_string().starts_with("Nf6 allows mate in one"));
}

#[test]
fn clocks_are_read_as_sites_write_them() {
    let text =
        "e4 {[%clk 1:02:03]} e5 {ok [%eval 0.1] [%clk 0:00:09.5]} d4 {[%clk 3:00]} d5 {[%clk 0:-1:nan]} c4";
    let clocks: Vec<_> =
        review(text).plies.iter().map(|ply| ply.clock.as_ref().map(Duration::as_secs_f64)).collect();
    assert_eq!(clocks, [Some(3723.0), Some(9.5), Some(180.0), None, None]);
}

#[test]
fn a_clock_of_two_parts_is_read_by_the_time_control_and_none_is_below_zero() {
    let whites = |control: &str, clocks: &[&str]| -> Vec<u64> {
        let moves = ["a3", "b3", "c3", "d3", "e3"].iter().zip(clocks);
        let moves: String =
            moves.map(|(mv, clock)| format!("{mv} {{[%clk {clock}]}} {}6 ", &mv[..1])).collect();
        let review = review(&format!("[TimeControl \"{control}\"] {moves}"));
        review.plies.iter().filter_map(|ply| Some(ply.clock?.as_secs())).collect()
    };
    for control in ["5400+30", "40/5400+30:1800+30", "90 min + 30 sec", "G/90"] {
        let clocks = whites(control, &["1:30", "0:01", "0:31", "19:59", "1:30"]);
        assert_eq!(clocks, [5400, 60, 1860, 1199, 90], "{control}");
    }
    assert_eq!(whites("180+2", &["3:00", "0:02"]), [180, 2]);
    assert_eq!(whites("1800", &["29:58", "0:20"]), [1798, 20]);
    assert_eq!(whites("?", &["1:30", "1:00:05", "59:58"]), [90, 3605, 3598]);
    assert_eq!(whites("60", &["0:00:07,5", "-0:00:05", "-1:30", "0:1e3"]), [7, 0, 0]);
}

#[test]
fn the_phase_follows_the_pieces_and_never_goes_back() {
    let phases =
        |text| review_with(read(text).game(), &[]).plies.iter().map(|ply| ply.phase).collect::<Vec<_>>();
    assert_eq!(phases("e4"), [Phase::Opening]);
    assert_eq!(phases("[FEN \"rnbqkbnr/8/8/8/8/8/8/RNBQKBNR w - - 0 16\"] Nc3"), [Phase::Middlegame]);
    let promoting = "[FEN \"rr2k2r/6P1/8/8/8/8/8/RR2K2N w - - 0 40\"] g8=Q+ Ke7";
    assert_eq!(phases(promoting), [Phase::Endgame; 2]);
}

#[test]
fn the_turning_point_is_the_bad_move_that_was_never_made_good() {
    let game = read("e4 e5 Nf3 Nc6 Bb5 a6");
    let point = |scores| review_with(game.game(), &centipawns(scores)).turning_point;
    // White's first blunder is returned, and Black's second is not.
    assert_eq!(point([0, -900, 0, 0, 400, 400, 500]), Some(4));
    // The slip that tipped it counts for less than the blunder after it.
    assert_eq!(point([120, 120, 200, 200, 200, 200, 900]), Some(6));
    assert_eq!(point([0; 7]), None);
    assert_eq!(point([500; 7]), None);
}

#[test]
fn a_result_that_the_board_does_not_bear_out_has_no_turning_point() {
    let point = |result| review(&format!("1. e4 e5 2. Nf3 Qh4 3. Nxh4 {result}")).turning_point;
    assert_eq!(["1-0", "0-1", "1/2-1/2"].map(point), [Some(4), None, None]);
    assert_eq!(review("[FEN \"7k/8/6K1/8/8/8/8/5Q2 w - - 0 1\"] Qf7 1/2-1/2").turning_point, Some(1));
}

#[test]
fn players_are_summed_over_their_games() {
    let mut players = Players::default();
    for text in [SCHOLAR, MISSED_FORK] {
        players.add(&read(text), &review(text));
    }
    let [ben, ann] = players.summaries()[..] else { panic!("not two players") };
    assert_eq!([ben, ann].map(|player| (player.name.as_str(), player.games)), [("Ben", 2), ("Ann", 1)]);
    assert_eq!((ben.causes[&Cause::AllowsMate], ben.missed_motifs[&MotifKind::Fork]), (1, 1));
    assert_eq!(Phase::ALL.map(|phase| ben.accuracy_in(phase).is_some()), [true, false, true]);
    assert_eq!(ann.accuracy(), review(SCHOLAR).white.accuracy);
}
