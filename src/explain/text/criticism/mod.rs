//! Why a move is bad: what it costs, how, and what was better.

mod advice;
mod game_ends;
mod losses;
mod misses;
mod positional;

use super::audience::Audience;
use super::words::{paragraph, side, written};
use crate::chess::Color;
use crate::explain::board::replay::Ply;
use crate::explain::endings::{Ending, KnownResult};
use crate::explain::{Achievement, BadMove, Cause, Difference, Explanation, FactorKind, FlawKind};

/// With these chances, about four pawns, a game is as good as decided.
const DECIDED: f64 = 81.0;
/// A fall in win percent of less than this is within what two engines differ by.
const SMALL_FALL: f64 = 6.5;
/// The same in centipawns, of which a point of win percent is more in a lopsided game.
const SMALL_GAP: i64 = 90;
/// Beside a pawn, or in a decided game, a difference is told only if it is worth this many centipawns.
const WEIGHTY: i32 = 45;
/// The same for a passing one.
const NOTICEABLE: i32 = 25;
/// A passing difference must show within this many plies.
const SOON: usize = 3;
/// The centipawns, beyond the pawns that it wins, by which an attack shows that it is heading for mate.
const MATING_ATTACK: i64 = 300;
/// In a known ending, a longer mate than this is not the lesson.
const LONGEST_TOLD_MATE: u32 = 5;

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
        let (outcome, audience) = (&bad.outcome, explanation.audience);
        Self {
            explanation,
            bad,
            audience,
            mv: outcome.first_move(),
            us: outcome.start.turn(),
            plies: outcome.plies(),
        }
    }

    pub(super) fn text(&self) -> String {
        let ending =
            self.explanation.ending.as_ref().filter(|_| self.has_room() && self.bad.better.mate.is_none());
        paragraph([Some(self.reason()), ending.and_then(Ending::rule), self.perspective()])
    }

    fn reason(&self) -> String {
        let is_theory = self.bad.cause == Cause::Positional || self.explanation.ending.is_some();
        match (self.bad.cause, &self.bad.refutation, self.bad.known_results.filter(|_| is_theory)) {
            (Cause::AllowsMate, Some(refutation), _) => self.allows_mate(refutation),
            (Cause::AllowsDraw, ..) => self.allows_draw(),
            (Cause::MissesMate, ..) if self.bad.better.mate <= Some(LONGEST_TOLD_MATE) => self.misses(),
            (.., Some(results)) => self.spoils_ending(results),
            (Cause::LosesMaterial | Cause::Positional, ..) if let Some(text) = self.loses_anyway() => text,
            (Cause::LosesMaterial, Some(refutation), _) if !self.is_mating_attack() => {
                self.loses_material(refutation)
            }
            (Cause::MissesMate | Cause::MissesMaterial, ..) => self.misses(),
            _ => self.positional(),
        }
    }

    /// Whether the pawns that the move loses are only the price of putting a mate off.
    fn is_mating_attack(&self) -> bool {
        let threatens_mate =
            |one: &Achievement| one.threat.as_ref().is_some_and(|threat| threat.mate.is_some());
        let pawns = -i64::from(self.bad.outcome.material);
        pawns <= 2 && self.gap() >= 100 * pawns + MATING_ATTACK && self.bad.allows.iter().any(threatens_mate)
    }

    fn spoils_ending(&self, results: [KnownResult; 2]) -> String {
        let [had, has] = results.map(|result| match result {
            KnownResult::Win(winner) if winner == self.us => "a win",
            KnownResult::Win(_) => "a loss",
            KnownResult::Draw => "a draw",
        });
        let why = self.concession().map(|why| format!(": it {why}")).unwrap_or_default();
        format!("{} turns {had} into {has}{why}. {}", self.mv, self.advice())
    }

    /// For a move that loses nothing outright: that it does not change the result, or hardly matters.
    fn perspective(&self) -> Option<String> {
        let [before, after] = self.chances();

        let is_subtle = matches!(self.bad.cause, Cause::Positional | Cause::MissesMaterial)
            && self.bad.known_results.is_none();
        match after {
            _ if !is_subtle && !matches!(self.bad.cause, Cause::AllowsMate | Cause::MissesMate) => None,
            DECIDED.. => Some(format!("{} is still winning.", side(self.us))),
            _ if before <= 100.0 - DECIDED => Some(format!("{} was losing in any case.", side(self.us))),
            _ => (is_subtle && self.is_slight()).then(|| "The difference is slight.".into()),
        }
    }

    /// The mover's win percent before the move, and after it.
    fn chances(&self) -> [f64; 2] {
        let Explanation { win_percent_before, win_percent, .. } = *self.explanation;
        [win_percent_before, win_percent]
            .map(|white| if self.us == Color::White { white } else { 100.0 - white })
    }

    /// Whether the same side wins with either move.
    fn is_decided(&self) -> bool {
        let [before, after] = self.chances();
        after >= DECIDED || before <= 100.0 - DECIDED
    }

    fn is_slight(&self) -> bool {
        let [before, after] = self.chances();
        before - after < SMALL_FALL && self.gap() < SMALL_GAP
    }

    /// The centipawns by which the better move scores more.
    fn gap(&self) -> i64 {
        let [best, played] = [&self.bad.better, &self.bad.outcome].map(|line| line.own_score().unwrap_or(0));
        best - played
    }

    /// Whether the reader can take more than the one main idea.
    fn has_room(&self) -> bool {
        self.audience > Audience::Beginner
    }

    fn flaw(&self) -> Option<FlawKind> {
        self.bad.flaw.map(|flaw| flaw.kind)
    }

    fn concession(&self) -> Option<String> {
        self.bad.flaw?.concession(&self.plies)
    }

    /// The clause of the weightiest difference that the better line, or the move's own, brings about in a factor not yet `told`.
    fn untold(&self, in_better_line: bool, told: &[Option<FactorKind>]) -> Option<String> {
        let mut differences = self.explanation.differences.iter();
        let one = differences.find(|one| {
            one.is_in_better_line() == in_better_line
                && !told.contains(&Some(one.factor.kind))
                && is_lesson(one)
        })?;
        let plies = Ply::all(&one.start, &one.moves);
        Some(match &plies[usize::from(!in_better_line)..] {
            [] => format!("now {}", one.clause()),
            [_] if in_better_line => format!("then {}", one.clause()),
            moves => format!("after {}, {}", written(moves), one.clause()),
        })
    }
}

/// Whether a coach would speak of `difference`. What comes and goes with every few moves must weigh much, and show soon.
fn is_lesson(difference: &Difference) -> bool {
    use FactorKind::{BishopPair, KingSafety, Outpost, PassedPawn, WeakPawn};
    let is_new = difference.is_new();
    match difference.factor.kind {
        BishopPair => true,
        PassedPawn | WeakPawn | Outpost => is_new,
        kind if kind != KingSafety && difference.moves.len() > SOON => false,
        _ => difference.factor.centipawns >= if is_new { NOTICEABLE } else { WEIGHTY },
    }
}
