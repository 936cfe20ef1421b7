//! What was better, and why.

use super::{Criticism, DECIDED};
use crate::chess::Piece;
use crate::explain::text::audience::Audience;
use crate::explain::text::words::{numbered, paragraph, sentence};
use crate::explain::{Cause, Effect, EffectKind, FactorKind, FlawKind};

/// What the better move wins is told beside the main reason only if it takes at most this many plies.
const SHORT: usize = 5;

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
        let purpose = self.purpose_of_better();
        if purpose.is_none() && self.bad.cause == Cause::AllowsDraw && self.chances()[0] >= DECIDED {
            return format!("{mv} would have kept the win.");
        } else if better.is_least_loss
            && self.bad.cause == Cause::LosesMaterial
            && better.plies().get(1).is_some_and(|reply| reply.gain() > 1)
            && self.bad.lost_anyway.is_none()
        {
            return format!("{mv} would have lost less{}.", better.in_brackets(self.audience));
        }
        let has_room = self.bad.cause == Cause::Positional && (purpose.is_none() || self.has_room());
        let is_enough = |blow: &str| {
            purpose.as_ref().is_some_and(|purpose| {
                purpose.contains(blow) || (purpose.contains(" and ") && self.audience < Audience::Expert)
            })
        };
        let next = better.next_blow(true).filter(|(_, blow)| has_room && !is_enough(blow));
        let next = next.map(|(next, blow)| format!("after {}, {next} {blow}", numbered(&better.plies()[1])));
        let gain = self
            .gain_of_better()
            .filter(|_| has_room && (next.is_none() || self.audience == Audience::Expert));
        let why = match (purpose, next) {
            (Some(purpose), Some(next)) => format!(": it {purpose}, and {next}"),
            (Some(purpose), None) => format!(": it {purpose}"),
            (None, Some(next)) => format!(": {next}"),
            (None, None) if has_room && gain.is_none() => better.in_brackets(self.audience),
            (None, None) => String::new(),
        };
        paragraph([Some(format!("{mv} {}{why}.", self.comparison())), gain.map(sentence)])
    }

    /// In a decided game, engines disagree about one in five of the moves that give nothing away.
    fn comparison(&self) -> &'static str {
        let is_unsure =
            self.bad.cause == Cause::Positional && self.bad.known_results.is_none() && self.is_decided();
        match self.chances() {
            _ if !is_unsure => "was better",
            [_, after] if after > 50.0 => "may be more exact",
            _ => "may hold out longer",
        }
    }

    pub(super) fn has_reason_for_better(&self) -> bool {
        let reasons = [self.result_of_better(), self.purpose_of_better(), self.gain_of_better()];
        reasons.iter().any(Option::is_some) || self.bad.better.next_blow(true).is_some()
    }

    /// What the better line comes to, if that is its point: a quick win, a draw, or a sacrifice that the move shrank from.
    fn result_of_better(&self) -> Option<String> {
        let better = &self.bad.better;
        let is_quick =
            better.mate.is_some() || (better.shown().len() <= SHORT && better.plies()[0].is_forcing());
        let is_paid_for = better
            .compensation
            .iter()
            .any(|factor| factor.kind != FactorKind::Initiative || better.material < -1);
        let is_sacrifice = is_paid_for && better.material < self.bad.outcome.material.min(0);
        // Beside a mate, a pawn is not worth a word.
        let is_trifle = self.bad.cause == Cause::AllowsMate && better.mate.is_none() && better.material == 1;
        better
            .result(self.audience)
            .filter(|_| (better.wins() && is_quick && !is_trifle) || better.draw.is_some() || is_sacrifice)
    }

    fn purpose_of_better(&self) -> Option<String> {
        let better = &self.bad.better;
        // A check is plain from the move, and alone it is no reason.
        let others = better
            .purpose(|effect| effect.kind != EffectKind::Checks && self.is_reason(effect), self.audience);
        others.and_then(|_| better.purpose(|effect| self.is_reason(effect), self.audience))
    }

    /// What the better line gains in a factor that nothing else has told of.
    fn gain_of_better(&self) -> Option<String> {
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
            effect.kind >= EffectKind::AddsPressure || effect.kind == EffectKind::JoinsAttack,
        );
        let is_borne_out =
            factor.is_none_or(|kind| self.explanation.differences.iter().any(|one| one.factor.kind == kind));
        // Against a tactic, only what meets it or hits back is to the point.
        !is_shared
            && match self.bad.cause {
                Cause::Positional => !is_minor || is_borne_out,
                Cause::AllowsMate => {
                    effect.kind.is_defensive()
                        || (effect.kind.is_forcing() && effect.piece.piece != Piece::Pawn)
                }
                _ => {
                    factor == Some(FactorKind::KingActivity)
                        || (!is_minor
                            && factor != Some(FactorKind::OpenFile)
                            && effect.kind != EffectKind::StormsKing)
                }
            }
    }
}
