//! A situation as the network reads it: cheap inputs for every move, and costly ones for the likely few.

use super::features::{Encoder, Ranking, Situation};
use super::inputs::{Input, Inputs};
use super::lookahead::Lookahead;
use super::matrix::{Row, softmax};
use super::network::{FIRST_STAGE_WIDTH, FirstStage};
use crate::chess::Move;

/// The most moves on the shortlist.
const SHORTLIST: usize = 10;
/// The fewest, if there are so many.
const SHORTEST_LIST: usize = 3;
/// The first stage's probability that puts a move on it.
const SHORTLIST_PROBABILITY: f32 = 0.02;

/// A list of inputs in sections. Each table of the network reads up to the end of one.
pub struct Sections {
    inputs: Inputs,
    /// After each section, how many inputs were active and how many indices claimed.
    ends: arrayvec::ArrayVec<(usize, usize), 3>,
}

impl Sections {
    fn new() -> Self {
        Self { inputs: Inputs::new(), ends: arrayvec::ArrayVec::new() }
    }

    fn add_section(&mut self, describe: impl FnOnce(&mut Inputs)) {
        describe(&mut self.inputs);
        self.ends.push((self.inputs.active.len(), self.inputs.size));
    }

    /// The active inputs up to the end of `section`.
    pub fn through(&self, section: usize) -> &[Input] {
        &self.inputs.active[..self.ends[section].0]
    }

    /// How many inputs there are up to the end of `section`, active or not.
    pub(super) fn size(&self, section: usize) -> usize {
        self.ends[section].1
    }
}

/// The section of a position's or a move's inputs that the first stage reads.
pub const CHEAP: usize = 0;
/// The section that only the second stage reads.
pub const COSTLY: usize = 1;
/// The last section of a position's inputs: its pieces.
pub const BOARD: usize = 2;

/// A legal move.
pub struct Candidate {
    /// The move.
    pub mv: Move,
    /// Its inputs: [`CHEAP`], and [`COSTLY`] if it is on the shortlist.
    pub inputs: Sections,
    /// The first stage's hidden layer for it.
    pub hidden: Row<FIRST_STAGE_WIDTH>,
    /// The first stage's logit.
    pub logit: f32,
    /// On the shortlist: the centipawns for the mover once captures are played out.
    pub(super) score: i32,
}

/// A position with its moves, ready for the network's second stage.
pub struct Sample {
    /// The position's inputs.
    pub inputs: Sections,
    /// Every legal move, in the first stage's order.
    pub candidates: Vec<Candidate>,
    /// How many of them are on the shortlist.
    pub listed: usize,
}

impl Sample {
    /// Describes `situation`.
    pub fn new(situation: &Situation, first_stage: &FirstStage, lookahead: &mut Lookahead) -> Self {
        Self::with_first_stage(situation, lookahead, |shared, candidates| {
            first_stage.forward(shared, candidates)
        })
    }

    /// The same, with `score` setting each move's logit from the position's inputs.
    pub(super) fn with_first_stage(
        situation: &Situation,
        lookahead: &mut Lookahead,
        score: impl FnOnce(&[Input], &mut [Candidate]),
    ) -> Self {
        let (encoder, mut inputs) = (Encoder::of(situation), Sections::new());
        inputs.add_section(|inputs| encoder.describe_context(inputs));
        let describe = |mv| {
            let mut inputs = Sections::new();
            inputs.add_section(|inputs| encoder.describe_move(&encoder.facts(mv), inputs));
            Candidate { mv, inputs, hidden: bytemuck::Zeroable::zeroed(), logit: 0.0, score: 0 }
        };
        let mut candidates: Vec<_> = situation.position.legal_moves().into_iter().map(describe).collect();
        score(inputs.through(CHEAP), &mut candidates);
        candidates.sort_by_cached_key(|candidate| (-(candidate.logit * 4096.0) as i64, candidate.mv));

        let shares = softmax(&candidates.iter().map(|candidate| candidate.logit).collect::<Vec<_>>());
        let moves: Vec<_> = candidates.iter().map(|candidate| candidate.mv).collect();
        let likely = shares.iter().filter(|&&share| share >= SHORTLIST_PROBABILITY).count();
        let listed = likely.clamp(SHORTEST_LIST, SHORTLIST).min(moves.len());
        let (before, quick_evals) = lookahead.survey(&situation.position, &moves[..listed]);
        for (place, candidate) in candidates[..listed].iter_mut().enumerate() {
            let mv = candidate.mv;
            candidate.score = -quick_evals[place].mover.score;
            let rivals = [Move::from, Move::to].map(|square| {
                let alike = moves
                    .iter()
                    .zip(&shares)
                    .filter(|&(&other, _)| other != mv && square(other) == square(mv));
                alike.map(|(_, share)| share).sum()
            });
            let ranking =
                Ranking { before: &before, quick_evals: &quick_evals, place, share: shares[place], rivals };
            candidate
                .inputs
                .add_section(|inputs| encoder.describe_shortlisted(&encoder.facts(mv), &ranking, inputs));
        }
        let best = quick_evals.iter().map(|quick_eval| -quick_eval.mover.score).max().unwrap_or(0);
        inputs.add_section(|inputs| encoder.describe_evaluation(&before, best, inputs));
        inputs.add_section(|inputs| encoder.describe_board(inputs));
        Self { inputs, candidates, listed }
    }

    /// The moves on the shortlist.
    pub fn shortlist(&self) -> &[Candidate] {
        &self.candidates[..self.listed]
    }

    /// Every move's logit, given what the second stage adds for those on the shortlist.
    pub fn logits(&self, corrections: &[f32]) -> Vec<f32> {
        let corrections = corrections.iter().chain(std::iter::repeat(&0.0));
        self.candidates
            .iter()
            .zip(corrections)
            .map(|(candidate, correction)| candidate.logit + correction)
            .collect()
    }
}
