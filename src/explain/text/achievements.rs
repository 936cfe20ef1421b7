//! What a side achieves in a line.

use std::fmt;

use super::audience::Audience;
use super::idea::Idea;
use super::words::{file_of, kinds_of, list, side, squares, the, written};
use crate::chess::{File, Piece, Square, attacks};
use crate::explain::achievements::{Achievement, AchievementKind};
use crate::explain::board::exchange::attacks_from;
use crate::explain::board::geometry::{CENTRE, rank_for};
use crate::explain::board::pawns;
use crate::explain::board::pieces::{missing_shelter, opens_king};
use crate::explain::board::replay::{Placed, Ply};
use crate::explain::line::Line;

/// A capture later than this ply is not as sure as the line makes it look.
const SURE_PLIES: usize = 3;
/// A king with this many pawns missing in front of it is exposed.
const EXPOSED: f32 = 1.3;

impl fmt::Display for Achievement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let idea = Idea::of_all(vec![self], false, Audience::default());
        write!(f, "{}.", idea.and_then(|idea| idea.clause()).unwrap_or_default())
    }
}

impl Achievement {
    pub(super) fn line(&self) -> Vec<Ply> {
        Ply::all(&self.start, &self.moves)
    }

    /// Whether the first move brings it about, or starts a run of checks that does.
    pub(super) fn is_immediate(&self) -> bool {
        let is_hunt = || self.kind == AchievementKind::AttacksKing && self.line()[0].is_check();
        self.plies == [1] || (self.plies.first() == Some(&1) && is_hunt())
    }

    /// "drives the knight on f6 back to g8", with the first move as its subject.
    pub(super) fn predicate(&self, audience: Audience) -> Option<String> {
        self.phrase(audience).map(|(verb, object)| format!("{verb}s {object}"))
    }

    /// "drive the knight on f6 back to g8 with e5".
    pub(super) fn infinitive(&self) -> Option<String> {
        use AchievementKind::*;
        let ((verb, object), line) = (self.phrase(Audience::Beginner)?, self.line());
        if self.kind == Threatens {
            return Some(format!("play {} and {verb} {object}", line.last()?.san()));
        }
        let means = match self.kind {
            AttacksKing if !line.last()?.threatens_mate() => String::new(),
            AttacksKing | DoubleAttack | DrivesBack | GainsTime | Pins | PressesPawn | StopsCastling
            | Traps | DamagesPawns | BreaksInCentre => {
                let moves = self.plies.iter().filter_map(|ply| line.get(ply - 1));
                format!(" with {}", list(moves.map(Ply::san)))
            }
            _ => String::new(),
        };
        Some(format!("{verb} {object}{means}"))
    }

    /// "White can stop Black from castling with Qxd8+", with its moves unless the reader has seen them in `told`.
    pub(super) fn prospect(&self, told: &Line) -> Option<String> {
        let moves = if self.moves.len() <= told.shown().len() {
            String::new()
        } else {
            format!(" ({})", written(&self.line()))
        };
        let verb = if moves.is_empty() { "gets to" } else { "can" };
        Some(format!("{} {verb} {}{moves}", side(self.start.turn()), self.infinitive()?))
    }

    /// Whether one of its moves puts `piece` on its square.
    pub(super) fn is_brought_by(&self, piece: Placed) -> bool {
        self.line().iter().zip(1..).any(|(ply, number)| self.plies.contains(&number) && ply.moved() == piece)
    }

