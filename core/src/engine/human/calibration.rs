//! Corrections to the network's logits, where its training games mislead it.
//!
//! Nearly all of the rapid games last 20 moves or more. So they show an early mate only when it was missed,
//! its threat only when it was parried, and few of the pieces that are thrown away in the opening.
//! `lab human calibration` fits the numbers here.

use std::ops::Range;

use super::attack_map::{can_mate, is_mate_threatened, wins_a_piece};
use super::features::Situation;
use super::matrix::{ln, softmax};
use super::sample::{Candidate, Sample};

/// The moves over which the corrections for mates fade out.
pub const MATE_FADE: Range<u32> = 8..16;
/// The least log odds that a person plays an early mate in one: at 1500, and more for each 500 points.
const EARLY_MATE: [f32; 2] = [1.53, 0.4];
/// What is added to the logit of ignoring an early threat of mate, in the same way.
const IGNORED_THREAT: [f32; 2] = [0.27, -0.42];
/// The moves over which the correction for free pieces fades out.
pub const FREE_PIECE_FADE: Range<u32> = 4..8;
/// What is added to the logit of taking an early free piece, for each 500 points above 1500.
const FREE_PIECE: f32 = 0.44;
/// The centipawns by which taking a free piece beats every other move on the shortlist.
const CLEAR_MARGIN: i32 = 150;

pub(super) fn apply(situation: &Situation, sample: &Sample, logits: &mut [f32]) {
    let (skill, early) = (situation.skill(), earliness(situation, MATE_FADE));
    if early == 0.0 {
        return;
    }
    for index in free_captures(situation, sample) {
        logits[index] += earliness(situation, FREE_PIECE_FADE) * FREE_PIECE * skill.max(0.0);
    }
    for index in ignoring_mate(situation, sample) {
        logits[index] += early * (IGNORED_THREAT[0] + IGNORED_THREAT[1] * skill).max(0.0);
    }
    let (mates, shares) = (mates(situation, sample), softmax(logits));
    let found: f32 = mates.iter().map(|&index| shares[index]).sum();
    if found > 0.0 && found < 1.0 {
        let shortfall = EARLY_MATE[0] + EARLY_MATE[1] * skill - ln(found / (1.0 - found));
        mates.iter().for_each(|&index| logits[index] += early * shortfall.max(0.0));
    }
}

/// 1 up to the start of `fade`, and 0 from its end. Captures count too, since a FEN's move number is often 1.
pub fn earliness(situation: &Situation, fade: Range<u32>) -> f32 {
    let position = &situation.position;
    let moves = position.fullmove_number().max(2 * 32u32.saturating_sub(position.board().occupied().count()));
    (fade.end - moves.clamp(fade.start, fade.end)) as f32 / fade.len() as f32
}

/// The indices of the candidates that mate.
pub fn mates(situation: &Situation, sample: &Sample) -> Vec<usize> {
    let mates = |&index: &usize| situation.position.after(sample.candidates[index].mv).is_checkmate();
    (0..sample.candidates.len()).filter(mates).collect()
}

/// If mate in one is threatened, the indices of the candidates that allow it.
pub fn ignoring_mate(Situation { position, .. }: &Situation, sample: &Sample) -> Vec<usize> {
    let candidates = if is_mate_threatened(position) { sample.candidates.len() } else { 0 };
    (0..candidates).filter(|&index| can_mate(&position.after(sample.candidates[index].mv))).collect()
}

/// The indices of the candidates that win a piece, if that is clearly best.
pub fn free_captures(situation: &Situation, sample: &Sample) -> Vec<usize> {
    let wins = |candidate: &Candidate| wins_a_piece(&situation.position, &situation.history, candidate.mv);
    let others = sample.shortlist().iter().filter(|candidate| !wins(candidate));
    let Some(best_other) = others.map(|candidate| candidate.score).max() else { return Vec::new() };
    let is_free = |candidate: &Candidate| wins(candidate) && candidate.score >= best_other + CLEAR_MARGIN;
    (0..sample.listed).filter(|&index| is_free(&sample.candidates[index])).collect()
}
