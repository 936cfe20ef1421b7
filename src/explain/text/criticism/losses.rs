//! A move that loses material.

use super::{Criticism, NOTICEABLE};
use crate::chess::Piece;
use crate::explain::board::exchange::{net_gain, value};
use crate::explain::board::replay::{Placed, Ply};
use crate::explain::text::audience::Audience;
use crate::explain::text::words::{capitalized, counted, numbered, paragraph, the, written};
use crate::explain::{Achievement, AchievementKind, EffectKind, Flaw, FlawKind, Line};

/// With this many centipawns more between two moves than their material accounts for, something else is at stake too.
const MORE_AT_STAKE: i64 = 80;

impl Criticism<'_> {
    pub(super) fn oversight(&self) -> Option<String> {
        // That a pawn is about to promote needs no second telling.
        let is_run = self.bad.refutation.as_ref().is_some_and(|line| line.pawn_run().is_some());
        let is_plain = |flaw: &Flaw| {
            flaw.kind == FlawKind::IgnoresMateThreat || (flaw.kind == FlawKind::IgnoresThreat && is_run)
        };
        self.bad.flaw.filter(|flaw| !is_plain(flaw))?.oversight(&self.plies)
    }

    pub(super) fn loses_material(&self, refutation: &Line) -> String {
        let loses = format!("{} {}", self.mv, self.loss());
        let (moves, all) = (refutation.in_brackets(self.audience), refutation.written_out(self.audience));
        let first = match (
            self.oversight(),
            self.plain_capture(refutation)
                .or_else(|| self.late_capture())
                .or_else(|| self.punishment(refutation)),
        ) {
            (Some(why), Some(how)) => format!("{loses}: {why}, and {how}{moves}."),
            (Some(why), None) => format!("{loses}: {why} ({all})."),
            (None, Some(how)) => format!("{loses}: {how}{moves}."),
            (None, None) => format!("{loses} after {all}."),
        };
        paragraph([
            Some(first),
            refutation.why_not_take(self.audience),
            self.besides(&self.bad.allows, refutation),
            Some(self.advice()),
        ])
    }

    /// "loses a rook for a knight".
    fn loss(&self) -> String {
        let outcome = &self.bad.outcome;
        let is_of_pawns = outcome.lost.iter().all(|&piece| piece == Piece::Pawn)
            && outcome.won.is_empty()
            && outcome.promoted.is_empty();
        let victim = self.plies.get(1).and_then(Ply::victim).filter(|victim| victim.piece != Piece::Pawn);
        // Where a piece is taken and another won back, "loses a pawn" would belie the capture that follows.
        if is_of_pawns && victim.is_some() && victim == self.bad.flaw.map(|flaw| flaw.piece) {
            format!("loses {} on balance", counted(&outcome.lost, ""))
        } else if outcome.is_uncountable(self.audience) {
            "loses material".into()
        } else {
            outcome.loss_of(self.us)
        }
    }

    /// For a move that loses what could not be saved, and gets less for it than the better one.
    pub(super) fn loses_anyway(&self) -> Option<String> {
        let (better, outcome) = (&self.bad.better, &self.bad.outcome);
        let is_whole_loss = |lost: &Placed| (-value(lost.piece)..0).contains(&outcome.material);
        let lost = the(&self.bad.lost_anyway.filter(is_whole_loss)?);
        let prize = |line: &Line| {
            line.plies().iter().step_by(2).filter_map(|ply| ply.captured).max_by_key(|&piece| value(piece))
        };
        let promotes = better.moves.iter().any(|mv| mv.promotion().is_some());
        let is_more = better.material > outcome.material
            && !promotes
            && prize(better).map(value) > prize(outcome).map(value);
        Some(match prize(better).filter(|_| is_more) {
            Some(piece) => format!(
                "{} is lost after either move, but {} gets {} back, and {} does not{}.",
                capitalized(&lost),
                better.first_move(),
                counted(&[piece], ""),
                self.mv,
                better.in_brackets(self.audience)
            ),
            None if self.bad.allows.is_empty() => {
                format!("{} is lost after either move. {}", capitalized(&lost), self.positional())
            }
            None => self.positional(),
        })
    }

    /// "12. Bxe5 takes it", if the reply does no more than take the piece that the oversight is about.
    fn plain_capture(&self, refutation: &Line) -> Option<String> {
        let (flaw, reply) = (self.bad.flaw?, self.plies.get(1)?);
        let is_tactic = (refutation.opens_with_tactic() || refutation.has(EffectKind::Attacks))
            && refutation.material > reply.gain() + 1;
        let is_mere_trade = net_gain(&reply.before, reply.mv) <= 0;
        let taken = match flaw.kind {
            _ if !reply.takes_on(flaw.piece.square) || is_tactic || is_mere_trade => return None,
            FlawKind::TakesDefendedPiece | FlawKind::MovesIntoAttack => {
                format!("the {}", self.plies[0].piece.name())
            }
            FlawKind::IgnoresAttack
            | FlawKind::AbandonsDefence
            | FlawKind::OpensLine
            | FlawKind::BlocksDefender => "it".into(),
            _ => return None,
        };
        let how = if reply.mv.is_en_passant() { " en passant" } else { "" };
        let fork = refutation.double_attack().map(|attack| format!(" and {attack}"));
        let then = refutation.follow_up(self.audience).filter(|_| self.has_room());
        let then = fork.or(then.map(|then| format!("; then {then}")));
        Some(format!("{} takes {taken}{how}{}", refutation.first_numbered(), then.unwrap_or_default()))
    }

    /// "14. Nxh8 takes it in the end", if a piece that was left hanging falls only after other moves.
    fn late_capture(&self) -> Option<String> {
        let flaw = self.bad.flaw.filter(|flaw| flaw.kind == FlawKind::IgnoresAttack)?;
        let index = self.plies.iter().position(|ply| ply.takes_on(flaw.piece.square))?;
        (index > 1).then(|| format!("{} takes it in the end", numbered(&self.plies[index])))
    }

    /// "22. Qxg8+ takes the knight on g8": the later capture of the best piece that `refutation` wins.
    fn prize(&self, refutation: &Line) -> Option<String> {
        let best = self.bad.outcome.lost.first().copied()?;
        let capture =
            refutation.plies().into_iter().step_by(2).skip(1).find(|ply| ply.captured == Some(best))?;
        Some(format!("{} takes {}", numbered(&capture), the(&capture.victim()?)))
    }

    /// How `refutation` wins, if there is more to say than its moves.
    pub(super) fn punishment(&self, refutation: &Line) -> Option<String> {
        let reply = refutation.first_numbered();
        let is_mere_trade =
            refutation.has(EffectKind::Recaptures) && self.plies[0].is_even_trade(self.plies.get(1));
        if is_mere_trade
            && !refutation.opens_with_tactic()
            && let Some(prize) = self.prize(refutation)
        {
            return Some(format!("after {reply}, {prize}"));
        }
        refutation.pawn_run().or(match (refutation.blow(), refutation.follow_up(self.audience)) {
            (Some(blow), Some(then)) if self.has_room() => Some(format!("{reply} {blow}; then {then}")),
            (Some(blow), None) => Some(format!("{reply} {blow}")),
            (_, Some(then)) => {
                Some(format!("after {}, {then}", written(&self.plies[1..self.plies.len().min(3)])))
            }
            (None, None) => self.prize(refutation).map(|prize| format!("after {reply}, {prize}")),
        })
    }

    /// What else is at stake in a line that wins little: the weightiest of `achievements` that is not material, and not yet `told`.
    pub(super) fn besides(&self, achievements: &[Achievement], evidence: &Line) -> Option<String> {
        let is_more = |one: &&Achievement| {
            let is_lasting = matches!(
                one.kind,
                AchievementKind::AttacksKing
                    | AchievementKind::PassedPawn
                    | AchievementKind::StopsCastling
                    | AchievementKind::DamagesPawns
                    | AchievementKind::AdvancesKing
            );
            let is_told = one.kind == AchievementKind::PassedPawn && one.plies == [1];
            is_lasting && !is_told && one.centipawns >= NOTICEABLE
        };
        let material = i64::from(self.bad.better.material - self.bad.outcome.material);
        let is_wanted = match self.audience {
            Audience::Beginner => false,
            Audience::Club => self.gap() >= 100 * material + MORE_AT_STAKE,
            Audience::Expert => true,
        };
        let one = achievements.iter().find(is_more).filter(|_| evidence.material.abs() <= 2 && is_wanted)?;
        Some(format!("What is more, {}.", one.prospect(evidence)?))
    }
}
