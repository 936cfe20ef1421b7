//! What was better, and why.

use super::{Criticism, DECIDED};
use crate::chess::Piece;
use crate::explain::board::pieces::is_ending;
use crate::explain::text::audience::Audience;
use crate::explain::text::effects::phrases;
use crate::explain::text::idea::Idea;
use crate::explain::text::words::{list, paragraph, sentence};
use crate::explain::{Cause, Effect, EffectKind, FactorKind, FlawKind};

/// What the better move wins is told beside the main reason only if it takes at most this many plies.
const SHORT: usize = 5;
/// Up to this move, development is a reason even beside a tactic.
const OPENING: u32 = 10;

/// Why a move is good.
pub(super) enum Point {
    /// A predicate, with the move as its subject.
    Does(String),
    /// A clause about what follows.
    Then(String),
}

impl Point {
    /// What follows "X was better".
    fn explanatory(&self) -> String {
        match self {
            Self::Does(predicate) => format!(": it {predicate}"),
            Self::Then(clause) => format!(": {clause}"),
        }
    }

    /// What follows "misses X".
    pub(super) fn relative(&self) -> String {
        match self {
            Self::Does(predicate) => format!(", which {predicate}"),
            Self::Then(clause) => format!(", after which {clause}"),
        }
    }
}

