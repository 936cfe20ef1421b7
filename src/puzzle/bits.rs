//! A puzzle as bits, which are the body of its id and its record in the collection.
//!
//! Users store ids, so this is a stored format: version 1 of it never changes. `docs/internals/puzzles.md` has its table.

use super::{Goal, LARGEST_SCORE, LONGEST_SOLUTION, Puzzle, WON, rating};
use crate::chess::{
    Bitboard, Board, Color, ColoredPiece, File, Move, MoveList, Piece, Position, Rank, Rules, Setup, Square,
};

// The format has its own lists, so that nothing depends on the order of an enum.
const GOALS: [Goal; 3] = [Goal::Win, Goal::Save, Goal::Improve];
const RULES: [Rules; 3] = [Rules::Standard, Rules::Chess960, Rules::Autochess];
const COLORS: [Color; 2] = [Color::White, Color::Black];
const OFFICERS: [Piece; 5] = [Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen, Piece::King];
const RATING_BITS: u32 = 8;
const SCORE_BITS: u32 = 11;

#[derive(Default)]
pub(super) struct Writer(pub(super) Vec<bool>);

impl Writer {
    /// The highest bit first.
    pub(super) fn fixed(&mut self, value: u64, width: u32) {
        self.0.extend((0..width).rev().map(|bit| value >> bit & 1 == 1));
    }

    fn flag(&mut self, flag: bool) {
        self.0.push(flag);
    }

    /// In the exponential Golomb code, which is short for a small number.
    fn number(&mut self, number: u32) {
        let code = u64::from(number) + 1;
        self.fixed(0, code.ilog2());
        self.fixed(code, code.ilog2() + 1);
    }

    fn choice<T: PartialEq>(&mut self, choices: &[T], chosen: &T) {
        let index = choices.iter().position(|choice| choice == chosen).expect("it is one of the choices");
        self.fixed(index as u64, width(choices));
    }

    fn position(&mut self, position: &Position) {
        self.choice(&RULES, &position.rules());
        for square in Bitboard::FULL {
            let found = position.board().colored_piece_at(square);
            self.flag(found.is_some());
            if let Some(ColoredPiece { color, piece }) = found {
                self.choice(&COLORS, &color);
                self.flag(piece != Piece::Pawn);
                if piece != Piece::Pawn {
                    self.choice(&OFFICERS, &piece);
                }
            }
        }
        self.choice(&COLORS, &position.turn());
        home_rooks(position.board()).for_each(|rook| self.flag(position.castling_rooks().contains(rook)));
        self.flag(position.en_passant().is_some());
        position.en_passant().iter().for_each(|square| self.choice(&File::ALL, &square.file()));
        self.number(position.halfmove_clock());
        self.number(position.fullmove_number());
    }

    /// The bits in groups of `width`, with zeros to fill the last.
    pub(super) fn groups(&self, width: usize) -> impl Iterator<Item = u8> {
        self.0.chunks(width).map(move |group| {
            group.iter().fold(0, |value, &bit| value << 1 | u8::from(bit)) << (width - group.len())
        })
    }
}

struct Reader<I>(I);

impl<I: Iterator<Item = bool>> Reader<I> {
    fn fixed(&mut self, width: u32) -> Option<u64> {
        (0..width).try_fold(0, |value, _| Some(value << 1 | u64::from(self.flag()?)))
    }

    fn flag(&mut self) -> Option<bool> {
        self.0.next()
    }

    fn number(&mut self) -> Option<u32> {
        let zeros = self.0.by_ref().take(33).position(|bit| bit)? as u32;
        ((1 << zeros | self.fixed(zeros)?) - 1).try_into().ok()
    }

    fn choice<T: Copy>(&mut self, choices: &[T]) -> Option<T> {
        choices.get(self.fixed(width(choices))? as usize).copied()
    }

