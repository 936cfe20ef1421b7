//! The hidden layer of each position on the search's path, brought up to date only when asked for.

use std::sync::Arc;

use arrayvec::ArrayVec;

use super::features::View;
use super::vector::{self, Row};
use super::{HIDDEN, Network, Weights};
use crate::chess::cpu::Cpu;
use crate::chess::{Board, CastlingSide, Color, Man, Move, Piece, Position, Square};
use crate::engine::value::{MAX_PLY, Value};

type Placed = (Man, Square);

/// The men that a move lifts and puts down.
#[derive(Clone, Copy)]
pub(in crate::engine) struct Change {
    pub(in crate::engine) lifted: Placed,
    pub(in crate::engine) placed: Placed,
    /// A captured man, or the castling rook.
    pub(in crate::engine) also_lifted: Option<Placed>,
    /// The castling rook.
    pub(in crate::engine) also_placed: Option<Placed>,
}

impl Change {
    #[inline(always)]
    pub(in crate::engine) fn of(mover: Man, mv: Move, captured: Option<Piece>) -> Self {
        let us = mover.color;
        let castling = |side: CastlingSide| Self {
            lifted: (mover, mv.from()),
            placed: (mover, side.king_to(us)),
            also_lifted: Some((Man::new(us, Piece::Rook), mv.to())),
            also_placed: Some((Man::new(us, Piece::Rook), side.rook_to(us))),
        };
        match mv.castling_side() {
            Some(side) => castling(side),
            None => Self {
                lifted: (mover, mv.from()),
                placed: (Man::new(us, mv.promotion().unwrap_or(mover.piece)), mv.to()),
                also_lifted: captured.map(|piece| (Man::new(!us, piece), mv.capture_square())),
                also_placed: None,
            },
        }
    }
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Hidden(Row);

/// One position on the path. The arrays are by colour.
#[derive(Clone)]
struct Level {
    hidden: [Hidden; 2],
    views: [View; 2],
    current: [bool; 2],
    /// What led here.
    change: Change,
}

/// The last board worked out under one view. When a king changes zone, few men differ from it.
#[derive(Clone)]
struct Remembered {
    hidden: Hidden,
    board: Board,
}

pub(in crate::engine) struct Accumulators {
    network: Arc<Network>,
    levels: Vec<Level>,
    top: usize,
    remembered: Vec<Remembered>,
}

impl Accumulators {
    pub(in crate::engine) fn new(network: Arc<Network>) -> Self {
        let level = Level {
            hidden: [Hidden([0; HIDDEN]); 2],
            views: [View::new(Color::White, Square::A1); 2],
            current: [false; 2],
            change: Change::of(
                Man::new(Color::White, Piece::Pawn),
                Move::plain(Square::A1, Square::A1),
                None,
            ),
        };
        let empty = Remembered { hidden: Hidden([0; HIDDEN]), board: Board::default() };
        Self { network, levels: vec![level; MAX_PLY + 2], top: 0, remembered: vec![empty; View::COUNT] }
    }

    /// Starts a path at `root`.
    #[inline(always)]
    pub(in crate::engine) fn reset(&mut self, root: &Position) {
        self.top = 0;
        for color in Color::ALL {
            self.levels[0].views[color.index()] = View::new(color, root.king(color));
            self.rebuild(color, root.board());
        }
    }

    #[inline(always)]
    pub(in crate::engine) fn push(&mut self, change: Change) {
        let views = self.levels[self.top].views;
        self.top += 1;
        let level = &mut self.levels[self.top];
        (level.views, level.current, level.change) = (views, [false; 2], change);
        if let (Man { color, piece: Piece::King }, square) = change.placed {
            level.views[color.index()] = View::new(color, square);
        }
    }

    #[inline(always)]
    pub(in crate::engine) fn pop(&mut self) {
        self.top -= 1;
    }

    /// The mover's value in `position`, which is where the path ends.
    #[inline(always)]
    pub(in crate::engine) fn evaluate(&mut self, cpu: impl Cpu, position: &Position) -> Value {
        for color in Color::ALL {
            self.catch_up(color, position.board());
        }
        let (hidden, us) = (&self.levels[self.top].hidden, position.turn());
        self.network.weights().output(
            cpu,
            position.board(),
            [&hidden[us.index()].0, &hidden[(!us).index()].0],
        )
    }

