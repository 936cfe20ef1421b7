//! A reader of the network that Stockfish 15.1 exports, which labels our training positions.
//!
//! The file is little-endian: a header with a description; a transformer from 22,528 features to
//! 1,024 sums and 8 piece-square sums for each side; and eight stacks of three small layers.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use autochess::chess::{Board, Color, Piece, Position};
use autochess::engine::memory::Pages;
use bytemuck::Pod;

use crate::wide::{dot, vectorised};

const VERSION: u32 = 0x7af3_2f20;
const FEATURES: usize = 32 * 11 * 64;
const WIDTH: usize = 1024;
const STACKS: usize = 8;

struct Layer<const IN: usize, const OUT: usize> {
    bias: Vec<i32>,
    weights: Vec<[i16; IN]>,
}

struct Stack {
    first: Layer<WIDTH, 16>,
    second: Layer<32, 32>,
    third: Layer<32, 1>,
}

pub struct Teacher {
    bias: [i16; WIDTH],
    weights: Pages<[i16; WIDTH]>,
    piece_square: Vec<[i32; STACKS]>,
    stacks: Vec<Stack>,
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn many<T: Pod>(&mut self, count: usize) -> Result<Vec<T>> {
        let bytes = self.0.split_off(..count * size_of::<T>()).context("the file is cut short")?;
        Ok(bytes.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned).collect())
    }

    fn one<T: Pod>(&mut self) -> Result<T> {
        Ok(self.many(1)?[0])
    }

    fn layer<const IN: usize, const OUT: usize>(&mut self) -> Result<Layer<IN, OUT>> {
        let bias = self.many(OUT)?;
        let weights = self.many::<[i8; IN]>(OUT)?.into_iter().map(|row| row.map(i16::from)).collect();
        Ok(Layer { bias, weights })
    }

    fn teacher(&mut self) -> Result<Teacher> {
        let [version, _hash, description] = self.one::<[u32; 3]>()?;
        ensure!(version == VERSION, "it starts with {version:#x}");
        self.many::<u8>(description as usize + size_of::<u32>())?;
        let (bias, mut weights) = (self.one()?, Pages::zeroed(FEATURES));
        weights.copy_from_slice(&self.many(FEATURES)?);
        let piece_square = self.many(FEATURES)?;
        let stack = |_| {
            let _hash: u32 = self.one()?;
            Ok(Stack { first: self.layer()?, second: self.layer()?, third: self.layer()? })
        };
        let stacks = (0..STACKS).map(stack).collect::<Result<_>>()?;
        ensure!(self.0.is_empty(), "it has {} bytes too many", self.0.len());
        Ok(Teacher { bias, weights, piece_square, stacks })
    }
}

impl Teacher {
    pub fn read(path: &Path) -> Result<Self> {
        let teacher = Reader(&crate::files::read(path)?).teacher();
        teacher.with_context(|| format!("{} is not Stockfish 15.1's network", path.display()))
    }

    pub fn labeller(&self) -> Labeller<'_> {
        let empty = Sums { board: Board::default(), hidden: self.bias, piece_square: [0; STACKS] };
        Labeller { teacher: self, sums: vec![empty; 2 * 64] }
    }
}

impl<const IN: usize, const OUT: usize> Layer<IN, OUT> {
    #[inline(always)]
    fn apply(&self, input: &[i16; IN]) -> [i32; OUT] {
        let mut output = [0; OUT];
        for ((output, bias), row) in output.iter_mut().zip(&self.bias).zip(&self.weights) {
            *output = bias + dot(row, input);
        }
        output
    }
}

/// The transformer's output for one side on one board.
#[derive(Clone)]
struct Sums {
    board: Board,
    hidden: [i16; WIDTH],
    piece_square: [i32; STACKS],
}

/// Labels positions, quickly when each resembles the last: only the pieces that differ are summed again.
pub struct Labeller<'a> {
    teacher: &'a Teacher,
    /// By side and by its king's square.
    sums: Vec<Sums>,
}

