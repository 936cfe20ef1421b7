//! A game's review: its arithmetic, its annotated PGN, and the command.

mod annotation;
mod arithmetic;
mod classes;
mod clocks;
#[cfg(feature = "cli")]
mod command;
#[path = "../common/gzip.rs"]
mod gzip;
mod players;
#[path = "../common/public_sets.rs"]
mod public_sets;
mod puzzles;
mod ratings;
mod reach;
mod second_looks;
mod story;

use self::public_sets::data;
use autochess::chess::notation::pgn::{PgnGame, Reader};
use autochess::chess::{Game, Position};
use autochess::engine::{Control, Limits, Query, Score, ScoredLine, Searcher, Table};
use autochess::explain::Analyst;
use autochess::review::{Options, Review, queries};

const OPERA: &str = "1. e4 e5 2. Nf3 d6 3. d4 Bg4 4. dxe5 Bxf3 5. Qxf3 dxe5 6. Bc4 Nf6 7. Qb3 Qe7 8. Nc3 c6 9. Bg5 b5 \
    10. Nxb5 cxb5 11. Bxb5+ Nbd7 12. O-O-O Rd8 13. Rxd7 Rxd7 14. Rd1 Qe6 15. Bxd7+ Nxd7 16. Qb8+ Nxb8 17. Rd8# 1-0";

fn read(text: &str) -> PgnGame {
    Reader::new(text.as_bytes()).next().unwrap().unwrap()
}

fn review(text: &str) -> Review {
    review_at(text, 5000, Options::default())
}

fn review_at(text: &str, nodes: u64, options: Options) -> Review {
    Review::of(
        &read(text),
        &mut Analyst::new(&mut Searcher::new(), &Table::new(1), Limits::nodes(nodes)),
        options,
    )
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