    #[inline(always)]
    fn catch_up(&mut self, color: Color, board: &Board) {
        let side = color.index();
        let view = self.levels[self.top].views[side];
        let mut known = self.top;
        while !self.levels[known].current[side] {
            // The root is always current, so this stops there at the latest.
            known -= 1;
            if self.levels[known].views[side] != view {
                return self.rebuild(color, board);
            }
        }
        for parent in known..self.top {
            let [parent, child] = &mut self.levels[parent..parent + 2] else { return };
            apply(
                self.network.weights(),
                view,
                child.change,
                &parent.hidden[side].0,
                &mut child.hidden[side].0,
            );
            child.current[side] = true;
        }
    }

    #[inline(always)]
    fn rebuild(&mut self, color: Color, board: &Board) {
        let (level, weights) = (&mut self.levels[self.top], self.network.weights());
        let view = level.views[color.index()];
        let remembered = &mut self.remembered[view.index()];
        let (mut added, mut removed) = (ArrayVec::<&Row, 32>::new(), ArrayVec::<&Row, 32>::new());
        for owner in Color::ALL {
            for piece in Piece::ALL {
                let (now, then) = (board.men(owner, piece), remembered.board.men(owner, piece));
                for square in now ^ then {
                    let rows = if now.contains(square) { &mut added } else { &mut removed };
                    rows.push(&weights.inputs[view.input(Man::new(owner, piece), square)]);
                }
            }
        }
        vector::update_many(&mut level.hidden[color.index()].0, &mut remembered.hidden.0, &added, &removed);
        remembered.board = *board;
        level.current[color.index()] = true;
    }
}

#[inline(always)]
fn apply(weights: &Weights, view: View, change: Change, before: &Row, after: &mut Row) {
    let row = |(man, square): Placed| &weights.inputs[view.input(man, square)];
    let (placed, lifted) = (row(change.placed), row(change.lifted));
    match (change.also_lifted, change.also_placed) {
        (None, _) => vector::update(after, before, [placed], [lifted]),
        (Some(victim), None) => vector::update(after, before, [placed], [lifted, row(victim)]),
        (Some(from), Some(to)) => vector::update(after, before, [placed, row(to)], [lifted, row(from)]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Rules;
    use crate::chess::cpu::{Portable, dispatch};

    /// Plays at random, takes moves back, and asks for only some values, as a search does.
    fn assert_updates_match_the_definition(cpu: impl Cpu, network: &Arc<Network>, start: Position) {
        let mut random = fastrand::Rng::with_seed(start.key());
        let mut accumulators = Accumulators::new(network.clone());
        accumulators.reset(&start);
        let mut path = vec![start];
        for _ in 0..3000 {
            let position = path[path.len() - 1];
            if random.bool() {
                assert_eq!(
                    accumulators.evaluate(cpu, &position),
                    network.evaluate(&position),
                    "{position:?}"
                );
            }
            match random.choice(position.legal_moves()) {
                Some(mv) if path.len() == 1 || random.usize(..60) > path.len() => {
                    let mover = position.board().man_at(mv.from()).unwrap();
                    accumulators.push(Change::of(mover, mv, position.captured_by(mv)));
                    path.push(position.after(mv));
                }
                _ => {
                    let keep = random.usize(1..path.len());
                    path.drain(keep..).for_each(|_| accumulators.pop());
                }
            }
        }
    }

    #[test]
    fn every_processor_updates_to_the_same_integers_as_the_definition() {
        let mut noise = Network::zeroed();
        let mut random = fastrand::Rng::with_seed(3);
        noise.weights_mut().inputs.as_flattened_mut().fill_with(|| random.i16(..) >> random.u8(..16));
        noise.weights_mut().outputs.as_flattened_mut().as_flattened_mut().fill_with(|| random.i16(..));
        for network in [Network::embedded(), Arc::new(noise)] {
            for (fen, rules) in [
                ("r3k2r/pPppqpb1/bn2pn2/3PN3/Pp2P3/2N2Q1p/1pPBBP1P/R3K2R b KQkq a3 0 1", Rules::Chess960),
                ("1rk2r2/8/8/8/8/8/8/R4KR1 w GAfb - 0 1", Rules::Chess960),
                ("kqqqqqqq/qqqqqqqq/8/8/8/8/QQQQQQQQ/QQQQQQQK w - - 0 1", Rules::Standard),
                ("P3k3/1P6/8/8/8/8/6p1/RNBQKBNR w - - 0 1", Rules::Autochess),
            ] {
                let start = Position::from_fen(fen, rules).unwrap();
                assert_updates_match_the_definition(Portable, &network, start);
                dispatch!(cpu => assert_updates_match_the_definition(cpu, &network, start));
            }
        }
    }
}
