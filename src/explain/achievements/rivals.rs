//! Which of the things that a side achieves in one line set it apart from another.

use super::moment::{Found, find};
use super::{Achievement, AchievementKind, attack};
use crate::explain::board::exchange::{net_gain, profit};
use crate::explain::board::replay::{Ply, balance, capture_of, moves_of};
use crate::explain::differences::Contrast;
use crate::explain::evaluation::clamped;
use crate::explain::factors::FactorKind;
use crate::explain::forecast::{Forecast, quiet_from};
use crate::explain::line::Line;

/// How much of its worth an achievement keeps, by how many free choices its side has made before it.
const SHARES: [f32; 4] = [1.0, 0.8, 0.5, 0.2];
/// The same again, for one that comes later than its kind allows.
const LATE_SHARE: f32 = 0.4;
/// The last ply of a line that is looked at.
const LAST_PLY: usize = 8;
/// An achievement is no reason if the other line has it within this many plies more.
const SOON_AFTER: usize = 6;
/// The centipawns that one must account for to be told: alone, beside another, and beside another if a later move brings it about.
const LEAST_WORTH: [f32; 3] = [15.0, 20.0, 30.0];
/// The part of the first's worth that a second must have.
const LEAST_BESIDE: f32 = 0.5;
/// The least that a pawn's worth of material shows for in a score.
const CENTIPAWNS_A_PAWN: f32 = 45.0;
/// An achievement is not worth a word beside one that is worth this many times as much.
const TRIFLE: i32 = 3;

/// The threat of one move of a line: its place there, and what would follow a pass.
pub(in crate::explain) type Threat = (usize, Box<Line>);

/// What the other side achieves after the `played` move, and what the `best` would have. `threats` are the first in each
/// line. `anyway` is the reply after the best move, if it is as good there.
pub(in crate::explain) fn allowed_and_missed(
    [played, best]: [&Forecast; 2],
    contrast: &Contrast,
    [allowed, missed]: [Option<Threat>; 2],
    anyway: Option<&Ply>,
) -> [Vec<Achievement>; 2] {
    let (previous, gap) =
        (Ply::last_of(&played.game), clamped(best.score, 1500) - clamped(played.score, 1500));
    let previous = previous.as_ref();
    let mut both = [
        Rivals { previous, line: played, other: best, first: 1, threat: allowed, anyway, contrast, gap },
        Rivals { previous, line: best, other: played, first: 0, threat: missed, anyway: None, contrast, gap },
    ]
    .map(|rivals| rivals.achievements());
    let most = both.iter().flatten().map(|one| one.centipawns).max().unwrap_or(0);
    both.iter_mut().for_each(|achievements| achievements.retain(|one| one.centipawns >= most / TRIFLE));
    both
}

/// Two lines from one position, in one of which a side does better.
struct Rivals<'a> {
    /// The ply before both.
    previous: Option<&'a Ply>,
    line: &'a Forecast,
    other: &'a Forecast,
    /// The place of that side's first move.
    first: usize,
    threat: Option<Threat>,
    /// That move after the first of the other line, if it is as good there.
    anyway: Option<&'a Ply>,
    contrast: &'a Contrast<'a>,
    /// The centipawns by which their scores differ.
    gap: f32,
}

