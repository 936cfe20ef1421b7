//! The backward pass over a group of samples.
//!
//! The hidden units' gradients are 16-bit integers. The samples are listed by input, so that each
//! input's gradient is summed in registers.

use std::ops::Range;

use autochess::engine::eval::features::INPUTS;
use autochess::engine::eval::head::{DIRECT_ONE, POOL_SETS, SECOND_INPUT_ONE};
use autochess::engine::eval::{ACTIVATION_ONE, LINE, OUTPUT_ONE, OUTPUT_SCALE};
use autochess::engine::memory::prefetch;
use bytemuck::Zeroable;

use super::model::{LANES, Model, Tile, round};
use super::pass::{DIRECT_GAIN, GROUP, ONE, Pass, Pools};
use crate::wide::vectorised;

/// Views whose gradients are held at once, few enough to stay in the second-level cache.
const BLOCK: usize = 1024;
/// Gradients are summed in 16 bits this many at a time. Typical ones are a hundredth of the range.
const RUN: usize = 96;
/// How many views ahead the hidden units are asked for, since they have left the cache by then.
const LOOK_AHEAD: usize = 8;
/// A pool's slope times this is in the direct sum's unit. In the hidden units' gradients, one
/// multiplies a weight times 256, and the other a weight times the unit.
const POOL_TO_DIRECT: f32 = DIRECT_ONE as f32 / 2.0 / 256.0;

/// The working memory of the pass.
#[derive(Zeroable)]
#[repr(C, align(64))]
pub struct Backward {
    /// The hidden units' gradients, for one tile and one block.
    gradients: [[i16; LANES]; BLOCK],
    chosen: [Chosen; GROUP],
    listings: [Listing; 2 * GROUP / BLOCK],
    len: usize,
}

/// A sample that goes backward, with the loss's slopes by its direct output and by its pools' integers.
#[derive(Zeroable)]
#[repr(C, align(64))]
struct Chosen {
    pool_slopes: Pools<f32>,
    rounded_pool_slopes: Pools<i16>,
    slope: f32,
    rounded_slope: i16,
    sample: usize,
}

/// The views of one block, sorted by input.
#[derive(Zeroable)]
struct Listing {
    places: [u16; BLOCK * 32],
    /// Each input that is on in any view, and how many of `places` are its.
    inputs: [[u16; 2]; INPUTS],
    len: usize,
}

impl Backward {
    /// Adds `weight` times the gradient of the loss of `pass` to the model's.
    /// See [`Self::choose`] for `thinning`; 0 gives the exact gradient.
    pub fn run(&mut self, pass: &Pass, model: &mut Model, weight: f32, thinning: f32) {
        self.choose(pass, weight, thinning);
        let slope_unit = vectorised(
            #[inline(always)]
            || {
                self.through_second(pass, model);
                self.round_slopes()
            },
        );
        // Undoes the scales of `through_outputs`; the 2 is the derivative of the square.
        let gradient_unit = slope_unit * 2.0 * (1 << 17) as f32 / (ACTIVATION_ONE * OUTPUT_ONE) as f32;
        let blocks = (2 * self.len).div_ceil(BLOCK);
        (0..blocks).for_each(|block| self.list_views(pass, block));
        for (index, tile) in model.tiles.iter_mut().enumerate() {
            for block in 0..blocks {
                vectorised(
                    #[inline(always)]
                    || self.through_outputs(pass, index, block, tile),
                );
                vectorised(
                    #[inline(always)]
                    || self.through_inputs(block, tile, gradient_unit),
                );
            }
        }
    }

