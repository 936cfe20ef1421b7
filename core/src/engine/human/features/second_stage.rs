//! The features of a move that need it to be played out. Only the shortlisted moves get these.

use super::{Encoder, MoveFacts, SCORES, count, distance, kind, stake};
use crate::chess::{Bitboard, Piece, Square, attacks};
use crate::engine::human::attack_map::{AttackMap, cheapest, reach};
use crate::engine::human::inputs::{Inputs, either};
use crate::engine::human::lookahead::QuickEval;

/// Knots for the centipawns by which a move falls short of another.
const LOSSES: [i32; 10] = [0, 10, 25, 50, 90, 150, 250, 400, 700, 1500];

/// How a move compares with the others on the shortlist.
pub(in crate::engine::human) struct Ranking<'a> {
    /// The quick evaluation before any move.
    pub(in crate::engine::human) before: &'a QuickEval,
    /// That after each move, in the first stage's order.
    pub(in crate::engine::human) quick_evals: &'a [QuickEval],
    /// This move's place among those.
    pub(in crate::engine::human) place: usize,
    /// Its probability by the first stage.
    pub(in crate::engine::human) share: f32,
    /// That of the other moves of its piece, and of the other moves to its square.
    pub(in crate::engine::human) rivals: [f32; 2],
}

/// Winning chances in thousandths, from -1000 to 1000, by a curve that needs no exponential.
fn chances(centipawns: i32) -> i32 {
    1000 * centipawns / (centipawns.abs() + 300)
}