    /// A regular verb, and the rest.
    fn phrase(&self, audience: Audience) -> Option<(&'static str, String)> {
        let (line, first, last) = (self.line(), self.pieces.first()?, self.pieces.last()?);
        let key = line.get(self.plies.last()? - 1)?;
        let (piece, name, square) = (the(first), first.piece.name(), first.square);
        let (us, them, board) = (key.color, side(!key.color), line.last()?.after.board());
        let king = line.last()?.after.king(!us);
        Some(match self.kind {
            AchievementKind::WinsMaterial if self.is_immediate() => ("take", piece),
            AchievementKind::WinsMaterial if self.plies[0] <= SURE_PLIES => ("win", piece),
            AchievementKind::WinsMaterial => ("hunt", format!("down {piece}")),
            AchievementKind::PerpetualCheck => ("force", "a draw by perpetual check".into()),
            AchievementKind::Traps => ("trap", piece),
            AchievementKind::ShutsIn => ("shut", format!("{piece} in, with no way back")),
            AchievementKind::DoubleAttack => ("attack", format!("both {piece} and {}", the(last))),
            AchievementKind::Threatens => ("threaten", self.threat.as_ref()?.threatened(audience)),
            AchievementKind::AttacksKing if let Some(mate) = key.threatened_mate() => {
                ("threaten", format!("mate on {}", mate.to))
            }
            AchievementKind::AttacksKing => {
                let state = match king.file() {
                    File::D | File::E if rank_for(!us, king) <= 2 => "king in the centre",
                    _ if missing_shelter(board, !us, king) >= EXPOSED => "exposed king",
                    _ => "king",
                };
                let (pieces, attacked) = (kinds_of(&self.pieces), key.after.board());
                let count = |square: &Square| attacked.attackers(*square, us).count();
                let target = attacks::king(key.enemy_king())
                    .into_iter()
                    .max_by_key(count)
                    .filter(|square| count(square) > 1);
                match target {
                    _ if key.is_check() => ("hound", format!("the {state} with checks")),
                    Some(target) => ("aim", format!("the {pieces} at {target}, beside the {state}")),
                    None => ("bring", format!("the {pieces} against the {state}")),
                }
            }
            AchievementKind::StopsCastling => ("stop", format!("{them} from castling")),
            AchievementKind::DrivesBack | AchievementKind::GainsTime
                if !attacks_from(key.after.board(), key.to).contains(square) =>
            {
                ("uncover", format!("an attack that drives {piece} to {}", last.square))
            }
            AchievementKind::DrivesBack => ("drive", format!("{piece} back to {}", last.square)),
            AchievementKind::GainsTime => ("chase", format!("{piece} away")),
            AchievementKind::Pins if self.moves.len() > self.plies[0] => {
                ("force", format!("the {name} into a pin on {square}"))
            }
            AchievementKind::Pins => ("pin", format!("{piece} to the {}", last.piece.name())),
            AchievementKind::PressesPawn => {
                ("tie", format!("{them}'s {} to the defence of {piece}", line.last()?.piece.name()))
            }
            AchievementKind::PassedPawn if first.piece != Piece::Pawn => {
                ("run", format!("the {}-pawn through to promote", square.file().to_char()))
            }
            AchievementKind::PassedPawn
                if pawns::passed(line[self.plies[0] - 1].before.board(), us)
                    .contains(line[self.plies[0] - 1].from) =>
            {
                match rank_for(us, square) {
                    7 => ("bring", "the passed pawn within a step of promoting".into()),
                    _ if self.plies.len() == 1 => ("advance", "the passed pawn".into()),
                    _ => ("run", format!("the passed pawn on to {square}")),
                }
            }
            AchievementKind::PassedPawn => ("get", format!("a passed pawn on {square}")),
            AchievementKind::AdvancesKing => ("bring", format!("the king up to {square}")),
            AchievementKind::DamagesPawns if opens_king(line.last()?) => {
                ("break", format!("up the pawns in front of {them}'s king"))
            }
            AchievementKind::DamagesPawns if pawns::doubled(board, !us).contains(square) => {
                ("double", format!("{them}'s pawns on the {}", file_of(square)))
            }
            AchievementKind::DamagesPawns => ("isolate", format!("{them}'s pawn on {square}")),
            AchievementKind::WinsBishopPair => ("get", "the bishop pair".into()),
            AchievementKind::TradesQueens => {
                ("trade", format!("queens, so that {}'s king is safe", side(us)))
            }
            AchievementKind::TradesActivePiece => {
                ("trade", format!("off {them}'s strong {name} on {square}"))
            }
            AchievementKind::TradesIntoWonEnding => ("trade", "into a won pawn ending".into()),
            AchievementKind::TradesIntoDrawnEnding => ("trade", "into a drawn pawn ending".into()),
            AchievementKind::OpensCentre => ("open", "the centre against the uncastled king".into()),
            AchievementKind::LoosensKing => {
                ("force", format!("{them} to weaken the king's pawns with {square}"))
            }
            AchievementKind::TradesWhenAhead => (
                "trade",
                format!(
                    "{} while ahead in material",
                    if first.piece >= Piece::Rook { format!("{name}s") } else { "pieces".into() }
                ),
            ),
            AchievementKind::StormsKing => ("storm", "the king with pawns".into()),
            AchievementKind::ReachesSeventh => (
                "bring",
                format!(
                    "a rook to the {} rank",
                    if square.rank().index() == 6 { "seventh" } else { "second" }
                ),
            ),
            AchievementKind::TakesOpenFile
                if (key.after.board().pieces_of(us, Piece::Rook) & square.file().bitboard())
                    .has_several() =>
            {
                ("double", format!("rooks on the open {}", file_of(square)))
            }
            AchievementKind::TakesOpenFile => ("take", format!("the open {} with a rook", file_of(square))),
            AchievementKind::TakesOutpost => {
                ("plant", format!("a {name} on {square}, where no pawn can attack it"))
            }
            AchievementKind::TakesCentre if self.pieces.len() > 1 => (
                "take",
                format!("the centre with pawns on {}", squares(self.pieces.iter().map(|one| one.square))),
            ),
            AchievementKind::TakesCentre => ("gain", format!("space in the centre with a pawn on {square}")),
            AchievementKind::BreaksInCentre => (
                "strike",
                format!("at the {}pawn on {square}", if CENTRE.contains(square) { "centre " } else { "" }),
            ),
        })
    }
}