    /// Importance sampling. A sample whose slope is under `thinning` times the mean goes backward only
    /// that share of the time, and then counts for more. Half the work goes, for a little more noise.
    fn choose(&mut self, pass: &Pass, weight: f32, thinning: f32) {
        let slopes = &pass.slopes[..pass.samples];
        let bar = thinning * slopes.iter().map(|slope| slope.abs()).sum::<f32>() / slopes.len() as f32;
        let mut credit = 0.5;
        self.len = 0;
        for (sample, slope) in slopes.iter().enumerate() {
            credit += (slope.abs() / bar).min(1.0);
            let taken = credit >= 1.0;
            credit -= f32::from(taken);
            let chosen = &mut self.chosen[self.len];
            chosen.slope = slope.abs().max(bar).copysign(*slope) * weight * OUTPUT_SCALE as f32;
            chosen.sample = sample;
            self.len += usize::from(taken);
        }
    }

    #[inline(always)]
    fn through_second(&mut self, pass: &Pass, model: &mut Model) {
        for chosen in &mut self.chosen[..self.len] {
            let (phase, inputs) = (pass.phase(chosen.sample), pass.second_inputs(chosen.sample));
            model.bias_gradients[phase] += chosen.slope;
            let [by_pools @ .., by_direct, _] =
                model.second[phase].backward(&inputs, pass.second_units[chosen.sample], chosen.slope);
            for (slope, by_pool) in chosen.pool_slopes.as_flattened_mut().iter_mut().zip(by_pools) {
                *slope = by_pool * (1.0 / SECOND_INPUT_ONE as f32);
            }
            chosen.slope += by_direct * DIRECT_GAIN;
        }
    }

    /// Rounds the slopes so that the steepest fills 16 bits, and returns the slope that 1 stands for.
    #[inline(always)]
    fn round_slopes(&mut self) -> f32 {
        // Positive floats are in the order of their bits, and a maximum of integers vectorises.
        let mut steepest = f32::MIN_POSITIVE.to_bits();
        for chosen in &self.chosen[..self.len] {
            steepest = steepest.max(chosen.slope.abs().to_bits());
            for slope in chosen.pool_slopes.as_flattened() {
                steepest = steepest.max((slope.abs() * POOL_TO_DIRECT).to_bits());
            }
        }
        let unit = f32::from_bits(steepest) / f32::from(i16::MAX);
        for chosen in &mut self.chosen[..self.len] {
            chosen.rounded_slope = round(chosen.slope / unit);
            let slopes = chosen.pool_slopes.as_flattened();
            for (rounded, slope) in chosen.rounded_pool_slopes.as_flattened_mut().iter_mut().zip(slopes) {
                *rounded = round(slope * POOL_TO_DIRECT / unit);
            }
        }
        unit
    }

    /// The places in a block that are in use.
    fn places(&self, block: usize) -> Range<usize> {
        0..(2 * self.len - block * BLOCK).min(BLOCK)
    }

    /// The view at a place in a block.
    #[inline(always)]
    fn view_at(&self, block: usize, place: usize) -> usize {
        2 * self.chosen[(block * BLOCK + place) / 2].sample + place % 2
    }

    /// A counting sort.
    fn list_views(&mut self, pass: &Pass, block: usize) {
        let mut next = [0u16; INPUTS];
        for place in self.places(block) {
            let inputs = pass.inputs_of(self.view_at(block, place));
            inputs.iter().for_each(|&input| next[usize::from(input)] += 1);
        }
        let (listing, mut start) = (&mut self.listings[block], 0);
        listing.len = 0;
        for (input, count) in next.iter_mut().enumerate() {
            listing.inputs[listing.len] = [input as u16, *count];
            listing.len += usize::from(*count > 0);
            start += std::mem::replace(count, start);
        }
        for place in self.places(block) {
            for &input in pass.inputs_of(self.view_at(block, place)) {
                let next = &mut next[usize::from(input)];
                self.listings[block].places[usize::from(*next)] = place as u16;
                *next += 1;
            }
        }
    }

