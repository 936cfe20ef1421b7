//! Why a move is bad: what it costs, how, and what was better.

use super::audience::Audience;
use super::words::{capitalized, number, paragraph, side, the, written};
use crate::chess::Color;
use crate::explain::bad_move::{BadMove, Cause};
use crate::explain::board::replay::Ply;
use crate::explain::differences::Difference;
use crate::explain::effects::{Effect, EffectKind};
use crate::explain::endings::KnownResult;
use crate::explain::explanation::Explanation;
use crate::explain::factors::FactorKind;
use crate::explain::flaws::FlawKind;
use crate::explain::line::{Draw, Line};

/// Beside a pawn, a difference is told only if it is worth this many centipawns.
const WEIGHTY: i32 = 45;

/// A bad move, as it is being told.
pub(super) struct Criticism<'a> {
    explanation: &'a Explanation,
    bad: &'a BadMove,
    audience: Audience,
    /// The move in SAN.
    mv: String,
    us: Color,
    /// Those of the outcome.
    plies: Vec<Ply>,
}

impl<'a> Criticism<'a> {
    pub(super) fn new(explanation: &'a Explanation, bad: &'a BadMove) -> Self {
        let outcome = &bad.outcome;
        Self {
            explanation,
            bad,
            audience: explanation.audience,
            mv: outcome.first_move(),
            us: outcome.start.turn(),
            plies: outcome.plies(),
        }
    }

    pub(super) fn text(&self) -> String {
        match (self.bad.cause, &self.bad.refutation) {
            (Cause::AllowsMate, Some(refutation)) => self.allows_mate(refutation),
            (Cause::AllowsDraw, _) => self.allows_draw(),
            (Cause::MissesMate, _) if self.bad.better.mate <= Some(5) => self.misses(),
            _ if self.bad.known_results.is_some()
                && (self.bad.cause == Cause::Positional || self.explanation.ending.is_some()) =>
            {
                self.spoils_ending()
            }
            (Cause::LosesMaterial, Some(refutation)) => self.loses_material(refutation),
            (Cause::MissesMate | Cause::MissesMaterial, _) => self.misses(),
            _ => self.positional(),
        }
    }

    fn flaw(&self) -> Option<FlawKind> {
        self.bad.flaw.map(|flaw| flaw.kind)
    }

    fn oversight(&self) -> Option<String> {
        self.bad.flaw?.oversight(&self.plies)
    }

    /// "mate in two (1. Qh7+ Kf8 2. Qh8#)".
    fn mate(&self, line: &Line) -> String {
        match line.mate.unwrap_or_default() {
            1 => format!("mate in one, {}", line.first_move()),
            count => format!("mate in {}{}", number(count as usize), line.in_brackets(self.audience)),
        }
    }

    fn allows_mate(&self, refutation: &Line) -> String {
        let why = self
            .oversight()
            .filter(|_| self.flaw() != Some(FlawKind::IgnoresThreat))
            .map(|why| format!("{}.", capitalized(&why)));
        let pattern = refutation.mate_pattern().map(|pattern| format!("It is {pattern}."));
        paragraph([
            Some(format!("{} allows {}.", self.mv, self.mate(refutation))),
            why,
            pattern,
            Some(self.advice()),
        ])
    }

    fn allows_draw(&self) -> String {
        let (outcome, refutation) = (&self.bad.outcome, self.bad.refutation.as_ref());
        let draw = outcome.draw.map_or("a draw", Draw::phrase);
        let moves =
            refutation.map(|line| format!(" ({})", line.written_out(self.audience))).unwrap_or_default();
        let stalemate = format!("{} is not in check, and has no legal move.", side(!self.us));
        let why = (outcome.draw == Some(Draw::Stalemate) && refutation.is_none()).then_some(stalemate);
        paragraph([Some(format!("{} allows {draw}{moves}.", self.mv)), why, Some(self.advice())])
    }

    fn loses_material(&self, refutation: &Line) -> String {
        let (reply, moves) = (refutation.first_numbered(), refutation.in_brackets(self.audience));
        let is_plain = matches!(
            self.flaw(),
            Some(
                FlawKind::TakesDefendedPiece
                    | FlawKind::MovesIntoAttack
                    | FlawKind::IgnoresAttack
                    | FlawKind::AbandonsDefence
                    | FlawKind::OpensLine
                    | FlawKind::BlocksDefender
            )
        ) && self.bad.flaw.is_some_and(|flaw| self.plies[1].takes_on(flaw.piece.square));
        let how = match (refutation.blow(), refutation.follow_up(self.audience)) {
            _ if is_plain && self.flaw() == Some(FlawKind::TakesDefendedPiece) => {
                Some(format!("{reply} takes back{moves}"))
            }
            (_, None) if is_plain => Some(format!("{reply} takes it{moves}")),
            (Some(blow), Some(then)) => Some(format!("{reply} {blow}, and then {then}{moves}")),
            (Some(blow), None) => Some(format!("{reply} {blow}{moves}")),
            (None, Some(then)) => Some(format!("after {reply}, {then}{moves}")),
            (None, None) => None,
        };
        let loses = format!("{} {}", self.mv, self.bad.outcome.loss_of(self.us));
        let first = match (self.oversight(), how) {
            (Some(why), Some(how)) => format!("{loses}: {why}, and {how}."),
            (Some(why), None) => format!("{loses}: {why} ({}).", refutation.written_out(self.audience)),
            (None, Some(how)) => format!("{loses}: {how}."),
            (None, None) => format!("{loses} after {}.", refutation.written_out(self.audience)),
        };
        let is_small = self.bad.outcome.material >= -2 && self.audience > Audience::Beginner;
        let besides = self.differences(false).find(|one| {
            is_small && one.factor.centipawns >= WEIGHTY && one.moves.len() <= self.plies.len() + 1
        });
        let besides = besides.map(|one| format!("What is more, {}.", one.clause()));
        paragraph([Some(first), refutation.why_not_take(self.audience), besides, Some(self.advice())])
    }

