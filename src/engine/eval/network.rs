//! The weights, and the file that holds them.
//!
//! The file is [`MAGIC`], then every field of [`Weights`] in order. Each number is zigzag-coded in
//! groups of seven bits, low group first, the top bit set on all but the last: most take one byte.

use std::slice;
use std::sync::{Arc, LazyLock};

use bytemuck::{Pod, Zeroable};

use super::features::{INPUTS, PHASES, View, phase_of};
use super::vector::{Output, Row};
use crate::chess::cpu::Portable;
use crate::chess::{Color, Position};
use crate::engine::memory::Pages;
use crate::engine::value::Value;

/// The width of the hidden layer, for each side.
pub const HIDDEN: usize = 768;
/// 1.0 in the hidden layer, where activations are clipped.
pub const ACTIVATION_ONE: i32 = 255;
/// 1.0 among the output weights, which must stay within ±127.
pub const OUTPUT_ONE: i32 = 64;
/// The engine's value for an output of 1.0.
pub const OUTPUT_SCALE: i32 = 400;

const MAGIC: &[u8] = b"autochess net 1\n";
/// The rows of [`Weights`], each with a number for every hidden unit.
const ROWS: usize = INPUTS + 2 * PHASES;
/// The numbers after them: the output biases, padded to a cache line.
const BIAS_NUMBERS: usize = 32;

/// Every number of a network.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Weights {
    /// What each input adds to the hidden layer. A side's king is always on, and so serves as the bias.
    pub inputs: [Row; INPUTS],
    /// For each phase, the weights of the mover's hidden layer and of the other side's.
    pub outputs: [[Row; 2]; PHASES],
    /// For each phase, in the engine's values.
    pub output_bias: [i16; PHASES],
    padding: [i16; BIAS_NUMBERS - PHASES],
}

/// A network: 768 inputs for each of eight king zones, to 768 for each side, to one.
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
        let bytes = bytes.strip_prefix(MAGIC)?;
        let count = bytes.iter().filter(|&&byte| byte < 128).count();
        let width = count.checked_sub(BIAS_NUMBERS)? / ROWS;
        let (mut network, mut bytes) = (Self::zeroed(), bytes.iter());
        let (rows, biases) = bytemuck::cast_slice_mut::<_, i16>(&mut network.0).split_at_mut(ROWS * HIDDEN);
        for row in rows.chunks_mut(HIDDEN) {
            decode(&mut bytes, row.get_mut(..width)?)?;
        }
        decode(&mut bytes, biases)?;
        bytes.next().is_none().then_some(network)
    }

    /// The network's file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = MAGIC.to_vec();
        for &number in bytemuck::cast_slice::<_, i16>(&self.0) {
            let mut code = (number << 1 ^ number >> 15) as u16;
            while code >= 128 {
                bytes.push(code as u8 | 128);
                code >>= 7;
            }
            bytes.push(code as u8);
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
                std::array::from_fn(|i| sum[i].wrapping_add(row[i]))
            })
        };
        let (phase, mut output) = (phase_of(position.board()), Output::new(Portable));
        for (color, row) in [position.turn(), !position.turn()].into_iter().zip(&weights.outputs[phase]) {
            output.add(&hidden(color), row);
        }
        weights.value(phase, output.sum())
    }
}

fn decode(bytes: &mut slice::Iter<u8>, numbers: &mut [i16]) -> Option<()> {
    for number in numbers {
        let mut code = 0;
        for shift in [0, 7, 14] {
            let byte = bytes.next()?;
            code |= u16::from(byte & 127) << shift;
            if *byte < 128 {
                break;
            }
        }
        *number = (code >> 1) as i16 ^ -((code & 1) as i16);
    }
    Some(())
}

impl Weights {
    /// The value for a sum of the output layer.
    #[inline(always)]
    pub(super) fn value(&self, phase: usize, sum: i32) -> Value {
        let one = i64::from(ACTIVATION_ONE * ACTIVATION_ONE * OUTPUT_ONE);
        (i64::from(sum) * i64::from(OUTPUT_SCALE) / one) as Value + Value::from(self.output_bias[phase])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Rules;

    #[test]
    fn the_file_round_trips_and_a_cut_one_is_refused() {
        let mut network = Network::zeroed();
        network.weights_mut().inputs[1][..6].copy_from_slice(&[i16::MIN, i16::MAX, -64, 64, -1, 8192]);
        let bytes = network.to_bytes();
        assert_eq!(Network::from_bytes(&bytes).unwrap().weights().inputs[1], network.weights().inputs[1]);
        assert!(Network::from_bytes(&bytes[..bytes.len() - 1]).is_none());
        assert!(Network::from_bytes(b"").is_none());
    }

    #[test]
    fn a_narrower_network_is_padded_with_zeros_and_a_wider_one_is_refused() {
        let ones = |width: usize| [MAGIC, &vec![2; ROWS * width + BIAS_NUMBERS]].concat();
        let network = Network::from_bytes(&ones(2)).unwrap();
        assert_eq!(network.weights().outputs[PHASES - 1][1][..3], [1, 1, 0]);
        assert_eq!(network.weights().output_bias, [1; PHASES]);
        assert!(Network::from_bytes(&ones(HIDDEN + 1)).is_none());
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
