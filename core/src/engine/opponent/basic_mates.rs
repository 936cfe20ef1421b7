//! The distance to mate in the four basic mates: a queen, a rook, two bishops, or a bishop and a
//! knight against a bare king.
//!
//! A search of a few thousand nodes goes round in circles in these endings. With the true distances, a
//! rating can make as much progress on each move as people of that rating do.

use std::sync::LazyLock;

use crate::chess::{Bitboard, Color, Move, Piece, Position, Square, attacks};
use crate::engine::human::reach;

/// One of the four endings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum BasicMate {
    Queen,
    Rook,
    TwoBishops,
    BishopAndKnight,
}

/// The squares of the winner's king and pieces. A lone piece stands in both places.
type Squares = [Square; 3];

impl BasicMate {
    /// The ending that `winner` has to play in `position`, if it is one of these.
    pub fn of(position: &Position, winner: Color) -> Option<Self> {
        Self::locate(position, winner).map(|(ending, _)| ending)
    }

    fn locate(position: &Position, winner: Color) -> Option<(Self, Squares)> {
        let (board, king) = (position.board(), position.king(winner));
        let pieces = board.side(winner) ^ king.bitboard();
        if board.side(!winner).has_several() || pieces.count() > 2 {
            return None;
        }
        let (first, last) = (pieces.first()?, pieces.last()?);
        let ending = match [first, last].map(|square| board.piece_on(square)) {
            [Piece::Queen, _] if first == last => Self::Queen,
            [Piece::Rook, _] if first == last => Self::Rook,
            [Piece::Bishop, Piece::Bishop] if (pieces & Bitboard::DARK).count() == 1 => Self::TwoBishops,
            [Piece::Bishop, Piece::Knight] => Self::BishopAndKnight,
            [Piece::Knight, Piece::Bishop] => return Some((Self::BishopAndKnight, [king, last, first])),
            _ => return None,
        };
        Some((ending, [king, first, last]))
    }

    /// Each is solved when a game first needs it.
    fn distances(self) -> &'static Distances {
        static ALL: [LazyLock<Distances>; 4] = [
            LazyLock::new(|| Distances::solve(&[Piece::Queen])),
            LazyLock::new(|| Distances::solve(&[Piece::Rook])),
            LazyLock::new(|| Distances::solve(&[Piece::Bishop, Piece::Bishop])),
            LazyLock::new(|| Distances::solve(&[Piece::Bishop, Piece::Knight])),
        ];
        &ALL[self as usize]
    }
}

/// In a basic mate: how many more moves the mate takes after `mv`, against the best defence. `None` if
/// the move gives up the win, or the ending is another.
pub fn moves_to_mate_after(position: &Position, mv: Move) -> Option<u8> {
    let (winner, next) = (position.turn(), position.after(mv));
    let (ending, squares) = BasicMate::locate(&next, winner)?;
    ending.distances().get(squares, next.king(!winner))
}

/// For the bare king to move: the number of the winner's moves until mate.
struct Distances {
    pieces: &'static [Piece],
    /// By [`Self::index`], then by the bare king's square. `u8::MAX` where there is no mate.
    moves: Vec<[u8; 64]>,
}

impl Distances {
    fn get(&self, squares: Squares, bare_king: Square) -> Option<u8> {
        let mirrored = self.pieces.len() == 2 && !Bitboard::DARK.contains(squares[1]);
        let turn = |square: Square| if mirrored { square.flip_rank() } else { square };
        let moves = self.moves[self.index(squares.map(turn))][turn(bare_king).index()];
        (moves != u8::MAX).then_some(moves)
    }

    /// Of two pieces the first is a bishop, and only its dark squares are kept.
    fn index(&self, squares: Squares) -> usize {
        let [king, first, second] = squares.map(Square::index);
        if self.pieces.len() == 1 { 64 * king + first } else { 64 * (32 * king + first / 2) + second }
    }

    /// Every way to place the winner's king and pieces, with the squares that they attack.
    fn placements(&self) -> Vec<(Squares, Bitboard)> {
        let (lone, mut all) = (self.pieces.len() == 1, Vec::new());
        for king in Bitboard::FULL {
            for first in if lone { Bitboard::FULL } else { Bitboard::DARK } & !king.bitboard() {
                let seconds = match self.pieces {
                    [_] => first.bitboard(),
                    [_, Piece::Bishop] => !Bitboard::DARK,
                    _ => !first.bitboard(),
                };
                for second in seconds & !king.bitboard() {
                    let squares = [king, first, second];
                    all.push((squares, self.attacks(squares).fold(Bitboard::EMPTY, |all, one| all | one)));
                }
            }
        }
        all
    }

