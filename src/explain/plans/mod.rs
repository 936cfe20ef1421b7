//! Plans: what several good lines have in common.

mod ideas;

use std::cmp::Reverse;

use self::ideas::Idea;
use super::analyst::{Analyst, SearchBudget};
use super::board::replay::{Placed, Ply};
use super::evaluation::rank;
use super::named::named_enum;
use crate::chess::{Color, Game, Square};
use crate::engine::{Query, Score, ScoredLine};

/// How many first moves are looked at, and how many replies to the best where it stands alone.
const LINES: usize = 4;
/// A line within this many centipawns of the best is a good one.
const GOOD: i64 = 50;
/// The plies of a line that are read for a plan.
const PLIES: usize = 16;
/// The plies of each search that are taken on trust.
const TRUSTED_PLIES: usize = 8;
const MOST_PLANS_A_SIDE: usize = 2;

named_enum! {
    /// A kind of plan, the most telling first. Each says what its [`Plan::squares`] are.
    PlanKind {
        /// A passed pawn advances: where it goes.
        PassedPawn = "passed_pawn",
        /// Pawns advance on the enemy king: where they go.
        PawnStorm = "pawn_storm",
        /// A pawn advances to attack another: where it goes, and its target.
        PawnBreak = "pawn_break",
        /// In an ending, the king goes for a walk: its route.
        KingMarch = "king_march",
        /// A piece takes several moves to reach a square: its route.
        Manoeuvre = "manoeuvre",
        /// A piece is traded: where it and the enemy's piece stand now.
        Trade = "trade",
        /// The king castles: where it goes.
        Castling = "castling",
        /// A piece is developed, or goes to a strong square, an open file or the seventh rank: where it stands, and where it goes.
        Placement = "placement",
    }
}

/// What one side does in most of the good lines. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Plan {
    /// Whose plan it is.
    pub color: Color,
    /// What kind of plan.
    pub kind: PlanKind,
    /// That side's moves which carry it out, as in the best line that has it. Other moves may come between them.
    pub san: Vec<String>,
    /// For drawing.
    pub squares: Vec<Square>,
    /// The piece that carries it out, and then its target if it has one, as they stand now.
    pub pieces: Vec<Placed>,
}

impl Analyst<'_> {
    /// Each side's plans, the mover's first. The searches together have `budget`.
    pub(super) fn plans(&mut self, game: &Game, budget: SearchBudget) -> Vec<Plan> {
        let mut lines = self.good_lines(game, budget.part(50));
        let is_first_forced = lines.len() == 1;
        if let [only] = &lines[..] {
            // With one good move, the choices begin at the reply.
            let (first, mut next) = (only.moves[0], game.clone());
            _ = next.play(first);
            lines = self.good_lines(&next, budget.part(20));
            lines.iter_mut().for_each(|line| line.moves.insert(0, first));
        }
        let carry_on = |line: &ScoredLine| {
            let (mut end, mut moves) = (game.clone(), line.moves.clone());
            moves.truncate(TRUSTED_PLIES);
            moves.iter().for_each(|&mv| _ = end.play(mv));
            moves.extend(
                self.best(&end, budget.part(10))
                    .filter(|_| !end.is_over())
                    .into_iter()
                    .flat_map(|line| line.moves),
            );
            moves.truncate(PLIES);
            Ply::all(game.position(), &moves)
        };
        let lines: Vec<_> = lines.iter().map(carry_on).collect();
        let turn = game.position().turn();
        [turn, !turn].into_iter().flat_map(|color| shared(&lines, color, is_first_forced)).collect()
    }

    /// None where a mate is in sight, as that needs no plan.
    fn good_lines(&mut self, game: &Game, budget: SearchBudget) -> Vec<ScoredLine> {
        let mut query = Query::new(game);
        query.multipv = LINES;
        let mut lines = self.search(query, budget).lines;
        let best = lines.first().map_or(0, |line| rank(line.score));
        lines.retain(|line| {
            matches!(line.score, Score::Centipawns(_)) && rank(line.score) >= best - GOOD - best.abs() / 8
        });
        lines
    }
}

/// The ideas of `color` that most of `lines` have, and at least two. No piece has more than one.
fn shared(lines: &[Vec<Ply>], color: Color, is_first_forced: bool) -> Vec<Plan> {
    let ideas: Vec<_> = lines.iter().map(|line| ideas::find(line, color)).collect();
    let count =
        |idea: &Idea| ideas.iter().filter(|line| line.iter().any(|other| other.is_like(idea))).count();
    // One move that every line must start with is the best move, and no plan.
    let is_first_move = |idea: &Idea| {
        idea.plan.san.len() == 1
            && lines[0][0].color == color
            && idea.plan.pieces[0].square == lines[0][0].from
    };
    let mut common: Vec<_> = ideas
        .iter()
        .flatten()
        .filter(|idea| count(idea) >= 2 && !(is_first_forced && is_first_move(idea)))
        .collect();
    common.sort_by_key(|idea| (idea.plan.kind, Reverse(count(idea))));
    let mut chosen: Vec<&Idea> = Vec::new();
    for idea in common {
        if !chosen
            .iter()
            .any(|other| other.is_like(idea) || other.plan.pieces.first() == idea.plan.pieces.first())
        {
            chosen.push(idea);
        }
    }
    chosen.into_iter().take(MOST_PLANS_A_SIDE).map(|idea| idea.plan.clone()).collect()
}
