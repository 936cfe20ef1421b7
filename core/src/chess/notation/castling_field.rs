//! Castling rights as FEN, X-FEN and Shredder-FEN spell them.

use super::text::{SyntaxError, quoted, unreadable};
use crate::ascii::{Ascii, Writer};
use crate::chess::{Bitboard, Board, CastlingSide, Color, File, Piece, Position, Rank, Rules, Setup, Square};

/// The rooks that `field` gives the right to, whether or not the board bears that out.
pub(super) fn read(field: &str, board: &Board) -> Result<Bitboard, SyntaxError> {
    let rook = |letter: char| {
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        match letter.to_ascii_lowercase() {
            'k' => Ok(rook_on(CastlingSide::King, board, color)),
            'q' => Ok(rook_on(CastlingSide::Queen, board, color)),
            file => match File::from_char(file) {
                Some(file) => Ok(Square::new(file, Rank::First.relative_to(color))),
                None => unreadable!(
                    "The castling rights must be letters of KQkq, the rooks' files, or -, not {}.",
                    quoted(field)
                ),
            },
        }
    };
    field.chars().filter(|&letter| letter != '-').map(rook).collect()
}

/// The rights to assume when none are given: those of kings and rooks that seem not to have moved.
pub(super) fn from_home_squares(board: &Board, rules: Rules) -> Bitboard {
    let shuffled = rules == Rules::Chess960 && has_starting_array(board);
    let mut rooks = Bitboard::EMPTY;
    for color in Color::ALL {
        let king_at_home = board
            .pieces_of(color, Piece::King)
            .contains(Square::new(File::E, Rank::First.relative_to(color)));
        for side in CastlingSide::ALL {
            let rook = outermost_rook(board, color, side)
                .filter(|&rook| shuffled || (king_at_home && rook == side.corner(color)));
            rooks |= rook.into_iter().collect();
        }
    }
    rooks
}

/// Whether both back ranks are full and mirror each other, the only sign of Chess960's home squares.
fn has_starting_array(board: &Board) -> bool {
    Rank::First.bitboard().into_iter().all(|square| {
        board.side(Color::White).contains(square)
            && board.piece_at(square) == board.piece_at(square.flip_rank())
    })
}

/// Appends the rights in X-FEN, which names a file only for a rook with another beyond it.
#[inline(always)]
pub(super) fn write(position: &Position, text: &mut Writer) {
    let rooks = position.castling_rooks();
    if rooks.is_empty() {
        text.push('-');
    } else if (rooks & !Position::initial().castling_rooks()).any() {
        text.copy(&Ascii::<4>::written(|text| write_any(position, text)));
    } else {
        for (corner, letter) in [(Square::H1, 'K'), (Square::A1, 'Q'), (Square::H8, 'k'), (Square::A8, 'q')] {
            text.extend_padded(&[letter as u8], rooks.contains(corner).into());
        }
    }
}

/// The rights that `setup` claims, in X-FEN, whether or not its board bears them out.
pub(super) fn of_setup(setup: &Setup) -> String {
    let field: String = letters(&setup.board, setup.castling_rooks).collect();
    if field.is_empty() { "-".into() } else { field }
}

#[inline(never)]
fn write_any(position: &Position, text: &mut Writer) {
    letters(position.board(), position.castling_rooks()).for_each(|letter| text.push(letter));
}

/// White's letters before Black's, each from the h-file down.
fn letters(board: &Board, rooks: Bitboard) -> impl Iterator<Item = char> {
    let files = |color| File::ALL.into_iter().rev().map(move |file| (color, file));
    Color::ALL.into_iter().flat_map(files).filter_map(move |(color, file)| {
        let rook =
            Some(Square::new(file, Rank::First.relative_to(color))).filter(|&rook| rooks.contains(rook))?;
        let side = CastlingSide::ALL.into_iter().find(|&side| rook_on(side, board, color) == rook);
        let letter = side.map_or(file.to_char(), |side| if side == CastlingSide::King { 'k' } else { 'q' });
        Some(if color == Color::White { letter.to_ascii_uppercase() } else { letter })
    })
}

/// The square that `k` or `q` stands for.
fn rook_on(side: CastlingSide, board: &Board, color: Color) -> Square {
    outermost_rook(board, color, side).unwrap_or(side.corner(color))
}

fn outermost_rook(board: &Board, color: Color, side: CastlingSide) -> Option<Square> {
    let home = Rank::First.relative_to(color).bitboard();
    let king = (board.pieces_of(color, Piece::King) & home).first()?;
    let rooks = board.pieces_of(color, Piece::Rook) & home;
    let rook = if side == CastlingSide::King { rooks.last() } else { rooks.first() }?;
    (CastlingSide::of(king, rook) == side).then_some(rook)
}
