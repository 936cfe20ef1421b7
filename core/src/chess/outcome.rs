//! How a game stands, counting what its players have declared as well as what the board shows.

use super::winnable::{self, DEFAULT_NODES, Proof};
use super::{Claim, Color, Game, State};

/// Events that a position cannot show. Each colour is that of the player who did it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Declared {
    /// The side that ran out of time.
    pub timeout: Option<Color>,
    /// The side that resigned.
    pub resign: Option<Color>,
    /// The side that forfeited.
    pub forfeit: Option<Color>,
    /// Whether the players agreed a draw.
    pub agreed: bool,
    /// Whether a draw is claimed. It counts only if there is one to claim.
    pub claim: bool,
}

/// How a game stands, by the rules or by a declaration.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// What the board and the moves show, which may be that play goes on.
    ByRule(State),
    /// This side ran out of time. The proof tells whether the other could have mated.
    Timeout(Color, Proof),
    /// This side resigned. The proof tells whether the other could have mated.
    Resignation(Color, Proof),
    /// This side forfeited.
    Forfeit(Color),
    /// The players agreed a draw.
    Agreement,
    /// A player claimed this draw.
    Claimed(Claim),
}

impl Game {
    /// The first ending that applies. One that the board shows comes before any that is declared.
    ///
    /// A timeout or resignation needs a [proof](winnable), which on rare positions takes a second.
    ///
    /// ```
    /// use autochess::chess::{Color, Declared, Game};
    ///
    /// let game = Game::new("4k3/8/8/8/8/8/8/Q3K3 w - - 0 1".parse()?);
    /// let mut declared = Declared::default();
    /// declared.timeout = Some(Color::White);
    /// // A bare king cannot mate, so it cannot win on time either.
    /// assert_eq!(game.outcome(declared).result(game.position().turn()), "1/2-1/2");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn outcome(&self, declared: Declared) -> Outcome {
        let prove = |winner| winnable::prove_in_game(self, winner, DEFAULT_NODES, &|| false);
        self.outcome_given(declared, self.side_to_prove(declared).map(prove))
    }

    /// The side that wins by `declared` only if it can still mate.
    pub fn side_to_prove(&self, declared: Declared) -> Option<Color> {
        declared.timeout.or(declared.resign).filter(|_| !self.state().is_over()).map(|loser| !loser)
    }

    /// [`Self::outcome`], for a caller that has made the proof for [`Self::side_to_prove`] itself.
    pub fn outcome_given(&self, declared: Declared, proof: Option<Proof>) -> Outcome {
        let state = self.state();
        let proof = proof.unwrap_or(Proof::Undetermined);
        match declared {
            _ if state.is_over() => Outcome::ByRule(state),
            Declared { timeout: Some(loser), .. } => Outcome::Timeout(loser, proof),
            Declared { resign: Some(loser), .. } => Outcome::Resignation(loser, proof),
            Declared { forfeit: Some(loser), .. } => Outcome::Forfeit(loser),
            Declared { agreed: true, .. } => Outcome::Agreement,
            Declared { claim: true, .. } => {
                let claims = self.claims();
                let by_precedence = [Claim::ThreefoldRepetition, Claim::FiftyMoves];
                let claim = by_precedence.into_iter().find(|claim| claims.contains(claim));
                claim.map_or(Outcome::ByRule(state), Outcome::Claimed)
            }
            _ => Outcome::ByRule(state),
        }
    }
}

impl Outcome {
    /// How `game` stands with nothing declared.
    pub fn of(game: &Game) -> Self {
        Self::ByRule(game.state())
    }

    /// The ending's name in snake case, such as `resignation`, or `ongoing`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::ByRule(state) => state.name(),
            Self::Timeout(..) => "timeout",
            Self::Resignation(..) => "resignation",
            Self::Forfeit(_) => "forfeit",
            Self::Agreement => "agreement",
            Self::Claimed(claim) => claim.name(),
        }
    }

    /// Whether the game has ended.
    pub fn is_over(&self) -> bool {
        !matches!(self, Self::ByRule(State::Ongoing))
    }

    /// The winner, when `turn` is to move.
    pub fn winner(&self, turn: Color) -> Option<Color> {
        match self {
            Self::ByRule(State::Checkmate) => Some(!turn),
            Self::Timeout(_, Proof::Unwinnable) | Self::Resignation(_, Proof::Unwinnable) => None,
            Self::Timeout(loser, _) | Self::Resignation(loser, _) | Self::Forfeit(loser) => Some(!*loser),
            _ => None,
        }
    }

    /// The result as PGN writes it, when `turn` is to move.
    pub fn result(&self, turn: Color) -> &'static str {
        match self.winner(turn) {
            Some(Color::White) => "1-0",
            Some(Color::Black) => "0-1",
            None if self.is_over() => "1/2-1/2",
            None => "*",
        }
    }

    /// After a timeout or resignation: whether the other side could have mated.
    pub fn proof(&self) -> Option<&Proof> {
        match self {
            Self::Timeout(_, proof) | Self::Resignation(_, proof) => Some(proof),
            _ => None,
        }
    }

    /// The declaration that gives this outcome again.
    pub fn declared(&self) -> Declared {
        let none = Declared::default();
        match *self {
            Self::ByRule(_) => none,
            Self::Timeout(side, _) => Declared { timeout: Some(side), ..none },
            Self::Resignation(side, _) => Declared { resign: Some(side), ..none },
            Self::Forfeit(side) => Declared { forfeit: Some(side), ..none },
            Self::Agreement => Declared { agreed: true, ..none },
            Self::Claimed(_) => Declared { claim: true, ..none },
        }
    }

    /// A sentence to show to the players of `game`.
    pub fn sentence(&self, game: &Game) -> String {
        let turn = game.position().turn();
        let side = |color: Color| ["White", "Black"][color.index()];
        let conceded = |loser: Color, did: &str| match self.winner(turn) {
            Some(winner) => format!("{} wins: {} {did}.", side(winner), side(loser)),
            None => format!(
                "Draw: {} {did}, but {} cannot mate by any series of legal moves.",
                side(loser),
                side(!loser)
            ),
        };
        match *self {
            Self::ByRule(state) => match state {
                State::Checkmate => format!("{} wins by checkmate.", side(!turn)),
                State::Stalemate => format!("Draw: {} is stalemated.", side(turn)),
                State::InsufficientMaterial => "Draw: neither side has the material to mate.".into(),
                State::DeadPosition => "Draw: neither side can mate by any series of legal moves.".into(),
                State::FivefoldRepetition => "Draw: the position has stood five times.".into(),
                State::SeventyFiveMoves => "Draw: 75 moves have passed with no capture or pawn move.".into(),
                State::Ongoing if game.position().checkers().any() => [side(turn), " is in check."].concat(),
                State::Ongoing => [side(turn), " to move."].concat(),
            },
            Self::Timeout(loser, _) => conceded(loser, "ran out of time"),
            Self::Resignation(loser, _) => conceded(loser, "resigned"),
            Self::Forfeit(loser) => conceded(loser, "forfeited"),
            Self::Agreement => "Draw by agreement.".into(),
            Self::Claimed(Claim::ThreefoldRepetition) => "Draw: the position has stood three times.".into(),
            Self::Claimed(Claim::FiftyMoves) => {
                "Draw: 50 moves have passed with no capture or pawn move.".into()
            }
        }
    }
}