    fn position(&mut self) -> Option<Position> {
        let (rules, mut board) = (self.choice(&RULES)?, Board::default());
        for square in Bitboard::FULL {
            if self.flag()? {
                let color = self.choice(&COLORS)?;
                let piece = if self.flag()? { self.choice(&OFFICERS)? } else { Piece::Pawn };
                board.put(square, ColoredPiece::new(color, piece));
            }
        }
        let mut setup = Setup::new(board, self.choice(&COLORS)?);
        for rook in home_rooks(&board) {
            if self.flag()? {
                setup.castling_rooks |= rook.bitboard();
            }
        }
        if self.flag()? {
            setup.en_passant =
                Some(Square::new(self.choice(&File::ALL)?, Rank::Sixth.relative_to(setup.turn)));
        }
        (setup.halfmove_clock, setup.fullmove_number) = (self.number()?, self.number()?);
        setup.validate(rules).ok().filter(|(_, repairs)| repairs.is_empty()).map(|(position, _)| position)
    }
}

/// The bits that an index into `choices` takes.
fn width<T>(choices: &[T]) -> u32 {
    choices.len().next_power_of_two().ilog2()
}

/// The rooks that could have the right to castle.
fn home_rooks(board: &Board) -> impl Iterator<Item = Square> {
    let at_home = |color| board.pieces_of(color, Piece::Rook) & Rank::First.relative_to(color).bitboard();
    COLORS.map(at_home).into_iter().flatten()
}

/// The legal moves, in an order that does not depend on the generator.
pub(super) fn ordered_moves(position: &Position) -> MoveList {
    let mut moves = position.legal_moves();
    let promotion = |mv: &Move| OFFICERS.iter().position(|&piece| mv.promotion() == Some(piece));
    moves.sort_unstable_by_key(|mv| (mv.from().index(), mv.to().index(), promotion(mv)));
    moves
}

pub(super) fn write(puzzle: &Puzzle) -> Writer {
    let mut bits = Writer::default();
    bits.fixed(((puzzle.rating - rating::LOWEST) / rating::STEP).into(), RATING_BITS);
    bits.choice(&GOALS, &puzzle.goal);
    bits.position(&puzzle.start);
    bits.flag(puzzle.last_move.is_some());
    bits.number(puzzle.moves.len() as u32 - 1);
    let moves: Vec<_> = puzzle.last_move.iter().chain(&puzzle.moves).copied().collect();
    puzzle.start.along(&moves).for_each(|(position, mv)| bits.choice(&ordered_moves(&position), &mv));
    if puzzle.goal != Goal::Win {
        bits.fixed((puzzle.score + LARGEST_SCORE) as u64, SCORE_BITS);
    }
    match puzzle.goal {
        Goal::Win => {}
        Goal::Save => bits.number(puzzle.steps as u32 - 1),
        Goal::Improve => {
            ordered_moves(&puzzle.position())
                .iter()
                .for_each(|mv| bits.flag(puzzle.alternatives.contains(mv)));
        }
    }
    bits
}

/// The puzzle in `groups` of `width` bits. `None` if they hold none, or more than one's bits and the zeros after them.
pub(super) fn read(groups: &[u8], width: usize) -> Option<Puzzle> {
    let mut bits =
        Reader(groups.iter().flat_map(|group| (0..width).rev().map(move |bit| group >> bit & 1 == 1)));
    let rating = rating::LOWEST + rating::STEP * bits.fixed(RATING_BITS)? as u16;
    let (goal, start, has_last_move) = (bits.choice(&GOALS)?, bits.position()?, bits.flag()?);
    let plies = 1 + bits.number().map(|more| more as usize).filter(|&more| more < LONGEST_SOLUTION)?;
    let (mut position, mut moves) = (start, Vec::new());
    for _ in 0..plies + usize::from(has_last_move) {
        let mv = bits.choice(&ordered_moves(&position))?;
        position = position.after(mv);
        moves.push(mv);
    }
    let last_move = has_last_move.then(|| moves.remove(0));
    let score = if goal == Goal::Win { WON } else { bits.fixed(SCORE_BITS)? as i32 - LARGEST_SCORE };
    let steps = match goal {
        Goal::Win => plies.div_ceil(2),
        Goal::Save => 1 + bits.number().map(|more| more as usize).filter(|&more| more < plies.div_ceil(2))?,
        Goal::Improve => 1,
    };
    let mut puzzle = Puzzle { start, last_move, goal, moves, steps, alternatives: Vec::new(), score, rating };
    if goal == Goal::Improve {
        for mv in ordered_moves(&puzzle.position()) {
            puzzle.alternatives.extend(bits.flag()?.then_some(mv));
        }
    }
    bits.0.enumerate().all(|(index, bit)| index + 1 < width && !bit).then_some(puzzle)
}
