//! The names of the factors, and of the features under each.

use crate::explain::named::named_enum;

named_enum! {
    /// A heading under which a position is judged.
    FactorKind {
        /// One side has more pieces or pawns, or better ones.
        Material = "material",
        /// A pawn that no enemy pawn can stop.
        PassedPawn = "passed_pawn",
        /// A pawn that other pawns cannot defend.
        WeakPawn = "weak_pawn",
        /// A king that is exposed, or under attack.
        KingSafety = "king_safety",
        /// A knight or bishop where no pawn can drive it away.
        Outpost = "outpost",
        /// A rook on a file that none of its own pawns blocks.
        OpenFile = "open_file",
        /// A rook among the enemy's pawns, or shutting in the king.
        SeventhRank = "seventh_rank",
        /// Two bishops, against one or none.
        BishopPair = "bishop_pair",
        /// A bishop that its own pawns hem in.
        BadBishop = "bad_bishop",
        /// Pieces with many moves, or with few.
        PieceActivity = "piece_activity",
        /// A piece that is tied to its square.
        Pin = "pin",
        /// More room behind the pawns.
        Space = "space",
        /// More pawns in the centre.
        Centre = "centre",
        /// More pieces off the first rank.
        Development = "development",
        /// In an ending, a king that is nearer the play.
        KingActivity = "king_activity",
        /// In a pawn ending, a king that makes the other give way.
        Opposition = "opposition",
        /// Threats that the other side must answer.
        Initiative = "initiative",
    }
}

named_enum! {
    /// What exactly is on the board. Unless it says otherwise, its pieces are the ones that it names.
    Feature {
        /// More pawns.
        ExtraPawn = "extra_pawn",
        /// More knights.
        ExtraKnight = "extra_knight",
        /// More bishops.
        ExtraBishop = "extra_bishop",
        /// More rooks.
        ExtraRook = "extra_rook",
        /// More queens.
        ExtraQueen = "extra_queen",
        /// A passed pawn. It counts for more as it advances, and for less if it is blocked.
        PassedPawn = "passed_pawn",
        /// Passed pawns on neighbouring files.
        ConnectedPassedPawns = "connected_passed_pawns",
        /// A passed pawn that the enemy king is far from.
        DistantPassedPawn = "distant_passed_pawn",
        /// A pawn with no friend on either next file.
        IsolatedPawn = "isolated_pawn",
        /// Pawns on one file.
        DoubledPawns = "doubled_pawns",
        /// A pawn that its neighbours have left behind, and that cannot safely advance.
        BackwardPawn = "backward_pawn",
        /// A pawn that pieces attack, and that no pawn defends.
        PawnUnderPressure = "pawn_under_pressure",
        /// A king with few pawns in front of it.
        ExposedKing = "exposed_king",
        /// A king that is still on a middle file, but may castle.
        UncastledKing = "uncastled_king",
        /// A king on a middle file that may not castle.
        KingInCentre = "king_in_centre",
        /// Several pieces that bear on the enemy king.
        KingAttack = "king_attack",
        /// A knight or bishop on an outpost.
        Outpost = "outpost",
        /// A rook on a file with no pawn.
        OpenFile = "open_file",
        /// A rook on a file with only enemy pawns.
        HalfOpenFile = "half_open_file",
        /// A rook on its seventh rank.
        SeventhRank = "seventh_rank",
        /// Bishops on both colours.
        BishopPair = "bishop_pair",
        /// A bishop behind its own fixed pawns.
        BadBishop = "bad_bishop",
        /// A piece with more moves than usual.
        ActivePiece = "active_piece",
        /// A piece with fewer moves than usual.
        PassivePiece = "passive_piece",
        /// A knight on the edge of the board.
        OffsideKnight = "offside_knight",
        /// A piece that is pinned to its king or queen.
        PinnedPiece = "pinned_piece",
        /// More space. The pieces are the pawns that take it.
        Space = "space",
        /// More pawns in the centre.
        PawnCentre = "pawn_centre",
        /// A lead in development. The pieces are the enemy's that are still at home.
        Development = "development",
        /// The more active king.
        ActiveKing = "active_king",
        /// The opposition. The pieces are the kings.
        Opposition = "opposition",
        /// Attacks on pieces, which are the ones named, that must be answered.
        Threats = "threats",
    }
}

impl Feature {
    /// The heading that it comes under.
    pub const fn kind(self) -> FactorKind {
        match self {
            Self::ExtraPawn | Self::ExtraKnight | Self::ExtraBishop | Self::ExtraRook | Self::ExtraQueen => {
                FactorKind::Material
            }
            Self::PassedPawn | Self::ConnectedPassedPawns | Self::DistantPassedPawn => FactorKind::PassedPawn,
            Self::IsolatedPawn | Self::DoubledPawns | Self::BackwardPawn | Self::PawnUnderPressure => {
                FactorKind::WeakPawn
            }
            Self::ExposedKing | Self::UncastledKing | Self::KingInCentre | Self::KingAttack => {
                FactorKind::KingSafety
            }
            Self::Outpost => FactorKind::Outpost,
            Self::OpenFile | Self::HalfOpenFile => FactorKind::OpenFile,
            Self::SeventhRank => FactorKind::SeventhRank,
            Self::BishopPair => FactorKind::BishopPair,
            Self::BadBishop => FactorKind::BadBishop,
            Self::ActivePiece | Self::PassivePiece | Self::OffsideKnight => FactorKind::PieceActivity,
            Self::PinnedPiece => FactorKind::Pin,
            Self::Space => FactorKind::Space,
            Self::PawnCentre => FactorKind::Centre,
            Self::Development => FactorKind::Development,
            Self::ActiveKing => FactorKind::KingActivity,
            Self::Opposition => FactorKind::Opposition,
            Self::Threats => FactorKind::Initiative,
        }
    }

    /// Whether it counts against the side that has it.
    pub const fn is_weakness(self) -> bool {
        matches!(self.kind(), FactorKind::WeakPawn | FactorKind::BadBishop | FactorKind::Pin)
            || matches!(
                self,
                Self::ExposedKing
                    | Self::UncastledKing
                    | Self::KingInCentre
                    | Self::PassivePiece
                    | Self::OffsideKnight
            )
    }
}
