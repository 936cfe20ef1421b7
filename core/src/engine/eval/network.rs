//! The weights, and the file that holds them.
//!
//! The file is [`MAGIC`], then the inputs' rows, then for each phase the numbers of its [`Head`] in order,
//! the low byte first.

use std::sync::{Arc, LazyLock};

use bytemuck::Zeroable;

use super::features::{INPUTS, PHASES, View, phase_of};
use super::head::{Head, Output, POOL_SETS, SecondLayer};
use super::simd::LINE;
use super::vector::ByteRow;
use crate::chess::cpu::Portable;
use crate::chess::{Color, Position};
use crate::engine::memory::Pages;
use crate::engine::value::Value;

/// The width of the hidden layer, for each side.
pub const HIDDEN: usize = 768;
/// 1.0 in the hidden layer, where activations are clipped.
pub const ACTIVATION_ONE: i32 = 127;
/// 1.0 among the output weights, which must stay within ±255.
pub const OUTPUT_ONE: i32 = 128;
/// The engine's value for an output of 1.0.
pub const OUTPUT_SCALE: i32 = 400;

const MAGIC: &[u8] = b"autochess net 3\n";
/// The bytes that a file has for each hidden unit.
const UNIT_BYTES: usize = INPUTS + 2 * PHASES * (size_of::<i16>() + POOL_SETS);
/// A network's width is a multiple of this.
const WIDTH_STEP: usize = 2 * LINE;

/// Every number of a network.
#[derive(Zeroable)]
#[repr(C, align(64))]
pub struct Weights {
    /// What each input adds to the hidden layer. A side's king is always on, and so serves as the bias.
    /// These are bytes because a search waits longer for them to load than to be added.
    pub inputs: [ByteRow; INPUTS],
    /// By phase.
    pub heads: [Head; PHASES],
}

/// A network: 768 inputs for each of eight king zones, to 768 for each side, to one by way of a [`Head`].
pub struct Network(Pages<Weights>);

impl Network {
    /// The network that ships.
    pub fn embedded() -> Arc<Self> {
        static EMBEDDED: LazyLock<Arc<Network>> = LazyLock::new(|| {
            Arc::new(Network::from_bytes(include_bytes!("network.bin")).expect("a test reads this file"))
        });
        EMBEDDED.clone()
    }

    /// A network that scores every position 0.
    pub fn zeroed() -> Self {
        Self(Pages::zeroed(1))
    }

    /// Reads a network file. `None` if it is not one, or not whole.
    ///
    /// A narrower network is read too, with zeros for the units that it lacks, so that training can widen it.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let mut bytes = bytes.strip_prefix(MAGIC)?;
        let length = |width: usize| width * UNIT_BYTES + PHASES * size_of::<SecondLayer>();
        let width = (0..=HIDDEN).step_by(WIDTH_STEP).find(|&width| length(width) == bytes.len())?;
        let mut network = Self::zeroed();
        let weights = network.weights_mut();
        for row in &mut weights.inputs {
            read_bytes(&mut bytes, &mut row[..width])?;
        }
        for Head { direct, pooling, second } in &mut weights.heads {
            for row in direct {
                read_numbers(&mut bytes, &mut row[..width])?;
            }
            for row in pooling.as_flattened_mut() {
                read_bytes(&mut bytes, &mut row[..width])?;
            }
            read_numbers(&mut bytes, bytemuck::cast_slice_mut(std::slice::from_mut(second)))?;
        }
        Some(network)
    }

    /// The network's file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Weights { inputs, heads } = self.weights();
        let mut bytes = [MAGIC, bytemuck::cast_slice(inputs)].concat();
        let low_byte_first = |number: &i16| number.to_le_bytes();
        for Head { direct, pooling, second } in heads {
            bytes.extend(direct.as_flattened().iter().flat_map(low_byte_first));
            bytes.extend(bytemuck::bytes_of(pooling));
            bytes.extend(bytemuck::cast_slice(std::slice::from_ref(second)).iter().flat_map(low_byte_first));
        }
        bytes
    }

    /// The numbers.
    #[inline(always)]
    pub fn weights(&self) -> &Weights {
        &self.0[0]
    }

    /// The numbers, for a trainer to fill in.
    pub fn weights_mut(&mut self) -> &mut Weights {
        &mut self.0[0]
    }

    /// The mover's value, worked out from nothing: the definition that the search's updates must match.
    pub fn evaluate(&self, position: &Position) -> Value {
        let weights = self.weights();
        let hidden = |color: Color| {
            let view = View::new(color, position.king(color));
            position.board().iter().fold([0i16; HIDDEN], |sum, (square, colored)| {
                let row = &weights.inputs[view.input(colored, square)];
                std::array::from_fn(|i| sum[i].wrapping_add(row[i].into()))
            })
        };
        let (head, mut output) = (&weights.heads[phase_of(position.board())], Output::new(Portable));
        output.add(head, 0, &hidden(position.turn()));
        output.add(head, 1, &hidden(!position.turn()));
        output.value(head)
    }
}

