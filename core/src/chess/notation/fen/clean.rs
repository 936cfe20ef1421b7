//! A quick reader for FEN as programs write it. It refuses nothing: all else is left to the lenient one.

use super::{Fen, castling_field};
use crate::chess::{Bitboard, Board, Color, ColoredPiece, Piece, Setup, Square};

/// By byte: which set of squares it adds to, and how far it moves the cursor.
static SYMBOLS: [(u8, u16); 256] = {
    let (mut symbols, mut index) = ([(GAPS, MISPLACED); 256], 0);
    while index < 12 {
        symbols[piece(index).letter() as usize] = (index as u8, 1);
        if index < 8 {
            symbols[b'1' as usize + index] = (GAPS, index as u16 + 1);
        }
        index += 1;
    }
    symbols[b'/' as usize] = (SLASHES, SLASH);
    symbols
};
/// The sets after those of the twelve pieces.
const GAPS: u8 = 12;
const SLASHES: u8 = 13;
/// Slashes are counted in the cursor's high bits, which leaves the square in its low six as it is.
const SLASH: u16 = 1 << 10;
/// The step of a byte that has no place in a board.
const MISPLACED: u16 = 0;
const LONGEST_BOARD: usize = 71;

const fn piece(index: usize) -> ColoredPiece {
    ColoredPiece::new(Color::ALL[index / 6], Piece::ALL[index % 6])
}

/// Four or six fields, with one space between each two.
pub(super) fn read(text: &str) -> Option<Fen> {
    let (board, length) = read_board(text.as_bytes())?;
    let mut fields = text.get(length..)?.as_bytes().split(|byte| matches!(byte, b' ' | b'_'));
    let turn = match (fields.next()?, fields.next()?) {
        (b"", b"w") => Color::White,
        (b"", b"b") => Color::Black,
        _ => return None,
    };
    let mut setup = Setup::new(board, turn);
    let castling = str::from_utf8(fields.next().filter(|field| !field.is_empty())?).ok()?;
    setup.castling_rooks = castling_field::read(castling, &board).ok()?;
    setup.en_passant = match fields.next()? {
        b"-" => None,
        name => Some(Square::from_name(str::from_utf8(name).ok()?)?),
    };
    if let Some(clock) = fields.next() {
        (setup.halfmove_clock, setup.fullmove_number) = (counter(clock)?, counter(fields.next()?)?);
    }
    fields.next().is_none().then_some(Fen { setup, has_turn: true, has_castling: true })
}

/// The board, and how many bytes it took. Pieces and digits take the same path, as their order is
/// more than a branch predictor can guess.
fn read_board(text: &[u8]) -> Option<(Board, usize)> {
    // In reading order, so a8 is bit 0.
    let (mut pieces, mut cursor, mut length) = ([0u64; 16], 0u32, 0);
    for &byte in &text[..text.len().min(LONGEST_BOARD)] {
        let (set, step) = SYMBOLS[usize::from(byte)];
        if step == MISPLACED {
            break;
        }
        pieces[usize::from(set % 16)] |= 1 << (cursor % 64);
        (cursor, length) = (cursor + u32::from(step), length + 1);
    }
    if cursor != 64 + 7 * u32::from(SLASH) || pieces[usize::from(SLASHES)] != 0x0101_0101_0101_0100 {
        return None;
    }
    let mut board = Board::default();
    for (index, squares) in pieces[..12].iter().enumerate() {
        board.toggle(piece(index), Bitboard(squares.swap_bytes()));
    }
    Some((board, length))
}

fn counter(digits: &[u8]) -> Option<u32> {
    let add = |count: u32, digit: &u8| Some(10 * count + char::from(*digit).to_digit(10)?);
    digits
        .iter()
        .try_fold(0, |count, digit| add(count, digit).filter(|_| digits.len() < 9))
        .filter(|_| !digits.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whatever_it_reads_the_lenient_reader_reads_alike() {
        const SYMBOLS: &[u8] = b"pnbrqkPNBRQK0123456789/ _-wbKQkqaheH;+";
        let (mut random, mut read_count) = (fastrand::Rng::with_seed(4), 0);
        for _ in 0..20_000 {
            let mut bytes =
                b"r3k2r/p1ppqpb1/bn2pnp1/3PN3/Pp2P3/2N2Q1p/1PPBBPPP/R3K2R b KQkq a3 10 123".to_vec();
            for _ in 0..random.usize(..3) {
                let (index, symbol) = (random.usize(..bytes.len()), SYMBOLS[random.usize(..SYMBOLS.len())]);
                match random.u8(..4) {
                    0 => bytes.insert(index, symbol),
                    1 if index > 0 => bytes.truncate(index),
                    2 if index > 0 => drop(bytes.remove(index)),
                    _ => bytes[index] = symbol,
                }
            }
            let text = String::from_utf8(bytes).unwrap();
            if let Some(fen) = read(&text) {
                assert_eq!(Ok(fen), super::super::lenient::read(&text), "{text}");
                read_count += 1;
            }
        }
        assert!(read_count > 7000, "{read_count}");
    }
}
