//! What a move plainly does, for where there is no tactic to point to.

mod forcing;
mod king;
mod parry;
mod pawns;
mod pieces;

pub(super) use self::parry::parry;
use super::board::exchange::profit;
use super::board::replay::{Placed, Ply};
use super::factors::FactorKind;
use super::named::named_enum;
use crate::chess::{Board, Square};

named_enum! {
    /// Something useful that a move does, the most telling first. Unless it says otherwise, its piece is the one that moved.
    EffectKind {
        /// It takes the piece that has just taken.
        Recaptures = "recaptures",
        /// It starts an even trade of the last pieces, for the one named.
        TradesIntoPawnEnding = "trades_into_pawn_ending",
        /// It starts an even trade of pieces, with the mover ahead.
        TradesWhenAhead = "trades_when_ahead",
        /// It starts an even trade, for the piece named.
        Trades = "trades",
        /// It takes the piece named, in any other way.
        Captures = "captures",
        /// The pawn that takes back, which is the one named, is doubled or isolated.
        DamagesPawns = "damages_pawns",
        /// It trades a knight for one of two bishops, which is the one named.
        WinsBishopPair = "wins_bishop_pair",
        /// It threatens mate in one.
        ThreatensMate = "threatens_mate",
        /// It gives a check that costs the enemy king, which is the piece named, its right to castle.
        StopsCastling = "stops_castling",
        /// It gives check. The piece is the enemy king.
        Checks = "checks",
        /// It takes a piece out of danger.
        Rescues = "rescues",
        /// It stops another piece from being won, which is the one named.
        Protects = "protects",
        /// It stands in the way of an enemy piece, which is the one named.
        Blocks = "blocks",
        /// It moves a piece that an enemy move would have attacked.
        Sidesteps = "sidesteps",
        /// It guards a square that an enemy piece wants. The piece is that one, on that square.
        KeepsOut = "keeps_out",
        /// It attacks a piece that has no safe square, which is the one named.
        Traps = "traps",
        /// It attacks a piece, which is the one named, to drive it from the defence of another.
        ChasesDefender = "chases_defender",
        /// It attacks a piece that then hangs, which is the one named.
        Attacks = "attacks",
        /// It opens a line to a piece that then hangs, which is the one named.
        UncoversAttack = "uncovers_attack",
        /// It pins the piece named.
        Pins = "pins",
        /// It frees the piece named from a pin.
        Unpins = "unpins",
        /// The king reaches a key square of its lone pawn.
        ReachesKeySquare = "reaches_key_square",
        /// In a pawn ending, the king faces the other, which must give way.
        TakesOpposition = "takes_opposition",
        /// The king gets near enough to catch a passed pawn, which is the one named.
        CatchesPawn = "catches_pawn",
        /// It castles.
        Castles = "castles",
        /// It makes a passed pawn, which is the one named.
        CreatesPassedPawn = "creates_passed_pawn",
        /// It advances a pawn that no enemy pawn can stop.
        PushesPassedPawn = "pushes_passed_pawn",
        /// It stands in front of an enemy passed pawn, which is the one named, or guards its path.
        StopsPassedPawn = "stops_passed_pawn",
        /// It puts a rook behind a passed pawn, which is the one named.
        GetsBehindPassedPawn = "gets_behind_passed_pawn",
        /// In an ending, a rook fences the enemy king off.
        CutsOffKing = "cuts_off_king",
        /// It puts a rook on the seventh rank.
        ReachesSeventh = "reaches_seventh",
        /// It puts a knight or bishop where no pawn can drive it away.
        TakesOutpost = "takes_outpost",
        /// It brings a knight or bishop off the first rank, early in the game.
        Develops = "develops",
        /// It brings another piece to bear on the enemy king.
        JoinsAttack = "joins_attack",
        /// It advances a pawn on the enemy king.
        StormsKing = "storms_king",
        /// A pawn attacks another, which is the one named.
        ChallengesPawn = "challenges_pawn",
        /// It supports a pawn break, or an advance in the centre, that soon follows. The piece is that pawn, once it has advanced.
        PreparesAdvance = "prepares_advance",
        /// It puts a pawn on one of the four middle squares.
        TakesCentre = "takes_centre",
        /// It clears the way for castling, which soon follows. The piece is the king.
        PreparesCastling = "prepares_castling",
        /// It offers a trade of queens.
        OffersQueenTrade = "offers_queen_trade",
        /// It puts a rook behind another on a file that none of its pawns blocks.
        DoublesRooks = "doubles_rooks",
        /// It puts a rook on a file that none of its own pawns blocks.
        TakesOpenFile = "takes_open_file",
        /// It attacks a pawn that no pawn defends, which is the one named.
        AddsPressure = "adds_pressure",
        /// It adds a defender to an attacked piece or a centre pawn, which is the one named.
        Supports = "supports",
        /// It moves a piece away from a trade.
        AvoidsTrade = "avoids_trade",
        /// It opens a line for another piece, which is the one named.
        FreesPiece = "frees_piece",
        /// The piece goes on to a better square next. The piece is named on that square.
        HeadsFor = "heads_for",
        /// It gives the piece many more moves.
        ActivatesPiece = "activates_piece",
        /// It brings the king nearer the middle, with the queens and most pieces gone.
        ActivatesKing = "activates_king",
        /// In an ending, the king goes towards an enemy pawn, which is the one named.
        ApproachesPawn = "approaches_pawn",
        /// The king goes where it has more cover, or leaves the line of an enemy piece.
        SheltersKing = "shelters_king",
        /// It gives a king that was shut in on its first rank a way out.
        MakesLuft = "makes_luft",
        /// It advances a pawn into enemy ground.
        GainsSpace = "gains_space",
    }
}

