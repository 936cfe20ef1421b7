//! One Syzygy file, mapped into memory.
//!
//! Its header gives the length of every part, and so of the whole. A file that is cut off is therefore
//! refused when it is opened, and nothing is opened later.

use std::fs::File;
use std::path::Path;

use arrayvec::ArrayVec;
use memmap2::Mmap;

use super::TablebaseError;
use super::bytes::{FileError, Reader, require, u16_at};
use super::ending::{Ending, MAX_PIECES};
use super::index::{self, Indexing, Squares};
use super::values::{BLOCK_ALIGNMENT, Section, Values};
use crate::chess::{Color, ColoredPiece, Piece, Position};

const CHECKSUM_BYTES: usize = 16;

// The flags of a part of a DTZ table.
/// It holds the positions with the second side to move, and not the first.
const SECOND_SIDE_TO_MOVE: u8 = 1;
/// Its values are places in four lists of distances, one list for each result.
const MAPPED: u8 = 2;
/// The distances of wins, and of losses, are in plies and not in moves.
const WIN_PLIES: u8 = 4;
const LOSS_PLIES: u8 = 8;
/// The lists have two bytes a distance.
const WIDE_MAP: u8 = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// Win, draw or loss.
    Wdl,
    /// Distance to zeroing.
    Dtz,
}

impl Kind {
    pub(super) fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()? {
            "rtbw" => Some(Self::Wdl),
            "rtbz" => Some(Self::Dtz),
            _ => None,
        }
    }

    fn magic(self) -> [u8; 4] {
        match self {
            Self::Wdl => [0x71, 0xe8, 0x23, 0x5d],
            Self::Dtz => [0xd7, 0x66, 0x0c, 0xa5],
        }
    }
}

/// The values for one side to move and, with pawns, one file of the leading pawn.
struct Part {
    indexing: Indexing,
    flags: u8,
    values: Values,
    /// Where the lists of distances start: for wins, losses, cursed wins and blessed losses.
    lists: [usize; 4],
}

/// What a DTZ table has for a position.
pub(super) enum Stored {
    /// The plies before the one that zeroes the clock or mates, less 100 if the result is cursed or blessed.
    Plies(i32),
    /// Nothing: it holds only the positions with the other side to move.
    OtherSide,
}

pub(super) struct TableFile {
    bytes: Mmap,
    ending: Ending,
    /// By the file of the leading pawn, then by the side to move if the table has both.
    parts: Vec<Vec<Part>>,
}

impl TableFile {
    pub(super) fn open(path: &Path, ending: Ending, kind: Kind) -> Result<Self, TablebaseError> {
        // SAFETY: the mapping is only read, and `Tablebase` requires that its files do not change.
        let mapped = File::open(path).and_then(|file| unsafe { Mmap::map(&file) });
        let bytes = mapped.map_err(|error| TablebaseError::Unreadable(path.into(), error))?;
        let parts = read_parts(&mut Reader::new(&bytes), ending, kind).map_err(|error| match error {
            FileError::CutOff => TablebaseError::CutOff(path.into()),
            FileError::Corrupt => TablebaseError::Corrupt(path.into()),
        })?;
        // A probe reads one block, so reading ahead would only waste the page cache.
        #[cfg(unix)]
        bytes.advise(memmap2::Advice::Random).ok();
        Ok(Self { bytes, ending, parts })
    }

    /// From a WDL table: the result from -2 to 2. It may be too low if a capture is best, and it ignores
    /// en passant.
    pub(super) fn result(&self, position: &Position) -> Option<i32> {
        let (parts, side, first) = self.orient(position);
        let part = parts.get(side)?;
        let value = match &part.values {
            Values::Constant(value) => usize::from(*value),
            Values::Compressed(values) => values.get(&self.bytes, part.index(position, first)?)?,
        };
        (value <= 4).then_some(value as i32 - 2)
    }

    /// From a DTZ table, for a position that is not drawn and has this `result`.
    pub(super) fn distance(&self, position: &Position, result: i32) -> Option<Stored> {
        let (parts, side, first) = self.orient(position);
        let part @ &Part { flags, lists, .. } = &parts[0];
        if usize::from(flags & SECOND_SIDE_TO_MOVE) != side && !self.ending.is_symmetric() {
            return Some(Stored::OtherSide);
        }
        let value = match &part.values {
            Values::Constant(_) => 0,
            Values::Compressed(values) => values.get(&self.bytes, part.index(position, first)?)?,
        };
        let (list, in_plies) = match result {
            2 => (lists[0], flags & WIN_PLIES != 0),
            -2 => (lists[1], flags & LOSS_PLIES != 0),
            1 => (lists[2], false),
            _ => (lists[3], false),
        };
        let distance = if flags & MAPPED == 0 {
            value
        } else if flags & WIDE_MAP == 0 {
            usize::from(*self.bytes.get(list + value)?)
        } else {
            u16_at(&self.bytes, list, value)?
        };
        Some(Stored::Plies(distance as i32 * if in_plies { 1 } else { 2 }))
    }

