//! What a move does, in a few words.

use super::words::{file_of, list, side, the};
use crate::chess::Piece;
use crate::explain::board::geometry::rank_for;
use crate::explain::board::pins::{behind, pins_by};
use crate::explain::board::replay::{Ply, placed};
use crate::explain::effects::{Effect, EffectKind};
use crate::explain::line::Line;

/// The centipawns from which a pawn ending is called won.
const WON_PAWN_ENDING: i64 = 300;

/// A phrase for each of some `effects` of the first move of `line`. Attacks are told together, and nothing twice.
pub(super) fn phrases<'a>(line: &Line, effects: impl Iterator<Item = &'a Effect>) -> Vec<String> {
    let (plies, effects): (_, Vec<_>) = (line.plies(), effects.collect());
    let has = |kind| effects.iter().any(|effect| effect.kind == kind);
    let is_implied = |effect: &Effect| match effect.kind {
        EffectKind::Rescues => {
            has(EffectKind::Trades) || has(EffectKind::Captures) || has(EffectKind::Recaptures)
        }
        EffectKind::ChallengesPawn => {
            effects.iter().any(|other| other.kind == EffectKind::Attacks && other.piece == effect.piece)
        }
        EffectKind::TradesWhenAhead => has(EffectKind::TradesIntoPawnEnding),
        EffectKind::Trades => {
            has(EffectKind::TradesIntoPawnEnding)
                || has(EffectKind::TradesWhenAhead)
                || has(EffectKind::WinsBishopPair)
        }
        EffectKind::Sidesteps => has(EffectKind::Castles),
        EffectKind::Checks if has(EffectKind::StopsCastling) => true,
        EffectKind::Checks => {
            !has(EffectKind::Attacks) && !has(EffectKind::UncoversAttack) && effects.len() > 1
        }
        EffectKind::Attacks => {
            effects.iter().any(|other| other.kind == EffectKind::Pins && other.piece == effect.piece)
        }
        EffectKind::ActivatesKing => {
            has(EffectKind::ApproachesPawn)
                || has(EffectKind::TakesOpposition)
                || has(EffectKind::ReachesKeySquare)
        }
        EffectKind::Supports => has(EffectKind::Protects),
        EffectKind::ApproachesPawn => has(EffectKind::CatchesPawn),
        EffectKind::ActivatesPiece => {
            has(EffectKind::TakesOpenFile) || has(EffectKind::ReachesSeventh) || has(EffectKind::TakesOutpost)
        }
        EffectKind::PushesPassedPawn => has(EffectKind::CreatesPassedPawn),
        _ => false,
    };
    // Beside an attack on a piece, one on a pawn is not the point.
    let is_attack = |effect: &Effect| matches!(effect.kind, EffectKind::Attacks | EffectKind::UncoversAttack);
    let hits_piece = effects.iter().any(|effect| is_attack(effect) && effect.piece.piece != Piece::Pawn);
    let falls = |effect: &Effect| plies.iter().skip(2).any(|ply| ply.takes_on(effect.piece.square));
    let is_minor = |effect: &Effect| {
        hits_piece && is_attack(effect) && effect.piece.piece == Piece::Pawn && !falls(effect) && !line.wins()
    };
    let told: Vec<_> = effects.iter().filter(|effect| !is_implied(effect) && !is_minor(effect)).collect();
    let of_kind = |run: &[&&Effect]| match run[0].kind {
        EffectKind::Attacks if run.len() > 1 => {
            format!("attacks both {}", list(run.iter().take(2).map(|effect| the(&effect.piece))))
        }
        EffectKind::Trades if has(EffectKind::Rescues) => {
            format!("trades off the attacked {}", plies[0].piece.name())
        }
        EffectKind::TradesIntoPawnEnding if line.own_score() >= Some(WON_PAWN_ENDING) => {
            "trades into a pawn ending that wins".into()
        }
        _ => run[0].phrase(&plies),
    };
    told.chunk_by(|a, b| a.kind == b.kind).map(of_kind).collect()
}

