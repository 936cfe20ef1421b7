//! The gradient of the cross-entropy of the moves played.

use autochess::chess::Move;
use autochess::engine::human::matrix::{Block, LANES, Multiply, Row, add_scaled, combine, softmax, zeros};
use autochess::engine::human::network::{
    BOARD_WIDTH, FIRST, FirstStage, KEY, Layers, SECOND, SQUARE_INPUTS, SecondStage, THIRD, product,
};
use autochess::engine::human::sample::{BOARD, CHEAP, COSTLY, Sample};
use autochess::engine::human::{Input, Model};
use bytemuck::Zeroable;

use super::kernel::{Tiled, add_transposed_product, transposed};

/// Adds `gradient` to the rows of `table` that `inputs` name.
fn scatter<const N: usize>(table: &mut [Row<N>], inputs: &[Input], gradient: Row<N>) {
    inputs.iter().for_each(|input| add_scaled(&mut table[input.index as usize], input.value, &gradient));
}

/// The gradient before a ReLU whose result was `activation`.
fn gated<const N: usize>(gradient: &Row<N>, activation: &Row<N>) -> Row<N> {
    combine(gradient, activation, |gradient, activation| if activation > 0.0 { gradient } else { 0.0 })
}

fn gate<const N: usize>(gradients: &mut [Row<N>], activations: &[Row<N>]) {
    gradients
        .iter_mut()
        .zip(activations)
        .for_each(|(gradient, activation)| *gradient = gated(gradient, activation));
}

fn total<const N: usize>(rows: &[Row<N>]) -> Row<N> {
    let mut sum = Zeroable::zeroed();
    rows.iter().for_each(|row| add_scaled(&mut sum, 1.0, row));
    sum
}

/// Goes back through an output layer: adds to its weights' gradient, and returns that of its input.
fn through_output<const N: usize>(
    error: f32,
    hidden: &Row<N>,
    weights: &Row<N>,
    sums: &mut Row<N>,
) -> Row<N> {
    add_scaled(sums, error, hidden);
    combine(weights, hidden, |weight, activation| if activation > 0.0 { error * weight } else { 0.0 })
}

/// The loss, and its gradient by each logit.
fn errors(sample: &Sample, corrections: &[f32], played: Move) -> (f32, Vec<f32>) {
    let (mut loss, mut errors) = (0.0, softmax(&sample.logits(corrections)));
    for (error, _) in
        errors.iter_mut().zip(&sample.candidates).filter(|(_, candidate)| candidate.mv == played)
    {
        loss = -error.ln();
        *error -= 1.0;
    }
    (loss, errors)
}

/// The first stage learns from its own loss alone, so that it stays a fair guide to the shortlist.
fn through_first_stage(first_stage: &FirstStage, sample: &Sample, played: Move, sums: &mut FirstStage) {
    let mut shared = Zeroable::zeroed();
    for (candidate, error) in sample.candidates.iter().zip(errors(sample, &[], played).1) {
        let gradient = through_output(error, &candidate.hidden, &first_stage.output[0], &mut sums.output[0]);
        scatter(&mut sums.moves, candidate.inputs.through(CHEAP), gradient);
        add_scaled(&mut shared, 1.0, &gradient);
    }
    scatter(&mut sums.context, sample.inputs.through(CHEAP), shared);
}

/// A model, with its dense layers transposed for the way back.
pub struct Backward<'a> {
    model: &'a Model,
    first_board: Vec<Row<BOARD_WIDTH>>,
    query_board: Vec<Row<BOARD_WIDTH>>,
    second_first: Vec<Row<FIRST>>,
    second_interaction: Vec<Row<KEY>>,
    third_second: Vec<Row<SECOND>>,
    third_pooled: Vec<Row<SECOND>>,
}

impl<'a> Backward<'a> {
    pub fn new(model: &'a Model) -> Self {
        let second_stage = &model.second_stage;
        Self {
            model,
            first_board: transposed(&second_stage.board_first),
            query_board: transposed(&second_stage.board_query),
            second_first: transposed(&second_stage.first_second),
            second_interaction: transposed(&second_stage.interaction_second),
            third_second: transposed(&second_stage.second_third),
            third_pooled: transposed(&second_stage.pooled_third),
        }
    }

    /// Adds the samples' gradients to `sums`, and returns the sum of their losses.
    pub fn add_gradients(&self, samples: &[Sample], played: &[Move], sums: &mut Model) -> f32 {
        let layers = self.model.second_stage.forward::<Tiled>(samples);
        let (mut total_loss, mut by_move) = (0.0, Vec::new());
        for ((sample, span), &played) in samples.iter().zip(&layers.spans).zip(played) {
            through_first_stage(&self.model.first_stage, sample, played, &mut sums.first_stage);
            let (loss, errors) = errors(sample, &layers.corrections[span.clone()], played);
            total_loss += loss;
            by_move.extend_from_slice(&errors[..sample.listed]);
        }
        let second = self.back_to_second(&layers, &by_move, &mut sums.second_stage);
        self.back_to_inputs(samples, &layers, &by_move, &second, &mut sums.second_stage);
        total_loss
    }

