//! A game's review: its arithmetic, its annotated PGN, and the command.

mod annotation;
mod arithmetic;
#[cfg(feature = "cli")]
mod command;
#[path = "../common/gzip.rs"]
mod gzip;
#[path = "../common/public_sets.rs"]
mod public_sets;
mod puzzles;
mod reach;
mod second_looks;
mod story;

use self::public_sets::data;
use autochess::chess::notation::pgn::{PgnGame, Reader};
use autochess::chess::{Game, Position};
use autochess::engine::{Control, Query, Score, ScoredLine, Searcher, Table};
use autochess::review::{Review, queries};

fn read(text: &str) -> PgnGame {
    Reader::new(text.as_bytes()).next().unwrap().unwrap()
}

fn review_by_search(game: &Game, nodes: u64, searcher: &mut Searcher, table: &Table) -> Review {
    let search = |mut query: Query| {
        query.limits.nodes = Some(nodes);
        searcher.search(&query, table, &Control::new(), &mut |_| {}).lines.pop()
    };
    let mut best: Vec<_> = queries(game).into_iter().rev().map(search).collect();
    best.reverse();
    Review::new(game, &best)
}

/// The review of `game` by an engine that gives these scores, from White's side, and always likes
/// another move than the one played.
fn review_with(game: &Game, scores: &[Score]) -> Review {
    Review::new(game, &lines(game, scores))
}

fn lines(game: &Game, scores: &[Score]) -> Vec<Option<ScoredLine>> {
    // Only a search can make a line.
    let mut query = Query::new(&Game::new(Position::initial()));
    query.limits.depth = Some(1);
    let blank = Searcher::new().search(&query, &Table::new(1), &Control::new(), &mut |_| {}).lines.remove(0);

    let mut position = *game.start();
    let line = |(index, score): (usize, &Score)| {
        let (mut moves, played) = (position.legal_moves(), game.moves().get(index).copied());
        moves.sort_by_key(|&mv| (Some(mv) == played, position.uci(mv)));
        let mut line = blank.clone();
        (line.score, line.moves) = (score.for_white(position.turn()), vec![*moves.first()?]);
        position = played.and_then(|mv| position.play(mv)).unwrap_or(position);
        Some(line)
    };
    scores.iter().enumerate().map(line).collect()
}

fn centipawns<const N: usize>(values: [i32; N]) -> [Score; N] {
    values.map(Score::Centipawns)
}