impl Criticism<'_> {
    pub(super) fn advice(&self) -> String {
        let (better, mv) = (&self.bad.better, self.bad.better.first_move());
        let is_doomed = self.bad.cause == Cause::AllowsMate && self.is_decided();
        if let Some(result) = self.result_of_better().filter(|_| !is_doomed || better.material > 0) {
            return format!("{mv} was better: it {result}.");
        } else if self.flaw() == Some(FlawKind::IgnoresMateThreat) && better.mated.is_none() {
            return format!("{mv} would have stopped it.");
        } else if is_doomed {
            return format!("{mv} would have held out longer.");
        }
        let point = self.point_of_better();
        if point.is_none() && self.bad.cause == Cause::AllowsDraw && self.chances()[0] >= DECIDED {
            return format!("{mv} would have kept the win.");
        } else if better.is_least_loss
            && self.bad.cause == Cause::LosesMaterial
            && better.plies().get(1).is_some_and(|reply| reply.gain() > 1)
            && self.bad.lost_anyway.is_none()
        {
            return format!("{mv} would have lost less{}.", better.in_brackets(self.audience));
        }
        let is_bare = self.bad.cause == Cause::Positional && self.bad.allows.is_empty();
        let gain =
            self.gain_of_better().filter(|_| is_bare || point.is_none() || self.audience == Audience::Expert);
        let why = match point {
            Some(point) => point.explanatory(),
            None if is_bare && gain.is_none() => better.in_brackets(self.audience),
            None => String::new(),
        };
        paragraph([Some(format!("{mv} {}{why}.", self.comparison())), gain.map(sentence)])
    }

    /// In a decided game, engines disagree about one in five of the moves that give nothing away.
    pub(super) fn is_unsure(&self) -> bool {
        self.bad.cause == Cause::Positional && self.bad.known_results.is_none() && self.is_decided()
    }

    fn comparison(&self) -> &'static str {
        match self.chances() {
            _ if !self.is_unsure() => "was better",
            [_, after] if after > 50.0 => "may be more exact",
            _ => "may hold out longer",
        }
    }

    /// What the better line comes to, if that is its point: a quick win, a draw, or a sacrifice that the move shrank from.
    fn result_of_better(&self) -> Option<String> {
        let better = &self.bad.better;
        let is_quick =
            better.mate.is_some() || (better.shown().len() <= SHORT && better.plies()[0].is_forcing());
        // Where the move itself wins as much, the gain is not what sets the two apart.
        let is_gain = better.wins() && is_quick && self.bad.cause != Cause::Positional;
        let is_paid_for = better
            .compensation
            .iter()
            .any(|factor| factor.kind != FactorKind::Initiative || better.material < -1);
        let is_sacrifice = is_paid_for
            && better.material < self.bad.outcome.material.min(0)
            && better.plies().get(1).is_some_and(|reply| reply.takes_on(better.plies()[0].to));
        // Beside a mate, a pawn is not worth a word.
        let is_trifle = self.bad.cause == Cause::AllowsMate && better.mate.is_none() && better.material == 1;
        better
            .result(self.audience)
            .filter(|_| (is_gain && !is_trifle) || better.draw.is_some() || is_sacrifice)
    }

    /// What the better move does, and what comes of it.
    pub(super) fn point_of_better(&self) -> Option<Point> {
        let better = &self.bad.better;
        if let Some(result) = self.result_of_better() {
            return Some(Point::Does(result));
        }
        // In a pawn ending, the book's idea says more than where the king gets to.
        let is_by_the_book =
            [EffectKind::ReachesKeySquare, EffectKind::TakesOpposition, EffectKind::CatchesPawn]
                .iter()
                .any(|&kind| better.has(kind));
        let Some(idea) = Idea::of(&self.bad.misses, false, self.audience)
            .filter(|_| self.bad.cause == Cause::Positional && !is_by_the_book)
        else {
            return self.purpose_of_better(self.audience).map(Point::Does);
        };
        let does = if idea.now.is_empty() {
            let is_begun = |effect: &Effect| {
                self.bad
                    .misses
                    .iter()
                    .any(|one| one.plies[0] == 1 && one.kind.factor() == effect.kind.factor())
            };
            better.purpose(
                |effect| effect.kind != EffectKind::Checks && self.is_reason(effect) && !is_begun(effect),
                Audience::Beginner,
            )
        } else {
            // An achievement already says how the move attacks.
            let is_told = |piece| self.bad.misses.iter().any(|one| one.pieces.contains(piece));
            let besides = better.effects.iter().filter(|effect| {
                effect.kind > EffectKind::Checks && self.is_reason(effect) && !is_told(&effect.piece)
            });
            let besides = phrases(better, besides).into_iter().take(usize::from(idea.now.len() == 1));
            Some(list(idea.now.iter().cloned().chain(besides)))
        };
        Some(match does {
            Some(does) => Point::Does(format!("{does}{}", idea.sequel())),
            None => Point::Then(idea.clause()?),
        })
    }

    fn purpose_of_better(&self, audience: Audience) -> Option<String> {
        // A check is plain from the move, and alone it is no reason.
        self.bad
            .better
            .purpose(|effect| effect.kind != EffectKind::Checks && self.is_reason(effect), audience)
    }

    /// What the better line gains in a factor that nothing else has told of.
    pub(super) fn gain_of_better(&self) -> Option<String> {
        (self.bad.cause == Cause::Positional && self.bad.misses.is_empty()).then_some(())?;
        let reasons = self.bad.better.effects.iter().filter(|effect| self.is_reason(effect));
        let told: Vec<_> = reasons
            .map(|effect| effect.kind.factor())
            .chain([self.flaw().and_then(FlawKind::factor)])
            .collect();
        self.untold(true, &told)
    }

    /// Whether `effect` of the better move is a reason for it: the move itself does not do the same, and it is to the point.
    fn is_reason(&self, effect: &Effect) -> bool {
        let same_piece = self.plies[0].from == self.bad.better.moves[0].from();
        let is_shared = self.bad.outcome.effects.iter().any(|other| {
            other.kind == effect.kind
                && (other.piece == effect.piece || (same_piece && other.piece.square == self.plies[0].to))
        });
        let (factor, is_minor) = (
            effect.kind.factor(),
            effect.kind >= EffectKind::AddsPressure
                || matches!(effect.kind, EffectKind::JoinsAttack | EffectKind::StormsKing),
        );
        let is_borne_out =
            factor.is_none_or(|kind| self.explanation.differences.iter().any(|one| one.factor.kind == kind));
        // Against a tactic, only what meets it or hits back is to the point.
        !is_shared
            && match self.bad.cause {
                Cause::Positional => !is_minor || is_borne_out,
                Cause::AllowsMate => {
                    effect.kind.is_defensive()
                        || (effect.kind.is_forcing() && effect.piece.piece > Piece::Bishop)
                }
                _ if effect.kind == EffectKind::Develops => self.plies[0].before.fullmove_number() <= OPENING,
                _ if matches!(factor, Some(FactorKind::KingActivity | FactorKind::PassedPawn)) => {
                    is_ending(self.plies[0].after.board())
                }
                _ => !is_minor && factor != Some(FactorKind::OpenFile),
            }
    }
}
