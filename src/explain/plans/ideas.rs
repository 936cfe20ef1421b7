//! The ideas in one line, found by following each piece along it.

use super::{Plan, PlanKind};
use crate::chess::{Bitboard, Color, File, Piece, Square, attacks};
use crate::explain::board::exchange::profit;
use crate::explain::board::geometry::{CENTRE, distance, files_apart, files_of, off_centre, rank_for};
use crate::explain::board::pawns;
use crate::explain::board::pieces::{has_queen, is_ending, mobility, rules_seventh, undeveloped};
use crate::explain::board::replay::{Ply, origin, placed};

/// A plan, as one line has it.
pub(super) struct Idea {
    pub(super) plan: Plan,
    /// Where it leads.
    goal: Square,
}

impl Idea {
    /// Whether two lines carry out the same plan, perhaps by other routes.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        let same_piece = self.plan.pieces.first() == other.plan.pieces.first();
        self.plan.kind == other.plan.kind
            && match self.plan.kind {
                PlanKind::PawnStorm => true,
                PlanKind::PassedPawn => same_piece,
                PlanKind::KingMarch => distance(self.goal, other.goal) <= 1,
                _ => same_piece && self.goal == other.goal,
            }
    }
}

pub(super) fn find(line: &[Ply], color: Color) -> Vec<Idea> {
    let Some(start) = line.first().map(|ply| ply.before.board()) else { return Vec::new() };
    let mut ideas = Vec::from_iter(pawn_storm(line, color));
    for square in start.side(color) {
        let moves_it =
            |&index: &usize| line[index].color == color && origin(&line[..index], line[index].from) == square;
        let journey: Vec<_> = (0..line.len()).filter(moves_it).collect();
        // A piece that captures, or runs from an attack, is not following a plan.
        let is_chosen = |ply: &&Ply| {
            ply.gain() == 0 && ply.before.checkers().is_empty() && profit(ply.before.board(), ply.from) == 0
        };
        let steps: Vec<_> = journey.iter().map(|&index| &line[index]).take_while(is_chosen).collect();
        match start.piece_on(square) {
            Piece::Pawn => {
                ideas.extend(passed_pawn(line, &steps).into_iter().chain(pawn_break(line, &steps)))
            }
            Piece::King => ideas.extend(castling(line, &steps).into_iter().chain(king_march(line, &steps))),
            _ => {
                ideas.extend(manoeuvre(line, &steps).into_iter().chain(placement(line, &steps)));
                ideas.extend(journey.iter().find_map(|&index| trade(line, index)));
            }
        }
    }
    ideas
}

/// The idea of `steps`, which end at its goal.
fn idea(kind: PlanKind, line: &[Ply], steps: &[&Ply], squares: Vec<Square>) -> Option<Idea> {
    let (first, last) = (steps.first()?, steps.last()?);
    let san = steps.iter().map(|ply| ply.san().replace('+', "")).collect();
    let pieces = placed(line.first()?.before.board(), [first.from]);
    Some(Idea { plan: Plan { color: first.color, kind, san, squares, pieces }, goal: last.to })
}

fn stops(steps: &[&Ply]) -> Vec<Square> {
    steps.iter().map(|ply| ply.to).collect()
}

fn route(steps: &[&Ply]) -> Vec<Square> {
    steps.first().map(|ply| ply.from).into_iter().chain(stops(steps)).collect()
}

fn passed_pawn(line: &[Ply], steps: &[&Ply]) -> Option<Idea> {
    let first = steps.first()?;
    let is_passed = pawns::passed(line.first()?.before.board(), first.color).contains(first.from);
    idea(PlanKind::PassedPawn, line, steps, stops(steps)).filter(|_| is_passed && steps.len() >= 2)
}

/// A pawn that advances to attack another, or to within a step of it.
fn pawn_break(line: &[Ply], steps: &[&Ply]) -> Option<Idea> {
    let (start, last) = (line.first()?.before.board(), steps.last()?);
    // The target must be there already, or the plan would depend on the other side's help.
    let target = |ply: &Ply, square| {
        (attacks::pawn(ply.color, square)
            & pawns::of(ply.after.board(), !ply.color)
            & pawns::of(start, !ply.color))
        .first()
    };
    let made =
        steps.iter().enumerate().find_map(|(index, ply)| Some((index + 1, ply.to, target(ply, ply.to)?)));
    let next = (last.to.bitboard().shift(last.color.forward()) & !last.after.board().occupied()).first();
    let prepared = next
        .filter(|_| rank_for(last.color, last.to) >= 4)
        .and_then(|next| Some((steps.len(), next, target(last, next)?)));
    let (count, square, target) = made.or(prepared)?;
    let mut idea = idea(PlanKind::PawnBreak, line, &steps[..count], vec![square, target])?;
    idea.plan.san.extend(made.is_none().then(|| square.to_string()));
    idea.plan.pieces.extend(placed(start, [target]));
    Some(Idea { goal: square, ..idea })
}

