//! What many games say of a player.

use autochess::explain::{Cause, MotifKind};
use autochess::review::{Habit, Phase, PlayerSummary, Players};

use crate::{read, review};

const SCHOLAR: &str = "[White \"Ann\"] [Black \"Ben\"] 1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0";
/// White misses Nc7+, which alone wins.
const MISSED_FORK: &str = "[White \"Ben\"] [FEN \"q3k3/5ppp/8/P2N4/8/8/5PPP/6K1 w - - 0 30\"] 30. h3 *";
/// Ten quiet moves each.
const QUIET: &str =
    "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. c3 Nf6 5. d3 d6 6. O-O O-O 7. Re1 a6 8. Bb3 Ba7 9. h3 h6 10. Nbd2 Re8";

/// Ann's summary, from games that she has White in.
fn ann(games: &[(&str, usize)]) -> PlayerSummary {
    let mut players = Players::only(Some(" aNN"));
    for (moves, count) in games {
        let text = format!("[White \"Ann\"] [Black \"Ben\"] {moves}");
        let (pgn, review) = (read(&text), review(&text));
        (0..*count).for_each(|_| players.add(&pgn, &review));
        players.skip();
    }
    let [ann] = players.summaries()[..] else { panic!("not one player") };
    ann.clone()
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

#[test]
fn a_habit_is_told_with_its_games_and_only_when_they_are_enough() {
    let (hangs, draws) = (format!("{QUIET} 11. Ng5 hxg5 0-1"), format!("{QUIET} 1/2-1/2"));
    let player = ann(&[(&draws, 2), (&hangs, 6)]);
    assert_eq!((player.name.as_str(), player.results[0].draws, player.results[0].losses), ("Ann", 2, 6));
    let weaknesses = player.weaknesses();
    let hanging = weaknesses.iter().find(|weakness| weakness.habit == Habit::HangingPieces).unwrap();
    let text = hanging.to_string();
    assert!(
        text.starts_with("You left a piece hanging in 6 of 8 games, ")
            && text.contains("times as often as other"),
        "{text}"
    );
    // The third game was skipped.
    assert!(hanging.examples.iter().map(|example| (example.game, example.ply)).eq([
        (4, 21),
        (5, 21),
        (6, 21)
    ]));
    assert!(player.to_string().contains("Game 4, 11. Ng5\n"), "{player}");

    assert_eq!(ann(&[(&hangs, 4)]).weaknesses(), []);
    assert_eq!(ann(&[(&draws, 10), (&hangs, 2)]).weaknesses(), []);
}

#[test]
fn time_trouble_is_set_beside_the_opponents() {
    let game = |clock| {
        format!(
            "[TimeControl \"600\"] [Termination \"Time forfeit\"] {QUIET} {{[%clk {clock}]}} 11. Nf1 {{[%clk 0:00:03]}} Be6 0-1"
        )
    };
    let told: Vec<_> = ann(&[(&game("0:05:00"), 6)]).weaknesses().iter().map(ToString::to_string).collect();
    assert_eq!(told, ["You ran short of time in 6 of 6 games, and your opponents in 0."]);
    assert_eq!(ann(&[(&game("0:00:05"), 6)]).weaknesses(), []);
}

#[test]
#[cfg(feature = "api")]
fn the_repertoire_names_the_move_that_goes_wrong() {
    let player =
        ann(&[("1. e4 c5 2. Nf3 d6 3. Ne5 dxe5 0-1", 2), ("1. e4 c5 2. c3 1-0", 1), ("1. d4 d5 2. c4 *", 1)]);
    let [sicilian, gambit] = player.repertoire()[..] else { panic!("not two openings") };
    assert_eq!(
        (sicilian.name.as_str(), sicilian.games, sicilian.goes_wrong_at()),
        ("Sicilian Defense", 3, Some(3))
    );
    assert_eq!(sicilian.results.score().map(f64::round), Some(33.0));
    assert_eq!(
        sicilian.repeated_mistake().map(|mistake| (mistake.played, mistake.games)),
        Some(("3. Ne5".into(), 2))
    );
    assert_eq!((gambit.results.score(), gambit.goes_wrong_at()), (None, None));
}
