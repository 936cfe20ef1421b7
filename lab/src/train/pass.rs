//! The forward and backward pass over a group of samples.
//!
//! Both run on the 16-bit integers that the engine uses, which halves the memory that they move and
//! makes the trained network exactly the one that ships. Going backward, the samples are listed by
//! input, so that each input's gradient is summed in registers.

use std::ops::Range;

use autochess::engine::eval::features::{INPUTS, phase};
use autochess::engine::eval::{ACTIVATION_ONE, OUTPUT_ONE, OUTPUT_SCALE};
use autochess::engine::memory::prefetch;
use bytemuck::Zeroable;

use super::loss::loss_and_slope;
use super::model::{LANES, Lanes, Model, TILES, Tile};
use crate::data::Sample;
use crate::wide::{dot, vectorised};

/// The most samples in one pass.
pub const GROUP: usize = 4096;
/// Each sample is seen from both sides: view `2 * i` is sample `i`'s mover.
const VIEWS: usize = 2 * GROUP;
/// Views whose gradients are held at once, few enough to stay in the second-level cache.
const BLOCK: usize = 1024;
/// Gradients are summed in 16 bits this many at a time. Typical ones are a hundredth of the range.
const RUN: usize = 96;
/// How many views ahead the backward pass asks for their hidden units, which have left the cache by then.
const LOOK_AHEAD: usize = 8;
const ONE: i16 = ACTIVATION_ONE as i16;
/// The engine's value for one unit of the output layer's sum.
const VALUE_OF_SUM: f32 = OUTPUT_SCALE as f32 / (ACTIVATION_ONE * ACTIVATION_ONE * OUTPUT_ONE) as f32;

/// The working memory of a pass.
#[derive(Zeroable)]
#[repr(C)]
pub struct Pass {
    /// By tile and view: the clipped hidden units.
    hidden: [[[u8; LANES]; VIEWS]; TILES],
    /// Their gradients, for one tile and one block.
    gradients: [Lanes; BLOCK],
    listings: [Listing; VIEWS / BLOCK],
    inputs: [[u16; 32]; VIEWS],
    men: [u8; GROUP],
    sums: [i32; GROUP],
    slopes: [f32; GROUP],
    samples: usize,
    /// The samples that go backward.
    chosen: [u16; GROUP],
    chosen_len: usize,
}

/// The views of one block, sorted by input.
#[derive(Zeroable)]
struct Listing {
    views: [u16; BLOCK * 32],
    /// Each input that is on in any view, and how many of `views` are its.
    inputs: [[u16; 2]; INPUTS],
    len: usize,
}

impl Pass {
    /// Evaluates `samples`, and returns their summed loss.
    pub fn forward(&mut self, model: &Model, samples: &[Sample]) -> f64 {
        self.list_inputs(samples);
        self.sums.fill(0);
        for (index, tile) in model.tiles.iter().enumerate() {
            vectorised(
                #[inline(always)]
                || self.forward_tile(index, tile),
            );
        }
        let mut total = 0.0;
        for (i, sample) in samples.iter().enumerate() {
            let (loss, slope) = loss_and_slope(self.value(model, i), sample.label.into());
            self.slopes[i] = slope;
            total += f64::from(loss);
        }
        total
    }

    /// The value of the last forward pass's `i`th sample.
    pub fn value(&self, model: &Model, i: usize) -> f32 {
        self.sums[i] as f32 * VALUE_OF_SUM + f32::from(model.output_bias(self.phase(i)))
    }

