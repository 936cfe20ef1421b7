use autochess::chess::Position;
use autochess::engine::eval::features::phase;
use autochess::engine::eval::head::{POOL_SETS, SECOND, SECOND_INPUT_ONE, SECOND_INPUTS};
use autochess::engine::eval::{ACTIVATION_ONE, HIDDEN, LINE, Network, OUTPUT_ONE, OUTPUT_SCALE};

use super::loss::loss_and_slope;
use super::model::LANES;
use super::pass::DIRECT_GAIN;
use super::*;

/// Positions from random games, labelled by material.
fn examples(count: usize) -> (Vec<Position>, Vec<Sample>) {
    let mut random = fastrand::Rng::with_seed(9);
    let step = |position: &Position| match random.choice(position.legal_moves()) {
        Some(mv) if position.fullmove_number() < 90 => position.play(mv),
        _ => Some(Position::initial()),
    };
    let positions: Vec<_> =
        std::iter::successors(Some(Position::initial()), step).step_by(5).take(count).collect();
    let sample = |position: &Position| {
        let pieces = |color| position.board().side(color).count() as i32;
        Sample::new(position, 200 * (pieces(position.turn()) - pieces(!position.turn())))
    };
    let samples = positions.iter().map(sample).collect();
    (positions, samples)
}

fn trained(samples: &[Sample], steps: usize) -> (Pages<Model>, Pages<Pass>) {
    let (mut model, mut pass, mut backward) = (Model::random(1), Pages::zeroed(1), Pages::zeroed(1));
    (0..steps).for_each(|_| _ = learn(&mut model[0], &mut pass[0], &mut backward[0], samples, 0.003, 0.0));
    (model, pass)
}

