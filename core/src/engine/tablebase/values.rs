//! A table's values, and how they are compressed.
//!
//! A symbol stands for one value or for a pair of symbols. The symbols are Huffman-coded into blocks of
//! equal size, and a sparse index says which block holds every so-many-th value.

use std::sync::OnceLock;

use super::bytes::{FileError, Reader, bytes_at, require, u16_at};

/// Blocks start on multiples of this.
pub(super) const BLOCK_ALIGNMENT: usize = 64;
/// The flag of a part whose positions all have one value.
const CONSTANT: u8 = 128;
/// In place of the second symbol of a pair, marks the first as a value.
const LEAF: usize = 0xfff;
/// A symbol stands for at most this many values, so pairs nest no deeper.
const MAX_RUN: usize = 256;
/// A block's number in four bytes, and a place within it in two.
const INDEX_ENTRY_BYTES: usize = 6;

/// The values of one part of a table. Places in the file are byte offsets.
pub(super) enum Values {
    Constant(u8),
    Compressed(Box<Compressed>),
}

#[derive(Default)]
pub(super) struct Compressed {
    /// A block has this power of two of bytes.
    block_bits: u8,
    /// The sparse index has an entry for this power of two of values.
    index_bits: u8,
    /// From the shortest codes to the longest.
    code_lengths: Vec<CodeLength>,
    symbols: usize,
    pairs: usize,
    /// By symbol: how many values it stands for. Worked out on first use; `None` if the pairs are corrupt.
    runs: OnceLock<Option<Vec<u16>>>,
    /// The size in bytes of each [`Section`], and where it starts.
    sizes: [u64; 3],
    starts: [usize; 3],
}

/// The codes of one length. They are consecutive numbers, and so are their symbols.
struct CodeLength {
    bits: u32,
    /// The lowest code, in the top bits of the word.
    lowest: u64,
    first_symbol: usize,
}

/// After the header, a file has each part's index, then each part's block lengths, then each part's blocks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Section {
    Index,
    /// For each block, one less than the number of values in it.
    Lengths,
    Blocks,
}

impl Values {
    /// Reads the header of a part that has these flags and this many positions.
    pub(super) fn read(reader: &mut Reader, flags: u8, positions: u64) -> Result<Self, FileError> {
        if flags & CONSTANT != 0 {
            return reader.bytes().map(|[value]| Self::Constant(value));
        }
        let [block_bits, index_bits, spare_lengths] = reader.bytes()?;
        let blocks = u64::from(u32::from_le_bytes(reader.bytes()?));
        require(block_bits < 16 && (1..32).contains(&index_bits))?;
        let code_lengths = read_code_lengths(reader)?;
        let symbols = u16::from_le_bytes(reader.bytes()?);
        require(usize::from(symbols) <= LEAF)?;
        let pairs = reader.skip((3 * symbols + symbols % 2).into())?;
        let sizes = [
            INDEX_ENTRY_BYTES as u64 * positions.div_ceil(1 << index_bits),
            2 * (blocks + u64::from(spare_lengths)),
            blocks << block_bits,
        ];
        let symbols = symbols.into();
        Ok(Self::Compressed(Box::new(Compressed {
            block_bits,
            index_bits,
            code_lengths,
            symbols,
            pairs,
            sizes,
            ..Compressed::default()
        })))
    }

    /// Notes that this part's `section` comes next in the file, and passes over it.
    pub(super) fn locate(&mut self, section: Section, reader: &mut Reader) -> Result<(), FileError> {
        if section == Section::Blocks {
            reader.align(BLOCK_ALIGNMENT)?;
        }
        if let Self::Compressed(part) = self {
            part.starts[section as usize] = reader.skip(part.sizes[section as usize])?;
        }
        Ok(())
    }
}