    /// Adds `weight` times the gradient of the last forward pass's loss to the model's.
    /// See [`Self::choose`] for `thinning`; 0 gives the exact gradient.
    pub fn backward(&mut self, model: &mut Model, weight: f32, thinning: f32) {
        self.choose(thinning);
        let mut steepest = f32::MIN_POSITIVE;
        for &i in &self.chosen[..self.chosen_len] {
            let i = usize::from(i);
            self.slopes[i] *= weight * OUTPUT_SCALE as f32;
            model.bias_gradients[self.phase(i)] += self.slopes[i];
            steepest = steepest.max(self.slopes[i].abs());
        }
        let blocks = (2 * self.chosen_len).div_ceil(BLOCK);
        (0..blocks).for_each(|block| self.list_views(block));
        let slope_unit = steepest / f32::from(i16::MAX);
        // Undoes the scales of `hidden_gradient`; the 2 is the derivative of the square.
        let gradient_unit = slope_unit * 2.0 * (1 << 17) as f32 / (ACTIVATION_ONE * OUTPUT_ONE) as f32;
        let mut slopes = [0; GROUP];
        for (rounded, slope) in slopes.iter_mut().zip(self.slopes) {
            *rounded = (slope / slope_unit).round() as i16;
        }
        for (index, tile) in model.tiles.iter_mut().enumerate() {
            for block in 0..blocks {
                vectorised(
                    #[inline(always)]
                    || self.backward_output(index, block, tile, &slopes),
                );
                vectorised(
                    #[inline(always)]
                    || self.backward_inputs(block, tile, gradient_unit),
                );
            }
        }
    }

    /// Importance sampling. A sample whose slope is under `thinning` times the mean goes backward only
    /// that share of the time, and then counts for more. Half the work goes, for a little more noise.
    fn choose(&mut self, thinning: f32) {
        let slopes = &mut self.slopes[..self.samples];
        let bar = thinning * slopes.iter().map(|slope| slope.abs()).sum::<f32>() / slopes.len() as f32;
        let mut credit = 0.5;
        self.chosen_len = 0;
        for (i, slope) in slopes.iter_mut().enumerate() {
            credit += (slope.abs() / bar).min(1.0);
            let taken = credit >= 1.0;
            credit -= f32::from(taken);
            *slope = slope.abs().max(bar).copysign(*slope);
            self.chosen[self.chosen_len] = i as u16;
            self.chosen_len += usize::from(taken);
        }
    }

    /// The places in a block that are in use.
    fn places(&self, block: usize) -> Range<usize> {
        0..(2 * self.chosen_len - block * BLOCK).min(BLOCK)
    }

    /// The view at a place in a block.
    #[inline(always)]
    fn view_at(&self, block: usize, place: usize) -> usize {
        2 * usize::from(self.chosen[(block * BLOCK + place) / 2]) + place % 2
    }

    #[inline(always)]
    fn phase(&self, sample: usize) -> usize {
        phase(self.men[sample % GROUP].into())
    }

    #[inline(always)]
    fn inputs_of(&self, view: usize) -> &[u16] {
        &self.inputs[view][..self.men[view / 2].into()]
    }

    fn list_inputs(&mut self, samples: &[Sample]) {
        self.samples = samples.len();
        for ((sample, inputs), men) in
            samples.iter().zip(self.inputs.as_chunks_mut::<2>().0).zip(&mut self.men)
        {
            let views = sample.views();
            *men = sample.occupied().count().min(32) as u8;
            for (slot, (square, man)) in (0..32).zip(sample.men()) {
                inputs[0][slot] = views[0].input(man, square) as u16;
                inputs[1][slot] = views[1].input(man, square) as u16;
            }
        }
    }

    /// A counting sort.
    fn list_views(&mut self, block: usize) {
        let mut next = [0u16; INPUTS];
        for place in self.places(block) {
            let view = self.view_at(block, place);
            self.inputs_of(view).iter().for_each(|&input| next[usize::from(input)] += 1);
        }
        let (listing, mut start) = (&mut self.listings[block], 0);
        listing.len = 0;
        for (input, count) in next.iter_mut().enumerate() {
            listing.inputs[listing.len] = [input as u16, *count];
            listing.len += usize::from(*count > 0);
            start += std::mem::replace(count, start);
        }
        for place in self.places(block) {
            let view = self.view_at(block, place);
            for &input in &self.inputs[view][..self.men[view / 2].into()] {
                let next = &mut next[usize::from(input)];
                self.listings[block].views[usize::from(*next)] = place as u16;
                *next += 1;
            }
        }
    }

