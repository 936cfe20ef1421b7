//! How a line wins: its first blow, and the tactic that follows.

use super::audience::Audience;
use super::effects::phrases;
use super::words::{list, numbered, the, times};
use crate::chess::{Piece, attacks};
use crate::explain::board::exchange::{defenders, net_gain, profit, value};
use crate::explain::board::geometry::ranks;
use crate::explain::board::pawns;
use crate::explain::board::pins::pins_by;
use crate::explain::board::replay::{Ply, capture_of};
use crate::explain::effects::{Effect, EffectKind};
use crate::explain::line::Line;
use crate::explain::motifs::{Motif, MotifKind};

impl Line {
    /// The motifs that explain a gain, each with what its move does. The first blow comes before what prepared it.
    fn tactics(&self) -> Vec<(&Motif, String)> {
        let mut told: Vec<_> =
            self.motifs.iter().filter_map(|motif| Some((motif, motif.clause(&self.plies())?))).collect();
        told.sort_by_key(|(motif, _)| (motif.kind > MotifKind::Deflection, motif.ply, motif.kind));
        told
    }

    /// The motif that best explains the line.
    pub(super) fn main_motif(&self) -> Option<&Motif> {
        let pattern = self.motifs.iter().find(|motif| motif.kind <= MotifKind::BackRankMate);
        pattern.or_else(|| self.tactics().first().map(|&(motif, _)| motif))
    }

    pub(super) fn opens_with_tactic(&self) -> bool {
        self.tactics().iter().any(|(motif, _)| motif.ply == 1)
    }

