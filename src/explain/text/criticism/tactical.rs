//! A move that allows or misses a mate, a draw or material.

use super::{Criticism, WEIGHTY};
use crate::explain::board::exchange::{net_gain, value};
use crate::explain::board::replay::Placed;
use crate::explain::text::words::{number, numbered, paragraph, sentence, side, the, written};
use crate::explain::{Difference, Draw, FactorKind, FlawKind, Line};

impl Criticism<'_> {
    fn oversight(&self) -> Option<String> {
        self.bad.flaw.filter(|flaw| flaw.kind != FlawKind::IgnoresMateThreat)?.oversight(&self.plies)
    }

    /// "mate in two (1. Qh7+ Kf8 2. Qh8#)".
    fn mate(&self, line: &Line) -> String {
        match line.mate.unwrap_or_default() {
            1 => format!("mate in one, {}", line.first_move()),
            count => format!("mate in {}{}", number(count as usize), line.in_brackets(self.audience)),
        }
    }

    pub(super) fn allows_mate(&self, refutation: &Line) -> String {
        let allows = format!("{} allows {}.", self.mv, self.mate(refutation));
        let why = self.oversight().filter(|_| self.flaw() != Some(FlawKind::IgnoresThreat));
        paragraph([Some(allows), why.map(sentence), mate_method(refutation), Some(self.advice())])
    }

    pub(super) fn allows_draw(&self) -> String {
        let (draw, refutation) = (self.bad.outcome.draw, self.bad.refutation.as_ref());
        let moves =
            refutation.map(|line| format!(" ({})", line.written_out(self.audience))).unwrap_or_default();
        let allows = format!("{} allows {}{moves}.", self.mv, draw.map_or("a draw", Draw::phrase));
        let stalemate = format!("{} is not in check, and has no legal move.", side(!self.us));
        let why = (draw == Some(Draw::Stalemate) && refutation.is_none()).then_some(stalemate);
        paragraph([Some(allows), why, Some(self.advice())])
    }

    pub(super) fn loses_material(&self, refutation: &Line) -> String {
        let loses = format!("{} {}", self.mv, self.bad.outcome.loss_of(self.us));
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
            self.besides(&self.bad.outcome),
            Some(self.advice()),
        ])
    }

    /// For a move that loses what could not be saved.
    pub(super) fn loses_anyway(&self) -> Option<String> {
        let is_whole_loss = |lost: &Placed| (-value(lost.piece)..0).contains(&self.bad.outcome.material);
        let lost = the(&self.bad.lost_anyway.filter(is_whole_loss)?);
        let reply = self.bad.refutation.as_ref()?.first_numbered();
        let first =
            sentence(format!("{reply} takes {lost} after either move, but {} gets less in return", self.mv));
        Some(paragraph([Some(first), Some(self.advice())]))
    }

    /// "12. Bxe5 takes it", if the reply does no more than take the piece that the oversight is about.
    fn plain_capture(&self, refutation: &Line) -> Option<String> {
        let (flaw, reply) = (self.bad.flaw?, self.plies.get(1)?);
        let is_tactic = refutation.opens_with_tactic() && refutation.material > reply.gain() + 1;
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
        let then = refutation
            .follow_up(self.audience)
            .filter(|_| self.has_room())
            .map(|then| format!("; then {then}"));
        Some(format!("{} takes {taken}{how}{}", refutation.first_numbered(), then.unwrap_or_default()))
    }

    /// "14. Nxh8 takes it in the end", if a piece that was left hanging falls only after other moves.
    fn late_capture(&self) -> Option<String> {
        let flaw = self.bad.flaw.filter(|flaw| flaw.kind == FlawKind::IgnoresAttack)?;
        let index = self.plies.iter().position(|ply| ply.takes_on(flaw.piece.square))?;
        (index > 1).then(|| format!("{} takes it in the end", numbered(&self.plies[index])))
    }

    /// How `refutation` wins, if there is more to say than its moves.
    fn punishment(&self, refutation: &Line) -> Option<String> {
        let reply = refutation.first_numbered();
        refutation.pawn_run().or(match (refutation.blow(), refutation.follow_up(self.audience)) {
            (Some(blow), Some(then)) if self.has_room() => Some(format!("{reply} {blow}; then {then}")),
            (Some(blow), None) => Some(format!("{reply} {blow}")),
            (_, Some(then)) => {
                Some(format!("after {}, {then}", written(&self.plies[1..self.plies.len().min(3)])))
            }
            (None, None) => None,
        })
    }

    /// Where `evidence` wins or loses only a pawn: what else is at stake.
    fn besides(&self, evidence: &Line) -> Option<String> {
        let is_weighty = |one: &&Difference| {
            matches!(one.factor.kind, FactorKind::KingSafety | FactorKind::PassedPawn)
                && one.factor.centipawns >= WEIGHTY
                && one.is_new()
                && one.moves.first() == evidence.moves.first()
                && one.moves.len() <= evidence.moves.len() + 1
        };
        let one = self
            .explanation
            .differences
            .iter()
            .find(is_weighty)
            .filter(|_| evidence.material.abs() == 1 && self.has_room())?;
        Some(format!("What is more, {}.", one.clause()))
    }

    pub(super) fn misses(&self) -> String {
        let (better, mv, instead) = (&self.bad.better, &self.mv, self.bad.better.first_move());
        let result = better.result(self.audience).unwrap_or_default();
        let takes_the_same =
            better.plies()[0].victim().is_some_and(|victim| self.plies[0].takes_on(victim.square));
        if let Some(strike) = self.counterstrike() {
            return paragraph([
                Some(format!("{mv} is met by {strike}. {instead} was better: it {result}.")),
                better.why_not_take(self.audience),
            ]);
        }
        let first = match (self.bad.flaw, self.reply()) {
            _ if better.mate.is_some() => format!("{mv} misses {}.", self.mate(better)),
            (Some(flaw), _)
                if flaw.kind == FlawKind::FailsToRecapture && (better.is_one_move() || !better.wins()) =>
            {
                format!("{mv} fails to take back {}, which {instead} would have done.", the(&flaw.piece))
            }
            (_, Some(reply)) if takes_the_same => {
                return format!(
                    "{mv} takes with the wrong piece, and allows {reply}. {instead} was better: it {result}."
                );
            }
            _ if takes_the_same && self.plies[0].from != better.moves[0].from() => {
                let line = self
                    .bad
                    .refutation
                    .as_ref()
                    .map(|line| format!(" ({})", line.written_out(self.audience)));
                format!(
                    "{mv} takes with the wrong piece{}. {instead} was better: it {result}.",
                    line.unwrap_or_default()
                )
            }
            _ => format!("{mv} misses {instead}, which {result}."),
        };
        let also = self.also().filter(|_| better.mate.is_none() && self.has_room());
        paragraph([
            Some(first),
            mate_method(better),
            better.why_not_take(self.audience),
            also.or_else(|| self.besides(better)),
        ])
    }

    /// "45...Rd2+, which skewers …", if the move wins a piece or a new queen, and the reply wins as much elsewhere.
    fn counterstrike(&self) -> Option<String> {
        let refutation = self
            .bad
            .refutation
            .as_ref()
            .filter(|line| line.material > 1 && self.bad.outcome.material >= -1)?;
        let is_recapture = self.plies.get(1)?.takes_on(self.plies[0].to);
        let result =
            refutation.result(self.audience).filter(|_| !is_recapture && self.bad.better.mate.is_none())?;
        Some(format!("{}, which {result}", refutation.first_numbered()))
    }

    /// What a move that misses something also gives away.
    fn also(&self) -> Option<String> {
        let (outcome, refutation) = (&self.bad.outcome, self.bad.refutation.as_ref()?);
        let what = match self.flaw() {
            _ if outcome.material < -1 => {
                let how = self.punishment(refutation).filter(|_| !refutation.is_one_move());
                let moves = refutation.written_out(self.audience);
                format!(
                    "{}{}",
                    outcome.loss_of(self.us),
                    how.map_or(format!(" after {moves}"), |how| format!(": {how} ({moves})"))
                )
            }
            Some(FlawKind::AllowsStrongReply | FlawKind::IgnoresThreat) => {
                format!("allows {}", self.reply()?)
            }
            Some(FlawKind::AllowsFollowUp) => format!("allows {}", self.follow_up()?),
            _ => self.concession()?,
        };
        Some(format!("{} also {what}.", self.mv))
    }
}

/// The pattern of a mate, or the tactic that starts it.
fn mate_method(line: &Line) -> Option<String> {
    let pattern = line.mate_pattern().map(|pattern| format!("It is {pattern}."));
    let is_long = line.mate > Some(1) && line.opens_with_tactic();
    pattern.or_else(|| Some(format!("{} {}.", line.first_numbered(), line.blow().filter(|_| is_long)?)))
}
