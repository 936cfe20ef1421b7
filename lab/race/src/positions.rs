//! Positions such as callers send.

use std::collections::HashSet;

use autochess::chess::{Game, Position};
use autochess::engine::{Control, Query, Searcher, Table};

const COUNT: usize = 5000;
const RANDOM_PLIES: usize = 4;
/// About the length of a game between people.
const LONGEST_GAME: usize = 80;

/// The different positions of some quick games of the engine against itself. They are the same on every run.
pub(crate) fn from_games() -> Vec<Position> {
    let (mut random, mut searcher, table) = (fastrand::Rng::with_seed(1), Searcher::new(), Table::new(1));
    let (mut positions, mut seen, mut game) = (Vec::new(), HashSet::new(), Game::new(Position::initial()));
    while positions.len() < COUNT {
        let mv = if game.moves().len() < RANDOM_PLIES {
            random.choice(game.position().legal_moves())
        } else {
            let mut query = Query::new(&game);
            query.limits.depth = Some(4);
            searcher
                .search(&query, &table, &Control::new(), &mut |_| {})
                .lines
                .first()
                .map(|line| line.moves[0])
        };
        if mv.and_then(|mv| game.play(mv)).is_none()
            || game.state().is_over()
            || game.moves().len() > LONGEST_GAME
        {
            game = Game::new(Position::initial());
        } else if seen.insert(game.position().key()) {
            positions.push(*game.position());
        }
    }
    positions
}
