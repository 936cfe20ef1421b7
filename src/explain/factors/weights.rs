//! Written by `lab reasons fit`.

use super::Feature;

/// What one unit of `feature` is worth, in centipawns: with all the pieces on the board, and with none.
pub(super) const fn of(feature: Feature) -> [u16; 2] {
    match feature {
        Feature::ExtraPawn => [58, 92],
        Feature::ExtraKnight => [311, 269],
        Feature::ExtraBishop => [319, 282],
        Feature::ExtraRook => [347, 480],
        Feature::ExtraQueen => [649, 825],
        Feature::PassedPawn => [20, 65],
        Feature::ConnectedPassedPawns => [0, 12],
        Feature::DistantPassedPawn => [0, 13],
        Feature::IsolatedPawn => [10, 13],
        Feature::DoubledPawns => [13, 12],
        Feature::BackwardPawn => [19, 12],
        Feature::PawnUnderPressure => [3, 26],
        Feature::ExposedKing => [59, 22],
        Feature::UncastledKing => [27, 15],
        Feature::KingInCentre => [29, 11],
        Feature::KingAttack => [25, 15],
        Feature::Outpost => [49, 16],
        Feature::OpenFile => [40, 13],
        Feature::HalfOpenFile => [18, 0],
        Feature::SeventhRank => [0, 12],
        Feature::BishopPair => [26, 45],
        Feature::BadBishop => [3, 10],
        Feature::ActivePiece => [5, 17],
        Feature::PassivePiece => [13, 32],
        Feature::OffsideKnight => [18, 0],
        Feature::PinnedPiece => [13, 110],
        Feature::Space => [14, 8],
        Feature::PawnCentre => [11, 0],
        Feature::Development => [17, 0],
        Feature::ActiveKing => [0, 6],
        Feature::Opposition => [0, 89],
        Feature::Threats => [36, 32],
    }
}