impl EffectKind {
    /// The factor that must bear it out before it is given as a reason. What forces a reply needs none.
    pub(super) const fn factor(self) -> Option<FactorKind> {
        Some(match self {
            Self::DamagesPawns | Self::AddsPressure | Self::Supports => FactorKind::WeakPawn,
            Self::WinsBishopPair => FactorKind::BishopPair,

            Self::Castles | Self::JoinsAttack | Self::StormsKing | Self::SheltersKing | Self::MakesLuft => {
                FactorKind::KingSafety
            }
            Self::CreatesPassedPawn
            | Self::PushesPassedPawn
            | Self::StopsPassedPawn
            | Self::GetsBehindPassedPawn => FactorKind::PassedPawn,
            Self::ReachesSeventh => FactorKind::SeventhRank,
            Self::TakesOutpost => FactorKind::Outpost,
            Self::Develops => FactorKind::Development,
            Self::TakesCentre => FactorKind::Centre,
            Self::DoublesRooks | Self::TakesOpenFile => FactorKind::OpenFile,
            Self::FreesPiece | Self::ActivatesPiece | Self::HeadsFor | Self::AvoidsTrade => {
                FactorKind::PieceActivity
            }
            Self::ActivatesKing | Self::ApproachesPawn | Self::CutsOffKing => FactorKind::KingActivity,
            Self::GainsSpace => FactorKind::Space,
            _ => return None,
        })
    }

    /// Whether it does something to the other side, and does not only look after its own.
    pub(super) const fn is_aggressive(self) -> bool {
        self.is_forcing()
            || matches!(
                self,
                Self::Captures
                    | Self::StopsCastling
                    | Self::DamagesPawns
                    | Self::WinsBishopPair
                    | Self::Pins
                    | Self::TakesOpposition
                    | Self::ReachesKeySquare
                    | Self::CreatesPassedPawn
                    | Self::PushesPassedPawn
                    | Self::CutsOffKing
                    | Self::ReachesSeventh
                    | Self::DoublesRooks
                    | Self::TakesOutpost
                    | Self::JoinsAttack
                    | Self::StormsKing
                    | Self::ChallengesPawn
                    | Self::TakesCentre
                    | Self::ApproachesPawn
            )
    }

    /// Whether it meets or forestalls something of the other side's.
    pub(super) const fn is_defensive(self) -> bool {
        matches!(
            self,
            Self::Rescues
                | Self::Protects
                | Self::Blocks
                | Self::Sidesteps
                | Self::KeepsOut
                | Self::Unpins
                | Self::Supports
                | Self::MakesLuft
                | Self::SheltersKing
        )
    }

    /// Whether the other side must answer it at once.
    pub(super) const fn is_forcing(self) -> bool {
        matches!(
            self,
            Self::ThreatensMate
                | Self::Checks
                | Self::Traps
                | Self::ChasesDefender
                | Self::Attacks
                | Self::UncoversAttack
        )
    }
}

/// Something useful that a move does, which can be seen on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effect {
    /// What it does.
    pub kind: EffectKind,
    /// The piece concerned.
    pub piece: Placed,
}

/// A move with the play around it, and the effects found so far.
struct Scene<'a> {
    previous: Option<&'a Ply>,
    ply: &'a Ply,
    /// From the reply on.
    rest: &'a [Ply],
    before: &'a Board,
    after: &'a Board,
    /// Whether the piece is left on its new square: by the reply or, with none, because taking it does not pay.
    stays: bool,
    found: Vec<Effect>,
}

impl Scene<'_> {
    /// Adds an effect of the piece that moved, if it `applies`.
    fn add_if(&mut self, kind: EffectKind, applies: bool) {
        self.add(kind, applies.then_some(self.ply.to));
    }

    /// Adds an effect for each of the pieces that stand on `squares` after the move.
    fn add(&mut self, kind: EffectKind, squares: impl IntoIterator<Item = Square>) {
        let pieces = super::board::replay::placed(self.after, squares);
        self.found.extend(pieces.into_iter().map(|piece| Effect { kind, piece }));
    }

    fn add_piece(&mut self, kind: EffectKind, piece: Option<Placed>) {
        self.found.extend(piece.map(|piece| Effect { kind, piece }));
    }
}

/// What the first move of `line` does, the most telling first.
pub(super) fn find(previous: Option<&Ply>, line: &[Ply]) -> Vec<Effect> {
    let Some((ply, rest)) = line.split_first() else { return Vec::new() };
    let (before, after) = (ply.before.board(), ply.after.board());
    let stays = rest.first().map_or(profit(after, ply.to) == 0, |reply| !reply.takes_on(ply.to));
    let mut scene = Scene { previous, ply, rest, before, after, stays, found: Vec::new() };
    for find in [forcing::find, king::find, pawns::find, pieces::find] {
        find(&mut scene);
    }
    scene.found.sort_by_key(|effect| effect.kind);
    scene.found
}
