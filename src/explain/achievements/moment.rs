//! Going through a line, one of a side's moves at a time.

use super::{AchievementKind, attack, position, trades};
use crate::chess::Square;
use crate::engine::Score;
use crate::explain::board::exchange::profit;
use crate::explain::board::replay::{Placed, Ply, origin};
use crate::explain::effects::{self, Effect, EffectKind};
use crate::explain::evaluation::negated;

pub(super) type Finder = fn(&Moment) -> Option<Found>;

/// One move of a line that starts with the move in question, or with its rival.
pub(super) struct Moment<'a> {
    pub(super) line: &'a [Ply],
    pub(super) index: usize,
    pub(super) ply: &'a Ply,
    pub(super) effects: Vec<Effect>,
    /// The line's score, for the side that makes this move.
    pub(super) score: Score,
    /// What the first move of either line takes at least, which is no gain.
    pub(super) owed: i32,
}

/// An achievement as one move shows it.
pub(super) struct Found {
    pub(super) kind: AchievementKind,
    pub(super) pieces: Vec<Placed>,
    /// Where the piece concerned stood before the line, to know it by in the other.
    pub(super) origin: Square,
    /// The places in the line of the moves that bring it about.
    pub(super) indices: Vec<usize>,
    /// How many plies show it.
    pub(super) end: usize,
    /// What it is usually worth, in centipawns.
    pub(super) usual: f32,
}

impl Moment<'_> {
    /// The ply that comes `count` after this one.
    pub(super) fn later(&self, count: usize) -> Option<&Ply> {
        self.line.get(self.index + count)
    }

    pub(super) fn earlier(&self) -> Option<&Ply> {
        self.line[..self.index].last()
    }

    /// Whether the reply takes the piece that moves.
    pub(super) fn is_taken_at_once(&self) -> bool {
        self.later(1).is_some_and(|reply| reply.takes_on(self.ply.to))
    }

    /// Whether the piece on `square` got there during the line. What comes of that depends on the defence.
    pub(super) fn has_moved_to(&self, square: Square) -> bool {
        self.line[..self.index].iter().skip(1).any(|earlier| earlier.to == square)
    }

    /// Whether the move in question put a piece of the other side's on `square`.
    pub(super) fn is_target_of_bad_move(&self, square: Square) -> bool {
        self.index % 2 == 1 && self.line[0].to == square
    }

    /// Whether each of the other side's answers so far has been to a check, a capture or an attack.
    pub(super) fn is_forced(&self) -> bool {
        let is_answer =
            |ply: &Ply| ply.before.is_check() || ply.gain() > 0 || profit(ply.before.board(), ply.from) > 0;
        self.line[..self.index].iter().skip(1 + self.index % 2).step_by(2).all(is_answer)
    }

    /// The pieces of its effects of these `kinds`.
    pub(super) fn pieces_of(&self, kinds: &[EffectKind]) -> Vec<Placed> {
        self.effects.iter().filter(|effect| kinds.contains(&effect.kind)).map(|effect| effect.piece).collect()
    }

    pub(super) fn effect(&self, kind: EffectKind) -> Option<Placed> {
        self.pieces_of(&[kind]).first().copied()
    }

    /// An achievement that takes `plies`, from this one on, to show. The first of `pieces` stands where it does before
    /// this move, or is the one that moves.
    pub(super) fn found(
        &self,
        kind: AchievementKind,
        pieces: Vec<Placed>,
        plies: usize,
        usual: f32,
    ) -> Option<Found> {
        let first = *pieces.first()?;
        let square = if first == self.ply.moved() && self.ply.victim() != Some(first) {
            self.ply.from
        } else {
            first.square
        };
        let (origin, end) =
            (origin(&self.line[..self.index], square), (self.index + plies).min(self.line.len()));
        Some(Found { kind, pieces, origin, indices: vec![self.index], end, usual })
    }
}

/// All that the side which plays ply `first` of `line` achieves before ply `end`. `score` is that of the first mover.
pub(super) fn find(
    previous: Option<&Ply>,
    line: &[Ply],
    (score, owed): (Score, i32),
    first: usize,
    end: usize,
) -> Vec<Found> {
    let score = if first == 0 { score } else { negated(score) };
    let mut all: Vec<Found> = Vec::new();
    for index in (first..line.len().min(end)).step_by(2) {
        let previous = line[..index].last().or(previous);
        let mut effects = effects::find(previous, &line[index..]);
        // An attack is no less real for being met by a trade.
        let unanswered = effects::find(previous, &line[index..=index]);
        let more: Vec<_> = unanswered
            .into_iter()
            .filter(|one| {
                one.kind == EffectKind::Attacks && effects.iter().all(|other| other.piece != one.piece)
            })
            .collect();
        effects.extend(more.into_iter().filter(|_| line[index].captured.is_none()));
        let moment = Moment { line, index, ply: &line[index], effects, score, owed };
        let finders = attack::FINDERS.iter().chain(&trades::FINDERS).chain(&position::FINDERS);
        for one in finders.filter_map(|find| find(&moment)) {
            let is_begun = |begun: &&mut Found| {
                begun.kind == one.kind
                    && one.kind.is_gradual()
                    && (begun.origin == one.origin || one.kind.is_general())
            };
            let is_mate_threat = |found: &Found| {
                found.kind == AchievementKind::AttacksKing && line[found.indices[0]].threatens_mate()
            };
            match all.iter_mut().find(is_begun) {
                // A threat of mate is what an attack comes to, and says it all.
                Some(begun) if is_mate_threat(begun) => {}
                Some(begun) if is_mate_threat(&one) => {
                    *begun = Found { usual: begun.usual + one.usual, ..one }
                }
                Some(begun) => {
                    begun.indices.push(index);
                    (begun.pieces, begun.end, begun.usual) =
                        (one.pieces, one.end, begun.usual + 0.7 * one.usual);
                }
                None => all.push(one),
            }
        }
    }
    all
}
