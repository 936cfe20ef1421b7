//! A sparse list of a network's inputs.

/// An input that is not zero.
#[derive(Clone, Copy)]
pub struct Input {
    /// Its row in a table of weights.
    pub index: u32,
    /// Most often 1.
    pub value: f32,
}

/// Inputs being listed. Each call claims the next few indices, whether or not it sets any, so every
/// position must make the same calls in the same order.
pub(super) struct Inputs {
    pub(super) active: Vec<Input>,
    /// The indices claimed so far.
    pub(super) size: usize,
}

/// A value, and how many values there can be. A larger value counts as the last.
pub(super) type Choice = (usize, usize);

/// A choice of no or yes.
#[inline(always)]
pub(super) fn either(yes: bool) -> Choice {
    (yes.into(), 2)
}

impl Inputs {
    pub(super) fn new() -> Self {
        Self { active: Vec::with_capacity(96), size: 0 }
    }

    #[inline(always)]
    fn set(&mut self, offset: usize, value: f32) {
        self.active.push(Input { index: (self.size + offset) as u32, value });
    }

    /// An input for each combination of some choices, with `counts` values each, of which `items` are on.
    #[inline(always)]
    pub(super) fn each<const N: usize>(
        &mut self,
        counts: [usize; N],
        items: impl IntoIterator<Item = [usize; N]>,
    ) {
        for values in items {
            self.set((0..N).fold(0, |index, i| index * counts[i] + values[i].min(counts[i] - 1)), 1.0);
        }
        self.size += counts.iter().product::<usize>();
    }

    /// An input for each combination of `choices`, of which one is on if `condition` holds.
    #[inline(always)]
    pub(super) fn when<const N: usize>(&mut self, condition: bool, choices: [Choice; N]) {
        self.each(choices.map(|choice| choice.1), condition.then_some(choices.map(|choice| choice.0)));
    }

    /// An input for each combination of `choices`, of which one is on.
    #[inline(always)]
    pub(super) fn one<const N: usize>(&mut self, choices: [Choice; N]) {
        self.when(true, choices);
    }

    /// One input, which should be about 1 in size.
    #[inline(always)]
    pub(super) fn amount(&mut self, value: f32) {
        if value != 0.0 {
            self.set(0, value);
        }
        self.size += 1;
    }

    /// An input for each of the rising `knots`. The two on either side of `value` share it.
    #[inline(always)]
    pub(super) fn curve<const N: usize>(&mut self, value: i32, knots: [i32; N]) {
        let value = value.clamp(knots[0], knots[N - 1]);
        let below = knots[1..N - 1].iter().filter(|&&knot| knot <= value).count();
        let share = (value - knots[below]) as f32 / (knots[below + 1] - knots[below]) as f32;
        if share < 1.0 {
            self.set(below, 1.0 - share);
        }
        if share > 0.0 {
            self.set(below + 1, share);
        }
        self.size += N;
    }
}
