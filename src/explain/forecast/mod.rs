//! An engine's line, followed until the board accounts for its score, and where to stop showing it.

mod continuation;
mod gain;
mod stops;

use self::continuation::Continuation;
pub(super) use self::stops::quiet_from;
use self::stops::{Stop, stops};
use super::board::exchange::is_quiet;
use super::board::replay::{Ply, balance, moves_of};
use super::compensation::compensation;
use super::evaluation::clamped;
use super::factors::Features;
use super::line::{Draw, Line};
use crate::chess::Game;
use crate::engine::{Score, ScoredLine};

/// By when a pawn must fall, and by when anything more. If the score is not yet accounted for, a gain may come later.
const DEADLINES: [usize; 2] = [7, 12];
/// A line with a longer mate stops sooner, if it wins material on the way.
const LONGEST_PLAIN_MATE: usize = 7;

/// The play expected from a game's position.
#[derive(Clone)]
pub(super) struct Forecast {
    pub(super) game: Game,
    pub(super) plies: Vec<Ply>,
    /// That of the side that moves first.
    pub(super) score: Score,
    stops: Vec<Stop>,
    /// Whether it ends the game.
    is_over: bool,
    /// Whether it ends in the mate or draw that its score promised.
    is_complete: bool,
    /// A gain that comes later than this, or is larger, has been found to depend on the defence.
    forced: Stop,
}

/// Whether the factors on the board after `plies` come to about `score`, which is that of the first mover.
pub(super) fn accounts_for(plies: &[Ply], score: Score) -> bool {
    unexplained(plies, score).is_some_and(|excess| excess.abs() <= 1.0)
}

/// By how much `score` is above those factors, in units of what they may be off by.
fn unexplained(plies: &[Ply], score: Score) -> Option<f32> {
    let estimate = Features::of(&plies.last()?.after).total(plies.first()?.color).clamp(-700.0, 700.0);
    let score = clamped(score, 700);
    Some((score - estimate) / (110.0 + 0.25 * score.abs()))
}

/// Whether `plies`, which end in a draw, are short or leave one side no choice. A level search drifts into many others.
fn is_forced_draw(plies: &[Ply]) -> bool {
    let forces = |side: usize| plies.iter().skip(2 - side).step_by(2).all(Ply::is_forcing);
    plies.len() <= 4 || (plies.len() <= DEADLINES[1] && (forces(0) || forces(1)))
}

/// Whether `score` may be that of a forced draw.
pub(super) fn is_level(score: Score) -> bool {
    matches!(score, Score::Centipawns(-5..=5))
}

impl Forecast {
    /// `line` as it is, with no further search.
    pub(super) fn unextended(game: &Game, line: &ScoredLine) -> Self {
        Self::new(game, Continuation::of(game, line, usize::MAX), line.score)
    }

    fn new(game: &Game, Continuation { plies, is_over, game: end }: Continuation, score: Score) -> Self {
        let mate_in = |color| (end.winner() == Some(color)).then_some(plies.len().div_ceil(2) as i32);
        let is_complete = match score {
            Score::Mate(moves @ 1..) => mate_in(game.position().turn()).is_some_and(|found| found <= moves),
            Score::Mate(moves) => mate_in(!game.position().turn()).is_some_and(|found| found <= -moves),
            _ => is_level(score) && Draw::of(&end, &plies).is_some() && is_forced_draw(&plies),
        };
        let (stops, forced) = (stops(&plies).collect(), Stop { plies: usize::MAX, material: i32::MAX });
        Self { game: game.clone(), stops, plies, score, is_over, is_complete, forced }
    }

    /// All of it, as a search would give it.
    pub(super) fn as_line(&self) -> ScoredLine {
        ScoredLine { score: self.score, moves: moves_of(&self.plies) }
    }

    /// The game after the first `count` plies.
    pub(super) fn game_after(&self, count: usize) -> Game {
        let mut game = self.game.clone();
        self.plies.iter().take(count).for_each(|ply| _ = game.play(ply.mv));
        game
    }

    /// The line of the first `count` plies.
    fn first(&self, count: usize) -> Option<Line> {
        self.part(0, count)
    }

    /// The line of the plies after the first `skipped`, up to ply `count`.
    pub(super) fn part(&self, skipped: usize, count: usize) -> Option<Line> {
        let mut line = Line::part_of(
            &self.game_after(skipped),
            self.plies.get(skipped..)?,
            count.checked_sub(skipped)?,
        )?;
        let score = self.score.for_white(self.game.position().turn());
        line.score = Some(score);
        line.compensation = compensation(&line, score);
        Some(line)
    }

