//! Factors, and how two lines differ in them.

use std::fmt;

use super::words::{capitalized, counted, file_of, kinds_of, side, squares, the, written};
use crate::chess::{Piece, Position};
use crate::explain::board::geometry::rank_for;
use crate::explain::board::replay::Ply;
use crate::explain::differences::{Change, Difference};
use crate::explain::factors::{Factor, FactorKind, Feature};

impl fmt::Display for Factor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.", capitalized(&self.clause()))
    }
}

impl Factor {
    /// "Black has an isolated pawn on d5".
    pub(super) fn clause(&self) -> String {
        let owner = side(self.owner());
        let first = self
            .pieces
            .first()
            .map(|one| the(one).replacen("the", &format!("{owner}'s"), 1))
            .unwrap_or_default();
        match self.feature {
            Feature::ExposedKing => format!("{first} has little pawn cover"),
            Feature::UncastledKing => format!("{first} is still in the centre"),
            Feature::KingInCentre => format!("{first} is stuck in the centre"),
            Feature::BadBishop if self.pieces.len() == 1 => format!("{first} is hemmed in by its own pawns"),
            Feature::PassivePiece
                if self
                    .pieces
                    .iter()
                    .any(|one| one.piece >= Piece::Rook && rank_for(self.owner(), one.square) == 1) =>
            {
                format!("{owner}'s pieces are the more passive")
            }
            Feature::PassivePiece => format!("{first} has few good squares"),
            Feature::ActivePiece => format!("{first} is very active"),
            Feature::PinnedPiece => format!("{first} is pinned"),
            Feature::PawnUnderPressure => format!("{first} is under pressure"),
            Feature::OffsideKnight => format!("{first} is out of play on the edge"),
            _ => format!("{owner} has {}", self.noun()),
        }
    }

    /// "an isolated pawn on d5".
    pub(super) fn noun(&self) -> String {
        let places = squares(self.pieces.iter().map(|one| one.square));
        let first = self.pieces.first();
        let (name, square) = first.map(|one| (one.piece.name(), one.square.to_string())).unwrap_or_default();
        let file = first.map(|one| file_of(one.square)).unwrap_or_default();
        let several = self.pieces.len() > 1;
        let one_or_more = |one: &str, more: &str| format!("{} on {places}", if several { more } else { one });
        match self.feature {
            _ if self.kind == FactorKind::Material => self.material(),
            Feature::PassedPawn | Feature::DistantPassedPawn => one_or_more("a passed pawn", "passed pawns"),
            Feature::ConnectedPassedPawns => format!("connected passed pawns on {places}"),
            Feature::IsolatedPawn => one_or_more("an isolated pawn", "isolated pawns"),
            Feature::DoubledPawns => format!("doubled pawns on {places}"),
            Feature::BackwardPawn => one_or_more("a backward pawn", "backward pawns"),
            Feature::PawnUnderPressure => format!("a pawn under pressure on {square}"),
            Feature::ExposedKing => "an exposed king".into(),
            Feature::UncastledKing | Feature::KingInCentre => "a king in the centre".into(),
            Feature::KingAttack => format!("an attack on the king with {}", kinds_of(&self.pieces)),
            Feature::Outpost => format!("a strong {name} on the outpost {square}"),
            Feature::OpenFile => format!("a rook on the open {file}"),
            Feature::HalfOpenFile => format!("a rook on the half-open {file}"),
            Feature::SeventhRank => {
                let rank = if square.ends_with('7') { "seventh" } else { "second" };
                format!("{} on the {rank} rank", if several { "both rooks" } else { "a rook" })
            }
            Feature::BishopPair => "the bishop pair".into(),
            Feature::BadBishop => one_or_more("a bad bishop", "bad bishops"),
            Feature::ActivePiece => format!("an active {name} on {square}"),
            Feature::PassivePiece => format!("a passive {name} on {square}"),
            Feature::OffsideKnight => format!("an offside knight on {square}"),
            Feature::PinnedPiece => format!("a pinned {name} on {square}"),
            Feature::Space => "more space".into(),
            Feature::PawnCentre => "the stronger pawn centre".into(),
            Feature::Development => "a lead in development".into(),
            Feature::ActiveKing => "the more active king".into(),
            Feature::Opposition => "the opposition".into(),
            _ => "the initiative".into(),
        }
    }