fn read_code_lengths(reader: &mut Reader) -> Result<Vec<CodeLength>, FileError> {
    let [longest, shortest] = reader.bytes()?;
    require((1..=longest).contains(&shortest) && longest <= 32)?;
    let read = |bits: u8| {
        let first_symbol = u16::from_le_bytes(reader.bytes()?).into();
        Ok(CodeLength { bits: bits.into(), lowest: 0, first_symbol })
    };
    let mut lengths = (shortest..=longest).map(read).collect::<Result<Vec<_>, FileError>>()?;
    // The longest codes start at zero, and each shorter length starts where the longer one ends.
    let mut code = 0;
    for shorter in (0..lengths.len() - 1).rev() {
        let longer_codes = lengths[shorter].first_symbol.checked_sub(lengths[shorter + 1].first_symbol);
        code = (code + longer_codes.ok_or(FileError::Corrupt)? as u64) / 2;
        lengths[shorter].lowest = code << (64 - lengths[shorter].bits);
    }
    Ok(lengths)
}

impl Compressed {
    /// The value at `index`. `None` only if the file is corrupt.
    pub(super) fn get(&self, file: &[u8], index: u64) -> Option<usize> {
        let runs = self.runs.get_or_init(|| self.count_runs(file)).as_ref()?;
        let run = |symbol: usize| runs.get(symbol).copied().map(usize::from);
        let (block, mut place) = self.find_block(file, index)?;
        let block = file.get(self.starts[Section::Blocks as usize] + (block << self.block_bits)..)?;

        let mut bits_read = 0;
        let mut symbol = loop {
            let window = u64::from_be_bytes(bytes_at(block, bits_read / 8)?) << (bits_read % 8);
            let length = self.code_lengths.iter().find(|length| window >= length.lowest)?;
            let symbol = length.first_symbol + ((window - length.lowest) >> (64 - length.bits)) as usize;
            let Some(rest) = place.checked_sub(run(symbol)?) else { break symbol };
            place = rest;
            bits_read += length.bits as usize;
        };
        loop {
            let [first, second] = self.pair(file, symbol)?;
            if second == LEAF {
                return Some(first);
            }
            (symbol, place) = place.checked_sub(run(first)?).map_or((first, place), |rest| (second, rest));
        }
    }

    /// The block that holds the value at `index`, and its place among the block's values.
    fn find_block(&self, file: &[u8], index: u64) -> Option<(usize, usize)> {
        let entry =
            self.starts[Section::Index as usize] + INDEX_ENTRY_BYTES * (index >> self.index_bits) as usize;
        let mut block = u32::from_le_bytes(bytes_at(file, entry)?) as usize;
        // An entry gives the place of the middle one of its values.
        let span = 1i64 << self.index_bits;
        let mut place = u16_at(file, entry + 4, 0)? as i64 + index as i64 % span - span / 2;
        let length = |block| Some(u16_at(file, self.starts[Section::Lengths as usize], block)? as i64 + 1);
        while place < 0 {
            block = block.checked_sub(1)?;
            place += length(block)?;
        }
        while place >= length(block)? {
            place -= length(block)?;
            block += 1;
        }
        Some((block, place as usize))
    }

    /// The two 12-bit numbers that `symbol` stands for.
    fn pair(&self, file: &[u8], symbol: usize) -> Option<[usize; 2]> {
        let [low, middle, high] = bytes_at(file, self.pairs + 3 * symbol)?.map(usize::from);
        Some([low | (middle & 0xf) << 8, middle >> 4 | high << 4])
    }

    fn count_runs(&self, file: &[u8]) -> Option<Vec<u16>> {
        let mut runs = vec![0; self.symbols];
        (0..self.symbols).try_for_each(|symbol| self.count_run(file, symbol, &mut runs, 0).map(drop))?;
        Some(runs)
    }

    /// `runs` has 0 for the symbols not yet counted. The limit on `depth` ends a cycle of pairs.
    fn count_run(&self, file: &[u8], symbol: usize, runs: &mut [u16], depth: usize) -> Option<u16> {
        if *runs.get(symbol).filter(|_| depth <= MAX_RUN)? == 0 {
            runs[symbol] = match self.pair(file, symbol)? {
                [_, LEAF] => 1,
                [first, second] => {
                    let first = self.count_run(file, first, runs, depth + 1)?;
                    first.checked_add(self.count_run(file, second, runs, depth + 1)?)?
                }
            };
        }
        Some(runs[symbol])
    }
}