    #[inline(always)]
    fn forward_tile(&mut self, index: usize, tile: &Tile) {
        for sample in 0..self.samples {
            let mut sum = 0;
            for side in 0..2 {
                let view = 2 * sample + side;
                let mut units = sum_rows(&tile.inputs, self.inputs_of(view), i16::wrapping_add);
                let weights = &tile.outputs[2 * self.phase(sample) + side].0;
                let (mut bytes, mut weighted) = ([0; LANES], [0; LANES]);
                for lane in 0..LANES {
                    units[lane] = units[lane].clamp(0, ONE);
                    bytes[lane] = units[lane] as u8;
                    weighted[lane] = units[lane].wrapping_mul(weights[lane]);
                }
                self.hidden[index][view] = bytes;
                sum += dot(&weighted, &units);
            }
            self.sums[sample] += sum;
        }
    }

    #[inline(always)]
    fn backward_output(&mut self, index: usize, block: usize, tile: &mut Tile, slopes: &[i16; GROUP]) {
        for place in self.places(block) {
            let later = self.view_at(block, (place + LOOK_AHEAD).min(self.places(block).end - 1));
            prefetch_lines(&self.hidden[index][later]);
            let view = self.view_at(block, place);
            let row = 2 * self.phase(view / 2) + view % 2;
            let (units, weights) = (self.hidden[index][view], tile.outputs[row].0);
            let slope = self.slopes[view / 2] / (ACTIVATION_ONE * ACTIVATION_ONE) as f32;
            for (gradient, unit) in tile.output_gradients[row].iter_mut().zip(units) {
                *gradient += slope * f32::from(unit) * f32::from(unit);
            }
            let mut gradients = [0; LANES];
            for lane in 0..LANES {
                gradients[lane] = hidden_gradient(units[lane].into(), weights[lane], slopes[view / 2]);
            }
            self.gradients[place].0 = gradients;
        }
    }

    #[inline(always)]
    fn backward_inputs(&self, block: usize, tile: &mut Tile, unit: f32) {
        let listing = &self.listings[block];
        let mut rest = &listing.views[..];
        for (place, &[input, count]) in listing.inputs[..listing.len].iter().enumerate() {
            let [later, _] = listing.inputs[(place + 2).min(listing.len - 1)];
            prefetch_lines(&tile.input_gradients[usize::from(later)]);
            let gradients = &mut tile.input_gradients[usize::from(input)];
            let views = rest.split_off(..count.into()).unwrap_or_default();
            for run in views.chunks(RUN) {
                let sums = sum_rows(&self.gradients, run, i16::saturating_add);
                for lane in 0..LANES {
                    gradients[lane] += unit * f32::from(sums[lane]);
                }
            }
        }
    }
}

#[inline(always)]
fn prefetch_lines<T>(row: &[T]) {
    row.iter().step_by(64 / size_of::<T>()).for_each(prefetch);
}

#[inline(always)]
fn sum_rows<const N: usize>(
    rows: &[Lanes; N],
    chosen: &[u16],
    add: impl Fn(i16, i16) -> i16,
) -> [i16; LANES] {
    let mut sums = [0; LANES];
    for &row in chosen {
        let row = &rows[usize::from(row)].0;
        for lane in 0..LANES {
            sums[lane] = add(sums[lane], row[lane]);
        }
    }
    sums
}

/// `unit * weight * slope / 2^17`, rounded to the nearest so that long sums do not drift. A unit that
/// is clipped has no gradient.
#[inline(always)]
fn hidden_gradient(unit: i16, weight: i16, slope: i16) -> i16 {
    let product = if unit < ONE { unit.wrapping_mul(weight) } else { 0 };
    let doubled = ((i32::from(product) * i32::from(slope)) >> 16) as i16;
    (doubled + 1) >> 1
}
