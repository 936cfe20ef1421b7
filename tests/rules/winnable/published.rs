//! The public test sets. They are not in the repository: `AUTOCHESS_TEST_DATA` names the folder
//! that holds `unwinnable/`, by default `../shared/data`.

use std::fs;
use std::hint::black_box;
use std::time::{Duration, Instant};

use autochess::chess::winnable::{DEFAULT_NODES, Proof, prove};
use autochess::chess::{Color, Game, Position};
use fastrand::Rng;

use super::exhaustion::Coverage;
use super::small_positions::disturbed;
use super::{is_drawn_for_good, replayed};
use crate::position;
use crate::public_sets::data;

struct Question {
    position: Position,
    winner: Color,
    winnable: Option<bool>,
}

fn lines(file: &str) -> Vec<String> {
    let path = data("unwinnable").join(file);
    let text = fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(String::from).collect()
}

fn about_both(fen: &str, winnable: [Option<bool>; 2]) -> [Question; 2] {
    // The labels take no account of the clock.
    let position = position(&fen.split(' ').take(4).collect::<Vec<_>>().join(" "));
    Color::ALL.map(|winner| Question { position, winner, winnable: winnable[winner.index()] })
}

/// Lines such as `W- FEN`: a letter for each side that can mate.
fn test_vector() -> Vec<Question> {
    let read = |line: &String| about_both(&line[3..], [0, 1].map(|side| Some(line.as_bytes()[side] != b'-')));
    lines("test-vector.txt").iter().flat_map(read).collect()
}

fn oracle() -> Vec<Question> {
    let read = |line: &String| {
        let fields: Vec<_> = line.split('\t').collect();
        let label = |field: &str| (field != "UNDETERMINED").then_some(field == "WINNABLE");
        about_both(fields[0], [label(fields[1]), label(fields[2])])
    };
    lines("clean-chess-oracle.tsv")[1..].iter().flat_map(read).collect()
}

/// Lines of `FEN GAME`, in which the side to move has run out of time.
fn timeouts(file: &str, winnable: Option<bool>) -> Vec<Question> {
    let read = |line: &String| {
        let position = position(line.rsplit_once(' ').unwrap().0);
        Question { position, winner: !position.turn(), winnable }
    };
    lines(file).iter().map(read).collect()
}

fn unfair_losses() -> Vec<Question> {
    timeouts("lichess-unfair-sample.txt", Some(false))
}

fn real_games() -> Vec<Question> {
    timeouts("lichess-30K-games.txt", None)
}

/// Asserts that no verdict is wrong and that `share` of the questions get one, and prints the figures.
fn assert_reach(name: &str, questions: &[Question], nodes: u64, share: f64) {
    let (mut times, mut lengths, mut unwinnable) = (Vec::new(), Vec::new(), 0);
    for Question { position, winner, winnable } in questions {
        let start = Instant::now();
        let proof = prove(position, *winner, nodes, &|| false);
        times.push(start.elapsed());
        let found = replayed(position, *winner, &proof);
        assert!(
            found.zip(*winnable).is_none_or(|(found, label)| found == label),
            "{winner:?} in {}",
            position.fen()
        );
        assert!(!(found.or(*winnable) == Some(true) && is_drawn_for_good(position)), "{}", position.fen());
        match proof {
            Proof::Winnable(line) => lengths.push(line.len()),
            Proof::Unwinnable => unwinnable += 1,
            Proof::Undetermined => {}
        }
    }
    times.sort();
    lengths.sort();
    let (count, decided) = (questions.len(), lengths.len() + unwinnable);
    let (median, mean) = (times[count / 2], times.iter().sum::<Duration>() / count as u32);
    println!("{name} at {nodes} nodes: {decided} of {count} decided, {unwinnable} unwinnable");
    println!("  median {median:.1?}, mean {mean:.1?}, longest {:.1?}", times[count - 1]);
    if let Some(longest) = lengths.last() {
        println!("  helpmates: median {} plies, longest {longest}", lengths[lengths.len() / 2]);
    }
    assert!(count > 1000 && decided as f64 >= share * count as f64);
}

#[test]
#[ignore = "needs the unwinnability sets"]
fn no_wrong_verdict_at_a_low_limit() {
    assert_reach("test vector", &test_vector(), 20_000, 0.8);
    assert_reach("oracle", &oracle(), 20_000, 0.95);
    assert_reach("unfair losses", &unfair_losses(), 20_000, 0.999);
    assert_reach("real games", &real_games()[..2000], 20_000, 0.99);
}

#[test]
#[ignore = "needs the unwinnability sets, and a release build"]
fn exhaustive_labelled_sets() {
    assert_reach("unfair losses", &unfair_losses(), DEFAULT_NODES, 1.0);
    assert_reach("oracle", &oracle(), DEFAULT_NODES, 0.999);
    assert_reach("test vector", &test_vector(), DEFAULT_NODES, 0.995);
}

#[test]
#[ignore = "needs the unwinnability sets, and a release build"]
fn exhaustive_real_games() {
    let questions = real_games();
    assert_reach("real games", &questions, DEFAULT_NODES, 0.9999);

    let games: Vec<_> = questions.iter().map(|question| Game::new(question.position)).collect();
    let start = Instant::now();
    let over = games.iter().filter(|game| black_box(game).state().is_over()).count();
    println!("  Game::state: {over} over, mean {:.1?}", start.elapsed() / games.len() as u32);
}

#[test]
#[ignore = "needs the unwinnability sets"]
fn most_dead_positions_are_found_by_the_quick_test() {
    for (name, questions, share) in [("test vector", test_vector(), 0.85), ("oracle", oracle(), 0.95)] {
        let dead = questions.chunks(2).filter(|pair| pair.iter().all(|side| side.winnable == Some(false)));
        let (count, found) =
            (dead.clone().count(), dead.filter(|pair| is_drawn_for_good(&pair[0].position)).count());
        println!("{name}: Game::state ends {found} of {count} dead positions");
        assert!(count > 0 && found as f64 >= share * count as f64);
    }
}

/// A hard position with one piece out of place is where a rule of the survey would go wrong.
#[test]
#[ignore = "needs the unwinnability sets, and a release build"]
fn exhaustive_disturbed_positions() {
    let (mut random, mut coverage) = (Rng::with_seed(1), Coverage::default());
    let hard: Vec<_> =
        test_vector().into_iter().filter(|question| question.winnable == Some(false)).collect();
    for question in hard.iter().cycle().take(8000) {
        coverage.check(disturbed(&question.position, &mut random), 10_000);
    }
    println!("8000 disturbed positions: {coverage:?}");
    assert!(coverage.whole > 500 && coverage.winnable > 8000);
}