    /// "an extra rook", or "a rook for a knight".
    fn material(&self) -> String {
        match (counted(&self.extra, "").as_str(), counted(&self.against, "").as_str()) {
            ("", _) => "the better minor pieces".into(),
            (_, "") => counted(&self.extra, "extra ").replace("a extra", "an extra"),
            (extra, against) => format!("{extra} for {against}"),
        }
    }

    /// As something that the side which it favours has: "play against the isolated pawn on d5".
    pub(super) fn as_asset(&self) -> String {
        if self.feature.is_weakness() {
            format!("play against {}", self.definite("the"))
        } else {
            self.noun()
        }
    }

    /// The noun, with `article` in place of its own.
    fn definite(&self, article: &str) -> String {
        let noun = self.noun();
        let bare = ["a ", "an ", "the "].into_iter().find_map(|old| noun.strip_prefix(old)).unwrap_or(&noun);
        format!("{article} {}", bare.replace("more space", "extra space"))
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "After {}, {}.", written(&Ply::all(&self.start, &self.moves)), self.clause())
    }
}

impl Difference {
    fn queens_are_off(&self) -> bool {
        let queens = |position: &Position| position.board().pieces(Piece::Queen).any();
        queens(&self.start)
            && Ply::all(&self.start, &self.moves).last().is_some_and(|last| !queens(&last.after))
    }

    /// What holds once its moves are played.
    pub(super) fn clause(&self) -> String {
        let (factor, owner) = (&self.factor, side(self.factor.owner()));
        if matches!(self.change, Change::Gained | Change::Conceded) {
            return factor.clause();
        }
        let theirs = factor.definite(&format!("{owner}'s"));
        let piece = factor.pieces.first().map(|one| one.piece.name()).unwrap_or_default();
        match factor.feature {
            _ if factor.kind == FactorKind::KingSafety && self.queens_are_off() => match factor.feature {
                Feature::KingAttack => format!("the queens are off, and {owner}'s attack is over"),
                _ => format!("the queens are off, and {owner}'s king is no longer in danger"),
            },
            Feature::KingAttack if self.is_gone => format!("{owner}'s attack on the king is over"),
            Feature::KingAttack => format!("{owner}'s attack on the king has lost force"),
            Feature::UncastledKing | Feature::KingInCentre | Feature::ExposedKing => {
                format!("{owner}'s king is safer")
            }
            Feature::PassedPawn | Feature::DistantPassedPawn | Feature::ConnectedPassedPawns
                if !self.is_gone || factor.feature != Feature::PassedPawn =>
            {
                format!("{theirs} {} less dangerous", if factor.pieces.len() > 1 { "are" } else { "is" })
            }
            Feature::PassivePiece | Feature::BadBishop | Feature::OffsideKnight => {
                format!("{theirs} is no longer a problem")
            }
            Feature::ActivePiece => format!("{theirs} has lost its post"),
            Feature::PinnedPiece => format!("{owner}'s {piece} is out of the pin"),
            Feature::PawnUnderPressure => format!("the pressure is off {owner}'s pawns"),
            Feature::ActiveKing => format!("{}'s king has caught up", side(!factor.owner())),
            Feature::Development => format!("{} has caught up in development", side(!factor.owner())),
            Feature::Threats => format!("{owner}'s threats are over"),
            _ if self.is_gone => format!("{owner} no longer has {}", factor.noun()),
            _ if factor.feature.is_weakness() => format!("{owner} has fewer weak pawns"),
            _ => format!("{theirs} counts for less"),
        }
    }
}
