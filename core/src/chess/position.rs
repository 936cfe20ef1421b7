//! A valid position, and how a move changes it.

use super::cpu::{Cpu, Portable, dispatch};
use super::movegen::{self, Constraints, Find, List, Wanted};
use super::{
    Bitboard, Board, Color, ColoredPiece, Move, MoveList, Piece, Rank, Rules, Square, attacks, zobrist,
};

/// A position that play can go on from. One comes only from [`Position::initial`], from
/// [`Setup::validate`](super::Setup::validate) or from a legal move, so nothing checks it again.
///
/// ```
/// use autochess::chess::{Color, Position};
///
/// let start = Position::initial();
/// let moves = start.legal_moves();
/// assert_eq!(moves.len(), 20);
/// assert_eq!(start.play(moves[0]).map(|next| next.turn()), Some(Color::Black));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(super) board: Board,
    /// By colour. The board has them too, but every move generated asks for them.
    pub(super) kings: [Square; 2],
    pub(super) castling_rooks: Bitboard,
    pub(super) halfmove_clock: u32,
    pub(super) fullmove_number: u32,
    pub(super) en_passant: Option<Square>,
    pub(super) turn: Color,
    pub(super) rules: Rules,
}

impl Position {
    /// The start of a standard game.
    pub const fn initial() -> Self {
        Self::initial_under(Rules::Standard)
    }

    /// The standard starting array, under any rules.
    pub const fn initial_under(rules: Rules) -> Self {
        Self {
            board: Board::INITIAL,
            kings: [Square::E1, Square::E8],
            castling_rooks: Bitboard(0x8100_0000_0000_0081),
            halfmove_clock: 0,
            fullmove_number: 1,
            en_passant: None,
            turn: Color::White,
            rules,
        }
    }

    /// Where the pieces stand.
    #[inline(always)]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The side to move.
    #[inline(always)]
    pub fn turn(&self) -> Color {
        self.turn
    }

    /// The rules in force.
    #[inline(always)]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The rooks that have kept their right to castle.
    #[inline(always)]
    pub fn castling_rooks(&self) -> Bitboard {
        self.castling_rooks
    }

    /// The square that a pawn can take en passant on. Set only when that capture is legal.
    #[inline(always)]
    pub fn en_passant(&self) -> Option<Square> {
        self.en_passant
    }

    /// Plies since the last capture or pawn move.
    #[inline(always)]
    pub fn halfmove_clock(&self) -> u32 {
        self.halfmove_clock
    }

    /// The number of the move being played, from 1.
    pub fn fullmove_number(&self) -> u32 {
        self.fullmove_number
    }

    /// Where `color`'s king stands.
    #[inline(always)]
    pub fn king(&self, color: Color) -> Square {
        self.kings[color.index()]
    }

    /// The pieces that give check to the side to move.
    pub fn checkers(&self) -> Bitboard {
        self.constraints().checkers
    }