impl Rivals<'_> {
    /// What the side achieves in the one line alone: the weightiest thing, and perhaps a second.
    fn achievements(&self) -> Vec<Achievement> {
        let mut weighed = self.weighed();
        weighed.sort_by(|a, b| b.1.total_cmp(&a.1));
        let Some((main, most)) = weighed.first() else { return Vec::new() };
        let second = weighed[1..].iter().find(|(one, worth)| {
            let least = LEAST_WORTH[1 + usize::from(one.indices[0] > self.first)];
            *worth >= least.max(LEAST_BESIDE * most) && !self.overlap(main, one)
        });
        let finish = |(one, worth): &(Found, f32)| Achievement {
            kind: one.kind,
            start: self.line.plies[self.first].before,
            moves: moves_of(&self.line.plies[self.first..one.end]),
            plies: one.indices.iter().map(|index| index + 1 - self.first).collect(),
            pieces: one.pieces.clone(),
            threat: self
                .threat
                .clone()
                .filter(|_| one.kind == AchievementKind::Threatens)
                .map(|(_, line)| line),
            centipawns: worth.min(self.gap.max(LEAST_WORTH[1])) as i32,
        };
        weighed.first().into_iter().chain(second).map(finish).collect()
    }

    /// All that it achieves there alone, with about how many centipawns each accounts for.
    fn weighed(&self) -> Vec<(Found, f32)> {
        let (line, first) = (&self.line.plies, self.first);
        let owed = [self.line, self.other]
            .iter()
            .filter_map(|one| Some(one.plies.first()?.gain()))
            .min()
            .unwrap_or(0);
        let find = |plies: &[Ply], score, end| find(self.previous, plies, (score, owed), first, end);
        let mut others = find(&self.other.plies, self.other.score, LAST_PLY + SOON_AFTER);
        if let (Some(rival), Some(anyway)) = (self.other.plies.first(), self.anyway) {
            others.extend(find(&[*rival, *anyway], self.other.score, LAST_PLY));
        }
        let threat = self.threat.as_ref().filter(|(index, _)| self.anyway.is_none() || *index > first);
        let threat = threat.and_then(|(index, threat)| attack::threat(line, *index, threat));
        let weigh = |one: Found| {
            let is_same = |other: &&Found| {
                other.kind == one.kind
                    && (other.origin == one.origin || one.kind.is_general())
                    && other.indices[0] <= one.indices[0] + SOON_AFTER
            };
            let anyway = others.iter().filter(is_same).map(|other| other.usual.max(1.0)).fold(0.0, f32::max);
            let is_late = one.indices[0] > first + 2 * one.kind.most_moves_before();
            let share = share(line, first, one.indices[0]) * if is_late { LATE_SHARE } else { 1.0 };
            let worth = self.worth(&one, one.usual - anyway) * share;
            (anyway <= 0.6 * one.usual.max(0.0) && worth >= LEAST_WORTH[0] && self.is_credible(&one))
                .then_some((one, worth))
        };
        find(line, self.line.score, LAST_PLY)
            .into_iter()
            .chain(threat)
            .filter(attack::is_whole)
            .filter_map(weigh)
            .collect()
    }

    /// Whether two achievements say much the same.
    fn overlap(&self, one: &Found, other: &Found) -> bool {
        let key = |found: &Found| self.line.plies[found.indices[0]];
        match [one, other]
            .iter()
            .position(|found| found.kind == AchievementKind::Threatens)
            .zip(self.threat.as_ref())
        {
            Some((place, (_, threat))) => {
                let rest = [other, one][place];
                key(rest).mv == threat.moves[0]
                    || (rest.kind == AchievementKind::AttacksKing && threat.mate.is_some())
            }
            None => one.kind == other.kind || one.origin == other.origin,
        }
    }

    /// Whether it is what sets the lines apart, where the other line can show the same in a way of its own.
    fn is_credible(&self, one: &Found) -> bool {
        let (line, other) = (&self.line.plies, &self.other.plies);
        match one.kind {
            AchievementKind::WinsMaterial if one.indices[0] > self.first => {
                let lead = |line: &[Ply], plies| {
                    let sign = if self.first == 0 { 1 } else { -1 };
                    sign * balance(&line[..quiet_from(line, plies).unwrap_or(line.len())])
                };
                let more = lead(line, one.end) - lead(other, one.end + 1);
                let falls_anyway = capture_of(other, one.origin).is_some_and(|index| {
                    index <= one.indices[0] + 2 && net_gain(&other[index].before, other[index].mv) > 0
                });
                !falls_anyway && more > 0 && CENTIPAWNS_A_PAWN * more as f32 <= self.gap
            }
            AchievementKind::DrivesBack | AchievementKind::GainsTime => {
                let flees = |ply: &Ply| ply.from == one.origin && profit(ply.before.board(), ply.from) > 0;
                !other.iter().take(2).any(flees) || line.first().is_some_and(flees)
            }
            _ => true,
        }
    }

    /// `usual`, with what the two lines show in its factor.
    fn worth(&self, one: &Found, usual: f32) -> f32 {
        let (contrast, us) = (self.contrast, self.line.plies[one.indices[0]].color);
        let Some(factor) = one.kind.factor() else { return usual };
        let shown = match one.kind {
            AchievementKind::WinsMaterial => 0.0,
            AchievementKind::DrivesBack | AchievementKind::GainsTime | AchievementKind::TradesActivePiece => {
                (contrast.gap(factor) + contrast.gap(FactorKind::Development)).min(50.0) / 2.0
            }
            AchievementKind::TradesQueens | AchievementKind::TradesWhenAhead => contrast.gap_for(factor, !us),
            _ => contrast.gap_for(factor, us),
        };
        usual + shown.max(-10.0)
    }
}

/// The later a move, the likelier that it is one line's accident. A capture or a check leaves little choice, and counts half.
fn share(line: &[Ply], first: usize, index: usize) -> f32 {
    let halves: usize = line[first..index].iter().step_by(2).map(|ply| 1 + usize::from(ply.is_quiet())).sum();
    let at = |choices: usize| SHARES[choices.min(SHARES.len() - 1)];
    (at(halves / 2) + at(halves.div_ceil(2))) / 2.0
}