fn pawn_storm(line: &[Ply], color: Color) -> Option<Idea> {
    let start = &line.first()?.before;
    let king = start.king(!color);
    let is_on_wing = !matches!(king.file(), File::D | File::E) && has_queen(start.board(), color);
    let storms = |ply: &&Ply| {
        ply.color == color && ply.piece == Piece::Pawn && ply.gain() == 0 && files_apart(ply.to, king) <= 1
    };
    let steps: Vec<_> = line.iter().filter(storms).take(3).collect();
    let gets_near = steps.iter().any(|ply| distance(ply.to, king) <= 3);
    idea(PlanKind::PawnStorm, line, &steps, stops(&steps))
        .filter(|_| is_on_wing && steps.len() >= 2 && gets_near)
}

fn castling(line: &[Ply], steps: &[&Ply]) -> Option<Idea> {
    let first = steps.first().filter(|ply| ply.mv.castling_side().is_some())?;
    idea(PlanKind::Castling, line, &[first], vec![first.to])
}

fn king_march(line: &[Ply], steps: &[&Ply]) -> Option<Idea> {
    let steps = &steps[..steps.len().min(3)];
    let is_direct = steps.len() >= 2 && distance(steps[0].from, steps.last()?.to) == steps.len();
    idea(PlanKind::KingMarch, line, steps, route(steps))
        .filter(|_| is_direct && is_ending(steps[0].before.board()))
}

fn manoeuvre(line: &[Ply], steps: &[&Ply]) -> Option<Idea> {
    let [first, second, ..] = steps else { return None };
    let start = line.first()?.before.board();
    let needs_two = second.to != first.from && !start.reach(first.piece, first.from).contains(second.to);
    let is_better = match first.piece {
        Piece::Knight => {
            off_centre(second.to) < off_centre(first.from)
                || pawns::outposts(start, first.color).contains(second.to)
        }
        Piece::Bishop => mobility(second.after.board(), second.to) > mobility(start, first.from),
        Piece::Rook => rank_for(first.color, second.to) > 2,
        _ => false,
    };
    let steps = &steps[..2];
    idea(PlanKind::Manoeuvre, line, steps, route(steps))
        .filter(|_| needs_two && is_better && !first.is_check())
}

fn placement(line: &[Ply], steps: &[&Ply]) -> Option<Idea> {
    let ply = steps.first()?;
    let (start, board, color) = (line.first()?.before.board(), ply.after.board(), ply.color);
    let good_squares = match ply.piece {
        Piece::Rook if rules_seventh(board, ply.to) => Bitboard::FULL,
        Piece::Rook if !is_ending(board) && files_of(pawns::of(start, color)).contains(ply.from) => {
            !files_of(pawns::of(start, color) | pawns::of(board, color))
        }
        Piece::Knight | Piece::Bishop if undeveloped(&ply.before, color).contains(ply.from) => Bitboard::FULL,
        Piece::Knight => pawns::outposts(start, color) | (CENTRE & pawns::cover(start, color)),
        Piece::Bishop => pawns::outposts(start, color),
        _ => Bitboard::EMPTY,
    };
    idea(PlanKind::Placement, line, &[ply], route(&[ply])).filter(|_| good_squares.contains(ply.to))
}

/// The trade that the move at `index` starts.
fn trade(line: &[Ply], index: usize) -> Option<Idea> {
    let ply = &line[index];
    let takes_back = index.checked_sub(1).is_some_and(|last| line[last].takes_on(ply.to));
    let squares = [ply.from, ply.to].map(|square| origin(&line[..index], square));
    let mut idea = idea(PlanKind::Trade, line, &[ply], squares.into())?;
    (idea.plan.pieces, idea.goal) = (placed(line.first()?.before.board(), squares), squares[1]);
    // To trade a piece that is attacked is a necessity, and no plan.
    let is_chosen = !takes_back && !ply.before.board().attackers(ply.from, !ply.color).contains(ply.to);
    (ply.is_even_trade(line.get(index + 1)) && is_chosen).then_some(idea)
}