#[test]
fn training_lowers_the_loss_and_the_engine_gets_the_same_values() {
    let (positions, samples) = examples(600);
    let (untrained, _) = trained(&samples, 0);
    let (model, mut pass) = trained(&samples, 30);
    let (model, pass) = (&model[0], &mut pass[0]);
    assert!(mean_loss(model, pass, &samples) < mean_loss(&untrained[0], pass, &samples) / 4.0);

    let network = Network::from_bytes(&model.network().to_bytes()).unwrap();
    pass.forward(model, &samples);
    // The engine rounds the second layer, and the trainer does not.
    for (position, value) in positions.iter().zip(pass.values) {
        assert!((value - network.evaluate(position) as f32).abs() < 3.0, "{position:?}");
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Weight {
    /// By input and hidden unit.
    Input(usize, usize),
    /// By row, by its kind (0 for the direct one) and by hidden unit.
    Output(usize, usize, usize),
    /// By phase, input and unit.
    SecondInput(usize, usize, usize),
    /// By phase and unit.
    SecondOutput(usize, usize),
}

/// The loss in plain floating point, with one weight moved by `nudge`.
fn plain_loss(model: &Model, samples: &[Sample], moved: Weight, nudge: f64) -> f64 {
    let real = |weight| {
        let stored = match weight {
            Weight::Input(input, unit) => {
                f64::from(model.tiles[unit / LANES].inputs[input][unit % LANES]) / f64::from(ACTIVATION_ONE)
            }
            Weight::Output(row, kind, unit) => {
                f64::from(model.tiles[unit / LANES].outputs[row][kind][unit % LANES]) / f64::from(OUTPUT_ONE)
            }
            Weight::SecondInput(phase, input, unit) => model.second[phase].inputs[input].weights[unit].into(),
            Weight::SecondOutput(phase, unit) => model.second[phase].outputs.weights[unit].into(),
        };
        stored + if weight == moved { nudge } else { 0.0 }
    };
    let pool_gain = f64::from(ACTIVATION_ONE * OUTPUT_ONE) / f64::from(SECOND_INPUT_ONE);
    let loss = |sample: &Sample| {
        let phase = phase(sample.occupied().count());
        let (mut output, mut pools) = (0.0, vec![0.0; POOL_SETS * LINE]);
        for (view, row) in sample.views().into_iter().zip(2 * phase..) {
            let inputs: Vec<_> =
                sample.pieces().map(|(square, colored)| view.input(colored, square)).collect();
            for unit in 0..HIDDEN {
                let clipped =
                    inputs.iter().map(|&input| real(Weight::Input(input, unit))).sum::<f64>().clamp(0.0, 1.0);
                output += clipped * clipped * real(Weight::Output(row, 0, unit));
                for set in 0..POOL_SETS {
                    pools[set * LINE + unit % LINE] +=
                        pool_gain * clipped * real(Weight::Output(row, 1 + set, unit));
                }
            }
        }
        pools.extend([output * f64::from(DIRECT_GAIN), 1.0]);
        for unit in 0..SECOND {
            let sum: f64 = (0..SECOND_INPUTS)
                .map(|input| pools[input] * real(Weight::SecondInput(phase, input, unit)))
                .sum();
            output += sum.clamp(0.0, 1.0).powi(2) * real(Weight::SecondOutput(phase, unit));
        }
        let value = output * f64::from(OUTPUT_SCALE) + f64::from(model.output_bias(phase));
        f64::from(loss_and_slope(value as f32, sample.label.into()).0)
    };
    samples.iter().map(loss).sum()
}

#[test]
fn the_gradient_matches_finite_differences() {
    let (_, samples) = examples(20);
    let (mut model, mut pass) = trained(&samples, 1);
    let (model, pass) = (&mut model[0], &mut pass[0]);
    // At first the second layer counts for too little to show an error in the way through it.
    for second in &mut model.second {
        second.outputs.weights.iter_mut().for_each(|weight| *weight *= 10.0);
    }
    pass.forward(model, &samples);
    Pages::<Backward>::zeroed(1)[0].run(pass, model, 1.0, 0.0);

    let (mut random, mut squares) = (fastrand::Rng::with_seed(2), [[0.0; 2]; 5]);
    for kind in (0..5).cycle().take(200) {
        let (sample, side, unit) = (samples[random.usize(..20)], random.usize(..2), random.usize(..HIDDEN));
        let (tile, lane, phase) =
            (&model.tiles[unit / LANES], unit % LANES, phase(sample.occupied().count()));
        let (square, colored) = sample.pieces().nth(random.usize(..sample.pieces().count())).unwrap();
        let (input, row, set) =
            (sample.views()[side].input(colored, square), 2 * phase + side, random.usize(1..=POOL_SETS));
        let (second, from, to) = (&model.second[phase], random.usize(..SECOND_INPUTS), unit % SECOND);
        let (weight, computed) = [
            (Weight::Input(input, unit), tile.input_gradients[input][lane]),
            (Weight::Output(row, 0, unit), tile.output_gradients[row][0][lane]),
            (Weight::Output(row, set, unit), tile.output_gradients[row][set][lane]),
            (Weight::SecondInput(phase, from, to), second.input_gradients[from][to]),
            (Weight::SecondOutput(phase, to), second.output_gradients[to]),
        ][kind];
        let loss = |nudge| plain_loss(model, &samples, weight, nudge);
        let measured = (loss(0.001) - loss(-0.001)) / 0.002;
        squares[kind][0] += (f64::from(computed) - measured).powi(2);
        squares[kind][1] += measured.powi(2);
    }
    // Input gradients are rounded to integers, which are only about 20 while the weights are this young.
    for ([error, size], tolerance) in squares.into_iter().zip([0.02, 0.002, 0.002, 0.002, 0.002]) {
        assert!((error / size).sqrt() < tolerance, "relative errors of {squares:?}");
    }
}

#[test]
fn a_model_that_adopts_a_network_rounds_to_that_network() {
    let network = trained(&examples(200).1, 5).0[0].network();
    let mut model = Model::random(2);
    model[0].adopt(&network);
    assert!(model[0].network().to_bytes() == network.to_bytes());
}