    fn back_to_second(&self, layers: &Layers, errors: &[f32], sums: &mut SecondStage) -> Vec<Row<SECOND>> {
        let output = &self.model.second_stage.output[0];
        let third: Vec<Row<THIRD>> = (errors.iter().zip(&layers.third))
            .map(|(&error, hidden)| through_output(error, hidden, output, &mut sums.output[0]))
            .collect();
        let from_pooled: Vec<_> = layers.spans.iter().map(|span| total(&third[span.clone()])).collect();
        add_transposed_product(&mut sums.second_third, &layers.second, &third);
        add_transposed_product(&mut sums.pooled_third, &layers.pooled, &from_pooled);

        let mut second = product::<Tiled, _, _>(&third, &self.third_second);
        let pooled = product::<Tiled, _, _>(&from_pooled, &self.third_pooled);
        for (index, span) in layers.spans.iter().enumerate() {
            for row in span.clone() {
                let is_greatest = combine(&layers.second[row], &layers.pooled[index], |own, pooled| {
                    f32::from(own == pooled)
                });
                add_scaled(&mut second[row], 1.0, &gated(&pooled[index], &is_greatest));
            }
        }
        gate(&mut second, &layers.second);
        second
    }

    fn back_to_inputs(
        &self,
        samples: &[Sample],
        layers: &Layers,
        errors: &[f32],
        second: &[Row<SECOND>],
        sums: &mut SecondStage,
    ) {
        add_transposed_product(&mut sums.first_second, &layers.first, second);
        add_transposed_product(&mut sums.interaction_second, &layers.interaction, second);
        let mut first = product::<Tiled, _, _>(second, &self.second_first);
        gate(&mut first, &layers.first);
        let mut interaction: Vec<_> = errors.iter().map(|&error| [Block([error; LANES]); KEY]).collect();
        Tiled::add_product(&mut interaction, second, &self.second_interaction);

        let (mut query, mut from_board) = (zeros(samples.len()), Vec::new());
        for (index, (sample, span)) in samples.iter().zip(&layers.spans).enumerate() {
            for (candidate, row) in sample.shortlist().iter().zip(span.clone()) {
                let inputs = candidate.inputs.through(COSTLY);
                scatter(&mut sums.moves, inputs, first[row]);
                scatter(
                    &mut sums.squares,
                    &inputs[..SQUARE_INPUTS],
                    combine(&interaction[row], &layers.query[index], |a, b| a * b),
                );
                add_scaled(
                    &mut query[index],
                    1.0,
                    &combine(&interaction[row], &layers.key[row], |a, b| a * b),
                );
            }
            from_board.push(total(&first[span.clone()]));
            scatter(&mut sums.context, sample.inputs.through(COSTLY), from_board[index]);
        }
        add_transposed_product(&mut sums.board_first, &layers.board, &from_board);
        add_transposed_product(&mut sums.board_query, &layers.board, &query);
        let mut board = product::<Tiled, _, _>(&from_board, &self.first_board);
        Tiled::add_product(&mut board, &query, &self.query_board);
        gate(&mut board, &layers.board);
        for (sample, gradient) in samples.iter().zip(board) {
            scatter(&mut sums.board, sample.inputs.through(BOARD), gradient);
        }
    }
}

#[cfg(test)]
mod tests {
    use autochess::chess::Game;
    use autochess::engine::human::{History, Lookahead, Pool, Situation};

    use super::*;
    use crate::human::train::random_model;

    #[test]
    fn the_gradient_matches_finite_differences() {
        let (model, mut game, mut lookahead) = (random_model(), Game::default(), Lookahead::default());
        let (mut samples, mut played) = (Vec::new(), Vec::new());
        for san in ["e4", "d5", "exd5", "Qxd5", "Nc3"] {
            let (position, history) = (*game.position(), History::of(&game));
            let situation = Situation { position, history, rating: 1300, pool: Pool::REFERENCE };
            let sample = Sample::new(&situation, &model.first_stage, &mut lookahead);
            played.push(sample.candidates[1].mv);
            samples.push(sample);
            game.play(position.parse_move(san).unwrap()).unwrap();
        }
        let mut gradients = Model::zeroed();
        Backward::new(&model).add_gradients(&samples, &played, &mut gradients);
        // The samples hold the first stage's results, so only the second stage's tables can be moved.
        for (table, gradient) in gradients.tables().into_iter().enumerate().skip(3) {
            let length = gradient.iter().map(|slope| slope * slope).sum::<f32>().sqrt();
            let loss_after = |step: f32| {
                let mut moved = model.clone();
                let weights = moved.tables().into_iter().nth(table).unwrap();
                weights
                    .iter_mut()
                    .zip(&*gradient)
                    .for_each(|(weight, slope)| *weight += step * slope / length);
                Backward::new(&moved).add_gradients(&samples, &played, &mut Model::zeroed())
            };
            let slope = (loss_after(0.003) - loss_after(-0.003)) / 0.006;
            assert!((slope / length - 1.0).abs() < 0.05, "table {table}: {slope} for {length}");
        }
    }
}
