//! What the rating is worked out from.

use crate::chess::{Game, Move, Piece};
use crate::engine::{Elo, likely_moves};
use crate::explain::board::exchange::net_gain;
use crate::explain::board::geometry::{distance, rank_for};
use crate::explain::board::replay::Ply;
use crate::puzzle::attempt::mates;
use crate::puzzle::{Puzzle, Theme};

/// Whose chances of finding a move count. The second also stands for anybody.
const PLAYERS: [u16; 3] = [800, 1400, 2000];
/// A solver knows that there is something to find, so no move is less likely than this.
const LEAST_CHANCE: f32 = 0.005;
const OF_A_MOVE: usize = 18;

/// How many numbers describe a puzzle. The last is always 1.
pub const INPUTS: usize = 4 * PLAYERS.len() + 2 * OF_A_MOVE + 10 + Theme::ALL.len() + 1;

impl Puzzle {
    /// How often a club player finds the first move in a game.
    pub(crate) fn first_move_chance(&self) -> f32 {
        self.chance(&self.game(), self.moves[0], PLAYERS[1])
    }

    /// How often people rated `elo` play `right` in `game`, or another move that would do.
    fn chance(&self, game: &Game, right: Move, elo: u16) -> f32 {
        let will_do = |mv| mv == right || self.alternatives.contains(&mv) || mates(game.position(), mv);
        let likely = Elo::new(elo).map(|elo| likely_moves(game, elo)).unwrap_or_default();
        likely.iter().filter(|likely| will_do(likely.mv)).map(|likely| likely.probability).sum()
    }

    /// How unlikely the solution's ply at `index` is, as a negative logarithm.
    fn surprise(&self, index: usize, elo: u16) -> f32 {
        let chance = self.chance(&self.game_after(&self.moves[..index]), self.moves[index], elo).min(1.0);
        -(LEAST_CHANCE + (1.0 - LEAST_CHANCE) * chance).ln()
    }
}

fn root(pawns: i32) -> f32 {
    (pawns.max(0) as f32).sqrt()
}

/// What makes one of the solver's moves easy to see, or hard. `earlier` ends with the ply before it.
fn of_move(ply: &Ply, earlier: &[Ply]) -> [f32; OF_A_MOVE] {
    let others = ply.before.legal_moves().into_iter().filter(|&mv| mv != ply.mv);
    let temptation = others.map(|mv| net_gain(&ply.before, mv)).max().unwrap_or(0);
    let (offered, back) = (-net_gain(&ply.before, ply.mv), |plies| earlier.iter().nth_back(plies));
    let [pawn, knight, bishop, rook, queen, king] = Piece::ALL.map(|piece| f32::from(piece == ply.piece));
    [
        f32::from(ply.is_check()),
        f32::from(ply.before.is_check()),
        f32::from(ply.gain() > 0),
        root(ply.gain()),
        f32::from(offered > 0),
        root(offered),
        root(temptation),
        distance(ply.from, ply.to) as f32,
        distance(ply.to, ply.enemy_king()) as f32,
        f32::from(rank_for(ply.color, ply.to) < rank_for(ply.color, ply.from)),
        f32::from(back(0).is_some_and(|last| ply.takes_on(last.to))),
        f32::from(back(1).is_some_and(|own| own.to == ply.from)),
        pawn,
        knight,
        bishop,
        rook,
        queen,
        king,
    ]
}

/// The numbers that describe `puzzle`.
pub fn inputs(puzzle: &Puzzle) -> [f32; INPUTS] {
    let (solution, asked) = (puzzle.solution(), 2 * puzzle.steps - 1);
    let game = puzzle.game_after(&puzzle.moves[..asked]);
    let plies = Ply::all(game.start(), game.moves());
    let (first, later) = (plies.len() - asked, (2..asked).step_by(2));
    let mut inputs = Vec::with_capacity(INPUTS);

    for elo in PLAYERS {
        let (first, later) =
            (puzzle.surprise(0, elo), later.clone().map(|index| puzzle.surprise(index, elo)).sum());
        inputs.extend([first, later, f32::exp(-first - later), f32::sqrt(f32::max(first + later, 0.0))]);
    }

    let describe = |index: usize| of_move(&plies[first + index], &plies[..first + index]);
    inputs.extend(describe(0));
    let add = |sums: [f32; OF_A_MOVE], more: [f32; OF_A_MOVE]| std::array::from_fn(|at| sums[at] + more[at]);
    inputs.extend(later.map(describe).fold([0.0; OF_A_MOVE], add));

    let replies: Vec<_> = (1..asked).step_by(2).map(|index| puzzle.surprise(index, PLAYERS[1])).collect();
    let position = solution.start;
    let count = |test: &dyn Fn(&Move) -> bool| {
        (position.legal_moves().into_iter().filter(test).count() as f32).ln_1p()
    };
    inputs.extend([
        replies.iter().sum(),
        replies.first().copied().unwrap_or(0.0),
        plies.get(first + 1).map_or(0.0, |reply| (reply.before.legal_moves().len() as f32).ln()),
        count(&|_| true),
        count(&|&mv| position.after(mv).is_check()),
        count(&|&mv| position.captured_by(mv).is_some()),
        if solution.mate.is_some() { 0.0 } else { root(solution.material.min(9)) },
        position.board().lead(position.turn()).clamp(-9, 9) as f32,
        position.board().occupied().count() as f32,
        f32::from(plies[..first].iter().any(|last| last.gain() > 0)),
    ]);

    let themes = puzzle.themes();
    inputs.extend(Theme::ALL.iter().map(|theme| f32::from(themes.contains(theme))));
    inputs.push(1.0);
    inputs.try_into().expect("INPUTS counts them")
}