    /// Adds to the gradients of the direct and pooling weights, and finds those of the hidden units.
    #[inline(always)]
    fn through_outputs(&mut self, pass: &Pass, index: usize, block: usize, tile: &mut Tile) {
        for place in self.places(block) {
            let later = self.view_at(block, (place + LOOK_AHEAD).min(self.places(block).end - 1));
            prefetch_lines(&pass.hidden[index][later]);
            let (view, chosen) = (self.view_at(block, place), &self.chosen[(block * BLOCK + place) / 2]);
            let row = pass.output_row(view);
            let lines = self.gradients[place].as_chunks_mut().0;
            for (line, &units) in pass.hidden[index][view].as_chunks().0.iter().enumerate() {
                lines[line] = chosen.through_line(units, tile, row, line);
            }
        }
    }

    #[inline(always)]
    fn through_inputs(&self, block: usize, tile: &mut Tile, unit: f32) {
        let listing = &self.listings[block];
        let mut rest = &listing.places[..];
        for (index, &[input, count]) in listing.inputs[..listing.len].iter().enumerate() {
            let [later, _] = listing.inputs[(index + 2).min(listing.len - 1)];
            prefetch_lines(&tile.input_gradients[usize::from(later)]);
            let gradients = &mut tile.input_gradients[usize::from(input)];
            for run in rest.split_off(..count.into()).unwrap_or_default().chunks(RUN) {
                let mut sums = [0i16; LANES];
                for &place in run {
                    let row = &self.gradients[usize::from(place)];
                    for lane in 0..LANES {
                        sums[lane] = sums[lane].saturating_add(row[lane]);
                    }
                }
                for lane in 0..LANES {
                    gradients[lane] += unit * f32::from(sums[lane]);
                }
            }
        }
    }
}

impl Chosen {
    /// [`Backward::through_outputs`] for one line of units. A unit that is clipped has no gradient.
    #[inline(always)]
    fn through_line(&self, units: [u8; LINE], tile: &mut Tile, row: usize, line: usize) -> [i16; LINE] {
        let [direct, pooling @ ..] = &tile.outputs[row];
        let [direct_gradients, pooling_gradients @ ..] = &mut tile.output_gradients[row];
        let (mut doubled, mut real) = ([0; LINE], [0.0; LINE]);

        let weights = direct.as_chunks::<LINE>().0[line];
        let gradients = &mut direct_gradients.as_chunks_mut::<LINE>().0[line];
        let slope = self.slope / (ACTIVATION_ONE * ACTIVATION_ONE) as f32;
        for lane in 0..LINE {
            real[lane] = f32::from(units[lane]);
            gradients[lane] += slope * real[lane] * real[lane];
        }
        for lane in 0..LINE {
            doubled[lane] = high_half(weights[lane].wrapping_mul(units[lane].into()), self.rounded_slope);
        }
        for set in 0..POOL_SETS {
            let weights = pooling[set].as_chunks::<LINE>().0[line];
            let gradients = &mut pooling_gradients[set].as_chunks_mut::<LINE>().0[line];
            for lane in 0..LINE {
                gradients[lane] += self.pool_slopes[set][lane] * (real[lane] * OUTPUT_ONE as f32);
            }
            for lane in 0..LINE {
                let product = high_half(weights[lane] << 8, self.rounded_pool_slopes[set][lane]);
                doubled[lane] = doubled[lane].saturating_add(product);
            }
        }
        for lane in 0..LINE {
            // Each product was rounded down, and so is this halving. Long sums would drift without the offset.
            let gradient = doubled[lane].saturating_add(1 + POOL_SETS as i16 / 2) >> 1;
            doubled[lane] = if (1..ONE).contains(&units[lane].into()) { gradient } else { 0 };
        }
        doubled
    }
}

#[inline(always)]
fn high_half(a: i16, b: i16) -> i16 {
    ((i32::from(a) * i32::from(b)) >> 16) as i16
}

#[inline(always)]
fn prefetch_lines<T>(row: &[T]) {
    row.iter().step_by(64 / size_of::<T>()).for_each(prefetch);
}
