//! A position's moves in the order that the tables put them, given the game's clock and repetitions.

use std::cmp::Reverse;

use super::{Tablebase, TablebaseProbe};
use crate::chess::{Color, Move, Piece, Position};
use crate::engine::search::{FIFTY_MOVES, Repetitions};

pub(in crate::engine) const WIN: i32 = 2;
pub(in crate::engine) const LOSS: i32 = -WIN;
/// How many more of its own moves the winner looks through for a repetition that it cannot avoid.
const LOOKAHEAD: u32 = 3;
/// The most positions to rank while it does.
const LOOKAHEAD_PROBES: u32 = 200;

/// A move, with the verdict on playing it.
#[derive(Clone, Copy)]
pub(in crate::engine) struct RankedMove {
    pub(in crate::engine) mv: Move,
    pub(in crate::engine) probe: TablebaseProbe,
    /// As `probe.wdl`, but 0 if the move ends in a third repetition.
    pub(in crate::engine) result: i32,
}

pub(in crate::engine) struct Ranking {
    /// The position's own distance to zeroing.
    pub(in crate::engine) dtz: i32,
    /// Best first: the winner hastens the next capture or pawn move, and the loser puts it off.
    pub(in crate::engine) moves: Vec<RankedMove>,
}

/// Whether a win here has to be a mate with no capture or pawn move on the way: a bare king against
/// one piece or two minor ones. The distance to zeroing is then the distance to mate.
pub(in crate::engine) fn can_only_end_in_mate(position: &Position) -> bool {
    let board = position.board();
    let minors = (board.pieces(Piece::Knight) | board.pieces(Piece::Bishop)).count();
    Color::ALL.into_iter().any(|color| !board.side(color).has_several())
        && board.pieces(Piece::Pawn).is_empty()
        && matches!((board.occupied().count(), minors), (3, _) | (4, 2))
}

fn rate(position: &Position, mv: Move, mut dtz: i32) -> RankedMove {
    // A mate takes its winner an odd number of plies and its loser an even one, which undoes any rounding.
    if can_only_end_in_mate(position) && (dtz % 2 == 0) == (dtz > 0) {
        dtz += dtz.signum();
    }
    let plies = dtz.unsigned_abs();
    let in_time = plies == 1 || plies.saturating_add(position.halfmove_clock()) <= FIFTY_MOVES;
    let wdl = dtz.signum() * if in_time { WIN } else { 1 };
    RankedMove { mv, probe: TablebaseProbe { wdl, dtz }, result: wdl }
}

impl Ranking {
    fn sort(&mut self, position: &Position) {
        // Among equals, a queen before an underpromotion, and the larger capture.
        let gain = |mv: Move| (mv.promotion().map(Piece::index), position.captured_by(mv).map(Piece::index));
        self.moves.sort_by_key(|rated| (Reverse(rated.result), rated.probe.dtz, Reverse(gain(rated.mv))));
    }
}

impl Tablebase {
    fn rank_by_clock(&self, position: &Position) -> Option<Ranking> {
        let distances = self.distances(position)?;
        let moves = distances.moves.into_iter().map(|(mv, dtz)| rate(position, mv, dtz)).collect();
        let mut ranking = Ranking { dtz: distances.position, moves };
        ranking.sort(position);
        Some(ranking)
    }

    /// Ranks the `allowed` moves. None if the position has no table, or no move.
    pub(in crate::engine) fn rank(
        &self,
        position: &Position,
        repetitions: &Repetitions,
        allowed: &[Move],
    ) -> Option<Ranking> {
        let mut ranking = self.rank_by_clock(position)?;
        ranking.moves.retain(|rated| allowed.contains(&rated.mv));
        if repetitions.has_repeated() {
            let mut lookahead = Lookahead { tablebase: self, repetitions, probes: LOOKAHEAD_PROBES };
            for rated in &mut ranking.moves {
                let next = position.after(rated.mv);
                if repetitions.is_threefold(&next)
                    || (rated.result == WIN && lookahead.can_repeat(&next, LOOKAHEAD))
                {
                    rated.result = 0;
                }
            }
            ranking.sort(position);
        }
        Some(ranking)
    }

    /// Ranks the `allowed` moves by their results alone, as if the clock were at zero. None if the position
    /// has no table, or a promotion leads out of the tables.
    pub(in crate::engine) fn rank_by_result(
        &self,
        position: &Position,
        repetitions: &Repetitions,
        allowed: &[Move],
    ) -> Option<Vec<RankedMove>> {
        self.result(position)?;
        let rate = |&mv: &Move| {
            let next = position.after(mv);
            let wdl = match () {
                _ if next.is_checkmate() => WIN,
                _ if next.is_insufficient_material() => 0,
                _ => -self.result(&next)?,
            };
            let result = if repetitions.is_threefold(&next) { 0 } else { wdl };
            Some(RankedMove { mv, probe: TablebaseProbe { wdl, dtz: 0 }, result })
        };
        let mut moves: Vec<_> = allowed.iter().map(rate).collect::<Option<_>>()?;
        moves.sort_by_key(|rated| Reverse(rated.result));
        Some(moves)
    }

    /// `first` and the best play after it, to mate or for `most` plies.
    pub(in crate::engine) fn line(
        &self,
        root: &Position,
        repetitions: &Repetitions,
        first: Move,
        most: usize,
    ) -> Vec<Move> {
        let (mut line, mut position) = (vec![first], root.after(first));
        while line.len() < most
            && !repetitions.is_threefold(&position)
            && position.halfmove_clock() < FIFTY_MOVES
            && let Some(ranking) = self.rank_by_clock(&position)
        {
            let mut moves = ranking.moves.iter().map(|rated| rated.mv);
            let Some(best) = moves.clone().find(|&mv| position.after(mv).is_checkmate()).or(moves.next())
            else {
                break;
            };
            line.push(best);
            position = position.after(best);
        }
        line
    }
}

struct Lookahead<'a> {
    tablebase: &'a Tablebase,
    repetitions: &'a Repetitions,
    probes: u32,
}

impl Lookahead<'_> {
    /// Whether the loser, to move, can bring about a third repetition within `moves` of the winner's.
    fn can_repeat(&mut self, position: &Position, moves: u32) -> bool {
        // Nothing from before a capture or pawn move can come again.
        position.halfmove_clock() > 0
            && position.legal_moves().into_iter().any(|defence| {
                let next = position.after(defence);
                self.repetitions.is_threefold(&next) || (moves > 0 && self.cannot_escape(&next, moves - 1))
            })
    }

    /// Whether each winning move lets the loser repeat. False once the probes are spent.
    fn cannot_escape(&mut self, position: &Position, moves: u32) -> bool {
        if position.halfmove_clock() == 0 || self.probes == 0 {
            return false;
        }
        self.probes -= 1;
        self.tablebase.rank_by_clock(position).is_some_and(|ranking| {
            ranking.moves.iter().filter(|rated| rated.result == WIN).all(|rated| {
                let next = position.after(rated.mv);
                self.repetitions.is_threefold(&next) || self.can_repeat(&next, moves)
            })
        })
    }
}
