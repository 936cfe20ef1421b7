//! The hidden layer of each position on the search's path, brought up to date only when asked for.

use std::sync::Arc;

use arrayvec::ArrayVec;

use super::features::{View, phase_of};
use super::head::Output;
#[cfg(target_arch = "x86_64")]
use super::simd::Avx512;
use super::simd::Simd;
use super::vector::{self, Block, ByteRow, Row};
use super::{HIDDEN, Network, Weights};
use crate::chess::cpu::Cpu;
use crate::chess::{Board, CastlingSide, Color, ColoredPiece, Move, Piece, Position, Square};
use crate::engine::value::{MAX_PLY, Value};

type Placed = (ColoredPiece, Square);

/// The pieces that a move removes from the board and adds to it.
#[derive(Clone, Copy)]
pub(in crate::engine) struct Delta {
    pub(in crate::engine) removed: Placed,
    pub(in crate::engine) added: Placed,
    /// A captured piece, or the castling rook.
    pub(in crate::engine) also_removed: Option<Placed>,
    /// The castling rook.
    pub(in crate::engine) also_added: Option<Placed>,
}

impl Delta {
    #[inline(always)]
    pub(in crate::engine) fn of(mover: ColoredPiece, mv: Move, captured: Option<Piece>) -> Self {
        let us = mover.color;
        let castling = |side: CastlingSide| Self {
            removed: (mover, mv.from()),
            added: (mover, side.king_to(us)),
            also_removed: Some((ColoredPiece::new(us, Piece::Rook), mv.to())),
            also_added: Some((ColoredPiece::new(us, Piece::Rook), side.rook_to(us))),
        };
        match mv.castling_side() {
            Some(side) => castling(side),
            None => Self {
                removed: (mover, mv.from()),
                added: (ColoredPiece::new(us, mv.promotion().unwrap_or(mover.piece)), mv.to()),
                also_removed: captured.map(|piece| (ColoredPiece::new(!us, piece), mv.capture_square())),
                also_added: None,
            },
        }
    }
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Hidden(Row);

/// One position on the path. The arrays are by colour.
#[derive(Clone)]
struct Accumulator {
    hidden: [Hidden; 2],
    views: [View; 2],
    current: [bool; 2],
    /// The move that led here.
    delta: Delta,
}

/// The last board that was refreshed under one view (a "Finny table" entry). When a king changes zone,
/// updating from this board is much cheaper than adding up every piece.
#[derive(Clone)]
struct RefreshEntry {
    hidden: Hidden,
    board: Board,
}

pub(in crate::engine) struct Accumulators {
    network: Arc<Network>,
    stack: Vec<Accumulator>,
    top: usize,
    refresh_cache: Vec<RefreshEntry>,
    #[cfg(target_arch = "x86_64")]
    avx512: Option<Avx512>,
}

impl Accumulators {
    pub(in crate::engine) fn new(network: Arc<Network>) -> Self {
        let accumulator = Accumulator {
            hidden: [Hidden([0; HIDDEN]); 2],
            views: [View::new(Color::White, Square::A1); 2],
            current: [false; 2],
            delta: Delta::of(
                ColoredPiece::new(Color::White, Piece::Pawn),
                Move::plain(Square::A1, Square::A1),
                None,
            ),
        };
        let empty = RefreshEntry { hidden: Hidden([0; HIDDEN]), board: Board::default() };
        Self {
            network,
            stack: vec![accumulator; MAX_PLY + 2],
            top: 0,
            refresh_cache: vec![empty; View::COUNT],
            #[cfg(target_arch = "x86_64")]
            avx512: Avx512::detect(),
        }
    }

    /// Starts a path at `root`.
    #[inline(always)]
    pub(in crate::engine) fn reset(&mut self, root: &Position) {
        self.top = 0;
        for color in Color::ALL {
            self.stack[0].views[color.index()] = View::new(color, root.king(color));
            self.refresh(color, root.board());
        }
    }

    #[inline(always)]
    pub(in crate::engine) fn push(&mut self, delta: Delta) {
        let views = self.stack[self.top].views;
        self.top += 1;
        let accumulator = &mut self.stack[self.top];
        (accumulator.views, accumulator.current, accumulator.delta) = (views, [false; 2], delta);
        if let (ColoredPiece { color, piece: Piece::King }, square) = delta.added {
            accumulator.views[color.index()] = View::new(color, square);
        }
    }

    #[inline(always)]
    pub(in crate::engine) fn pop(&mut self) {
        self.top -= 1;
    }

    /// The mover's value in `position`, which is where the path ends.
    #[inline(always)]
    pub(in crate::engine) fn evaluate(&mut self, cpu: impl Cpu, position: &Position) -> Value {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx512) = self.avx512 {
            return self.evaluate_wide(avx512, position);
        }
        self.evaluate_with(cpu, position)
    }

    #[cfg(target_arch = "x86_64")]
    #[inline]
    fn evaluate_wide(&mut self, avx512: Avx512, position: &Position) -> Value {
        avx512.run(
            #[inline(always)]
            || self.evaluate_with(avx512, position),
        )
    }