impl Labeller<'_> {
    /// The mover's value, where 361 is reported as one pawn.
    pub fn label(&mut self, position: &Position) -> i32 {
        vectorised(
            #[inline(always)]
            || {
                let stack = (position.board().occupied().count() as usize - 1) / 4;
                let (mut input, mut piece_square) = ([0; WIDTH], 0);
                let sides = [(position.turn(), 1), (!position.turn(), -1)];
                for (half, (side, sign)) in input.as_chunks_mut::<{ WIDTH / 2 }>().0.iter_mut().zip(sides) {
                    let sums = self.update(position, side);
                    for (i, product) in half.iter_mut().enumerate() {
                        *product =
                            (sums.hidden[i].clamp(0, 127) * sums.hidden[i + WIDTH / 2].clamp(0, 127)) >> 7;
                    }
                    piece_square += sign * sums.piece_square[stack];
                }
                (self.teacher.stacks[stack].apply(&input) + piece_square / 2) / 16
            },
        )
    }

    #[inline(always)]
    fn update(&mut self, position: &Position, side: Color) -> &Sums {
        let king = position.king(side).index();
        let flip = side.index() * 56 + if king % 8 < 4 { 7 } else { 0 };
        let bucket = (7 - (king ^ flip) / 8) * 4 + (7 - (king ^ flip) % 8);
        let sums = &mut self.sums[side.index() * 64 + king];
        for color in Color::ALL {
            for piece in Piece::ALL {
                let plane = (2 * piece.index() + usize::from(color != side)).min(10);
                let now = position.board().pieces_of(color, piece);
                for square in now ^ sums.board.pieces_of(color, piece) {
                    let feature = (bucket * 11 + plane) * 64 + (square.index() ^ flip);
                    let sign: i16 = if now.contains(square) { 1 } else { -1 };
                    for (sum, weight) in sums.hidden.iter_mut().zip(&self.teacher.weights[feature]) {
                        *sum = sum.wrapping_add(weight.wrapping_mul(sign));
                    }
                    for (sum, weight) in sums.piece_square.iter_mut().zip(self.teacher.piece_square[feature])
                    {
                        *sum += weight * i32::from(sign);
                    }
                }
            }
        }
        sums.board = *position.board();
        sums
    }
}

impl Stack {
    #[inline(always)]
    fn apply(&self, input: &[i16; WIDTH]) -> i32 {
        let clip = |sum: i32| (sum >> 6).clamp(0, 127) as i16;
        let first = self.first.apply(input);
        let mut activated = [0; 32];
        for (i, &sum) in first[..15].iter().enumerate() {
            activated[i] = (i64::from(sum).pow(2) >> 19).min(127) as i16;
            activated[15 + i] = clip(sum);
        }
        let [third] = self.third.apply(&self.second.apply(&activated).map(clip));
        third + first[15] * 9600 / 8128
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;
    use std::process::{Command, Stdio};

    use super::*;

    #[test]
    fn another_file_is_refused() {
        assert!(Reader(b"not a network at all").teacher().is_err());
        assert!(Reader(&VERSION.to_le_bytes()).teacher().is_err());
    }

    #[test]
    #[ignore = "needs Debian's stockfish 15.1, in /usr/games or named by STOCKFISH"]
    fn labels_match_stockfish_to_the_last_printed_digit() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut positions = Vec::new();
        while positions.len() < 300 {
            let mut position = Position::initial();
            for ply in 0..300 {
                let Some(mv) = random.choice(position.legal_moves()) else { break };
                position = position.play(mv).unwrap();
                positions.extend((ply % 7 == 0 && position.checkers().is_empty()).then_some(position));
            }
        }
        let file = std::env::temp_dir().join(format!("teacher-{}.nnue", std::process::id()));
        let mut script = format!("export_net {}\n", file.display());
        script.extend(positions.iter().map(|position| format!("position fen {}\neval\n", position.fen())));

        let program = std::env::var("STOCKFISH").unwrap_or("/usr/games/stockfish".into());
        let mut stockfish =
            Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut input = stockfish.stdin.take().unwrap();
        std::thread::spawn(move || input.write_all(script.as_bytes()));
        let output = String::from_utf8(stockfish.wait_with_output().unwrap().stdout).unwrap();
        let printed: Vec<f64> = output
            .lines()
            .filter_map(|line| line.strip_prefix("NNUE evaluation")?.split_whitespace().next()?.parse().ok())
            .collect();

        let teacher = Teacher::read(&file).unwrap();
        std::fs::remove_file(file).unwrap();
        let mut labeller = teacher.labeller();
        assert_eq!(printed.len(), positions.len());
        for (position, pawns) in positions.iter().zip(printed) {
            let sign = if position.turn() == Color::White { 1 } else { -1 };
            let ours = f64::from(sign * labeller.label(position)) / 361.0;
            assert!((ours - pawns).abs() < 0.00501, "{}: {ours} against {pawns}", position.fen());
        }
    }
}
