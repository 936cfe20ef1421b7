use autochess::chess::Position;
use autochess::engine::eval::features::phase;
use autochess::engine::eval::{ACTIVATION_ONE, HIDDEN, Network, OUTPUT_ONE, OUTPUT_SCALE};

use super::loss::loss_and_slope;
use super::model::LANES;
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
        let men = |color| position.board().side(color).count() as i32;
        Sample::new(position, 200 * (men(position.turn()) - men(!position.turn())))
    };
    let samples = positions.iter().map(sample).collect();
    (positions, samples)
}

fn trained(samples: &[Sample], steps: usize) -> (Pages<Model>, Pages<Pass>) {
    let (mut model, mut pass) = (Model::random(1), Pages::zeroed(1));
    (0..steps).for_each(|_| _ = learn(&mut model[0], &mut pass[0], samples, 0.003, 0.0));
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
    for (i, position) in positions.iter().enumerate() {
        assert!((pass.value(model, i) - network.evaluate(position) as f32).abs() < 1.01);
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Weight {
    Input(usize, usize),
    Output(usize, usize),
}

/// The loss in plain floating point, with one weight moved by `nudge`.
fn plain_loss(network: &Network, samples: &[Sample], moved: Weight, nudge: f64) -> f64 {
    let weights = network.weights();
    let real = |weight, integer: i16, one| {
        f64::from(integer) / f64::from(one) + if weight == moved { nudge } else { 0.0 }
    };
    let loss = |sample: &Sample| {
        let phase = phase(sample.occupied().count());
        let mut output = 0.0;
        for (side, view) in sample.views().into_iter().enumerate() {
            let inputs: Vec<_> = sample.men().map(|(square, man)| view.input(man, square)).collect();
            for unit in 0..HIDDEN {
                let weight = |&input: &usize| {
                    real(Weight::Input(input, unit), weights.inputs[input][unit], ACTIVATION_ONE)
                };
                let activation = inputs.iter().map(weight).sum::<f64>().clamp(0.0, 1.0).powi(2);
                let row = 2 * phase + side;
                output += activation
                    * real(Weight::Output(row, unit), weights.outputs[phase][side][unit], OUTPUT_ONE);
            }
        }
        let value = output * f64::from(OUTPUT_SCALE) + f64::from(weights.output_bias[phase]);
        f64::from(loss_and_slope(value as f32, sample.label.into()).0)
    };
    samples.iter().map(loss).sum()
}

#[test]
fn the_gradient_matches_finite_differences() {
    let (_, samples) = examples(40);
    let (mut model, mut pass) = trained(&samples, 1);
    let (model, pass) = (&mut model[0], &mut pass[0]);
    pass.forward(model, &samples);
    pass.backward(model, 1.0, 0.0);

    let (network, mut random) = (model.network(), fastrand::Rng::with_seed(2));
    let mut squares = [[0.0; 2]; 2];
    for trial in 0..120 {
        let (sample, side, unit) = (samples[random.usize(..40)], random.usize(..2), random.usize(..HIDDEN));
        let (tile, lane) = (&model.tiles[unit / LANES], unit % LANES);
        let (square, man) = sample.men().nth(random.usize(..sample.men().count())).unwrap();
        let (input, row) =
            (sample.views()[side].input(man, square), 2 * phase(sample.occupied().count()) + side);
        let (weight, computed) = [
            (Weight::Input(input, unit), tile.input_gradients[input][lane]),
            (Weight::Output(row, unit), tile.output_gradients[row][lane]),
        ][trial % 2];
        let loss = |nudge| plain_loss(&network, &samples, weight, nudge);
        let measured = (loss(0.001) - loss(-0.001)) / 0.002;
        squares[trial % 2][0] += (f64::from(computed) - measured).powi(2);
        squares[trial % 2][1] += measured.powi(2);
    }
    // Input gradients are rounded to integers, which are only about 20 while the weights are this young.
    for ([error, size], tolerance) in squares.into_iter().zip([0.02, 0.002]) {
        assert!((error / size).sqrt() < tolerance, "relative error {}", (error / size).sqrt());
    }
}

#[test]
fn a_model_that_adopts_a_network_rounds_to_that_network() {
    let network = trained(&examples(200).1, 5).0[0].network();
    let mut model = Model::random(2);
    model[0].adopt(&network);
    assert!(model[0].network().to_bytes() == network.to_bytes());
}
