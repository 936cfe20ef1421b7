//! The positions of a game: what to search, and how each stands.

use crate::chess::{Game, Move, Position};
use crate::engine::{Query, ScoredLine};
use crate::explain::Evaluation;

/// The halfmove clock at which the game is drawn, whatever came before.
const SEVENTY_FIVE_MOVES: u32 = 150;
const RECENT_PLIES: usize = 4;

/// A query with no limits for each position of `game`, from the first to the last.
pub fn queries(game: &Game) -> Vec<Query> {
    histories(game).map(|so_far| Query::new(&so_far)).collect()
}

/// The game before each move and after the last.
pub(super) fn histories(game: &Game) -> impl Iterator<Item = Game> {
    let histories = Histories::of(game);
    (0..histories.len()).map(move |ply| histories.after(ply))
}

/// A game, from which that up to any ply is quickly had. Each keeps only the moves that can still matter:
/// those that bear on a repetition, and the last few, which the model of human moves looks at.
pub(super) struct Histories {
    moves: Vec<Move>,
    /// The start, and each position whose move makes all earlier ones moot, with the plies before it.
    starts: Vec<(usize, Position)>,
}

impl Histories {
    pub(super) fn of(game: &Game) -> Self {
        let (mut starts, mut position) = (vec![(0, *game.start())], *game.start());
        for (ply, &mv) in game.moves().iter().enumerate() {
            let next = position.after(mv);
            if !(1..SEVENTY_FIVE_MOVES).contains(&next.halfmove_clock()) {
                starts.push((ply, position));
            }
            position = next;
        }
        Self { moves: game.moves().into(), starts }
    }

    /// How many positions the game has.
    pub(super) fn len(&self) -> usize {
        self.moves.len() + 1
    }

    pub(super) fn after(&self, plies: usize) -> Game {
        let (first, start) = self.starts
            [self.starts.partition_point(|&(ply, _)| ply + RECENT_PLIES <= plies).saturating_sub(1)];
        let mut game = Game::new(start);
        self.moves[first..plies].iter().for_each(|&mv| _ = game.play(mv));
        game
    }
}

/// How each position stands, by the rules and by its search.
pub(super) fn searched(game: &Game, best: &[Option<ScoredLine>]) -> Vec<Evaluation> {
    let evaluate = |(index, so_far): (usize, Game)| {
        Evaluation::new(&so_far, best.get(index).cloned().flatten(), index == game.moves().len())
    };
    histories(game).enumerate().map(evaluate).collect()
}

/// `evaluations`, with what the game went on to show.
pub(super) fn with_hindsight(game: &Game, mut evaluations: Vec<Evaluation>) -> Vec<Evaluation> {
    for (index, &mv) in game.moves().iter().enumerate().rev() {
        if let [before, after, ..] = &mut evaluations[index..] {
            before.learn_from(mv, after);
        }
    }
    evaluations
}
