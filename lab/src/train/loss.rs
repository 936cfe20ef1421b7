//! What training minimises.

/// The value at which the expected result is one logit.
const LOGIT: f32 = 560.0;
/// A faint direct term keeps lopsided values in order, where the sigmoid is flat.
const DIRECT: f32 = 0.001;

/// The squared difference of the expected results, plus a Huber term; and its slope by `value`.
#[inline(always)]
pub fn loss_and_slope(value: f32, label: f32) -> (f32, f32) {
    let expected = |value: f32| 1.0 / (1.0 + (-value / LOGIT).exp());
    let (ours, theirs) = (expected(value), expected(label));
    let gap = (value - label) / LOGIT;
    let clipped = gap.clamp(-1.0, 1.0);
    let loss = (ours - theirs).powi(2) + DIRECT * clipped * (2.0 * gap - clipped);
    (loss, 2.0 * ((ours - theirs) * ours * (1.0 - ours) + DIRECT * clipped) / LOGIT)
}
