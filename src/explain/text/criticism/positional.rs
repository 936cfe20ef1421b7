//! A move that loses nothing outright.

use super::{Criticism, NOTICEABLE, WEIGHTY};
use crate::explain::effects::parry;
use crate::explain::text::effects::phrases;
use crate::explain::text::idea::Idea;
use crate::explain::text::words::{paragraph, sentence, side};
use crate::explain::{Achievement, Effect, EffectKind, FactorKind, Flaw, FlawKind, Judgement};

impl Criticism<'_> {
    pub(super) fn positional(&self) -> String {
        let better = &self.bad.better;
        if self.flaw() == Some(FlawKind::FailsToRecapture) || better.draw.is_some() {
            return self.misses();
        }
        // The reader has not been shown what the better line offers later on.
        let is_offered_at_once =
            better.obvious_reply.as_ref().is_some_and(|reply| reply.start == better.plies()[0].after);
        let why_not = better.why_not_take(self.audience).filter(|_| is_offered_at_once);
        let reasons = match (self.harm(), self.missed_chance()) {
            (Some(harm), _) => format!("{harm} {}", self.advice()),
            (None, Some(missed)) => missed,
            (None, None) => format!("{} {}", self.nothing_shown(), self.advice()),
        };
        paragraph([Some(reasons), why_not])
    }

    /// What the other side achieves after the move.
    pub(super) fn allowed(&self) -> Option<Idea> {
        self.allowed_of(&self.bad.allows)
    }

    pub(super) fn allowed_of(&self, achievements: &[Achievement]) -> Option<Idea> {
        Idea::of(achievements, self.bad.refutation.as_ref()?.has(EffectKind::Recaptures), self.audience)
    }

    /// The sentences about what the move gives away, if it gives anything away.
    fn harm(&self) -> Option<String> {
        let (mv, flaw) = (&self.mv, self.flaw());
        let concession = self.concession().filter(|_| !flaw.is_some_and(FlawKind::is_mere_choice));
        // A square that is given up need not be the one that the other side's idea uses.
        let is_used = |flaw: &Flaw| {
            flaw.kind != FlawKind::GivesUpSquare
                || self.bad.allows.first().is_some_and(|one| one.is_brought_by(flaw.piece))
        };
        let enabling = self.bad.flaw.filter(is_used).and_then(|flaw| flaw.enabling(&self.plies));
        Some(match (enabling, concession, self.allowed()) {
            (Some(how), _, Some(idea)) => format!("{mv} {how}: {}.", idea.clause()?),
            (_, Some(concession), idea) => {
                let is_weighty = self.bad.allows.first().is_some_and(|one| one.centipawns >= NOTICEABLE);
                let idea = idea
                    .filter(|_| is_weighty && !self.is_told_by_concession())
                    .and_then(|idea| idea.clause());
                let then = idea.or_else(|| self.consequence()).filter(|_| self.has_room());
                paragraph([Some(format!("{mv} {concession}.")), then.map(sentence)])
            }
            (.., Some(idea)) => format!("{mv} {}.", idea.allowed()?),
            _ => match (self.reply(), self.consequence()) {
                (Some(reply), _) => format!("{mv} allows {reply}."),
                (None, Some(consequence)) => format!("The trouble with {mv} is that {consequence}."),
                (None, None) => return None,
            },
        })
    }

    /// Whether what the move allows is its concession over again.
    fn is_told_by_concession(&self) -> bool {
        let (flaw, Some(allowed)) = (self.flaw(), self.bad.allows.first()) else { return false };
        match flaw.and_then(FlawKind::factor) {
            Some(factor) => factor != FactorKind::KingSafety && allowed.kind.factor() == Some(factor),
            None => {
                matches!(flaw, Some(FlawKind::TradesIntoPawnEnding | FlawKind::TradesWhenBehind))
                    && allowed.kind.is_trade()
            }
        }
    }

    /// A difference that the move's line brings about, where it is large enough to be the reason.
    fn consequence(&self) -> Option<String> {
        let mut differences = self.explanation.differences.iter();
        let is_weighty = differences.any(|one| !one.is_in_better_line() && one.factor.centipawns >= WEIGHTY);
        let needs_more = self.is_decided() || self.bad.judgement == Some(Judgement::Blunder);
        self.untold(false, &[self.flaw().and_then(FlawKind::factor)]).filter(|_| is_weighty || !needs_more)
    }

    /// "10...b6, which strikes at the pawn on c5", if that reply is the flaw, or the point of the better move is to stop it.
    fn reply(&self) -> Option<String> {
        let (line, reply) = (self.bad.refutation.as_ref()?, self.plies.get(1)?);
        let is_flaw = self.flaw() == Some(FlawKind::AllowsStrongReply);
        (is_flaw || parry(&self.bad.better.plies()[0], reply).is_some()).then_some(())?;
        let counts =
            |effect: &Effect| effect.kind != EffectKind::Checks && (!is_flaw || effect.kind.is_aggressive());
        Some(format!("{}, which {}", line.first_numbered(), line.purpose(counts, self.audience)?))
    }

    /// For a move that only lets a better one go by: what that would have done, and why it is then too late.
    fn missed_chance(&self) -> Option<String> {
        let (mv, point) = (&self.mv, self.point_of_better()?);
        let is_forcing = self.bad.better.plies()[0].is_forcing() || !self.bad.misses.is_empty();
        Some(match self.concession().filter(|_| self.flaw() != Some(FlawKind::TooSlow)) {
            Some(choice) => format!("{mv} {choice}. {}", self.advice()),
            None if !is_forcing => return None,
            None if self.is_unsure() => format!("{mv} gives nothing away. {}", self.advice()),
            None => {
                let missed = format!("{mv} misses {}{}.", self.bad.better.first_move(), point.relative());
                paragraph([Some(missed), self.gain_of_better().map(sentence), self.escape()])
            }
        })
    }

    fn nothing_shown(&self) -> String {
        let is_shown = !self.is_decided() && self.bad.outcome.material >= 0;
        let line = self.bad.refutation.as_ref().filter(|_| is_shown);
        let moves = line.map(|line| format!(" ({})", line.written_out(self.audience))).unwrap_or_default();
        let depth = if self.is_slight() || self.is_decided() { "" } else { ", and the reason lies deep" };
        let more = if self.bad.outcome.material < 0 { "more " } else { "" };
        format!("{} loses nothing {more}at once{moves}{depth}.", self.mv)
    }

    /// "Now Black has time for 12...Bd7, which protects the pawn on c6.", if the reply puts something right.
    fn escape(&self) -> Option<String> {
        use EffectKind::{Castles, Protects, Rescues, Unpins};
        let (line, reply) =
            (self.bad.refutation.as_ref()?, self.plies.get(1).filter(|reply| reply.is_quiet())?);
        let defences =
            line.effects.iter().filter(|effect| matches!(effect.kind, Rescues | Protects | Unpins | Castles));
        let stops = parry(reply, &self.bad.better.plies()[0])
            .filter(|effect| matches!(effect.kind, EffectKind::Blocks | EffectKind::KeepsOut))
            .map(|_| "stops it".into());
        let defence =
            stops.or(phrases(line, defences).into_iter().next()).filter(|_| !self.plies[0].is_forcing())?;
        Some(format!("Now {} has time for {}, which {defence}.", side(!self.us), line.first_numbered()))
    }
}
