//! A move that misses a mate or material.

use super::game_ends::mate_method;
use super::{Criticism, WEIGHTY};
use crate::explain::FlawKind;
use crate::explain::text::words::{paragraph, the};

/// What a move loses is told beside what it misses only if it takes no more plies than this.
const PLAIN_PLIES: usize = 3;
/// And only if the scores differ by this much for each pawn of both.
const CENTIPAWNS_A_PAWN: i64 = 65;

impl Criticism<'_> {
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
        let first = match (self.bad.flaw, self.allowed().and_then(|idea| idea.allowed())) {
            _ if better.mate.is_some() => format!("{mv} misses {}.", self.mate(better)),
            (Some(flaw), _)
                if flaw.kind == FlawKind::FailsToRecapture && (better.is_one_move() || !better.wins()) =>
            {
                format!("{mv} fails to take back {}, which {instead} would have done.", the(&flaw.piece))
            }
            (_, Some(reply)) if takes_the_same => {
                return format!(
                    "{mv} takes with the wrong piece, and {reply}. {instead} was better: it {result}."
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
            also.or_else(|| self.besides(&self.bad.misses, better)),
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
        let is_borne_out =
            self.gap() >= CENTIPAWNS_A_PAWN * i64::from(self.bad.better.material - outcome.material);
        let what = if outcome.material < -1 && is_borne_out && refutation.shown().len() <= PLAIN_PLIES {
            let how = self.punishment(refutation).filter(|_| !refutation.is_one_move());
            let (loss, moves) = (outcome.loss_of(self.us), refutation.written_out(self.audience));
            how.map_or(format!("{loss} after {moves}"), |how| format!("{loss}: {how} ({moves})"))
        } else {
            let main = self
                .bad
                .allows
                .iter()
                .filter(|one| one.centipawns >= WEIGHTY && one.moves.len() <= PLAIN_PLIES)
                .min_by_key(|one| one.kind);
            self.concession().or_else(|| self.allowed_of(std::slice::from_ref(main?))?.allowed())?
        };
        Some(format!("{} also {what}.", self.mv))
    }
}
