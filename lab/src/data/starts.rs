//! Where the games start.

use autochess::chess::{Board, Color, ColoredPiece, File, Piece, Position, Rank, Rules, Setup, Square};
use fastrand::Rng;

/// Mostly the standard array; else Chess960, an array with pieces missing, or a scattered ending.
pub fn draw(random: &mut Rng) -> Position {
    loop {
        let setup = match random.u32(..100) {
            0..68 => Setup::from(&Position::initial()),
            68..75 => chess960(random),
            75..83 => thinned(random),
            _ => ending(random),
        };
        if let Ok((position, _)) = setup.validate(Rules::Chess960) {
            return position;
        }
    }
}

fn chess960(random: &mut Rng) -> Setup {
    use Piece::{Bishop, King, Knight, Queen, Rook};
    let mut row = [Rook, Knight, Bishop, Queen, King, Bishop, Knight, Rook];
    let is_valid = |row: &[Piece; 8]| {
        let bishop_files: usize = (0..8).filter(|&file| row[file] == Bishop).sum();
        bishop_files % 2 == 1
            && row.iter().filter(|&&piece| piece == Rook || piece == King).eq(&[Rook, King, Rook])
    };
    random.shuffle(&mut row);
    while !is_valid(&row) {
        random.shuffle(&mut row);
    }
    let mut board = Board::INITIAL;
    for color in Color::ALL {
        for (file, piece) in File::ALL.into_iter().zip(row) {
            board.put(Square::new(file, Rank::First.relative_to(color)), ColoredPiece::new(color, piece));
        }
    }
    Setup { castling_rooks: board.pieces(Rook), ..Setup::new(board, Color::White) }
}

/// The standard array less a few pieces, which gives lopsided and unusual material.
fn thinned(random: &mut Rng) -> Setup {
    let mut setup = Setup::from(&Position::initial());
    let odds = random.u32(4..12);
    for (square, colored) in Board::INITIAL.iter() {
        if colored.piece != Piece::King && random.u32(..odds) == 0 {
            setup.board.remove(square);
        }
    }
    setup
}

fn ending(random: &mut Rng) -> Setup {
    let mut board = Board::default();
    let pawns = random.usize(..6);
    for color in Color::ALL {
        let mut pieces = vec![Piece::Pawn; (pawns + random.usize(..3)).saturating_sub(1)];
        pieces.extend((0..random.usize(..3)).map(|_| Piece::ALL[random.usize(1..5)]));
        pieces.push(Piece::King);
        for piece in pieces {
            let rank = Rank::ALL[if piece == Piece::Pawn { random.usize(1..5) } else { random.usize(..6) }];
            board.put(
                Square::new(File::ALL[random.usize(..8)], rank.relative_to(color)),
                ColoredPiece::new(color, piece),
            );
        }
    }
    Setup::new(board, Color::ALL[random.usize(..2)])
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn there_are_960_arrays_and_all_can_castle() {
        let mut random = Rng::with_seed(1);
        let valid = |_| chess960(&mut random).validate(Rules::Chess960).unwrap().0;
        let arrays: HashSet<_> = (0..15_000).map(valid).collect();
        assert_eq!(arrays.len(), 960);
        assert!(arrays.iter().all(|position| position.castling_rooks().count() == 4));
    }
}