    /// The line as far as it takes to make its point: a mate or draw, or a lasting gain for either side.
    pub(super) fn point(&self) -> Option<Line> {
        self.point_for(&[1, -1], usize::MAX)
    }

    /// The same, within `most` plies. Gains count for the first mover (1) or the other side (-1), as `signs` say.
    pub(super) fn point_for(&self, signs: &[i32], most: usize) -> Option<Line> {
        // What the side that is mated wins on the way is not the point.
        let is_mated = |sign: i32| matches!(self.score, Score::Mate(moves) if moves.signum() == -sign);
        let mut signs = signs.iter().filter(|&&sign| !is_mated(sign));
        let gain =
            signs.find_map(|&sign| self.gain(sign, most.min(self.forced.plies))).map(|stop| stop.plies);
        let end = (self.is_complete && self.plies.len() <= most).then_some(self.plies.len());
        let plain_end = end.filter(|&plies| plies <= 2 * LONGEST_PLAIN_MATE);
        self.first(plain_end.or(gain).or(end)?)
    }

    /// From now on, its point is no gain that takes more than `plies`, or is of more than `material`.
    pub(super) fn doubt_beyond(&mut self, plies: usize, material: i32) {
        self.forced =
            Stop { plies: plies.min(self.forced.plies), material: material.min(self.forced.material) };
    }

    /// From now on, its point is no gain of more than `material`, unless its first exchange already wins that much.
    pub(super) fn doubt_more_than(&mut self, material: i32) {
        let at_once = self.stops.iter().filter(|stop| stop.is_plain()).map(|stop| stop.material.abs()).max();
        self.doubt_beyond(usize::MAX, material.max(at_once.unwrap_or(0)));
    }

    /// For the best play: the line to what its first mover wins. Failing that it stops level, from ply `least` on if it can.
    /// It ends behind only if it is never level again.
    pub(super) fn best_line(&self, least: usize) -> Option<Line> {
        let line =
            self.point_for(&[1], usize::MAX).or_else(|| self.to_stop(least, |stop| stop.material == 0));
        line.map(Line::into_best)
    }

    /// For a bad move: the line to its point. Failing that it stops where the other side is not behind, from ply `least` on.
    pub(super) fn outcome(&self, least: usize) -> Option<Line> {
        let taken = self.plies.first()?.gain();
        let point = self.point_for(&[-1], usize::MAX);
        let settled = self.material_by(DEADLINES[0]);
        point.or_else(|| {
            self.to_stop(least.max(2), |stop| {
                stop.plies > 1
                    && (0..=taken).contains(&stop.material)
                    && stop.material == settled.clamp(0, taken)
            })
        })
    }

    /// The other side's part of the first `count` plies. If that ends behind for nothing, it stops at the nearest quiet
    /// position where it does not.
    pub(super) fn refutation(&self, count: usize) -> Option<Line> {
        let whole = self.part(1, count)?.into_best();
        let is_even =
            |&plies: &usize| balance(&self.plies[1..plies]) >= 0 && is_quiet(&self.plies[plies - 1].after);
        let even = (2..=self.plies.len()).filter(is_even).min_by_key(|plies| plies.abs_diff(count));
        even.filter(|_| whole.is_least_loss).map_or(Some(whole), |plies| self.part(1, plies))
    }

    /// The line to where the other side has won back what the first move took, if that is within `most` plies.
    pub(super) fn regained(&self, most: usize) -> Option<Line> {
        self.first(self.stops.first().filter(|stop| stop.plies <= most && stop.material <= 0)?.plies)
    }

    /// The line to the first stop that `fits`, from ply `least` on if there is one soon. With none, it goes to where the material settles.
    fn to_stop(&self, least: usize, fits: impl Fn(&Stop) -> bool) -> Option<Line> {
        let fitting = || self.stops.iter().filter(|stop| fits(stop) && stop.plies <= DEADLINES[1]);
        let settled = self.material_by(DEADLINES[1]);
        let stop = fitting().find(|stop| stop.plies >= least).or(fitting().next_back());
        let stop =
            stop.or(self.stops.iter().find(|stop| stop.plies >= least.min(2) && stop.material == settled));
        self.first(stop.map_or(self.plies.len(), |stop| stop.plies))
    }

    /// What the first mover has gained at the last quiet position within `plies`.
    pub(super) fn material_by(&self, plies: usize) -> i32 {
        self.stops
            .iter()
            .rfind(|stop| stop.plies <= plies)
            .or(self.stops.first())
            .map_or_else(|| balance(&self.plies), |stop| stop.material)
    }
}