    /// A hash of all that makes positions the same for the repetition rules; not the counters.
    /// It may differ between versions of this crate.
    ///
    /// ```
    /// use autochess::chess::{Position, Rules};
    ///
    /// let key = |fen| Position::from_fen(fen, Rules::Standard).map(|position| position.key());
    /// assert_eq!(key("k7/8/8/8/8/8/8/KR6 w - - 0 1")?, key("k7/8/8/8/8/8/8/KR6 w - - 12 40")?);
    /// assert_ne!(key("k7/8/8/8/8/8/8/KR6 w - - 0 1")?, key("k7/8/8/8/8/8/8/KR6 b - - 0 1")?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn key(&self) -> u64 {
        let pieces = Piece::ALL.into_iter().fold(0, |key, piece| {
            let piece_key =
                |square| zobrist::piece(ColoredPiece::new(self.board.color_on(square), piece), square);
            self.board.pieces(piece).into_iter().map(piece_key).fold(key, |key, other| key ^ other)
        });
        pieces ^ zobrist::state(self)
    }

    /// Every legal move, in no promised order.
    #[inline]
    pub fn legal_moves(&self) -> MoveList {
        let mut moves = MoveList::new();
        self.list_legal_moves(&mut moves);
        moves
    }

    /// A function of its own, so that [`Self::legal_moves`] is inlined and its large result is not copied.
    fn list_legal_moves(&self, moves: &mut MoveList) {
        dispatch!(cpu => cpu.run(
            #[inline(always)]
            || List::fill(
                moves,
                #[inline(always)]
                |list| movegen::generate(cpu, self, &self.constraints(), Wanted::ALL, list),
            )
        ));
    }

    /// Whether `mv` is one of the legal moves.
    pub fn is_legal(&self, mv: Move) -> bool {
        self.is_legal_under(Portable, &self.constraints(), mv)
    }

    /// The kind of piece that `mv` takes.
    ///
    /// ```
    /// use autochess::chess::{Piece, Position, Rules};
    ///
    /// let position = Position::from_fen("4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 2", Rules::Standard)?;
    /// assert_eq!(position.captured_by(position.parse_move("exd6")?), Some(Piece::Pawn));
    /// assert_eq!(position.captured_by(position.parse_move("e6")?), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn captured_by(&self, mv: Move) -> Option<Piece> {
        let square = mv.capture_square();
        self.board.side(!self.turn).contains(square).then(|| self.board.piece_on(square))
    }

    /// The position after `mv`, or `None` if it is not legal here.
    ///
    /// ```
    /// use autochess::chess::Position;
    ///
    /// let start = Position::initial();
    /// let e4 = start.parse_move("e4")?;
    /// let next = start.play(e4).ok_or("illegal move")?;
    /// assert_eq!(next.fen(), "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1");
    /// assert_eq!(next.play(e4), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn play(&self, mv: Move) -> Option<Self> {
        let allowed = if mv.is_null() { self.null_move() == Some(mv) } else { self.is_legal(mv) };
        allowed.then(|| self.after(mv))
    }

    /// A pass, as odds games and incomplete records have; `None` in check. It is never one of the
    /// legal moves, but [`Self::play`] takes it.
    ///
    /// ```
    /// use autochess::chess::{Color, Position};
    ///
    /// let start = Position::initial();
    /// let pass = start.null_move().ok_or("in check")?;
    /// assert_eq!((start.san(pass).as_str(), start.uci(pass).as_str()), ("--", "0000"));
    /// assert_eq!(start.play(pass).map(|next| next.turn()), Some(Color::Black));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn null_move(&self) -> Option<Move> {
        self.checkers().is_empty().then(|| Move::null(self.king(self.turn)))
    }

    /// Each move of `line`, which must be legal from here, after the position that it is played in.
    #[doc(hidden)]
    pub fn along<'a>(&self, line: &'a [Move]) -> impl Iterator<Item = (Self, Move)> + use<'a> {
        line.iter().scan(*self, |position, &mv| Some((std::mem::replace(position, position.after(mv)), mv)))
    }

    /// The position after `mv`, which must be legal or null.
    #[doc(hidden)]
    #[inline]
    pub fn after(&self, mv: Move) -> Self {
        let mut next = *self;
        if mv.is_null() {
            next.flip_turn(self.turn);
            return next;
        }
        let piece = self.board.piece_on(mv.from());
        next.apply(Portable, ColoredPiece::new(self.turn, piece), mv, self.captured_by(mv).is_some());
        next
    }

    #[inline(always)]
    pub(crate) fn constraints(&self) -> Constraints {
        Constraints::on(self.turn, self)
    }

    /// [`Self::is_legal`], for a caller that has the constraints.
    #[inline(always)]
    pub(crate) fn is_legal_under(&self, cpu: impl Cpu, constraints: &Constraints, mv: Move) -> bool {
        let mut find = Find { sought: mv, found: false };
        movegen::generate(
            cpu,
            self,
            constraints,
            Wanted { from: mv.from().bitboard(), ..Wanted::ALL },
            &mut find,
        );
        find.found
    }

    /// Makes the legal move `mv` in place, for a caller that knows what moves and whether it takes.
    #[inline(always)]
    pub(crate) fn apply(&mut self, cpu: impl Cpu, mover: ColoredPiece, mv: Move, takes: bool) {
        let (us, from, to) = (mover.color, mv.from(), mv.to());
        self.flip_turn(us);
        if takes {
            self.board.remove(mv.capture_square());
            self.halfmove_clock = 0;
        }
        if let Some(side) = mv.castling_side() {
            self.board.toggle(mover, from.bitboard() ^ side.king_to(us).bitboard());
            self.board
                .toggle(ColoredPiece::new(us, Piece::Rook), to.bitboard() ^ side.rook_to(us).bitboard());
        } else if let Some(piece) = mv.promotion() {
            self.board.toggle(mover, from.bitboard());
            self.board.toggle(ColoredPiece::new(us, piece), to.bitboard());
        } else {
            self.board.toggle(mover, from.bitboard() | to.bitboard());
        }
        self.castling_rooks &= !(from.bitboard() | to.bitboard());
        if mover.piece == Piece::King {
            self.kings[us.index()] = mv.castling_side().map_or(to, |side| side.king_to(us));
            self.castling_rooks &= !Rank::First.relative_to(us).bitboard();
        } else if mover.piece == Piece::Pawn {
            self.halfmove_clock = 0;
            let skipped = from.offset(us.forward());
            let jumped = from.index().abs_diff(to.index()) == 16;
            if jumped & (attacks::pawn(us, skipped) & self.board.pieces_of(!us, Piece::Pawn)).any()
                && movegen::en_passant_capturers(cpu, self, !us, skipped).any()
            {
                self.en_passant = Some(skipped);
            }
        }
    }

    /// Ends the turn of `us` with the board as it stands. Alone, this is a search's null move.
    #[inline(always)]
    pub(crate) fn flip_turn(&mut self, us: Color) {
        self.turn = !us;
        self.en_passant = None;
        self.halfmove_clock = self.halfmove_clock.saturating_add(1);
        self.fullmove_number = self.fullmove_number.saturating_add(us.index() as u32);
    }
}

impl Default for Position {
    fn default() -> Self {
        Self::initial()
    }
}