    /// The parts for the position's pawns; 0 if the table's first side is to move, else 1; and that side's colour.
    fn orient(&self, position: &Position) -> (&[Part], usize, Color) {
        let board = position.board();
        let first = if self.ending.is_symmetric() { position.turn() } else { self.ending.first_side(board) };
        let leader = self.parts[0][0].indexing.pieces[0];
        let file = index::leading_file(board.pieces_of(recolor(leader.color, first), Piece::Pawn));
        (&self.parts[file], usize::from(position.turn() != first), first)
    }
}

/// The colour on the board of a table's `color`, given that the table's White is `first`.
fn recolor(color: Color, first: Color) -> Color {
    if color == Color::White { first } else { !first }
}

impl Part {
    fn index(&self, position: &Position, first: Color) -> Option<u64> {
        let (board, mut squares) = (position.board(), Squares::new());
        let mut left = board.occupied();
        for &ColoredPiece { color, piece } in &self.indexing.pieces {
            let square = (left & board.pieces_of(recolor(color, first), piece)).first()?;
            left ^= square.bitboard();
            squares.push(if first == Color::White { square } else { square.flip_rank() });
        }
        self.indexing.index(squares)
    }
}

fn read_parts(reader: &mut Reader, ending: Ending, kind: Kind) -> Result<Vec<Vec<Part>>, FileError> {
    require(reader.bytes()? == kind.magic())?;
    let [flags] = reader.bytes()?;
    require((flags & 1 == 0) == ending.is_symmetric())?;
    let sides = if kind == Kind::Wdl && !ending.is_symmetric() { 2 } else { 1 };
    let files = if ending.pawn_groups()[0] == 0 { 1 } else { 4 };
    let indexings =
        (0..files).map(|file| read_indexings(reader, ending, sides, file)).collect::<Result<Vec<_>, _>>()?;
    reader.align(2)?;

    let mut read_part = |indexing: Indexing| {
        let [flags] = reader.bytes()?;
        let values = Values::read(reader, flags, indexing.positions)?;
        Ok(Part { indexing, flags, values, lists: [0; 4] })
    };
    let read_file = |indexings: Vec<_>| indexings.into_iter().map(&mut read_part).collect();
    let mut parts = indexings.into_iter().map(read_file).collect::<Result<Vec<Vec<_>>, FileError>>()?;
    if kind == Kind::Dtz {
        for part in parts.iter_mut().flatten().filter(|part| part.flags & MAPPED != 0) {
            for list in &mut part.lists {
                *list = skip_list(reader, part.flags)?;
            }
        }
        reader.align(2)?;
    }
    for section in [Section::Index, Section::Lengths, Section::Blocks] {
        parts.iter_mut().flatten().try_for_each(|part| part.values.locate(section, reader))?;
    }

    reader.align(BLOCK_ALIGNMENT)?;
    // A downloader that makes the whole file first leaves zeros where it has not yet been.
    if reader.bytes()? == [0; CHECKSUM_BYTES] {
        return Err(FileError::CutOff);
    }
    require(reader.is_at_end()).map(|()| parts)
}

/// Reads the order of the groups and pieces for one file of the leading pawn. Each byte has the first
/// side to move in its low four bits, and the second in its high four.
fn read_indexings(
    reader: &mut Reader,
    ending: Ending,
    sides: usize,
    file: usize,
) -> Result<Vec<Indexing>, FileError> {
    let digits = reader.slice(if ending.pawn_groups()[1] == 0 { 1 } else { 2 })?;
    let codes = reader.slice(ending.piece_count() as usize)?;
    let of_side = |side: usize| {
        let nibble = |byte: &u8| usize::from(byte >> (4 * side) & 0xf);
        // 1 to 6 for pawn to king, and 8 more for Black.
        let piece = |code: usize| {
            Some(ColoredPiece::new(Color::ALL[code / 8], *Piece::ALL.get((code % 8).checked_sub(1)?)?))
        };
        let pieces: ArrayVec<_, MAX_PIECES> =
            codes.iter().map(nibble).map(piece).collect::<Option<_>>().ok_or(FileError::Corrupt)?;
        require(ending.is_made_of(&pieces))?;
        Indexing::new(ending, pieces, &digits.iter().map(nibble).collect::<Vec<_>>(), file)
    };
    (0..sides).map(of_side).collect()
}

/// Passes over one list of distances, and returns where it starts.
fn skip_list(reader: &mut Reader, flags: u8) -> Result<usize, FileError> {
    let length = if flags & WIDE_MAP == 0 {
        u8::from_le_bytes(reader.bytes()?).into()
    } else {
        reader.align(2)?;
        2 * u64::from(u16::from_le_bytes(reader.bytes()?))
    };
    reader.skip(length)
}