    #[inline(always)]
    fn evaluate_with(&mut self, simd: impl Simd, position: &Position) -> Value {
        let (phase, mut output) = (phase_of(position.board()), Output::new(simd));
        self.add_side(&mut output, position.board(), position.turn(), phase, 0);
        self.add_side(&mut output, position.board(), !position.turn(), phase, 1);
        output.value(&self.network.weights().heads[phase])
    }

    /// Adds `color`'s hidden layer to `output`, by the weights for `phase` and for that `place` in the turn.
    #[inline(always)]
    fn add_side(
        &mut self,
        output: &mut Output<impl Simd>,
        board: &Board,
        color: Color,
        phase: usize,
        place: usize,
    ) {
        let one_move_behind = self.catch_up(color, board);
        let (side, weights) = (color.index(), self.network.weights());
        let head = &weights.heads[phase];
        match &mut self.stack[..=self.top] {
            // The last update and the output layer share one pass over the units.
            [.., parent, child] if one_move_behind => child.update_from(
                parent,
                weights,
                side,
                #[inline(always)]
                |index, units| output.add_block(head, place, index, units),
            ),
            path => output.add(head, place, &path[self.top].hidden[side].0),
        }
    }

    /// Brings `color`'s hidden layer up to date. True if the last move is left for the caller to apply.
    #[inline(always)]
    fn catch_up(&mut self, color: Color, board: &Board) -> bool {
        let side = color.index();
        let view = self.stack[self.top].views[side];
        let mut known = self.top;
        while !self.stack[known].current[side] {
            // The root is always current, so this stops there at the latest.
            known -= 1;
            if self.stack[known].views[side] != view {
                self.refresh(color, board);
                return false;
            }
        }
        for next in known + 1..self.top {
            if let [.., parent, child] = &mut self.stack[..=next] {
                child.update_from(parent, self.network.weights(), side, |_, _| {});
            }
        }
        known < self.top
    }

    #[inline(always)]
    fn refresh(&mut self, color: Color, board: &Board) {
        let (accumulator, weights) = (&mut self.stack[self.top], self.network.weights());
        let view = accumulator.views[color.index()];
        let cached = &mut self.refresh_cache[view.index()];
        let changed = board.differences(&cached.board);
        let (mut added, mut removed) = (ArrayVec::<&ByteRow, 32>::new(), ArrayVec::<&ByteRow, 32>::new());
        for (rows, board) in [(&mut added, board), (&mut removed, &cached.board)] {
            for square in changed & board.occupied() {
                let colored = ColoredPiece::new(board.color_on(square), board.piece_on(square));
                rows.push(&weights.inputs[view.input(colored, square)]);
            }
        }
        vector::update_many(&mut accumulator.hidden[color.index()].0, &mut cached.hidden.0, &added, &removed);
        cached.board = *board;
        accumulator.current[color.index()] = true;
    }
}

impl Accumulator {
    /// Applies the move that led here to one side's hidden layer. See [`vector::update`] for `then`.
    #[inline(always)]
    fn update_from(
        &mut self,
        parent: &Self,
        weights: &Weights,
        side: usize,
        then: impl FnMut(usize, &Block),
    ) {
        let (view, delta) = (self.views[side], self.delta);
        let (before, after) = (&parent.hidden[side].0, &mut self.hidden[side].0);
        let row = |(colored, square): Placed| &weights.inputs[view.input(colored, square)];
        let (added, removed) = (row(delta.added), row(delta.removed));
        match (delta.also_removed, delta.also_added) {
            (None, _) => vector::update(after, before, [added], [removed], then),
            (Some(victim), None) => vector::update(after, before, [added], [removed, row(victim)], then),
            (Some(from), Some(to)) => {
                vector::update(after, before, [added, row(to)], [removed, row(from)], then);
            }
        }
        self.current[side] = true;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Rules;
    use crate::chess::cpu::{Portable, dispatch};

    /// Plays at random, takes moves back, and asks for only some values, as a search does.
    fn assert_updates_match_the_definition(simd: impl Simd, network: &Arc<Network>, start: Position) {
        let mut random = fastrand::Rng::with_seed(start.key());
        let mut accumulators = Accumulators::new(network.clone());
        accumulators.reset(&start);
        let mut path = vec![start];
        for _ in 0..3000 {
            let position = path[path.len() - 1];
            if random.bool() {
                assert_eq!(
                    accumulators.evaluate_with(simd, &position),
                    network.evaluate(&position),
                    "{position:?}"
                );
            }
            match random.choice(position.legal_moves()) {
                Some(mv) if path.len() == 1 || random.usize(..60) > path.len() => {
                    let mover = position.board().colored_piece_at(mv.from()).unwrap();
                    accumulators.push(Delta::of(mover, mv, position.captured_by(mv)));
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
        noise.weights_mut().inputs.as_flattened_mut().fill_with(|| random.i8(..) >> random.u8(..8));
        for head in &mut noise.weights_mut().heads {
            head.direct.as_flattened_mut().fill_with(|| random.i16(..));
            head.pooling.as_flattened_mut().as_flattened_mut().fill_with(|| random.i8(..));
            bytemuck::bytes_of_mut(&mut head.second).fill_with(|| random.u8(..));
        }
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
                #[cfg(target_arch = "x86_64")]
                if let Some(avx512) = Avx512::detect() {
                    assert_updates_match_the_definition(avx512, &network, start);
                }
            }
        }
    }
}