impl Effect {
    /// `plies` start with the move.
    fn phrase(&self, plies: &[Ply]) -> String {
        let (name, square, piece) = (self.piece.piece.name(), self.piece.square, the(&self.piece));
        let Some(ply) = plies.first() else { return String::new() };
        let (mover, them) = (ply.piece.name(), side(!ply.color));
        let shielded = || {
            let pin = pins_by(ply.after.board(), ply.color).find(|pin| pin.square == square)?;
            placed(ply.after.board(), [pin.to])
                .pop()
                .filter(|back| self.piece.piece != Piece::Pawn || back.piece == Piece::King)
        };
        let skewered = || {
            let back =
                plies.get(2).filter(|next| next.from == ply.to && plies[1].from == square)?.victim()?;
            (behind(ply.after.board(), ply.to, square) == Some(back.square)).then_some(back)
        };
        match self.kind {
            EffectKind::Recaptures if ply.captured == Some(ply.piece) => {
                format!("takes back the {mover} on {square}")
            }
            EffectKind::Recaptures => {
                format!("takes back the {} with the {mover}", ply.captured.map_or(name, Piece::name))
            }
            EffectKind::TradesIntoPawnEnding => "trades into a pawn ending".into(),
            EffectKind::TradesWhenAhead => "trades pieces while ahead".into(),
            EffectKind::Trades if self.piece.piece == ply.piece => format!("trades {name}s on {square}"),
            EffectKind::Trades => format!("trades off {piece}"),
            EffectKind::Captures => format!("takes {piece}"),
            EffectKind::DamagesPawns => format!("spoils {them}'s pawns"),
            EffectKind::WinsBishopPair => format!("trades a knight for {piece} to get the bishop pair"),
            EffectKind::ThreatensMate => "threatens mate".into(),
            EffectKind::StopsCastling => "gives a check that stops the king from castling".into(),
            EffectKind::Checks => "gives check".into(),
            EffectKind::Rescues => format!("moves the attacked {name} to safety"),
            EffectKind::Protects => format!("protects {piece}"),
            EffectKind::Blocks => format!("blocks the line of {piece}"),
            EffectKind::Sidesteps => format!("gets the {name} out of the way first"),
            EffectKind::KeepsOut if self.piece.piece == Piece::Pawn => {
                format!("stops the advance to {square}")
            }
            EffectKind::KeepsOut => format!("keeps the {name} from {square}"),
            EffectKind::ChasesDefender => {
                let target = plies.get(2).and_then(|next| placed(ply.after.board(), [next.to]).pop());
                format!(
                    "drives {piece} away{}",
                    target.map(|target| format!(" from the defence of {}", the(&target))).unwrap_or_default()
                )
            }
            EffectKind::Traps => format!("traps {piece}"),
            EffectKind::Attacks if let Some(back) = skewered() => {
                format!("skewers {piece} and {} behind it", the(&back))
            }
            EffectKind::Attacks if let Some(back) = shielded() => match back.piece {
                Piece::King => format!("attacks the pinned {name} on {square}"),
                _ => format!("attacks {piece}, pinned to {}", the(&back)),
            },
            EffectKind::Attacks => format!("attacks {piece}"),
            EffectKind::UncoversAttack => format!("uncovers an attack on {piece}"),
            EffectKind::Pins => format!("pins {piece}"),
            EffectKind::Unpins => format!("unpins {piece}"),
            EffectKind::ReachesKeySquare => "reaches a key square of the pawn".into(),
            EffectKind::TakesOpposition => "takes the opposition".into(),
            EffectKind::CatchesPawn => format!("steps into the square of {piece} in time to catch it"),
            EffectKind::Castles => "castles the king into safety".into(),
            EffectKind::CreatesPassedPawn => format!("makes a passed pawn on {square}"),
            EffectKind::PushesPassedPawn if rank_for(ply.color, square) == 7 => {
                "brings the passed pawn within a step of promoting".into()
            }
            EffectKind::PushesPassedPawn => "advances the passed pawn".into(),
            EffectKind::StopsPassedPawn => format!("holds up the passed pawn on {square}"),
            EffectKind::GetsBehindPassedPawn => format!("puts the rook behind the passed pawn on {square}"),
            EffectKind::CutsOffKing => format!("cuts {them}'s king off along the {}", file_of(square)),
            EffectKind::ReachesSeventh => format!(
                "brings the rook to the {} rank",
                if square.rank().index() == 6 { "seventh" } else { "second" }
            ),
            EffectKind::TakesOutpost => format!("puts the {name} on an outpost that no pawn can attack"),
            EffectKind::Develops => format!("develops the {name}"),
            EffectKind::JoinsAttack => format!("brings the {name} into the attack on the king"),
            EffectKind::StormsKing => format!("advances a pawn against {them}'s king"),
            EffectKind::ChallengesPawn => format!("strikes at {piece}"),
            EffectKind::PreparesAdvance => format!("prepares {square}"),
            EffectKind::PreparesCastling => "prepares to castle".into(),
            EffectKind::TakesCentre => "takes a share of the centre".into(),
            EffectKind::OffersQueenTrade if ply.after.board().lead(ply.color) > 1 => {
                "offers a trade of queens while ahead in material".into()
            }
            EffectKind::OffersQueenTrade => "offers a trade of queens".into(),
            EffectKind::DoublesRooks => format!("doubles rooks on the {}", file_of(square)),
            EffectKind::TakesOpenFile => {
                let is_open = (ply.after.board().pieces(Piece::Pawn) & square.file().bitboard()).is_empty();
                format!("puts the rook on the {}open {}", if is_open { "" } else { "half-" }, file_of(square))
            }
            EffectKind::AddsPressure => format!("puts pressure on {piece}"),
            EffectKind::Supports => format!("adds a defender to {piece}"),
            EffectKind::AvoidsTrade => format!("keeps the {name} from being traded"),
            EffectKind::FreesPiece => format!("opens a line for {piece}"),
            EffectKind::HeadsFor => format!("sends the {name} on its way to {square}"),
            EffectKind::ActivatesPiece => format!("makes the {name} more active"),
            EffectKind::ActivatesKing => "brings the king towards the centre".into(),
            EffectKind::ApproachesPawn => format!("takes the king towards {piece}"),
            EffectKind::SheltersKing => "moves the king to a safer square".into(),
            EffectKind::MakesLuft => "gives the king a way off the back rank".into(),
            EffectKind::GainsSpace => "gains space".into(),
        }
    }
}
