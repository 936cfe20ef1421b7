//! Clocks, the time spent, and time trouble.

use std::time::Duration;

use autochess::review::Ply;

use crate::review;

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

/// White's moves, with these clocks.
fn timed(control: &str, clocks: &[&str]) -> Vec<Ply> {
    let moves = ["a", "b", "c", "d"].iter().zip(clocks);
    let moves: String = moves.map(|(file, clock)| format!("{file}3 {{[%clk {clock}]}} {file}6 ")).collect();
    review(&format!("[TimeControl \"{control}\"] {moves}")).plies.into_iter().step_by(2).collect()
}

#[test]
fn the_time_spent_allows_for_what_the_control_adds() {
    type Case = (&'static str, &'static [&'static str], &'static [Option<f64>]);
    let cases: [Case; 7] = [
        // Lichess does not time the first move, and Chess.com does.
        ("180+2", &["0:03:00", "0:02:55", "0:02:58"], &[Some(0.0), Some(7.0), Some(0.0)]),
        ("180+2", &["0:03:01.9", "0:02:55.2"], &[Some(0.1), Some(8.7)]),
        // Berserk, and then a gift of 15 seconds.
        ("180+2", &["0:01:30", "0:01:25", "0:01:39"], &[Some(0.0), Some(5.0), None]),
        ("2/600+30:300+10", &["0:10:20", "0:15:00", "0:15:00"], &[Some(10.0), Some(50.0), Some(10.0)]),
        ("90 min + 30 sec", &["1:30:10", "1:20:00"], &[Some(20.0), Some(640.0)]),
        ("?", &["0:03:00", "0:02:55"], &[None, None]),
        ("1/86400", &["0:03:00", "0:02:55"], &[None, None]),
    ];
    for (control, clocks, spent) in cases {
        let found: Vec<_> = timed(control, clocks).iter().map(|ply| Some(ply.spent?.as_secs_f64())).collect();
        assert_eq!(found, spent, "{control} {clocks:?}");
    }
}

#[test]
fn time_trouble_is_a_tenth_of_the_time_and_five_minutes_at_most() {
    let trouble =
        |control, clocks| timed(control, clocks).iter().map(|ply| ply.time_trouble).collect::<Vec<_>>();
    assert_eq!(trouble("600+0", &["0:01:00", "0:00:59"]), [false, true]);
    assert_eq!(trouble("60+0", &["0:00:20", "0:00:05"]), [false, true]);
    assert_eq!(trouble("7200", &["0:06:00", "0:04:00"]), [false, true]);
    assert_eq!(trouble("?", &["0:03:00", "0:00:10"]), [false, true]);
    assert_eq!(trouble("1/86400", &["0:00:10"]), [false]);
}
