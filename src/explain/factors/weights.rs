//! Written by `lab reasons fit`.

use super::Feature;

/// What one unit of `feature` is worth, in centipawns: with all the pieces on the board, and with none.
pub(super) const fn of(feature: Feature) -> [u16; 2] {
    match feature {
        Feature::ExtraPawn => [10, 10],
        Feature::ExtraKnight => [10, 10],
        Feature::ExtraBishop => [10, 10],
        Feature::ExtraRook => [10, 10],
        Feature::ExtraQueen => [10, 10],
        Feature::PassedPawn => [10, 10],
        Feature::ConnectedPassedPawns => [10, 10],
        Feature::DistantPassedPawn => [10, 10],
        Feature::IsolatedPawn => [10, 10],
        Feature::DoubledPawns => [10, 10],
        Feature::BackwardPawn => [10, 10],
        Feature::PawnUnderPressure => [10, 10],
        Feature::ExposedKing => [10, 10],
        Feature::UncastledKing => [10, 10],
        Feature::KingInCentre => [10, 10],
        Feature::KingAttack => [10, 10],
        Feature::Outpost => [10, 10],
        Feature::OpenFile => [10, 10],
        Feature::HalfOpenFile => [10, 10],
        Feature::SeventhRank => [10, 10],
        Feature::BishopPair => [10, 10],
        Feature::BadBishop => [10, 10],
        Feature::ActivePiece => [10, 10],
        Feature::PassivePiece => [10, 10],
        Feature::OffsideKnight => [10, 10],
        Feature::PinnedPiece => [10, 10],
        Feature::Space => [10, 10],
        Feature::PawnCentre => [10, 10],
        Feature::Development => [10, 10],
        Feature::ActiveKing => [10, 10],
        Feature::Opposition => [10, 10],
        Feature::Threats => [10, 10],
    }
}