    /// What the king attacks, and then each piece.
    fn attacks(&self, squares: Squares) -> impl Iterator<Item = Bitboard> + use<> {
        let (pieces, occupied) = ([&Piece::King].into_iter().chain(self.pieces), occupied(squares));
        pieces.zip(squares).map(move |(&piece, square)| reach(Color::White, piece, square, occupied))
    }

    /// Retrograde analysis: works back from the mates, with all the bare king's squares at once.
    fn solve(pieces: &'static [Piece]) -> Self {
        let size = 64 * 64 * if pieces.len() == 1 { 1 } else { 32 };
        let mut distances = Self { pieces, moves: vec![[u8::MAX; 64]; size] };
        let placements = distances.placements();
        // By index, the bare king's squares that are solved: with the winner to move, and with the loser.
        let (mut won, mut lost) = (vec![Bitboard::EMPTY; size], vec![Bitboard::EMPTY; size]);
        for moves in 0.. {
            let mut newly_lost = Vec::new();
            for &(squares, attacked) in &placements {
                let (index, occupied) = (distances.index(squares), occupied(squares));
                // Taking a piece is an escape, and having no step while out of check is stalemate.
                let escapes = !attacked & (!won[index] | occupied);
                let cornered = !attacks::kings(escapes) & (attacked | attacks::kings(!attacked));
                let new = cornered & !(occupied | attacks::king(squares[0]) | lost[index]);
                if new.any() {
                    lost[index] |= new;
                    new.into_iter().for_each(|square| distances.moves[index][square.index()] = moves);
                    newly_lost.push((squares, new));
                }
            }
            if newly_lost.is_empty() {
                break;
            }
            // Each of these moves can be played backwards too.
            for (squares, new) in newly_lost {
                for (mover, origins) in distances.attacks(squares).enumerate() {
                    for origin in origins & !occupied(squares) {
                        let mut before = squares;
                        before[mover] = origin;
                        won[distances.index(before)] |= new;
                    }
                }
            }
        }
        distances
    }
}

fn occupied(squares: Squares) -> Bitboard {
    squares.into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::{Board, ColoredPiece, Rules, Setup};

    #[test]
    fn the_endings_have_their_known_sizes() {
        let solved =
            |ending: BasicMate| ending.distances().moves.iter().flatten().filter(|&&moves| moves != u8::MAX);
        let endings = [BasicMate::Queen, BasicMate::Rook, BasicMate::TwoBishops, BasicMate::BishopAndKnight];
        assert_eq!(endings.map(|ending| solved(ending).max().copied()), [10, 16, 19, 33].map(Some));
        assert_eq!([solved(BasicMate::Queen).count(), solved(BasicMate::Rook).count()], [200_896, 201_700]);
    }

    /// The move generator is the judge: a distance is one more than that of the best line's next move.
    #[test]
    fn each_distance_follows_from_the_legal_moves() {
        let fastest = |position: &Position| {
            position.legal_moves().iter().filter_map(|&mv| moves_to_mate_after(position, mv)).min()
        };
        let (mut random, mut squares) = (fastrand::Rng::with_seed(1), Vec::from_iter(Bitboard::FULL));
        for letters in ["KQk", "krK", "kbbK", "KBNk", "kbnK"].repeat(60) {
            random.shuffle(&mut squares);
            let pieces: Vec<_> = letters.chars().filter_map(ColoredPiece::from_letter).collect();
            let mut board = Board::default();
            pieces.iter().zip(&squares).for_each(|(&piece, &square)| board.put(square, piece));
            let Ok((position, _)) = Setup::new(board, pieces[0].color).validate(Rules::Standard) else {
                continue;
            };
            for mv in position.legal_moves() {
                let next = position.after(mv);
                let replies: Option<Vec<_>> =
                    next.legal_moves().iter().map(|&reply| fastest(&next.after(reply))).collect();
                let slowest = replies.and_then(|replies| Some(replies.into_iter().max()? + 1));
                let expected = if next.is_checkmate() { Some(0) } else { slowest };
                assert_eq!(moves_to_mate_after(&position, mv), expected, "{} {mv:?}", position.fen());
            }
        }
    }
}
