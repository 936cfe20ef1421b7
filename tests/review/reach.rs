//! How near a review comes to Lichess's own, on games that its servers analysed.

use std::fs;

use autochess::chess::{Color, Game};
use autochess::engine::{Score, Searcher, Table};
use autochess::review::{DEFAULT_NODES, Judgement};
use serde_json::Value;

use crate::{data, gzip, read, review_by_search};

/// The stored scores are on an older scale, with larger numbers.
const TO_TODAYS_SCALE: f64 = 0.6;
/// What Lichess takes the initial position to be worth.
const START: Score = Score::Centipawns(15);

/// A game with Lichess's score for each position, from White's side.
struct Analysed {
    game: Game,
    scores: Vec<Score>,
}

impl Analysed {
    /// `None` unless there is a score after every move. Lichess stores none for a checkmate.
    fn new(pgn: &str, after_moves: impl Iterator<Item = Score>) -> Option<Self> {
        let game = read(pgn).game().clone();
        let mate = game.winner().map(|winner| Score::Mate(1).for_white(winner));
        let scores: Vec<_> = [START].into_iter().chain(after_moves).chain(mate).collect();
        (scores.len() == game.moves().len() + 1).then_some(Self { game, scores })
    }

    fn from_json(line: &str) -> Option<Self> {
        let record = &serde_json::from_str::<Value>(line).unwrap()["game"];
        let score = |entry: &Value| match entry["eval"].as_f64() {
            Some(centipawns) => rescaled(centipawns),
            None => Score::Mate(entry["mate"].as_i64().unwrap() as i32),
        };
        Self::new(record["pgn"].as_str().unwrap(), record["analysis"].as_array().unwrap().iter().map(score))
    }

    fn from_pgn(pgn: &str) -> Option<Self> {
        let score = |comment: &str| {
            let eval = comment.split_once(']').unwrap().0;
            match eval.strip_prefix('#') {
                Some(moves) => Score::Mate(moves.parse().unwrap()),
                None => rescaled(100.0 * eval.parse::<f64>().unwrap()),
            }
        };
        Self::new(pgn, pgn.split("[%eval ").skip(1).map(score))
    }
}

fn rescaled(centipawns: f64) -> Score {
    Score::Centipawns((centipawns * TO_TODAYS_SCALE).round() as i32)
}

/// The formula, written apart from the product's so that their scores are taken exactly as they are.
fn accuracy(scores: &[Score], color: Color) -> f64 {
    let percents: Vec<_> = scores.iter().map(|score| score.for_white(color).win_percent()).collect();
    let mean =
        |values: &mut dyn ExactSizeIterator<Item = f64>| 1.0 / values.len() as f64 * values.sum::<f64>();
    let width = ((scores.len() - 1) / 10).clamp(2, 8);
    let of_move = |end: usize| {
        let window = &percents[end.max(width - 1) + 1 - width..][..width];
        let middle = mean(&mut window.iter().copied());
        let weight =
            mean(&mut window.iter().map(|percent| (percent - middle).powi(2))).sqrt().clamp(0.5, 12.0);
        let accuracy = 103.1668 * (-0.04354415 * (percents[end - 1] - percents[end])).exp() - 2.16692;
        (accuracy.clamp(0.0, 100.0), weight)
    };
    let moves: Vec<_> = (1 + color as usize..scores.len()).step_by(2).map(of_move).collect();
    let harmonic = 1.0 / mean(&mut moves.iter().map(|(accuracy, _)| 1.0 / accuracy.max(1.0)));
    let weighted = mean(&mut moves.iter().map(|(accuracy, weight)| accuracy * weight))
        / mean(&mut moves.iter().map(|&(_, weight)| weight));
    (harmonic + weighted) / 2.0
}

/// Of the moves that the first calls blunders, the percent that the second calls mistakes or blunders.
fn agreement(name: &str, pairs: impl Iterator<Item = (Option<Judgement>, Option<Judgement>)>) -> f64 {
    let others: Vec<_> =
        pairs.filter(|&(first, _)| first == Some(Judgement::Blunder)).map(|pair| pair.1).collect();
    let agreed = others.iter().filter(|&&other| other >= Some(Judgement::Mistake)).count();
    let percent = 100.0 * agreed as f64 / others.len() as f64;
    println!("{name} blunders that the other flags: {agreed} of {}, {percent:.1}%", others.len());
    percent
}

fn assert_reviews_agree(games: impl Iterator<Item = Analysed>) {
    let (mut searcher, table) = (Searcher::new(), Table::new(64));
    let (mut judgements, mut gaps) = (Vec::new(), Vec::new());
    for Analysed { game, scores } in games {
        let review = review_by_search(&game, DEFAULT_NODES, &mut searcher, &table);
        assert_eq!(scores.len(), review.plies.len() + 1);

        for ((pair, ply), &mover) in scores.windows(2).zip(&review.plies).zip(Color::ALL.iter().cycle()) {
            judgements
                .push((Judgement::of(pair[0].for_white(mover), pair[1].for_white(mover)), ply.judgement));
        }
        for (player, color) in [review.white, review.black].into_iter().zip(Color::ALL) {
            gaps.push((player.accuracy.unwrap() - accuracy(&scores, color)).abs());
        }
    }
    let found = agreement("Lichess's", judgements.iter().copied());
    let confirmed = agreement("Our", judgements.iter().map(|&(theirs, ours)| (ours, theirs)));
    let gap = gaps.iter().sum::<f64>() / gaps.len() as f64;
    println!("Accuracy differs by {gap:.2} on average, over {} players", gaps.len());
    assert!(found >= 85.0 && confirmed >= 85.0 && gap <= 4.0);
}

#[test]
#[ignore = "needs the analysed games, a release build and several minutes"]
fn exhaustive_agreement_with_lichess() {
    let lines = fs::read_to_string(data("pgn/lichess-analysed-100.ndjson")).unwrap();
    assert_reviews_agree(lines.lines().map(|line| Analysed::from_json(line).unwrap()));
}

#[test]
#[ignore = "needs the rapid games, gzip, a release build and several minutes"]
fn exhaustive_agreement_with_lichess_on_rapid_games() {
    let text = gzip::read_to_string(&data("human/rapid-test.pgn.gz"));
    assert_reviews_agree(text.split("[Event \"rapid\"]").skip(1).filter_map(Analysed::from_pgn).take(120));
}
