//! What a side's moves show of its rating: how likely each is at several ratings, and what it loses.
//!
//! The losses come from a small search of fixed size, so a game gets the same rating at any effort.
//! After a change here, run `lab review rating` with a new cache.

use crate::chess::{Game, Move};
use crate::engine::{Control, Elo, Query, Score, Searcher, Table, likely_moves};
use crate::explain::chances;

/// Later moves add little, and this bounds the work.
const MOST_PLIES: usize = 120;
const NODES: u64 = 1000;
/// The ratings that the model of human moves is asked about. The third says how hard a move is to find.
const RATINGS: [u16; 4] = [800, 1300, 1800, 2300];

/// The facts of a move.
pub const FACTS: usize = 13;
/// Each fact counts as it is, by how early the move is, and by how open the game still is.
pub const CONTEXTS: usize = 3;

/// The sums over one side's moves. A forced move shows nothing, and is left out.
#[derive(Clone, Copy, Default)]
pub struct Features {
    /// How many moves.
    pub moves: u32,
    /// Each fact in each context.
    pub sums: [[f64; CONTEXTS]; FACTS],
}

/// A position's best move, and its centipawns for the side to move.
type Searched = (Option<Move>, f64);

impl Features {
    /// White's and Black's.
    pub fn of(game: &Game, control: &Control) -> [Self; 2] {
        let histories: Vec<_> =
            (0..=game.moves().len().min(MOST_PLIES)).map(|plies| game.up_to(plies)).collect();
        let (mut searcher, table) = (Searcher::new(), Table::new(1));
        let mut searched: Vec<_> =
            histories.iter().rev().map(|history| search(history, &mut searcher, &table, control)).collect();
        searched.reverse();

        let mut sides = [Self::default(); 2];
        for ((history, &mv), pair) in histories.iter().zip(game.moves()).zip(searched.windows(2)) {
            if history.position().legal_moves().len() > 1 && !mv.is_null() && !control.checkpoint() {
                sides[history.position().turn().index()].add(history, mv, pair[0], -pair[1].1);
            }
        }
        sides
    }

    /// Adds `mv`, which leaves the mover `after` centipawns.
    fn add(&mut self, history: &Game, mv: Move, (best, before): Searched, after: f64) {
        let position = history.position();
        let likely =
            RATINGS.map(|rating| Elo::new(rating).map(|elo| likely_moves(history, elo)).unwrap_or_default());
        let probability = |rating: usize, mv: Option<Move>| {
            likely[rating]
                .iter()
                .find(|likely| Some(likely.mv) == mv)
                .map_or(1e-6, |likely| f64::from(likely.probability))
        };
        let likelihoods = [0, 1, 2, 3].map(|rating| probability(rating, Some(mv)).ln());
        let step_up = |rating: usize| (2.0 * (likelihoods[rating + 1] - likelihoods[rating])).tanh();
        let (is_best, ease) = (f64::from(best == Some(mv)), probability(2, best));
        let hard_find = is_best * (1.0 - ease);
        let facts = [
            1.0,
            step_up(0),
            step_up(1),
            step_up(2),
            (likelihoods[3] - likelihoods[0]).clamp(-4.0, 4.0),
            likelihoods[2].exp(),
            ease,
            is_best,
            hard_find,
            hard_find * f64::from(position.captured_by(mv).is_none()),
            (1.0 - is_best) * (win_percent(before) - win_percent(after)).max(0.0) / 10.0,
            (1.0 - is_best) * ((before - after).clamp(0.0, 600.0) / 20.0).ln_1p(),
            position.legal_moves().len() as f64 / 30.0,
        ];
        let ply =
            2.0 * f64::from(position.fullmove_number().saturating_sub(1)) + position.turn().index() as f64;
        let contexts = [1.0, (-ply / 16.0).exp(), 1.0 - (win_percent(before) - 50.0).abs() / 50.0];
        self.moves += 1;
        for (sums, fact) in self.sums.iter_mut().zip(facts) {
            sums.iter_mut().zip(contexts).for_each(|(sum, context)| *sum += fact * context);
        }
    }
}

fn search(game: &Game, searcher: &mut Searcher, table: &Table, control: &Control) -> Searched {
    let mut query = Query::new(game);
    query.limits.nodes = Some(NODES);
    // A search this small can end before its own first checkpoint.
    control.checkpoint();
    let line = searcher.search(&query, table, control, &mut |_| {}).lines.pop();
    let mated = if game.position().is_checkmate() { Score::Mate(-1) } else { Score::Centipawns(0) };
    let centipawns = match line.as_ref().map_or(mated, |line| line.score) {
        Score::Centipawns(centipawns) => centipawns.clamp(-1500, 1500),
        Score::Mate(moves) => 2000 * moves.signum(),
    };
    (line.and_then(|line| line.moves.first().copied()), centipawns.into())
}

fn win_percent(centipawns: f64) -> f64 {
    chances(Score::Centipawns(centipawns as i32))
}
