//! All the weights, and the file that holds them.
//!
//! The file is [`MAGIC`], then every table in the order of [`Model::tables`], [`GROUP`] numbers at a
//! time: an `f32` scale, little-endian, and for each number a signed byte that it multiplies.

use std::sync::LazyLock;

use super::calibration;
use super::features::{Pool, Situation};
use super::history::History;
use super::lookahead::Lookahead;
use super::matrix::{Exact, LANES, numbers_mut, zeros};
use super::network::{BOARD_WIDTH, FIRST, FirstStage, KEY, SECOND, SecondStage};
use super::sample::{BOARD, CHEAP, COSTLY, Sample};
use crate::chess::{Move, Position};

const MAGIC: &[u8] = b"autochess human 1\n";
const GROUP: usize = 32;

/// The model of people's moves.
#[derive(Clone)]
pub struct Model {
    /// The stage that sees every move.
    pub first_stage: FirstStage,
    /// The stage that sees the likely ones.
    pub second_stage: SecondStage,
}

impl Model {
    /// The model that ships.
    pub fn embedded() -> &'static Self {
        static EMBEDDED: LazyLock<Model> =
            LazyLock::new(|| Model::from_bytes(include_bytes!("model.bin")).expect("a test reads this file"));
        &EMBEDDED
    }

    /// A model with every weight zero.
    pub fn zeroed() -> Self {
        // Every sample has the same number of inputs, so any one gives the tables' sizes.
        let situation = Situation {
            position: Position::initial(),
            history: History::default(),
            rating: 0,
            pool: Pool::REFERENCE,
        };
        let sample = Sample::with_first_stage(&situation, &mut Lookahead::default(), |_, _| {});
        let (position, moves) = (&sample.inputs, &sample.candidates[0].inputs);
        let first_stage = FirstStage {
            context: zeros(position.size(CHEAP)),
            moves: zeros(moves.size(CHEAP)),
            output: zeros(1),
        };
        let second_stage = SecondStage {
            board: zeros(position.size(BOARD)),
            context: zeros(position.size(COSTLY)),
            moves: zeros(moves.size(COSTLY)),
            squares: zeros(2 * 6 * 64),
            board_first: zeros(BOARD_WIDTH * LANES),
            board_query: zeros(BOARD_WIDTH * LANES),
            first_second: zeros(FIRST * LANES),
            interaction_second: zeros(KEY * LANES),
            second_third: zeros(SECOND * LANES),
            pooled_third: zeros(SECOND * LANES),
            output: zeros(1),
        };
        Self { first_stage, second_stage }
    }

    /// The numbers of each table.
    pub fn tables(&mut self) -> [&mut [f32]; 14] {
        let Self { first_stage, second_stage } = self;
        [
            numbers_mut(&mut first_stage.context),
            numbers_mut(&mut first_stage.moves),
            numbers_mut(&mut first_stage.output),
            numbers_mut(&mut second_stage.board),
            numbers_mut(&mut second_stage.context),
            numbers_mut(&mut second_stage.moves),
            numbers_mut(&mut second_stage.squares),
            numbers_mut(&mut second_stage.board_first),
            numbers_mut(&mut second_stage.board_query),
            numbers_mut(&mut second_stage.first_second),
            numbers_mut(&mut second_stage.interaction_second),
            numbers_mut(&mut second_stage.second_third),
            numbers_mut(&mut second_stage.pooled_third),
            numbers_mut(&mut second_stage.output),
        ]
    }

    /// Reads a model's file. `None` if it is not one, or was made for other inputs or widths.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (mut bytes, mut model) = (bytes.strip_prefix(MAGIC)?, Self::zeroed());
        for group in model.tables().into_iter().flat_map(|table| table.chunks_mut(GROUP)) {
            let scale = f32::from_le_bytes(bytes.split_off(..4)?.try_into().ok()?);
            for (weight, &byte) in group.iter_mut().zip(bytes.split_off(..GROUP)?) {
                *weight = scale * f32::from(byte as i8);
            }
        }
        bytes.is_empty().then_some(model)
    }

    /// The model's file.
    pub fn into_bytes(mut self) -> Vec<u8> {
        let mut bytes = MAGIC.to_vec();
        for group in self.tables().into_iter().flat_map(|table| table.chunks(GROUP)) {
            // The floor keeps subnormal numbers, which are slow, out of the sums.
            let scale = group.iter().fold(1e-4, |most, weight| weight.abs().max(most)) / 127.0;
            bytes.extend(scale.to_le_bytes());
            bytes.extend(group.iter().map(|weight| (weight / scale).round() as i8 as u8));
        }
        bytes
    }

    /// Every legal move, with a logit for a person's playing it.
    pub fn logits(&self, situation: &Situation, lookahead: &mut Lookahead) -> (Vec<Move>, Vec<f32>) {
        let (sample, mut logits) = self.uncalibrated(situation, lookahead);
        calibration::apply(situation, &sample, &mut logits);
        (sample.candidates.iter().map(|candidate| candidate.mv).collect(), logits)
    }

    /// The network's own logit for each of the sample's candidates.
    pub fn uncalibrated(&self, situation: &Situation, lookahead: &mut Lookahead) -> (Sample, Vec<f32>) {
        let sample = Sample::new(situation, &self.first_stage, lookahead);
        let layers = self.second_stage.forward::<Exact>(std::slice::from_ref(&sample));
        let logits = sample.logits(&layers.corrections);
        (sample, logits)
    }
}
