//! Who is better, and why.

use super::analyst::{Analyst, SearchBudget};
use super::board::replay::Ply;
use super::endings::{Ending, KnownResult};
use super::evaluation::{Evaluation, clamped, rank};
use super::factors::{Factor, FactorKind, Features};
use super::line::Line;
use super::named::named_enum;
use super::plans::Plan;
use super::structure::Structure;
use super::text::Audience;
use crate::chess::{Color, Game, Position, State};
use crate::engine::Score;

/// The least centipawns of a slight advantage, of a clear one, and of a winning one.
const SLIGHT: i64 = 40;
const CLEAR: i64 = 100;
const WINNING: i64 = 250;
/// With this few pieces a large score is often a fortress, so a win is claimed only at the second figure.
const FEW_PIECES: u32 = 7;
const WINNING_WITH_FEW: i64 = 500;
/// A factor worth fewer centipawns than this is not named.
const LEAST_FACTOR: i32 = 12;
const MOST_FACTORS: usize = 5;

named_enum! {
    /// How a position stands.
    Verdict {
        /// The leader should win.
        Winning = "winning",
        /// The leader has a clear advantage.
        Better = "better",
        /// The leader has a small one.
        SlightlyBetter = "slightly_better",
        /// Neither side has.
        Equal = "equal",
        /// It is known to be a draw, and not only likely to be.
        Drawn = "drawn",
    }
}

impl Verdict {
    /// What `score`, from White's side, amounts to in `position`, and the side that is better.
    pub fn of(position: &Position, score: Score) -> (Self, Option<Color>) {
        verdict(position, score, Ending::of(position, score).and_then(|ending| ending.result))
    }
}

/// Who is better, why, and what each side should do. It displays as a few sentences.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Assessment {
    /// How the position stands.
    pub verdict: Verdict,
    /// The side that is better, if either is.
    pub leader: Option<Color>,
    /// How the rules see it.
    pub state: State,
    /// The best line, if a mate, a draw or a gain of material in it accounts for the verdict.
    pub tactic: Option<Line>,
    /// What makes it so, the weightiest first. Where the best line wins material that matters, it is counted as won.
    pub factors: Vec<Factor>,
    /// The pawn structure, if it has a name.
    pub structure: Option<Structure>,
    /// The ending, if it has a name.
    pub ending: Option<Ending>,
    /// What each side's best lines have in common.
    pub plans: Vec<Plan>,
    /// Whom its sentences are for.
    pub audience: Audience,
}

impl Analyst<'_> {
    /// `best` is the line of `evaluation`. The searches for plans have `budget`.
    pub(super) fn assess(
        &mut self,
        game: &Game,
        evaluation: &Evaluation,
        best: Option<&Line>,
        budget: SearchBudget,
    ) -> Assessment {
        let position = game.position();
        let known = self.result_by_tables(game).filter(|_| game.claims().is_empty()).or(evaluation.known);
        let (verdict, leader) = verdict(position, evaluation.score, known);
        let ending = Ending::of(position, evaluation.score)
            .filter(|ending| !evaluation.over && ending.result.is_none_or(|result| Some(result) == known));
        let is_open = best.is_some_and(|line| line.mate.or(line.mated).is_none()) && known.is_none();
        let changes_material = best.is_some_and(|line| changes_material(line, leader));
        let factors =
            best.map(|line| factors(line, changes_material, evaluation.score, leader)).unwrap_or_default();
        let decides = |line: &&Line| {
            let gains = changes_material
                && factors
                    .iter()
                    .any(|factor| factor.kind == FactorKind::Material && Some(factor.color) == leader);
            line.mate.or(line.mated).is_some() || line.draw.is_some() || gains
        };
        Assessment {
            verdict,
            leader,
            state: game.state(),
            tactic: best.filter(decides).cloned(),
            factors,
            structure: Structure::of(position.board()).filter(|_| is_open),
            ending,
            plans: if is_open && !best.is_some_and(|line| line.material.abs() > 1 && line.moves.len() > 2) {
                self.plans(game, budget)
            } else {
                Vec::new()
            },
            audience: Audience::of(self.elo),
        }
    }
}

