//! A move that loses nothing outright.

use super::{Criticism, WEIGHTY};
use crate::explain::board::replay::Ply;
use crate::explain::effects::parry;
use crate::explain::text::audience::Audience;
use crate::explain::text::effects::phrases;
use crate::explain::text::words::{paragraph, sentence, side, written};
use crate::explain::{Effect, EffectKind, FactorKind, FlawKind, Judgement, Line};

impl Criticism<'_> {
    pub(super) fn positional(&self) -> String {
        let (mv, better) = (&self.mv, &self.bad.better);
        let mut told = vec![self.flaw().and_then(FlawKind::factor)];
        let flaw = match (self.flaw(), self.concession(), self.reply()) {
            (Some(FlawKind::FailsToRecapture), ..) => return self.misses(),
            (Some(FlawKind::TooSlow), ..) if better.wins() || better.draw.is_some() => return self.misses(),
            (Some(FlawKind::TooSlow), ..) => {
                Some(format!("is too slow{}", self.escape().unwrap_or_default()))
            }
            (Some(FlawKind::AllowsFollowUp), ..) => self.follow_up().map(|blow| format!("allows {blow}")),
            // Beside a piece, no concession is worth a word.
            (_, Some(_), _) | (None, ..) if self.bad.outcome.material < -1 => {
                let moves = self
                    .bad
                    .refutation
                    .as_ref()
                    .map(|line| line.written_out(self.audience))
                    .unwrap_or_default();
                return format!(
                    "{mv} {} after {moves}, and gets too little for it. {}",
                    self.bad.outcome.loss_of(self.us),
                    self.advice()
                );
            }
            (_, Some(concession), _) => Some(concession),
            (Some(flaw), None, Some(reply)) => {
                told.extend(
                    self.bad
                        .refutation
                        .iter()
                        .flat_map(|line| &line.effects)
                        .map(|effect| effect.kind.factor()),
                );
                let them = side(!self.us);
                Some(if flaw == FlawKind::IgnoresThreat {
                    format!("does nothing about {them}'s {reply}")
                } else {
                    format!("allows {reply}")
                })
            }
            _ => None,
        };
        let is_blunder = self.bad.judgement == Some(Judgement::Blunder);
        let is_weighty = self
            .explanation
            .differences
            .iter()
            .any(|one| !one.is_in_better_line() && one.factor.centipawns >= WEIGHTY);
        let consequence =
            self.untold(false, &told).filter(|_| is_weighty || !(self.is_decided() || is_blunder));
        let first = match (flaw, consequence) {
            (Some(flaw), consequence) => paragraph([
                Some(format!("{mv} {flaw}.")),
                consequence
                    .filter(|_| self.has_room() && self.flaw() != Some(FlawKind::AllowsFollowUp))
                    .map(sentence),
            ]),
            (None, Some(consequence)) => format!("The trouble with {mv} is that {consequence}."),
            (None, None)
                if let Some(line) =
                    self.bad.refutation.as_ref().filter(|line| self.takes_elsewhere(line)) =>
            {
                format!("{mv} allows {}.", line.written_out(self.audience))
            }
            (None, None) if self.is_decided() => format!("{mv} loses nothing at once."),
            (None, None) if !is_blunder && self.has_reason_for_better() => {
                format!("{mv} misses a better chance.")
            }
            (None, None) => {
                let depth = if self.is_slight() { "" } else { ", and the reason lies deep" };
                let line = self
                    .bad
                    .refutation
                    .as_ref()
                    .map(|line| format!(" ({})", line.written_out(self.audience)));
                format!("{mv} loses nothing at once{}{depth}.", line.unwrap_or_default())
            }
        };
        // The reader has not been shown what the better line offers later on.
        let is_offered_at_once =
            better.obvious_reply.as_ref().is_some_and(|reply| reply.start == better.plies()[0].after);
        let why_not = better.why_not_take(self.audience).filter(|_| is_offered_at_once);
        paragraph([Some(first), Some(self.advice()), why_not])
    }

    /// Whether the other side takes something in `refutation`, and does not only trade or take back.
    fn takes_elsewhere(&self, refutation: &Line) -> bool {
        let is_free = |around: &[Ply]| {
            around[1].captured.is_some()
                && !around[0].takes_on(around[1].to)
                && !around[2].takes_on(around[1].to)
        };
        self.plies.windows(3).step_by(2).any(is_free) || refutation.material > self.plies[0].gain()
    }

    /// "23. Rd6, which attacks the queen on d8".
    pub(super) fn reply(&self) -> Option<String> {
        let line = self.bad.refutation.as_ref()?;
        // Many a piece eyes the king, and few of them matter.
        let is_king_at_stake =
            self.explanation.differences.iter().any(|one| one.factor.kind == FactorKind::KingSafety);
        let counts = |effect: &Effect| {
            effect.kind.is_aggressive() && (effect.kind != EffectKind::JoinsAttack || is_king_at_stake)
        };
        let is_harmful = |effect: &Effect| counts(effect) && effect.kind != EffectKind::Checks;
        let does_harm = line.threat.is_some() || line.effects.iter().any(is_harmful);
        let purpose = line.purpose(counts, self.audience).filter(|_| does_harm);
        Some(match (purpose, line.next_blow(false)) {
            (Some(purpose), Some((next, blow))) if self.has_room() && !purpose.contains(" and ") => {
                format!("{}, which {purpose}; {next} then {blow}", line.first_numbered())
            }
            (Some(purpose), _) => format!("{}, which {purpose}", line.first_numbered()),
            (None, Some((_, blow))) => format!("{}, which {blow}", written(&line.plies()[..3])),
            (None, None) => return None,
        })
    }

    /// "10...O-O 11. Bxh5 Re8, which pins the queen on e5".
    pub(super) fn follow_up(&self) -> Option<String> {
        let index = self.bad.flaw?.follow_up_in(&self.plies)?;
        let rest = std::iter::successors(self.bad.refutation.clone(), Line::rest).nth(index / 2)?;
        let blow = rest.purpose(|effect| effect.kind.is_aggressive(), Audience::Club)?;
        Some(format!("{}, which {blow}", written(&self.plies[1..=index])))
    }

    /// ": Black gets time for 12...Bd7, which protects the pawn on c6", if the reply puts something right.
    fn escape(&self) -> Option<String> {
        use EffectKind::{Castles, Protects, Rescues, Unpins};
        let (line, reply) =
            (self.bad.refutation.as_ref()?, self.plies.get(1).filter(|reply| reply.is_quiet())?);
        let defences =
            line.effects.iter().filter(|effect| matches!(effect.kind, Rescues | Protects | Unpins | Castles));
        let better = &self.bad.better;
        let stops = parry(reply, &better.plies()[0])
            .filter(|effect| effect.kind != EffectKind::Sidesteps)
            .map(|_| format!("stops {}", better.first_move()));
        let defence = phrases(line, defences).into_iter().next().or(stops)?;
        Some(format!(": {} gets time for {}, which {defence}", side(!self.us), line.first_numbered()))
    }
}
