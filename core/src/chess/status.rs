//! Whether a game is over, and which draws can be claimed.

use super::cpu::Portable;
use super::movegen::{self, Count, Wanted};
use super::notation::Warning;
use super::{Color, Game, Piece, Position, Rank, winnable};

/// The halfmove clock at which a game is drawn with no claim.
pub(super) const SEVENTY_FIVE_MOVES: u32 = 150;

/// How a game stands by the rules alone. When several endings apply, it is the first listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum State {
    /// The side to move is in check and has no move.
    Checkmate,
    /// The side to move is not in check and has no move.
    Stalemate,
    /// Neither side has the pieces to mate with.
    InsufficientMaterial,
    /// No series of legal moves leads to mate. A quick look finds blocked positions and forced
    /// lines; [`winnable::prove`] settles the rare ones that it misses.
    DeadPosition,
    /// The position has stood five times.
    FivefoldRepetition,
    /// Each side has made 75 moves with no capture or pawn move.
    SeventyFiveMoves,
    /// Play goes on.
    Ongoing,
}

impl State {
    /// The variant's name in snake case, such as `insufficient_material`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Checkmate => "checkmate",
            Self::Stalemate => "stalemate",
            Self::InsufficientMaterial => "insufficient_material",
            Self::DeadPosition => "dead_position",
            Self::FivefoldRepetition => "fivefold_repetition",
            Self::SeventyFiveMoves => "seventy_five_moves",
            Self::Ongoing => "ongoing",
        }
    }

    /// Whether the game has ended.
    pub fn is_over(self) -> bool {
        self != Self::Ongoing
    }
}

/// A draw that ends the game only if a player asks for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Claim {
    /// Each side has made 50 moves with no capture or pawn move.
    FiftyMoves,
    /// The position has stood three times.
    ThreefoldRepetition,
}

impl Claim {
    /// `fifty_moves` or `threefold_repetition`.
    pub const fn name(self) -> &'static str {
        ["fifty_moves", "threefold_repetition"][self as usize]
    }
}

impl Game {
    /// How the game stands in its present position.
    ///
    /// ```
    /// use autochess::chess::{Color, Game, Position, State};
    ///
    /// let mut game = Game::new(Position::initial());
    /// for text in ["f3", "e5", "g4", "Qh4"] {
    ///     let mv = game.position().parse_move(text)?;
    ///     assert!(game.play(mv).is_some());
    /// }
    /// assert_eq!((game.state(), game.winner()), (State::Checkmate, Some(Color::Black)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn state(&self) -> State {
        let position = self.position();
        let moves = position.count_legal_moves();
        if moves == 0 {
            if position.is_check() { State::Checkmate } else { State::Stalemate }
        } else if position.is_insufficient_material() {
            State::InsufficientMaterial
        } else if winnable::is_dead(position, moves) {
            State::DeadPosition
        } else if self.repetitions() >= 5 {
            State::FivefoldRepetition
        } else if position.halfmove_clock() >= SEVENTY_FIVE_MOVES {
            State::SeventyFiveMoves
        } else {
            State::Ongoing
        }
    }

    /// Whether the rules have ended the game. A draw that must be claimed has not.
    pub fn is_over(&self) -> bool {
        self.state().is_over()
    }

    /// A warning, if the moves go on after a draw that needs no claim.
    ///
    /// ```
    /// use autochess::chess::Game;
    ///
    /// let mut game = Game::default();
    /// for text in ["Nf3", "Nf6", "Ng1", "Ng8"].repeat(5) {
    ///     game.play(game.position().parse_move(text)?).ok_or("illegal move")?;
    /// }
    /// assert!(game.warning().is_some_and(|warning| warning.to_string().contains("ply 16")));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn warning(&self) -> Option<Warning> {
        self.played_past.map(|(state, ply)| Warning::PlayedPastDraw(state, ply))
    }

    /// The side that has won, if one has.
    pub fn winner(&self) -> Option<Color> {
        self.position().is_checkmate().then(|| !self.position().turn())
    }

    /// The draws that can be claimed as the position stands; none once the game is over.
    ///
    /// ```
    /// use autochess::chess::{Claim, Game};
    ///
    /// let mut game = Game::default();
    /// for text in ["Nf3", "Nf6", "Ng1", "Ng8"].repeat(2) {
    ///     game.play(game.position().parse_move(text)?).ok_or("illegal move")?;
    /// }
    /// assert_eq!(game.claims(), [Claim::ThreefoldRepetition]);
    /// assert!(!game.is_over());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn claims(&self) -> Vec<Claim> {
        let fifty_moves = (self.position().halfmove_clock() >= 100).then_some(Claim::FiftyMoves);
        let threefold = (self.repetitions() >= 3).then_some(Claim::ThreefoldRepetition);
        if fifty_moves.or(threefold).is_none() || self.is_over() {
            return Vec::new();
        }
        fifty_moves.into_iter().chain(threefold).collect()
    }
}

impl Position {
    /// Whether the side to move has a legal move.
    pub fn has_legal_move(&self) -> bool {
        self.count_legal_moves() > 0
    }

    pub(super) fn count_legal_moves(&self) -> u32 {
        let mut count = Count(0);
        movegen::generate(Portable, self, &self.constraints(), Wanted::ALL, &mut count);
        count.0
    }

    /// Whether the side to move is in check.
    pub fn is_check(&self) -> bool {
        self.checkers().any()
    }

    /// Whether the side to move is in check and has no move.
    ///
    /// ```
    /// use autochess::chess::{Position, Rules};
    ///
    /// let position = Position::from_fen("R5k1/5ppp/8/8/8/8/8/4K3 b - - 0 1", Rules::Standard)?;
    /// assert!(position.is_checkmate() && position.is_check() && !position.is_stalemate());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn is_checkmate(&self) -> bool {
        self.is_check() && !self.has_legal_move()
    }

    /// Whether the side to move is not in check and has no move.
    ///
    /// ```
    /// use autochess::chess::{Position, Rules};
    ///
    /// let position = Position::from_fen("k7/2Q5/1K6/8/8/8/8/8 b - - 0 1", Rules::Standard)?;
    /// assert!(position.is_stalemate() && !position.is_checkmate());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn is_stalemate(&self) -> bool {
        !self.is_check() && !self.has_legal_move()
    }

    /// Whether neither side has the pieces to mate with.
    ///
    /// ```
    /// use autochess::chess::{Position, Rules};
    ///
    /// assert!(Position::from_fen("k7/8/8/8/8/8/8/KN6 w", Rules::Standard)?.is_insufficient_material());
    /// assert!(!Position::from_fen("k7/8/8/8/8/8/8/KNN5 w", Rules::Standard)?.is_insufficient_material());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn is_insufficient_material(&self) -> bool {
        self.board().has_insufficient_material() || self.has_only_stranded_pawns()
    }

    /// Whether, kings apart, there are only pawns that the house rules left on the last rank.
    fn has_only_stranded_pawns(&self) -> bool {
        let board = self.board();
        let stranded = board.pieces(Piece::Pawn) & (Rank::First.bitboard() | Rank::Eighth.bitboard());
        board.occupied() == board.pieces(Piece::King) | stranded
    }
}