    fn misses(&self) -> String {
        let (better, mv) = (&self.bad.better, &self.mv);
        let first = match self.bad.flaw {
            _ if better.mate.is_some() => format!("{mv} misses {}.", self.mate(better)),
            Some(flaw) if better.is_one_move() => format!(
                "{mv} fails to take back {}, which {} would have done.",
                the(&flaw.piece),
                better.first_move()
            ),
            _ => format!(
                "{mv} misses {}, which {}.",
                better.first_move(),
                better.result(self.audience).unwrap_or_default()
            ),
        };
        let pattern = better.mate_pattern().map(|pattern| format!("It is {pattern}."));
        let (outcome, refutation) = (&self.bad.outcome, self.bad.refutation.as_ref());
        let also = refutation.filter(|_| outcome.material < -1 && self.audience > Audience::Beginner);
        let also = also.map(|line| {
            format!("{mv} also {} after {}.", outcome.loss_of(self.us), line.written_out(self.audience))
        });
        paragraph([Some(first), pattern, better.why_not_take(self.audience), also])
    }

    fn spoils_ending(&self) -> String {
        let word = |result| match result {
            KnownResult::Win(winner) if winner == self.us => "a win",
            KnownResult::Win(_) => "a loss",
            KnownResult::Draw => "a draw",
        };
        let [had, has] = self.bad.known_results.map(|results| results.map(word)).unwrap_or_default();
        let why = self
            .bad
            .flaw
            .and_then(|flaw| flaw.concession(&self.plies))
            .map(|why| format!(": it {why}"))
            .unwrap_or_default();
        let method = self
            .explanation
            .ending
            .as_ref()
            .filter(|_| self.audience > Audience::Beginner)
            .map(|ending| ending.idea());
        paragraph([Some(format!("{} turns {had} into {has}{why}.", self.mv)), Some(self.advice()), method])
    }

    /// The differences that the better line brings about, or those that the move's own does.
    fn differences(&self, in_better_line: bool) -> impl Iterator<Item = &Difference> {
        self.explanation.differences.iter().filter(move |one| one.is_in_better_line() == in_better_line)
    }

    /// Whether the two lines differ in what `effect` is good for.
    fn bears_out(&self, effect: &Effect) -> bool {
        effect
            .kind
            .factor()
            .is_none_or(|kind| self.explanation.differences.iter().any(|one| one.factor.kind == kind))
    }

    fn positional(&self) -> String {
        let concession = self.bad.flaw.and_then(|flaw| flaw.concession(&self.plies));
        let reply = self.bad.refutation.as_ref().and_then(|line| {
            Some(format!(
                "{}, which {}",
                line.first_numbered(),
                line.purpose(|effect| self.bears_out(effect), self.audience)?
            ))
        });
        let consequence =
            self.differences(false).next().map(|one| match &Ply::all(&one.start, &one.moves)[1..] {
                [] => format!("Now {}.", one.clause()),
                moves => format!("After {}, {}.", written(moves), one.clause()),
            });
        let first = match concession {
            Some(concession) => Some(format!("{} {concession}.", self.mv)),
            None => reply.map(|reply| format!("{} allows {reply}.", self.mv)),
        };
        paragraph([first, consequence, Some(self.advice()), self.bad.better.why_not_take(self.audience)])
    }

    fn advice(&self) -> String {
        let (better, mv, audience) = (&self.bad.better, self.bad.better.first_move(), self.audience);
        if better.wins() || better.draw.is_some() || !better.compensation.is_empty() {
            return format!("{mv} was better: it {}.", better.result(audience).unwrap_or_default());
        }
        let is_positional = self.bad.cause == Cause::Positional;
        let purpose = better.purpose(|effect| self.bears_out(effect), audience);
        let gain = self.differences(true).next().filter(|_| is_positional).map(|one| {
            match &Ply::all(&one.start, &one.moves)[..] {
                [_] => one.clause(),
                moves => format!("after {}, {}", written(moves), one.clause()),
            }
        });
        match (purpose, gain) {
            _ if self.flaw() == Some(FlawKind::IgnoresMateThreat) && better.mated.is_none() => {
                format!("{mv} would have stopped it.")
            }
            (Some(purpose), Some(gain)) => format!("{mv} was better: it {purpose}, and {gain}."),
            (Some(purpose), None) => format!("{mv} was better: it {purpose}."),
            (None, Some(gain)) => format!("{mv} was better: {gain}."),
            (None, None) if better.is_least_loss => {
                format!("{mv} was better: it {}.", better.result(audience).unwrap_or_default())
            }
            (None, None) => format!("{mv} was better."),
        }
    }
}
