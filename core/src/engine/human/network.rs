//! The network, in two stages: a tiny one scores every move, and a larger one corrects the likeliest few.

use std::ops::Range;

use bytemuck::Zeroable;

use super::inputs::Input;
use super::matrix::{Multiply, Row, combine, dot, embed, relu, sum, zeros};
use super::sample::{BOARD, CHEAP, COSTLY, Candidate, Sample};

// The layers' widths, in blocks of sixteen.
/// The first stage's hidden layer.
pub const FIRST_STAGE_WIDTH: usize = 2;
/// The embedding of the whole board.
pub const BOARD_WIDTH: usize = 16;
/// A move's first layer.
pub const FIRST: usize = 12;
/// The query that the board makes, and the key of a move's two squares.
pub const KEY: usize = 4;
/// A move's second layer.
pub const SECOND: usize = 8;
/// Its third, which also sees the other moves.
pub const THIRD: usize = 4;

/// How many of a move's active inputs say only which piece goes from where to where.
pub const SQUARE_INPUTS: usize = 2;

/// The weights of the first stage: one hidden layer over sparse inputs.
#[derive(Clone)]
#[allow(missing_docs)]
pub struct FirstStage {
    pub context: Vec<Row<FIRST_STAGE_WIDTH>>,
    pub moves: Vec<Row<FIRST_STAGE_WIDTH>>,
    pub output: Vec<Row<FIRST_STAGE_WIDTH>>,
}

impl FirstStage {
    /// Sets each candidate's hidden layer and logit.
    pub(super) fn forward(&self, context: &[Input], candidates: &mut [Candidate]) {
        let shared = embed(Zeroable::zeroed(), &self.context, context);
        for candidate in candidates {
            candidate.hidden = embed(shared, &self.moves, candidate.inputs.through(CHEAP));
            relu(&mut candidate.hidden);
            candidate.logit = dot(&candidate.hidden, &self.output[0]);
        }
    }
}

/// The weights of the second stage, named for the layers that they join.
#[derive(Clone)]
#[allow(missing_docs)]
pub struct SecondStage {
    pub board: Vec<Row<BOARD_WIDTH>>,
    pub context: Vec<Row<FIRST>>,
    pub moves: Vec<Row<FIRST>>,
    pub squares: Vec<Row<KEY>>,
    pub board_first: Vec<Row<FIRST>>,
    pub board_query: Vec<Row<KEY>>,
    pub first_second: Vec<Row<SECOND>>,
    pub interaction_second: Vec<Row<SECOND>>,
    pub second_third: Vec<Row<THIRD>>,
    pub pooled_third: Vec<Row<THIRD>>,
    pub output: Vec<Row<THIRD>>,
}

/// The second stage's layers for some samples. The trainer works back through them.
pub struct Layers {
    /// By sample: its shortlist's rows in the layers that are by move.
    pub spans: Vec<Range<usize>>,
    /// By sample: the board.
    pub board: Vec<Row<BOARD_WIDTH>>,
    /// By sample: what kind of move the board calls for.
    pub query: Vec<Row<KEY>>,
    /// By move: what kind of move it is.
    pub key: Vec<Row<KEY>>,
    /// By move: `query` times `key`. This is where openings and standard manoeuvres are learnt.
    pub interaction: Vec<Row<KEY>>,
    /// By move.
    pub first: Vec<Row<FIRST>>,
    /// By move.
    pub second: Vec<Row<SECOND>>,
    /// By sample: the greatest of each number of `second`, so that a move is judged beside its rivals.
    pub pooled: Vec<Row<SECOND>>,
    /// By move.
    pub third: Vec<Row<THIRD>>,
    /// By move: what is added to its logit.
    pub corrections: Vec<f32>,
}

/// `left` times `right`.
pub fn product<M: Multiply, const I: usize, const O: usize>(
    left: &[Row<I>],
    right: &[Row<O>],
) -> Vec<Row<O>> {
    let mut sums = zeros(left.len());
    M::add_product(&mut sums, left, right);
    sums
}

impl SecondStage {
    /// Runs the second stage.
    pub fn forward<M: Multiply>(&self, samples: &[Sample]) -> Layers {
        let embed_board =
            |sample: &Sample| embed(Zeroable::zeroed(), &self.board, sample.inputs.through(BOARD));
        let mut board: Vec<_> = samples.iter().map(embed_board).collect();
        relu(&mut board);
        let query = product::<M, _, _>(&board, &self.board_query);
        let from_board = product::<M, _, _>(&board, &self.board_first);

        let moves = samples.iter().map(|sample| sample.listed).sum();
        let mut spans = Vec::new();
        let (mut first, mut key, mut interaction) =
            (Vec::with_capacity(moves), Vec::with_capacity(moves), Vec::with_capacity(moves));
        for (index, sample) in samples.iter().enumerate() {
            spans.push(first.len()..first.len() + sample.listed);
            let shared = embed(from_board[index], &self.context, sample.inputs.through(COSTLY));
            for candidate in sample.shortlist() {
                let inputs = candidate.inputs.through(COSTLY);
                let squares = embed(Zeroable::zeroed(), &self.squares, &inputs[..SQUARE_INPUTS]);
                first.push(embed(shared, &self.moves, inputs));
                interaction.push(combine(&query[index], &squares, |query, key| query * key));
                key.push(squares);
            }
        }
        relu(&mut first);

        let mut second = product::<M, _, _>(&first, &self.first_second);
        M::add_product(&mut second, &interaction, &self.interaction_second);
        relu(&mut second);
        let greatest = |pooled, row: &Row<SECOND>| combine(&pooled, row, |a, b| if a > b { a } else { b });
        let pooled: Vec<_> =
            spans.iter().map(|span| second[span.clone()].iter().fold(Zeroable::zeroed(), greatest)).collect();

        let from_pooled = product::<M, _, _>(&pooled, &self.pooled_third);
        let mut third: Vec<_> = spans
            .iter()
            .zip(from_pooled)
            .flat_map(|(span, row)| std::iter::repeat_n(row, span.len()))
            .collect();
        M::add_product(&mut third, &second, &self.second_third);
        relu(&mut third);
        let corrections = third
            .iter()
            .zip(&interaction)
            .map(|(third, interaction)| dot(third, &self.output[0]) + sum(interaction))
            .collect();
        Layers { spans, board, query, key, interaction, first, second, pooled, third, corrections }
    }
}
