//! The features of a move that are cheap to find. Every legal move gets these.

use super::{Encoder, count, distance, kind, kind_or_none, stake};
use crate::chess::cpu::Portable;
use crate::chess::{Bitboard, Move, Piece, Square, attacks};
use crate::engine::human::attack_map::{cheapest, exchange, reach, worth};
use crate::engine::human::inputs::{Choice, Inputs, either};

/// What many of a move's features are made from.
#[derive(Clone, Copy)]
pub(in crate::engine::human) struct MoveFacts {
    pub(in crate::engine::human) mv: Move,
    pub(super) piece: Piece,
    pub(super) from: Square,
    /// Where the piece lands: for castling, the king.
    pub(super) to: Square,
    pub(super) captured: Option<Piece>,
    /// The pawns won once the exchange on the square is over.
    pub(super) profit: i32,
    /// What the piece attacks from there.
    pub(super) reach: Bitboard,
    pub(super) check: bool,
}

impl MoveFacts {
    pub(super) fn safe(&self) -> Choice {
        either(self.profit >= 0)
    }

    pub(super) fn captures(&self) -> Choice {
        either(self.captured.is_some())
    }
}

impl Encoder<'_> {
    pub(in crate::engine::human) fn facts(&self, mv: Move) -> MoveFacts {
        let (position, board) = (&self.situation.position, &self.now.board);
        let (from, piece) = (mv.from(), board.piece_on(mv.from()));
        let (to, profit) = match mv.castling_side() {
            Some(side) => (side.king_to(self.us), 0),
            None => (mv.to(), exchange(board, from, mv.to()) + i32::from(mv.is_en_passant())),
        };
        let reach = reach(self.us, mv.promotion().unwrap_or(piece), to, board.occupied() ^ from.bitboard());
        let check = reach.contains(position.king(!self.us));
        MoveFacts { mv, piece, from, to, captured: position.captured_by(mv), profit, reach, check }
    }

    /// The first two inputs are the piece with its two squares, which the network also uses alone.
    pub(in crate::engine::human) fn describe_move(&self, facts: &MoveFacts, inputs: &mut Inputs) {
        let MoveFacts { mv, from, to, captured, profit, .. } = *facts;
        let (piece, position) = (kind(facts.piece), &self.situation.position);
        // No pawn moves to its own first rank, so castling takes those inputs.
        let castles = mv.castling_side().is_some();
        inputs.one([if castles { kind(Piece::Pawn) } else { piece }, self.square(to)]);
        inputs.one([piece, self.square(from)]);

        let (files, ranks) = self.offset(from, to);
        inputs.one([piece, ((ranks.clamp(-4, 4) + 4) as usize, 9), (files.unsigned_abs() as usize, 4)]);
        inputs.when(captured.is_some(), [piece, (captured.map_or(0, Piece::index), 5), facts.safe()]);
        inputs.one([stake(profit.abs()), facts.safe(), facts.captures(), either(facts.check)]);
        inputs.when(facts.check, [piece, facts.safe(), either(distance(to, position.king(!self.us)) == 1)]);
        inputs.each([5], mv.promotion().map(|piece| [piece.index()]));
        inputs.when(mv.is_en_passant(), []);
        inputs.when(position.checkers().any(), [piece, facts.captures(), facts.safe()]);
        inputs.one([piece, (distance(to, position.king(!self.us)), 8)]);
        inputs.when(
            facts.piece == Piece::Pawn && self.is_passed(to),
            [(self.square(to).0 / 8, 8), facts.safe()],
        );
        self.describe_safety(facts, inputs);
        self.describe_threats(facts, inputs);
        self.describe_history(facts, inputs);
    }

    /// Whether a pawn of the mover's on `square` has no enemy pawn to get past.
    fn is_passed(&self, square: Square) -> bool {
        let enemies = self.now.board.side(!self.us) & self.now.board.pieces(Piece::Pawn);
        enemies
            .into_iter()
            .map(|enemy| self.offset(square, enemy))
            .all(|(files, ranks)| files.abs() > 1 || ranks <= 0)
    }

    /// The attackers and defenders of both squares, and what the move does for pieces that hang.
    fn describe_safety(&self, facts: &MoveFacts, inputs: &mut Inputs) {
        let (us, board, piece) = (self.us, &self.now.board, kind(facts.piece));
        let others = board.occupied() ^ facts.from.bitboard();
        for square in [facts.from, facts.to] {
            let attackers = board.attackers_through(Portable, square, others) & others;
            let (ours, theirs) = (attackers & board.side(us), attackers & board.side(!us));
            let weakest = cheapest(board, theirs).map(|(piece, _)| piece);
            inputs.one([piece, kind_or_none(weakest), count(ours, 2)]);
            inputs.when(theirs.any(), [count(ours, 4), count(theirs, 4), facts.captures()]);
        }
        let hanging = self.now.hanging(us);
        let (own, rest) = (self.now.loss(facts.from), hanging & !facts.from.bitboard());
        inputs.when(
            own > 0,
            [stake(own), facts.safe(), facts.captures(), either(self.hung_earlier(facts.from))],
        );
        let defends =
            (facts.reach & rest).into_iter().any(|square| !self.now.reach(facts.from).contains(square));
        let removes = (self.threateners | self.threat_lines).contains(facts.to);
        inputs.when(
            rest.any(),
            [stake(self.now.worst(rest)), either(defends), either(removes), facts.captures()],
        );
    }

    /// What the piece newly attacks.
    fn describe_threats(&self, facts: &MoveFacts, inputs: &mut Inputs) {
        let board = &self.now.board;
        let targets = facts.reach & board.side(!self.us) & !self.now.reach(facts.from);
        let pays = |&square: &Square| {
            !self.now.attacked(!self.us).contains(square)
                || worth(board.piece_on(square)) > worth(facts.piece)
        };
        let threats: Bitboard = targets.into_iter().filter(pays).collect();
        let victims = (targets & !board.pieces(Piece::King)).into_iter();
        let victim = |square| {
            [
                facts.piece.index(),
                board.piece_on(square).index(),
                threats.contains(square).into(),
                facts.safe().0,
            ]
        };
        inputs.each([6, 5, 2, 2], victims.map(victim));
        inputs.when(threats.has_several(), [kind(facts.piece), facts.safe(), either(facts.check)]);
    }

    /// How the move follows from the last ones.
    fn describe_history(&self, facts: &MoveFacts, inputs: &mut Inputs) {
        let (history, piece) = (&self.situation.history, kind(facts.piece));
        let took = either(history.back(1).is_some_and(|(before, mv)| before.captured_by(*mv).is_some()));
        let (known, last) = (self.last_to.is_some(), self.last_to.unwrap_or(facts.to));
        inputs.when(known, [(distance(last, facts.to), 6), took, facts.captures(), facts.safe()]);
        let (flees, hits) = (self.now.reach(last).contains(facts.from), facts.reach.contains(last));
        inputs.when(known && (flees || hits), [piece, either(flees), either(hits), facts.safe()]);
        for plies in [2, 4] {
            let own = history.back(plies).map(|&(_, mv)| mv).filter(|mv| mv.to() == facts.from);
            let returns = own.is_some_and(|mv| mv.from() == facts.to);
            inputs.when(own.is_some(), [piece, either(returns), facts.captures()]);
        }
        // A move that was passed over a turn ago is likely to be passed over again.
        let passed_over = self.earlier.as_ref().is_some_and(|earlier| {
            let pushes = facts.piece == Piece::Pawn && facts.captured.is_none();
            let path = attacks::between(facts.from, facts.to);
            earlier.board.side(self.us).contains(facts.from)
                && earlier.board.piece_at(facts.to) == self.now.board.piece_at(facts.to)
                && (earlier.reach(facts.from).contains(facts.to)
                    || (pushes && (path & earlier.board.occupied()).is_empty()))
        });
        let gain = (facts.profit.signum() + 1) as usize;
        inputs.when(
            self.earlier.is_some(),
            [either(passed_over), (gain, 3), facts.captures(), either(facts.check)],
        );
    }
}