    /// "a back-rank mate, as …".
    pub(super) fn mate_pattern(&self) -> Option<&'static str> {
        self.motifs.iter().find_map(|motif| match motif.kind {
            MotifKind::SmotheredMate => Some("a smothered mate, as the king's own pieces block every escape"),
            MotifKind::BackRankMate => Some("a back-rank mate, as the king's own pieces shut it in"),
            _ => None,
        })
    }

    /// What the first move of a winning line does.
    pub(super) fn blow(&self) -> Option<String> {
        let first = *self.plies().first()?;
        // To leave another piece hanging is not what the move is about.
        let is_own = |motif: &Motif| {
            motif.kind != MotifKind::Sacrifice
                || motif.pieces.first().is_some_and(|one| one.square == first.to)
        };
        let is_plain_capture = first.gain() >= self.material.max(1)
            && self.mate.is_none()
            && !self.has(EffectKind::Trades)
            && !self.is_double_attack();
        let parts = match self.tactics().into_iter().find(|(motif, _)| motif.ply == 1 && is_own(motif)) {
            Some((motif, _)) if motif.kind == MotifKind::HangingPiece => Vec::from_iter(self.capture(&first)),
            Some((motif, clause)) => self.with_tactic(&first, motif, clause),
            None if self.is_one_move() || is_plain_capture => Vec::from_iter(self.capture(&first)),
            None => self.threats(&first),
        };
        (!parts.is_empty()).then(|| list(parts))
    }

    fn phrases_of(&self, kinds: &[EffectKind]) -> Vec<String> {
        phrases(self, self.effects.iter().filter(|effect| kinds.contains(&effect.kind)))
    }

    /// The `clause` of the first move's `motif`, after what else that move does.
    fn with_tactic(&self, first: &Ply, motif: &Motif, clause: String) -> Vec<String> {
        use EffectKind::{Attacks, Checks, ThreatensMate};
        let is_in_clause = matches!(motif.kind, MotifKind::Sacrifice | MotifKind::CapturingDefender);
        let verb = if motif.kind == MotifKind::Intermezzo && self.has(EffectKind::Trades) {
            "trades off"
        } else {
            "takes"
        };
        let takes = first.victim().filter(|_| !is_in_clause).map(|victim| format!("{verb} {}", the(&victim)));
        let also = match (motif.kind, motif.pieces.last().map(|target| target.piece)) {
            (MotifKind::DiscoveredAttack, Some(Piece::King)) => self.phrases_of(&[Attacks]),
            (MotifKind::DiscoveredAttack, _) => self.phrases_of(&[ThreatensMate, Checks, Attacks]),
            _ => self.phrases_of(&[ThreatensMate]),
        };
        takes.into_iter().chain(also.into_iter().take(1)).chain([clause]).collect()
    }

    /// What a first move with no motif takes and threatens.
    fn threats(&self, first: &Ply) -> Vec<String> {
        use EffectKind::*;
        // A check alone is plain from the move.
        let is_mere_check = first.is_check()
            && !self.effects.iter().any(|effect| effect.kind.is_forcing() && effect.kind != Checks);
        let mut threats = self.phrases_of(&[
            ThreatensMate,
            Checks,
            Traps,
            ChasesDefender,
            Attacks,
            UncoversAttack,
            Pins,
            PushesPassedPawn,
        ]);
        threats.truncate(if is_mere_check { 0 } else { 2 });
        if threats.is_empty() {
            threats.extend(self.threat.as_ref().map(|threat| threat.as_threat(Audience::Beginner)));
        }
        if threats.is_empty() && first.is_quiet() {
            let plies = self.plies();
            let leads_to_gain = |effect: &&Effect| match effect.kind {
                ChallengesPawn | AddsPressure => capture_of(&plies, effect.piece.square).is_some(),
                kind => matches!(kind, ReachesSeventh | JoinsAttack),
            };
            threats.extend(phrases(self, self.effects.iter().filter(leads_to_gain)).into_iter().take(1));
        }
        let takes = first.victim().filter(|_| !self.has(Trades) || !threats.is_empty());
        let how = if first.mv.is_en_passant() { " en passant" } else { "" };
        takes.map(|victim| format!("takes {}{how}", the(&victim))).into_iter().chain(threats).collect()
    }

    /// "attacks both the queen on d8 and the rook on h8", if the first move does.
    pub(super) fn double_attack(&self) -> Option<String> {
        let attacks = self
            .effects
            .iter()
            .filter(|effect| effect.kind.is_forcing() && effect.kind != EffectKind::ThreatensMate);
        let mut targets =
            attacks.map(|effect| &effect.piece).filter(|target| target.piece != Piece::Pawn).map(the);
        Some(format!("attacks both {} and {}", targets.next()?, targets.next()?))
    }

    pub(super) fn is_double_attack(&self) -> bool {
        self.effects
            .iter()
            .filter(|effect| effect.kind.is_forcing() && effect.piece.piece != Piece::Pawn)
            .count()
            > 1
    }

    /// "takes the pawn on e5", with why it can.
    fn capture(&self, ply: &Ply) -> Option<String> {
        let (victim, board) = (ply.victim()?, ply.before.board());
        if self.has(EffectKind::Recaptures) {
            return Some(format!("takes back {}", the(&victim)));
        }
        let (attackers, guards) =
            (board.attackers(victim.square, ply.color), defenders(board, victim.square));
        let can_retake = ply.after.board().attackers(ply.to, !ply.color).any();
        let pinned = pins_by(ply.after.board(), ply.color).find(|pin| guards == pin.square.bitboard());
        let is_whole_point = self.material > 0 && self.mate.is_none() && ply.gain() >= self.material;
        Some(match pinned {
            _ if !can_retake && !ply.mv.is_en_passant() && is_whole_point => {
                format!("takes the undefended {} on {}", victim.piece.name(), victim.square)
            }
            _ if ply.mv.is_en_passant() => format!("takes {} en passant", the(&victim)),
            Some(pin) if self.obvious_reply.is_none() && is_whole_point => {
                format!("takes {}, whose defender on {} is pinned", the(&victim), pin.square)
            }
            None if is_whole_point
                && profit(board, victim.square) > 0
                && attackers.count() > guards.count()
                && guards.any()
                && value(ply.piece) >= ply.gain() =>
            {
                format!(
                    "takes {}, attacked {} and defended only {}",
                    the(&victim),
                    times(attackers.count()),
                    times(guards.count())
                )
            }
            _ => format!("takes {}", the(&victim)),
        })
    }

    /// "14. Nf6+ forks the king and the queen on d7": the tactic that comes after the first move.
    pub(super) fn follow_up(&self, audience: Audience) -> Option<String> {
        let plies = self.plies();
        if let Some(pattern) = self.mate_pattern() {
            return (plies.len() <= audience.longest_line()).then(|| {
                format!(
                    "{} is {}",
                    numbered(&plies[plies.len() - 1]),
                    pattern.split(',').next().unwrap_or(pattern)
                )
            });
        }
        if let Some(reason) = self.pawn_run().or_else(|| self.price_of_mate()) {
            return Some(reason);
        }
        let is_telling = |motif: &Motif| {
            let shown = if plies.len() <= audience.longest_line() {
                plies.len()
            } else {
                audience.longest_line() - 2
            };
            let is_won = |ply: &Ply| net_gain(&ply.before, ply.mv) >= self.material.max(2);
            let is_all_checks = plies[..motif.ply - 1].iter().step_by(2).all(Ply::is_check);
            (2..=if is_all_checks { shown } else { shown.min(5) }).contains(&motif.ply)
                && !plies[..motif.ply - 1].iter().step_by(2).skip(1).any(is_won)
                && motif.kind <= MotifKind::Deflection
                && self.mate.is_none()
        };
        let tactics = self.tactics();
        let first_is_enough = self.is_double_attack()
            || tactics
                .first()
                .is_some_and(|(motif, _)| motif.ply == 1 && motif.kind <= MotifKind::Deflection);
        let Some((motif, clause)) =
            tactics.into_iter().find(|(motif, _)| is_telling(motif) && !first_is_enough)
        else {
            // A trade, a sacrifice or a check may only set the scene.
            let is_offer = self.main_motif().is_some_and(|motif| motif.kind == MotifKind::Sacrifice);
            let (rest, is_prelude) = (
                self.rest()?,
                self.mate.is_none()
                    && !first_is_enough
                    && (self.has(EffectKind::Trades) || is_offer || self.blow().is_none()),
            );
            let blow = rest.blow().filter(|_| is_prelude && !rest.has(EffectKind::Recaptures))?;
            return Some(format!("{} {blow}", rest.first_numbered()));
        };
        Some(format!("{} {clause}", numbered(&plies[motif.ply - 1])))
    }

    /// "11. Qh5 threatens mate, …", if a later threat of mate is what the defender gives material up for.
    fn price_of_mate(&self) -> Option<String> {
        let plies = self.shown();
        let is_paid_for = |pair: &&[Ply]| {
            pair.len() == 2 && net_gain(&pair[1].before, pair[1].mv) <= -2 && pair[0].threatens_mate()
        };
        let threat = &plies.chunks(2).skip(1).find(is_paid_for).filter(|_| self.mate.is_none())?[0];
        Some(format!("{} threatens mate, which can be stopped only at that price", numbered(threat)))
    }

    /// "the h-pawn cannot be stopped", if what the line wins is a new queen, or the price of stopping one.
    pub(super) fn pawn_run(&self) -> Option<String> {
        let (plies, us) = (self.plies(), self.start.turn());
        (self.mate.is_none() && !self.opens_with_tactic()).then_some(())?;
        let promotion = plies.iter().step_by(2).find(|ply| ply.mv.promotion().is_some());
        if let Some(promotion) = promotion.filter(|_| self.promoted.iter().any(|new| new.color == us)) {
            return Some(format!("the {}-pawn cannot be stopped", promotion.from.file().to_char()));
        }
        let is_runner = |ply: &Ply| {
            let has_promoted = promotion.is_some_and(|promotion| promotion.to == ply.to);
            let passed = pawns::passed(ply.before.board(), us) & ranks(us, 6, 7);
            let was_attacked = attacks::pawn(us, ply.to).contains(ply.from);
            ply.captured.is_some() && (has_promoted || (passed.contains(ply.to) && !was_attacked))
        };
        let is_paid_for = |&index: &usize| {
            let is_gift = |ply: &Ply| net_gain(&ply.before, ply.mv) < 0;
            is_runner(&plies[index])
                && (plies.get(index + 1).is_some_and(|next| next.takes_on(plies[index].to))
                    || plies[..index].iter().skip(1).step_by(2).any(is_gift))
        };
        let stop = (1..plies.len()).step_by(2).find(is_paid_for).filter(|_| self.material >= 2)?;
        Some(format!(
            "the {}-pawn runs, and can be stopped only at that price",
            plies[stop].to.file().to_char()
        ))
    }
}
