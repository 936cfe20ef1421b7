//! Why a move is bad: what it costs, how, and what was better.

use super::audience::Audience;
use super::effects::phrases;
use super::words::{capitalized, number, numbered, paragraph, side, the, written};
use crate::chess::Color;
use crate::explain::bad_move::{BadMove, Cause};
use crate::explain::board::replay::Ply;
use crate::explain::differences::Difference;
use crate::explain::effects::{Effect, EffectKind, parry};
use crate::explain::endings::{Ending, KnownResult};
use crate::explain::explanation::Explanation;
use crate::explain::factors::FactorKind;
use crate::explain::flaws::FlawKind;
use crate::explain::judgement::Judgement;
use crate::explain::line::{Draw, Line};

/// Beside a pawn, a difference is told only if it is worth this many centipawns.
const WEIGHTY: i32 = 45;

/// With these chances, about four pawns, a game is as good as decided.
const DECIDED: f64 = 81.0;
/// What the better move wins is told beside the main reason only if it takes at most this many plies.
const SHORT: usize = 5;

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
        let ending = self
            .explanation
            .ending
            .as_ref()
            .filter(|_| self.audience > Audience::Beginner && self.bad.better.mate.is_none());
        paragraph([Some(self.reason()), ending.and_then(Ending::rule), self.perspective()])
    }

    /// In a lopsided game, that the move does not change the result.
    fn perspective(&self) -> Option<String> {
        let chances = |percent: f64| if self.us == Color::White { percent } else { 100.0 - percent };
        let is_subtle = matches!(self.bad.cause, Cause::Positional | Cause::MissesMaterial)
            && self.bad.known_results.is_none();
        match (chances(self.explanation.win_percent_before), chances(self.explanation.win_percent)) {
            (_, DECIDED..) if is_subtle => Some(format!("{} is still winning.", side(self.us))),
            (before, _) if is_subtle && before <= 100.0 - DECIDED => {
                Some(format!("{} was losing in any case.", side(self.us)))
            }
            _ => None,
        }
    }

    fn reason(&self) -> String {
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
        let pattern = mate_method(refutation);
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
                Some(format!("{reply} takes the {}{moves}", self.plies[0].piece.name()))
            }
            _ if is_plain && self.plies[1].mv.is_en_passant() => {
                Some(format!("{reply} takes it en passant{moves}"))
            }
            (_, then) if is_plain => {
                let taken = if self.flaw() == Some(FlawKind::MovesIntoAttack) {
                    format!("the {}", self.plies[0].piece.name())
                } else {
                    "it".into()
                };
                Some(format!(
                    "{reply} takes {taken}{}{moves}",
                    then.map(|then| format!("; then {then}")).unwrap_or_default()
                ))
            }
            _ if !is_plain && let Some(run) = refutation.pawn_run() => Some(format!("{run}{moves}")),
            (Some(blow), Some(then)) if self.audience > Audience::Beginner => {
                Some(format!("{reply} {blow}; then {then}{moves}"))
            }
            (Some(blow), None) => Some(format!("{reply} {blow}{moves}")),
            (_, Some(then)) => {
                Some(format!("after {}, {then}{moves}", written(&self.plies[1..self.plies.len().min(3)])))
            }
            (None, None) => None,
        };
        let loses = format!("{} {}", self.mv, self.bad.outcome.loss_of(self.us));
        let first = match (self.oversight(), how) {
            (Some(why), Some(how)) => format!("{loses}: {why}, and {how}."),
            (Some(why), None) => format!("{loses}: {why} ({}).", refutation.written_out(self.audience)),
            (None, Some(how)) => format!("{loses}: {how}."),
            (None, None) => format!("{loses} after {}.", refutation.written_out(self.audience)),
        };
        paragraph([
            Some(first),
            refutation.why_not_take(self.audience),
            self.besides(&self.bad.outcome),
            Some(self.advice()),
        ])
    }

    /// Where `evidence` wins or loses only a pawn: what else is at stake.
    fn besides(&self, evidence: &Line) -> Option<String> {
        let is_weighty = |one: &&Difference| {
            matches!(one.factor.kind, FactorKind::KingSafety | FactorKind::PassedPawn)
                && one.factor.centipawns >= WEIGHTY
                && evidence.moves.starts_with(&one.moves[..one.moves.len().min(evidence.moves.len())])
                && one.moves.len() <= evidence.moves.len() + 1
        };
        let is_small = evidence.material.abs() == 1 && self.audience > Audience::Beginner;
        self.explanation
            .differences
            .iter()
            .find(is_weighty)
            .filter(|_| is_small)
            .map(|one| format!("What is more, {}.", one.clause()))
    }

    fn misses(&self) -> String {
        let (better, mv) = (&self.bad.better, &self.mv);
        let first = match self.bad.flaw {
            _ if better.mate.is_some() => format!("{mv} misses {}.", self.mate(better)),
            Some(flaw)
                if flaw.kind == FlawKind::FailsToRecapture && (better.is_one_move() || !better.wins()) =>
            {
                format!(
                    "{mv} fails to take back {}, which {} would have done.",
                    the(&flaw.piece),
                    better.first_move()
                )
            }
            _ if let Some(reply) = self.wrong_taker() => {
                return format!(
                    "{mv} takes with the wrong piece, and allows {reply}. {} was better: it {}.",
                    better.first_move(),
                    better.result(self.audience).unwrap_or_default()
                );
            }
            _ => format!(
                "{mv} misses {}, which {}.",
                better.first_move(),
                better.result(self.audience).unwrap_or_default()
            ),
        };
        let pattern = mate_method(better);
        let (outcome, refutation) = (&self.bad.outcome, self.bad.refutation.as_ref());
        let also = refutation
            .filter(|_| outcome.material < -1 && better.mate.is_none() && self.audience > Audience::Beginner);
        let also = also.map(|line| {
            format!("{mv} also {} after {}.", outcome.loss_of(self.us), line.written_out(self.audience))
        });
        paragraph([
            Some(first),
            pattern,
            better.why_not_take(self.audience),
            also.or_else(|| self.besides(better)),
        ])
    }

    /// The reply, if both moves take the same piece.
    fn wrong_taker(&self) -> Option<String> {
        self.reply().filter(|_| {
            self.bad.better.plies()[0].victim().is_some_and(|victim| self.plies[0].takes_on(victim.square))
        })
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
        paragraph([Some(format!("{} turns {had} into {has}{why}.", self.mv)), Some(self.advice())])
    }

    /// The differences that the better line brings about, or those that the move's own does.
    fn differences(&self, in_better_line: bool) -> impl Iterator<Item = &Difference> {
        self.explanation.differences.iter().filter(move |one| one.is_in_better_line() == in_better_line)
    }

    /// Whether `effect` of the better move is a reason for it: the move itself does not do the same, and the lines bear it out.
    fn is_reason(&self, effect: &Effect) -> bool {
        let (ours, theirs) = (&self.plies[0], self.bad.better.plies()[0]);
        let is_shared = self.bad.outcome.effects.iter().any(|other| {
            other.kind == effect.kind
                && (other.piece == effect.piece
                    || (other.piece.square == ours.to && ours.from == theirs.from))
        });
        let is_minor = effect.kind >= EffectKind::AddsPressure || effect.kind == EffectKind::JoinsAttack;
        let is_borne_out = effect
            .kind
            .factor()
            .is_none_or(|kind| self.explanation.differences.iter().any(|one| one.factor.kind == kind));
        // Against a tactic, only what meets it or hits back is to the point.
        let is_beside_the_point = match self.bad.cause {
            Cause::Positional => is_minor && !is_borne_out,
            Cause::AllowsMate => {
                effect.kind > EffectKind::Unpins
                    && !matches!(effect.kind, EffectKind::MakesLuft | EffectKind::SheltersKing)
            }
            _ => {
                (is_minor && effect.kind.factor() != Some(FactorKind::KingActivity))
                    || effect.kind.factor() == Some(FactorKind::OpenFile)
            }
        };
        !is_shared && !is_beside_the_point
    }

    /// The clause of a difference that the rest has not told.
    fn untold(&self, in_better_line: bool, told: &[Option<FactorKind>]) -> Option<String> {
        let one = self.differences(in_better_line).find(|one| !told.contains(&Some(one.factor.kind)))?;
        let plies = Ply::all(&one.start, &one.moves);
        Some(match &plies[usize::from(!in_better_line)..] {
            [] => format!("now {}", one.clause()),
            [_] if in_better_line => format!("then {}", one.clause()),
            moves => format!("after {}, {}", written(moves), one.clause()),
        })
    }

    /// "23. Rd6, which attacks the queen on d8".
    fn reply(&self) -> Option<String> {
        let line = self.bad.refutation.as_ref()?;
        let is_check_alone = line.has(EffectKind::Checks)
            && !line.is_double_attack()
            && !line.has(EffectKind::Captures)
            && !line.has(EffectKind::Attacks);
        let purpose =
            line.purpose(|effect| effect.kind.is_aggressive(), self.audience).filter(|_| !is_check_alone);
        Some(match (purpose, line.next_blow()) {
            (Some(purpose), Some((next, blow))) if self.audience > Audience::Beginner => {
                format!("{}, which {purpose}; {next} then {blow}", line.first_numbered())
            }
            (Some(purpose), _) => format!("{}, which {purpose}", line.first_numbered()),
            (None, Some((_, blow))) => format!("{}, which {blow}", written(&line.plies()[..3])),
            (None, None) => return None,
        })
    }

    fn positional(&self) -> String {
        let (mv, better, them) = (&self.mv, &self.bad.better, side(!self.us));
        let concession = self.bad.flaw.and_then(|flaw| flaw.concession(&self.plies));
        let mut told = vec![self.flaw().and_then(FlawKind::factor)];
        let first = match (self.flaw(), concession, self.reply()) {
            (Some(FlawKind::FailsToRecapture), ..) => return self.misses(),
            (Some(FlawKind::TooSlow), ..) if better.wins() || better.draw.is_some() => return self.misses(),
            (Some(FlawKind::TooSlow), ..) => {
                Some(format!("{mv} is too slow{}.", self.escape().unwrap_or_default()))
            }
            (_, Some(concession), _) => Some(format!("{mv} {concession}.")),
            (Some(flaw), None, Some(reply)) => {
                told.extend(
                    self.bad
                        .refutation
                        .iter()
                        .flat_map(|line| &line.effects)
                        .map(|effect| effect.kind.factor()),
                );
                Some(if flaw == FlawKind::IgnoresThreat {
                    format!("{mv} does nothing about {them}'s {reply}.")
                } else {
                    format!("{mv} allows {reply}.")
                })
            }
            _ => None,
        };
        let consequence =
            self.untold(false, &told).filter(|_| first.is_none() || self.audience > Audience::Beginner);
        let first = match (first, consequence, self.better_purpose()) {
            (Some(first), consequence, _) => {
                paragraph([Some(first), consequence.map(|clause| format!("{}.", capitalized(&clause)))])
            }
            (None, Some(consequence), _) => format!("The trouble with {mv} is that {consequence}."),
            (None, None, Some(purpose)) => {
                let first = format!("{mv} misses {}, which {purpose}.", better.first_move());
                return paragraph([Some(first), better.why_not_take(self.audience)]);
            }
            (None, None, None) => {
                let depth = if self.bad.judgement == Some(Judgement::Inaccuracy) { "slight" } else { "deep" };
                let line = self
                    .bad
                    .refutation
                    .as_ref()
                    .map(|line| format!(" ({})", line.written_out(self.audience)))
                    .unwrap_or_default();
                format!("{mv} loses nothing at once{line}, and the difference is {depth}.")
            }
        };
        paragraph([Some(first), Some(self.advice()), better.why_not_take(self.audience)])
    }

    /// ": 12...Bd7 protects the pawn on c6", if the reply uses the time to put something right.
    fn escape(&self) -> Option<String> {
        use EffectKind::{Castles, Protects, Rescues, Unpins};
        let line = self.bad.refutation.as_ref().filter(|_| self.plies[1].is_quiet())?;
        let defence = phrases(
            line,
            line.effects.iter().filter(|effect| matches!(effect.kind, Rescues | Protects | Unpins | Castles)),
        )
        .into_iter()
        .next();
        let stops = || {
            parry(self.plies.get(1)?, self.bad.better.plies().first()?)
                .map(|_| format!("stops {}", self.bad.better.first_move()))
        };
        Some(format!(
            ": {} gets time for {}, which {}",
            side(!self.us),
            line.first_numbered(),
            defence.or_else(stops)?
        ))
    }

    fn better_purpose(&self) -> Option<String> {
        self.bad.better.purpose(|effect| self.is_reason(effect), self.audience)
    }

    fn advice(&self) -> String {
        let (better, mv, audience) = (&self.bad.better, self.bad.better.first_move(), self.audience);
        let is_paid_for = better
            .compensation
            .iter()
            .any(|factor| factor.kind != FactorKind::Initiative || better.material < -1);
        let is_sacrifice = is_paid_for && better.material < 0 && better.material < self.bad.outcome.material;
        let purpose = self.better_purpose();
        let is_short =
            (better.shown().len() <= SHORT && better.plies()[0].is_forcing()) || better.mate.is_some();
        let result = better
            .result(audience)
            .filter(|_| (better.wins() && is_short) || better.draw.is_some() || is_sacrifice);
        if let Some(result) = result {
            return format!("{mv} was better: it {result}.");
        }
        let is_positional = self.bad.cause == Cause::Positional;
        let told: Vec<_> = better
            .effects
            .iter()
            .filter(|effect| self.is_reason(effect))
            .map(|effect| effect.kind.factor())
            .chain([self.flaw().and_then(FlawKind::factor)])
            .collect();
        let has_room = is_positional && (purpose.is_none() || audience > Audience::Beginner);
        let next = better
            .next_blow()
            .filter(|(_, blow)| {
                has_room
                    && !purpose.as_ref().is_some_and(|purpose| {
                        purpose.contains(blow) || (purpose.contains(" and ") && audience < Audience::Expert)
                    })
            })
            .map(|(next, blow)| format!("after {}, {next} {blow}", numbered(&better.plies()[1])));
        let gain =
            self.untold(true, &told).filter(|_| has_room && (next.is_none() || audience == Audience::Expert));
        let first = match (purpose, next) {
            _ if self.flaw() == Some(FlawKind::IgnoresMateThreat) && better.mated.is_none() => {
                format!("{mv} would have stopped it.")
            }
            (Some(purpose), Some(next)) => {
                format!("{mv} was better: it {purpose}, and {next}.")
            }
            (Some(purpose), None) => format!("{mv} was better: it {purpose}."),
            (None, Some(next)) => format!("{mv} was better: {next}."),
            (None, None) if is_positional && gain.is_none() => {
                format!("{mv} was better{}.", better.in_brackets(audience))
            }
            (None, None) => format!("{mv} was better."),
        };
        paragraph([Some(first), gain.map(|clause| format!("{}.", capitalized(&clause)))])
    }
}

/// The pattern of a mate, or the tactic that starts it.
fn mate_method(line: &Line) -> Option<String> {
    let pattern = line.mate_pattern().map(|pattern| format!("It is {pattern}."));
    let is_long = line.mate > Some(1) && line.opens_with_tactic();
    pattern.or_else(|| Some(format!("{} {}.", line.first_numbered(), line.blow().filter(|_| is_long)?)))
}