impl Encoder<'_> {
    pub(in crate::engine::human) fn describe_shortlisted(
        &self,
        facts: &MoveFacts,
        ranking: &Ranking,
        inputs: &mut Inputs,
    ) {
        let next = self.situation.position.after(facts.mv);
        let after = AttackMap::of(next.board());
        inputs.amount(self.situation.skill());
        self.describe_ranking(ranking, inputs);
        self.describe_replies(facts, &ranking.quick_evals[ranking.place], next.checkers(), inputs);
        self.describe_hanging(facts, &after, inputs);
        self.describe_contacts(facts, &after, inputs);
        self.describe_activity(facts, &after, inputs);
        self.describe_surroundings(facts, inputs);
    }

    /// The move's scores, beside those of the other moves.
    fn describe_ranking(&self, ranking: &Ranking, inputs: &mut Inputs) {
        let Ranking { before, quick_evals, place, .. } = *ranking;
        let quick_eval = &quick_evals[place];
        let (score, eval) = (-quick_eval.mover.score, -quick_eval.eval);
        let rivals =
            || quick_evals.iter().enumerate().filter(|&(other, _)| other != place).map(|(_, rival)| rival);
        let best_rival = rivals().map(|rival| -rival.mover.score).max().unwrap_or(score);
        let best_eval = rivals().map(|rival| -rival.eval).fold(eval, i32::max);
        let shortfall = (chances(best_rival) - chances(score)).max(0);
        inputs.curve(best_rival - score, LOSSES);
        inputs.curve(score - best_rival, LOSSES);
        inputs.curve(shortfall, LOSSES);
        inputs.amount(self.situation.skill() * shortfall.min(500) as f32 / 250.0);
        inputs.curve(best_eval - eval, LOSSES);
        inputs.curve(eval - score, LOSSES);
        inputs.curve(score - before.eval, SCORES);
        inputs.curve(quick_eval.waiter.score - score, SCORES);
        inputs.one([(rivals().filter(|rival| -rival.mover.score > score).count(), 6)]);
        inputs.one([(place, 6)]);
        inputs.curve((ranking.share * 1000.0) as i32, [0, 20, 50, 120, 250, 500, 1000]);
        ranking.rivals.into_iter().for_each(|share| inputs.amount(2.0 * share));
        inputs.when(
            before.waiter.mates || quick_eval.mover.mates,
            [either(before.waiter.mates), either(quick_eval.mover.mates)],
        );
        inputs.one([(before.waiter.safe_checks, 3), (quick_eval.mover.safe_checks, 3)]);
        inputs.one([(before.mover.safe_checks, 3), (quick_eval.waiter.safe_checks, 3)]);
    }

    /// Checks, mates and stalemates.
    fn describe_replies(
        &self,
        facts: &MoveFacts,
        quick_eval: &QuickEval,
        checkers: Bitboard,
        inputs: &mut Inputs,
    ) {
        let discovered = either((checkers & !facts.to.bitboard()).any());
        inputs.when(checkers.any(), [(quick_eval.mover.moves, 6), discovered, facts.safe()]);
        inputs.when(quick_eval.mover.moves == 0, [count(checkers, 2)]);
        inputs.when(quick_eval.waiter.mates, [kind(facts.piece), facts.safe()]);
    }

    /// What hangs after the move, on both sides, and what no longer does.
    fn describe_hanging(&self, facts: &MoveFacts, after: &AttackMap, inputs: &mut Inputs) {
        let (us, board) = (self.us, &after.board);
        // 0 for the piece that moved, then: hangs only now, since the last move, or for longer.
        let age = |square: Square| match self.now.loss(square) > 0 {
            _ if square == facts.to => 0,
            false => 1,
            true => 2 + usize::from(self.hung_earlier(square)),
        };
        let victim = |square| [board.piece_on(square).index(), stake(after.loss(square)).0 - 1, age(square)];
        inputs.each([5, 4, 4], after.hanging(us).into_iter().map(victim));
        inputs.each([5, 4, 4], after.hanging(!us).into_iter().map(victim));
        let saved = self.now.hanging(us) & !after.hanging(us) & !facts.from.bitboard();
        let rescue = |square| {
            [stake(self.now.loss(square)).0 - 1, facts.piece.index(), self.hung_earlier(square).into()]
        };
        inputs.each([4, 6, 2], saved.into_iter().map(rescue));
        inputs.one([
            stake(after.worst(board.side(us))),
            stake(after.worst(board.side(!us))),
            facts.captures(),
        ]);

        // A capture from afar, or backwards, is the one that gets overlooked.
        let worst = after.hanging(us).into_iter().max_by_key(|&square| after.loss(square));
        let capture = worst.and_then(|square| {
            let (taker, from) = cheapest(board, board.attackers(square, !us))?;
            let backwards = self.offset(from, square).1 > 0;
            Some([
                taker.index(),
                distance(from, square) - 1,
                backwards.into(),
                (Some(from) == self.last_to).into(),
            ])
        });
        inputs.each([6, 4, 2, 2], capture);
    }

    /// The pieces that the moved one starts and stops touching, and those that it lines up with.
    fn describe_contacts(&self, facts: &MoveFacts, after: &AttackMap, inputs: &mut Inputs) {
        let (us, board, mover) = (self.us, &self.now.board, facts.piece.index());
        let others = board.occupied() & !(facts.from.bitboard() | facts.to.bitboard());
        let (old, new) = (self.now.reach(facts.from) & others, facts.reach & others);
        let contact = |square: Square| {
            let pressed = self.now.attacked(!board.color_on(square)).contains(square);
            [mover, self.occupant(square), pressed.into()]
        };
        inputs.each([6, 12, 2], (new & !old).into_iter().map(contact));
        inputs.each([6, 12], (old & !new).into_iter().map(|square| [mover, self.occupant(square)]));
        let uncovered = after.attacked(us) & !self.now.attacked(us) & !facts.reach & board.side(!us);
        inputs.each([6], uncovered.into_iter().map(|square| [board.piece_on(square).index()]));

        // Pins and skewers that the move makes.
        let behind = reach(us, facts.piece, facts.to, others & !new) & others & !new & board.side(!us);
        let lined_up = behind.into_iter().filter_map(|square| {
            let front = (attacks::between(facts.to, square) & new).first()?;
            Some([self.occupant(front), board.piece_on(square).index()])
        });
        inputs.each([12, 6], lined_up);
        // Pins that it makes or ends against its own king and queens.
        let pins = |map: &AttackMap| -> usize {
            let board = &map.board;
            let royals = board.side(us) & (board.pieces(Piece::King) | board.pieces(Piece::Queen));
            let pinners = |royal| {
                let sliders = (attacks::bishop_rays(royal) & board.pieces(Piece::Bishop))
                    | (attacks::rook_rays(royal) & board.pieces(Piece::Rook));
                let shields =
                    move |&slider: &Square| (attacks::between(royal, slider) & board.occupied()).count() == 1;
                (sliders & board.side(!us)).into_iter().filter(shields)
            };
            royals.into_iter().flat_map(pinners).count()
        };
        inputs.one([(pins(&self.now), 3), (pins(after), 3)]);
    }

    /// Room to move, files, and play around the kings.
    fn describe_activity(&self, facts: &MoveFacts, after: &AttackMap, inputs: &mut Inputs) {
        let (us, board, piece) = (self.us, &self.now.board, kind(facts.piece));
        let position = &self.situation.position;
        let pawns = |color| board.side(color) & board.pieces(Piece::Pawn);
        for (map, square) in [(&self.now, facts.from), (after, facts.to)] {
            let free = map.reach(square) & !map.board.side(us) & !map.attacked(!us);
            inputs.one([piece, ((free.count() as usize).div_ceil(2), 6)]);
            let file = square.file().bitboard() & !facts.from.bitboard();
            inputs.one([piece, count(pawns(us) & file, 2), count(pawns(!us) & file, 2)]);
        }
        let advanced = pawns(!us).shift((!us).forward()) & !after.board.occupied();
        inputs.when(attacks::pawns(!us, advanced).contains(facts.to), [piece]);
        for (color, zone) in [(us, position.king(!us)), (!us, position.king(us))] {
            let change =
                |squares| (after.pressure(color, squares) - self.now.pressure(color, squares)) as f32;
            inputs.amount(change(Bitboard::FULL) / 6.0);
            inputs.amount(change(attacks::king(zone)) / 2.0);
        }
        let (ours, theirs) = (position.king(us), position.king(!us));
        let flights = |map: &AttackMap| attacks::king(theirs) & !map.board.side(!us) & !map.attacked(us);
        inputs.one([count(flights(&self.now), 4), count(flights(after), 4)]);
        let (files, ranks) = self.offset(theirs, facts.to);
        let near = distance(theirs, facts.to) <= 3;
        inputs.when(near, [piece, (files.unsigned_abs() as usize, 4), ((ranks + 3) as usize, 7)]);
        inputs.one([piece, (distance(ours, facts.from), 4), (distance(ours, facts.to), 4)]);
        // Moves that the mover's own last one prepared.
        let own = self.situation.history.back(2).map(|&(_, mv)| mv);
        let path = attacks::between(facts.from, facts.to) | facts.to.bitboard();
        let cleared = own.is_some_and(|mv| path.contains(mv.from()));
        let supported =
            own.is_some_and(|mv| mv.to() != facts.from && self.now.reach(mv.to()).contains(facts.to));
        inputs.when(cleared || supported, [piece, either(cleared), either(supported), facts.captures()]);
    }

    /// The pieces near the square left and the square reached.
    fn describe_surroundings(&self, facts: &MoveFacts, inputs: &mut Inputs) {
        let others = self.now.board.occupied() & !(facts.from.bitboard() | facts.to.bitboard());
        let pawn = usize::from(facts.piece == Piece::Pawn);
        let seen_from = |centre: Square, radius: i32| {
            move |square: Square| {
                let (files, ranks) = self.offset(centre, square);
                [pawn, self.occupant(square), files.unsigned_abs() as usize, (ranks + radius) as usize]
            }
        };
        let around = attacks::kings(attacks::king(facts.to)) & others;
        inputs.each([2, 12, 3, 5], around.into_iter().map(seen_from(facts.to, 2)));
        inputs.each(
            [2, 12, 2, 3],
            (attacks::king(facts.from) & others).into_iter().map(seen_from(facts.from, 1)),
        );
    }
}
