//! What a move is for, where its line wins nothing.

use super::audience::Audience;
use super::effects::phrases;
use super::words::{counted, list, number, numbered, the};
use crate::chess::Piece;
use crate::explain::effects::{Effect, EffectKind};
use crate::explain::line::Line;
use crate::explain::motifs::{Motif, MotifKind};

impl Line {
    /// What the first move is for, by those of its effects that `count`, and its threat.
    pub(super) fn purpose(&self, count: impl Fn(&Effect) -> bool, audience: Audience) -> Option<String> {
        // To attack a piece is already to threaten to take it.
        let is_implied = |threat: &Line| {
            let attacks =
                |effect: &Effect| effect.kind.is_forcing() || effect.kind == EffectKind::ChallengesPawn;
            let is_promotion =
                threat.moves[0].promotion().is_some() && self.has(EffectKind::PushesPassedPawn);
            let is_attack = self
                .effects
                .iter()
                .any(|effect| attacks(effect) && effect.piece.square == threat.moves[0].to());
            threat.mate.is_none() && (is_attack || is_promotion)
        };
        let threat = self.threat.as_deref().filter(|threat| !is_implied(threat));
        let counts = |effect: &Effect| {
            let is_in_threat = |threat: &Line| {
                effect.kind == EffectKind::ThreatensMate
                    || (effect.kind == EffectKind::Attacks && threat.moves[0].to() == effect.piece.square)
            };
            count(effect) && !threat.is_some_and(is_in_threat)
        };
        if threat.is_none() && !self.effects.iter().any(counts) {
            return None;
        }
        // Whatever else a capture does, it is first of all a capture.
        let is_capture = |effect: &Effect| effect.kind <= EffectKind::Captures;
        let ideas = audience.ideas().min(2).max(1 + usize::from(self.effects.iter().any(is_capture)));
        let mut phrases =
            phrases(self, self.effects.iter().filter(|effect| is_capture(effect) || counts(effect)));
        phrases.truncate(ideas - usize::from(threat.is_some()));
        phrases.extend(threat.map(|threat| threat.as_threat(audience)));
        Some(list(phrases)).filter(|purpose| !purpose.is_empty())
    }

    /// The same side's second move and what it does, if that is a blow.
    pub(super) fn next_blow(&self) -> Option<(String, String)> {
        let plies = self.plies();
        let [first, reply, next, ..] = &plies[..] else { return None };
        let rest = self.rest()?;
        let attacks = rest.effects.iter().filter(|effect| effect.kind.is_forcing()).count();
        let is_blow = |effect: &Effect| match effect.kind {
            EffectKind::Captures | EffectKind::DamagesPawns => !first.is_quiet(),
            EffectKind::Attacks | EffectKind::UncoversAttack => {
                effect.piece.piece != Piece::Pawn || attacks > 1
            }
            EffectKind::Checks => attacks > 1,
            EffectKind::ApproachesPawn | EffectKind::JoinsAttack | EffectKind::TakesCentre => false,
            kind => kind.is_aggressive(),
        };
        let is_forced = (reply.takes_on(first.to) && next.takes_on(first.to))
            || rest.has(EffectKind::Recaptures)
            || (rest.has(EffectKind::Rescues) && next.captured.is_none() && attacks < 2);
        let audience = if attacks > 1 { Audience::Club } else { Audience::Beginner };
        Some((numbered(next), rest.purpose(is_blow, audience).filter(|_| !is_forced)?))
    }

    /// "threatens Nc7+, which forks the king and the rook on a8".
    pub(super) fn as_threat(&self, audience: Audience) -> String {
        format!("threatens {}", self.threatened(audience))
    }

    /// The same, without its verb.
    pub(super) fn threatened(&self, audience: Audience) -> String {
        let mv = self.first_move();
        let is_pattern = |motif: &Motif| {
            motif.ply == 1
                && matches!(motif.kind, MotifKind::Fork | MotifKind::Skewer | MotifKind::TrappedPiece)
        };
        let pattern = self
            .blow()
            .filter(|_| self.main_motif().is_some_and(is_pattern) && audience > Audience::Beginner);
        match (self.mate, pattern, self.plies()[0].victim().filter(|_| self.is_one_move())) {
            (Some(1), ..) => format!("mate with {mv}"),
            (Some(count), ..) => format!("mate in {}, starting with {mv}", number(count as usize)),
            (.., Some(victim)) => format!("to take {}", the(&victim)),
            (_, Some(pattern), _) => format!("{mv}, which {pattern}"),
            _ if self.won.is_empty() => format!("to promote, starting with {mv}"),
            _ => format!("to win {} with {mv}", counted(&self.won[..1], "")),
        }
    }
}
