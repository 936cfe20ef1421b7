//! How a game stands.

use serde::Serialize;
use utoipa::ToSchema;

use crate::chess::winnable::Proof;
use crate::chess::{self, Bitboard, Claim, Color, Game, Outcome, Position, Square};

/// How a game stands.
#[derive(Serialize, ToSchema)]
pub struct Status {
    /// Why the game is over, or `ongoing`.
    pub state: State,
    /// Whether the game has ended.
    pub over: bool,
    /// `1-0`, `0-1`, `1/2-1/2`, or `*` while play goes on.
    #[schema(examples("*"))]
    pub result: &'static str,
    /// The side that won, or null.
    #[schema(required)]
    pub winner: Option<Color>,
    /// A sentence to show to the players.
    #[schema(examples("White to move."))]
    pub text: String,
    /// The draws that can be claimed now.
    pub claims: Vec<Claim>,
    /// The check that the side to move is in, or null.
    #[schema(required)]
    pub check: Option<Check>,
    /// The pieces of the side to move that are pinned to their king.
    pub pinned: Vec<Pin>,
    /// After a timeout or resignation: whether the opponent could still have mated.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub proof: Option<ProofAnswer>,
}

/// The first of these that applies. Those from `timeout` to `fifty_moves` are declared. Later versions
/// may add endings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the names say it")]
pub enum State {
    Checkmate,
    Stalemate,
    InsufficientMaterial,
    DeadPosition,
    FivefoldRepetition,
    SeventyFiveMoves,
    Timeout,
    Resignation,
    Forfeit,
    Agreement,
    ThreefoldRepetition,
    FiftyMoves,
    Ongoing,
}

impl From<&Outcome> for State {
    fn from(outcome: &Outcome) -> Self {
        match outcome {
            Outcome::ByRule(chess::State::Checkmate) => Self::Checkmate,
            Outcome::ByRule(chess::State::Stalemate) => Self::Stalemate,
            Outcome::ByRule(chess::State::InsufficientMaterial) => Self::InsufficientMaterial,
            Outcome::ByRule(chess::State::DeadPosition) => Self::DeadPosition,
            Outcome::ByRule(chess::State::FivefoldRepetition) => Self::FivefoldRepetition,
            Outcome::ByRule(chess::State::SeventyFiveMoves) => Self::SeventyFiveMoves,
            Outcome::ByRule(chess::State::Ongoing) => Self::Ongoing,
            Outcome::Timeout(..) => Self::Timeout,
            Outcome::Resignation(..) => Self::Resignation,
            Outcome::Forfeit(_) => Self::Forfeit,
            Outcome::Agreement => Self::Agreement,
            Outcome::Claimed(Claim::ThreefoldRepetition) => Self::ThreefoldRepetition,
            Outcome::Claimed(Claim::FiftyMoves) => Self::FiftyMoves,
        }
    }
}

/// Whether a side can mate by any series of legal moves (FIDE 5.1.2 and 6.9).
#[derive(Serialize, ToSchema)]
#[schema(as = Proof)]
pub struct ProofAnswer {
    /// What was proved.
    pub verdict: ProofVerdict,
    /// If `winnable`: both sides' moves from here to that mate, in UCI.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub helpmate: Option<Vec<String>>,
}

/// `unwinnable` makes the game a draw. `undetermined` is scored as a loss, and a higher `proof_nodes`
/// may settle it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = Verdict)]
#[expect(missing_docs, reason = "the names say it")]
pub enum ProofVerdict {
    Winnable,
    Unwinnable,
    Undetermined,
}

impl ProofAnswer {
    fn new(start: &Position, proof: &Proof) -> Self {
        match proof {
            Proof::Winnable(moves) => Self {
                verdict: ProofVerdict::Winnable,
                helpmate: Some(start.along(moves).map(|(before, mv)| before.uci(mv)).collect()),
            },
            Proof::Unwinnable => Self { verdict: ProofVerdict::Unwinnable, helpmate: None },
            Proof::Undetermined => Self { verdict: ProofVerdict::Undetermined, helpmate: None },
        }
    }
}

/// A check, and the ways out of it.
#[derive(Serialize, ToSchema)]
pub struct Check {
    /// The square of the king in check.
    pub king: Square,
    /// The squares of the pieces that give it.
    pub checkers: Vec<Square>,
    /// The squares between them and the king.
    pub ray: Vec<Square>,
    /// The squares of the ray that a legal move interposes on.
    pub blocks: Vec<Square>,
    /// The squares that the king can go to.
    pub escapes: Vec<Square>,
}

/// A piece pinned to its king.
#[derive(Serialize, ToSchema)]
pub struct Pin {
    /// Where it stands.
    pub square: Square,
    /// Where the piece that pins it stands.
    pub by: Square,
}

impl Status {
    pub(crate) fn new(game: &Game, outcome: &Outcome) -> Self {
        let position = game.position();
        Self {
            state: outcome.into(),
            over: outcome.is_over(),
            result: outcome.result(position.turn()),
            winner: outcome.winner(position.turn()),
            text: outcome.sentence(game),
            claims: if outcome.is_over() { Vec::new() } else { game.claims() },
            proof: outcome.proof().map(|proof| ProofAnswer::new(position, proof)),
            check: position.check().map(|check| Check {
                king: check.king,
                checkers: alphabetical(check.checkers),
                ray: alphabetical(check.ray),
                blocks: alphabetical(check.blocks),
                escapes: alphabetical(check.escapes),
            }),
            pinned: position.pins().iter().map(|pin| Pin { square: pin.square, by: pin.by }).collect(),
        }
    }
}

fn alphabetical(squares: Bitboard) -> Vec<Square> {
    let mut squares: Vec<_> = squares.into_iter().collect();
    squares.sort_unstable_by_key(|square| square.letters());
    squares
}