/// `score` is from White's side.
fn verdict(position: &Position, score: Score, known: Option<KnownResult>) -> (Verdict, Option<Color>) {
    let leader = if rank(score) > 0 { Color::White } else { Color::Black };
    let winning = if position.board().occupied().count() <= FEW_PIECES { WINNING_WITH_FEW } else { WINNING };
    match (known, rank(score).abs()) {
        (Some(KnownResult::Draw), _) => (Verdict::Drawn, None),
        (Some(KnownResult::Win(winner)), _) => (Verdict::Winning, Some(winner)),
        (None, ..SLIGHT) => (Verdict::Equal, None),
        (None, ..CLEAR) => (Verdict::SlightlyBetter, Some(leader)),
        (None, lead) => (if lead < winning { Verdict::Better } else { Verdict::Winning }, Some(leader)),
    }
}

/// Whether the material on the board is not yet the whole story. A leader who is well ahead may win more, and that is no news.
fn changes_material(best: &Line, leader: Option<Color>) -> bool {
    let is_more_of_the_same = leader.is_some_and(|leader| {
        let gain = if leader == best.start.turn() { best.material } else { -best.material };
        gain > 0 && best.start.board().lead(leader) >= gain.min(3)
    });
    best.material != 0 && !is_more_of_the_same
}

/// The factors on the board that last until `best` is quiet, with their worth brought into line with `score`.
fn factors(best: &Line, changes_material: bool, score: Score, leader: Option<Color>) -> Vec<Factor> {
    let plies = best.plies();
    let now = Features::of(&best.start).factors();
    let is_over = best.mate.or(best.mated).is_some() || best.draw.is_some();
    let mut factors = match plies.last().filter(|_| !is_over) {
        None => now,
        Some(last) => {
            let later = Features::of(&last.after).factors();
            let is_material = |factor: &Factor| factor.kind == FactorKind::Material;
            let lasts = |factor: &Factor| {
                later.iter().any(|other| (other.kind, other.color) == (factor.kind, factor.color))
            };
            let lasting = now.into_iter().filter(|factor| !is_material(factor) && lasts(factor));
            let material = if changes_material { later.clone() } else { Features::of(&best.start).factors() };
            lasting.chain(material.into_iter().filter(is_material)).collect()
        }
    };
    factors.retain(|factor| factor.kind != FactorKind::Material || !factor.extra.is_empty());
    let unexplained = share_out(&mut factors, clamped(score, 1500));

    // What nothing on the board accounts for is put down to threats, if the leader's moves are indeed forcing.
    if let Some(leader) = leader {
        let is_forcing = |ply: &Ply| ply.color == leader && !ply.is_quiet();
        let rest = if leader == Color::White { unexplained } else { -unexplained };
        let is_outweighed =
            factors.iter().max_by_key(|factor| factor.centipawns).is_none_or(|first| first.color != leader);
        if is_outweighed && rest >= SLIGHT as f32 && (plies.iter().any(is_forcing) || best.threat.is_some()) {
            factors.retain(|factor| factor.kind != FactorKind::Initiative);
            factors.push(Factor::initiative(leader, rest));
        }
    }
    factors.retain(|factor| factor.centipawns >= LEAST_FACTOR);
    factors.sort_by_key(|factor| -factor.centipawns);
    factors.truncate(MOST_FACTORS);
    factors
}

/// A weight is an average, and here each factor is worth more or less than that. This shares the gap between their sum
/// and `score` among them, by how unsure each is, and returns what is left of it. Both are from White's side.
fn share_out(factors: &mut [Factor], score: f32) -> f32 {
    const UNNAMED_SPREAD: f32 = 35.0;
    let signed = |factor: &Factor| {
        (if factor.color == Color::White { factor.centipawns } else { -factor.centipawns }) as f32
    };
    let variance = |factor: &Factor| {
        (signed(factor) * if factor.kind == FactorKind::Material { 0.2 } else { 0.7 }).powi(2)
    };
    let gap = |factors: &[Factor]| score - factors.iter().map(signed).sum::<f32>();
    let rate = gap(factors) / (factors.iter().map(variance).sum::<f32>() + UNNAMED_SPREAD.powi(2));
    for factor in factors.iter_mut() {
        let most = if factor.kind == FactorKind::Material { 1.3 } else { 3.0 };
        let scale = 1.0 + rate * variance(factor) / signed(factor);
        factor.centipawns = (factor.centipawns as f32 * scale.clamp(0.0, most)).round() as i32;
    }
    gap(factors)
}