fn read_bytes(bytes: &mut &[u8], row: &mut [i8]) -> Option<()> {
    row.copy_from_slice(bytemuck::cast_slice(bytes.split_off(..row.len())?));
    Some(())
}

fn read_numbers(bytes: &mut &[u8], numbers: &mut [i16]) -> Option<()> {
    let pairs = bytes.split_off(..size_of_val(numbers))?.as_chunks().0;
    numbers.iter_mut().zip(pairs).for_each(|(number, &pair)| *number = i16::from_le_bytes(pair));
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Rules;

    #[test]
    fn the_file_round_trips_and_a_cut_one_is_refused() {
        assert!(Network::embedded().to_bytes() == include_bytes!("network.bin"));
        let mut network = Network::zeroed();
        network.weights_mut().inputs[1][..3].copy_from_slice(&[i8::MIN, i8::MAX, -1]);
        network.weights_mut().heads[2].direct[1][..3].copy_from_slice(&[-255, 255, -1]);
        let bytes = network.to_bytes();
        let read = Network::from_bytes(&bytes).unwrap();
        assert_eq!(read.weights().inputs[1], network.weights().inputs[1]);
        assert_eq!(read.weights().heads[2].direct, network.weights().heads[2].direct);
        assert!(Network::from_bytes(&bytes[..bytes.len() - 1]).is_none());
        assert!(Network::from_bytes(b"").is_none());
    }

    #[test]
    fn a_narrower_network_is_padded_with_zeros_and_a_wider_one_is_refused() {
        let ones = |width: usize| {
            let second = [1, 0].repeat(size_of::<SecondLayer>() / 2);
            let head = [[1, 0].repeat(2 * width), vec![1; 2 * POOL_SETS * width], second].concat();
            [MAGIC, &vec![1; INPUTS * width], &head.repeat(PHASES)].concat()
        };
        let network = Network::from_bytes(&ones(64)).unwrap();
        let head = &network.weights().heads[PHASES - 1];
        assert_eq!(network.weights().inputs[INPUTS - 1][62..65], [1, 1, 0]);
        assert_eq!(head.direct[1][62..65], [1, 1, 0]);
        assert_eq!(head.pooling[1][POOL_SETS - 1][62..65], [1, 1, 0]);
        assert_eq!(head.second.bias, 1);
        assert!(Network::from_bytes(&ones(HIDDEN + WIDTH_STEP)).is_none());
    }

    #[test]
    fn the_embedded_network_knows_material_and_treats_both_sides_alike() {
        let value = |fen| Network::embedded().evaluate(&Position::from_fen(fen, Rules::Standard).unwrap());
        assert!(Network::embedded().evaluate(&Position::initial()).abs() < 200);
        let queen_up = value("rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1");
        assert!(queen_up > 1000, "{queen_up}");
        assert_eq!(value("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR b - - 0 1"), queen_up);
    }
}
