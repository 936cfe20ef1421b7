//! The features that all of a position's moves share.

use super::{Encoder, SCORES, Situation, count, kind_or_none, stake};
use crate::chess::{Bitboard, CastlingSide, Color, Piece};
use crate::engine::human::attack_map::worth;
use crate::engine::human::inputs::{Inputs, either};
use crate::engine::human::lookahead::QuickEval;

impl Encoder<'_> {
    /// The player, the stage of the game, and what is at stake.
    pub(in crate::engine::human) fn describe_context(&self, inputs: &mut Inputs) {
        let Situation { position, history, rating, pool } = self.situation;
        let (us, board) = (self.us, position.board());
        inputs.curve((*rating).into(), [600, 1000, 1400, 1800, 2200, 2700]);
        inputs.amount(self.situation.skill());
        inputs.amount(if pool.foreign { self.situation.skill() } else { 0.0 });
        inputs.one([either(pool.foreign), either(pool.blitz)]);
        inputs.one([either(us == Color::White), either(self.last_to.is_some())]);
        // A position that comes without its moves often has no true counters either.
        let known = |number: u32| if self.last_to.is_some() { number.min(100) as i32 } else { -1 };
        inputs.curve(known(position.fullmove_number()), [-1, 0, 4, 8, 14, 25, 45]);
        inputs.curve(known(position.halfmove_clock()), [-1, 0, 4, 20]);

        let pieces = board.occupied() & !board.pieces(Piece::King);
        let material =
            |squares: Bitboard| squares.into_iter().map(|square| worth(board.piece_on(square))).sum::<i32>();
        inputs.curve(material(pieces & !board.pieces(Piece::Pawn)), [0, 10, 24, 44, 62]);
        inputs.curve(
            material(pieces & board.side(us)) - material(pieces & board.side(!us)),
            [-12, -4, -1, 0, 1, 4, 12],
        );
        inputs.one([us, !us].map(|color| count(board.side(color) & board.pieces(Piece::Queen), 2)));
        for color in [us, !us] {
            inputs.one(CastlingSide::ALL.map(|side| either(position.castling_rook(color, side).is_some())));
            let hanging = self.now.hanging(color);
            let old = hanging.into_iter().all(|square| self.hung_earlier(square));
            inputs.one([stake(self.now.worst(hanging)), count(hanging, 3), either(old)]);
        }
        inputs.when(position.checkers().any(), []);
        let last = history.back(1);
        let moved = last.map(|(before, mv)| before.board().piece_on(mv.from()));
        inputs
            .one([kind_or_none(moved), kind_or_none(last.and_then(|(before, mv)| before.captured_by(*mv)))]);
    }

    /// Who is better, and what the other side threatens.
    pub(in crate::engine::human) fn describe_evaluation(
        &self,
        quick_eval: &QuickEval,
        best: i32,
        inputs: &mut Inputs,
    ) {
        inputs.curve(best, SCORES);
        inputs.curve(best - quick_eval.eval, SCORES);
        inputs.curve(best + quick_eval.waiter.score, SCORES);
        inputs.one([
            either(quick_eval.mover.mates),
            either(quick_eval.waiter.mates),
            (quick_eval.waiter.safe_checks, 3),
        ]);
        inputs.curve(quick_eval.mover.moves as i32, [1, 6, 20, 35, 55]);
    }

    /// Where each piece stands, and where the last two moves went.
    pub(in crate::engine::human) fn describe_board(&self, inputs: &mut Inputs) {
        let pieces = self.now.board.occupied().into_iter();
        inputs.each([12, 64], pieces.map(|square| [self.occupant(square), self.square(square).0]));
        for plies in [1, 2] {
            let step = self.situation.history.back(plies);
            let arrival =
                step.map(|(before, mv)| [before.board().piece_on(mv.from()).index(), self.square(mv.to()).0]);
            inputs.each([6, 64], arrival);
        }
    }
}
