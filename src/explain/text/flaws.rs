//! What a move overlooks or concedes.

use super::words::{file_of, list, numbered, side, squares, the, times, written};
use crate::chess::{Piece, attacks};
use crate::explain::board::exchange::{profit, value};
use crate::explain::board::geometry::rank_for;
use crate::explain::board::pawns;
use crate::explain::board::pieces::undeveloped;
use crate::explain::board::replay::{Ply, placed};
use crate::explain::flaws::{Flaw, FlawKind, improves};

impl Flaw {
    /// A clause that says why the refutation works. `plies` start with the move.
    pub(super) fn oversight(&self, plies: &[Ply]) -> Option<String> {
        let [ply, reply, ..] = plies else { return None };
        let (mover, piece) = (ply.piece.name(), the(&self.piece));
        let taker = placed(ply.after.board(), [reply.from]).pop().map(|one| the(&one))?;
        let [attackers, guards] =
            [reply.color, ply.color].map(|color| ply.after.board().attackers(ply.to, color).count());
        Some(match self.kind {
            FlawKind::TakesDefendedPiece => format!("{piece} was defended by {taker}"),
            FlawKind::MovesIntoAttack
                if guards > 0 && attackers > guards && value(reply.piece) >= value(ply.piece) =>
            {
                format!(
                    "on {} it is attacked {} and defended only {}",
                    ply.to,
                    times(attackers),
                    times(guards)
                )
            }
            FlawKind::MovesIntoAttack => format!("{taker} covers {}", ply.to),
            FlawKind::IgnoresAttack => format!("{piece} was already under attack"),
            FlawKind::AbandonsDefence => format!("the {mover} was needed to defend {piece}"),
            FlawKind::OpensLine => format!("it opens a line to {piece}"),
            FlawKind::BlocksDefender => format!("it cuts {piece} off from its defender"),
            FlawKind::PinsOwnPiece => format!("it leaves {piece} pinned"),
            FlawKind::AbandonsSquare if attacks::between(reply.from, reply.to).contains(ply.from) => {
                format!("it opens a line for {taker}")
            }
            FlawKind::AbandonsSquare => format!("the {mover} was guarding {}", reply.to),
            FlawKind::IgnoresThreat => format!("it does not meet {}'s threat", side(reply.color)),
            FlawKind::WalksIntoTactic => format!("on {} the {mover} becomes a target", ply.to),
            _ => format!("it {}", self.concession(plies)?),
        })
    }

    /// What the move does to make the other side's idea possible, with the move as its subject.
    pub(super) fn enabling(&self, plies: &[Ply]) -> Option<String> {
        let [ply, reply, ..] = plies else { return None };
        let (mover, piece) = (ply.piece.name(), the(&self.piece));
        Some(match self.kind {
            FlawKind::TakesDefendedPiece => format!("takes a defended {}", self.piece.piece.name()),
            FlawKind::MovesIntoAttack => format!("gives the {mover} away"),
            FlawKind::IgnoresAttack => format!("leaves {piece} under attack"),
            FlawKind::AbandonsDefence => format!("takes a defender away from {piece}"),
            FlawKind::OpensLine => format!("opens a line to {piece}"),
            FlawKind::BlocksDefender => format!("cuts {piece} off from its defender"),
            FlawKind::PinsOwnPiece => format!("leaves {piece} pinned"),
            FlawKind::AbandonsSquare if attacks::between(reply.from, reply.to).contains(ply.from) => {
                format!("opens a line for {}'s {}", side(reply.color), reply.piece.name())
            }
            FlawKind::AbandonsSquare => format!("stops guarding {}", reply.to),
            FlawKind::IgnoresThreat => format!("does not meet {}'s threat", side(reply.color)),
            FlawKind::WalksIntoTactic => format!("makes the {mover} a target"),
            FlawKind::GivesUpSquare => format!("stops guarding {}", self.piece.square),
            FlawKind::LosesTime => "loses time".into(),
            FlawKind::LeavesOpenFile => format!("gives up the {}", file_of(ply.from)),
            _ => return None,
        })
    }

    /// What a positional move does wrong, with the move as its subject.
    pub(super) fn concession(&self, plies: &[Ply]) -> Option<String> {
        let (ply, reply) = (plies.first()?, plies.get(1));
        let (us, them, answer) = (side(ply.color), side(!ply.color), reply.map(numbered).unwrap_or_default());
        let (mover, name, square, piece) =
            (ply.piece.name(), self.piece.piece.name(), self.piece.square, the(&self.piece));
        let trades = if ply.captured.is_some() { "trades".into() } else { format!("lets {answer} trade") };
        Some(match self.kind {
            FlawKind::LeavesSquareOfPawn => {
                format!("leaves the square of {piece}, so that the king cannot catch it")
            }
            FlawKind::LosesOpposition => format!("lets {them} take the opposition with {answer}"),
            FlawKind::LetsKingIn => format!("lets {them}'s king in with {answer}"),
            FlawKind::TradesIntoPawnEnding => format!(
                "lets the last pieces come off, and the pawn ending is worse for {us} than keeping them"
            ),
            FlawKind::TradesWhenBehind if ply.captured.is_some() => {
                format!("trades pieces while {us} is behind in material, which helps {them}")
            }
            FlawKind::TradesWhenBehind => format!(
                "lets {them}, who is ahead in material, trade {} with {answer}",
                if reply?.piece == Piece::Queen { "queens" } else { "pieces" }
            ),
            FlawKind::TradesAttacker => format!("{trades} off the {mover} that was attacking {them}'s king"),
            FlawKind::TradesActivePiece => {
                format!("trades a well-placed {mover} for {them}'s poorer {name} on {square}")
            }
            FlawKind::HelpsOpponent if profit(ply.before.board(), reply?.from) > 0 => {
                format!("lets {them}'s attacked {name} get away by taking back with {answer}")
            }
            FlawKind::HelpsOpponent => {
                format!("helps {them}, as the recapture {answer} brings the {name} to a better square")
            }
            FlawKind::WrongRecapture => "takes back with the wrong piece".into(),
            FlawKind::LetsKingCastle => format!("lets {them} castle into safety with {answer}"),
            FlawKind::WrongSquare => format!("picks the wrong square for the {mover}"),
            FlawKind::LosesCastling => "gives up the right to castle".into(),
            FlawKind::WeakensKing => {
                let [had, has] =
                    [&ply.before, &ply.after].map(|position| pawns::cover(position.board(), ply.color));
                let holes = squares(had & !has);
                let weakens = if holes.is_empty() { holes } else { format!(", and weakens {holes}") };
                format!("loosens the pawns in front of the king{weakens}")
            }
            FlawKind::EmptyThreat if reply?.from == square && improves(reply?) => {
                format!("only drives {piece} to a better square, with {answer}")
            }
            FlawKind::EmptyThreat if ply.is_check() => {
                format!("is a check that achieves nothing after {answer}")
            }
            FlawKind::EmptyThreat => format!("attacks {piece}, but {answer} simply steps aside"),
            FlawKind::AllowsPassedPawn => format!("gives {them} a passed pawn on {square} after {answer}"),
            FlawKind::DoublesPawns => format!("doubles the pawns on the {}", file_of(square)),
            FlawKind::GivesUpBishopPair if ply.captured.is_some() => "gives up the bishop pair".into(),
            FlawKind::GivesUpBishopPair => format!("gives up the bishop pair to {answer}"),
            FlawKind::LeavesHole => format!("leaves a hole on {square}, where {them}'s {name} can settle"),
            FlawKind::GivesUpSquare => {
                let index =
                    plies.iter().position(|later| later.moved() == self.piece && later.color != ply.color);
                let moves =
                    index.map(|index| format!(" ({})", written(&plies[1..=index]))).unwrap_or_default();
                format!("stops guarding {square}, and lets {them}'s {name} in there{moves}")
            }
            FlawKind::WeakensCentre => {
                format!("leaves a hole on {}, which no pawn can guard again", squares(pawns::new_holes(ply)))
            }
            FlawKind::GivesUpCentre => {
                format!("gives up the centre pawn on {} for one from the wing", ply.from)
            }
            FlawKind::GrabsPawn => {
                format!("goes pawn-hunting with the queen while {us}'s pieces are still at home")
            }
            FlawKind::TakesKnightsSquare => format!("takes the best square away from {piece}"),
            FlawKind::BluntsBishop => {
                format!("leaves the bishop staring at the well-protected pawn on {square}")
            }
            FlawKind::BlocksPiece => format!("shuts in {piece}"),
            FlawKind::BlocksPawn => format!("blocks {piece}, which is needed to fight for the centre"),
            FlawKind::MisplacesPiece if rank_for(ply.color, ply.to) == 1 && ply.piece < Piece::Rook => {
                format!("takes the {mover} back to the first rank, out of play")
            }
            FlawKind::MisplacesPiece => {
                format!("puts the {mover} on a poor square, from which it does much less")
            }
            FlawKind::QueenOutEarly => format!(
                "brings the queen out before the knights and bishops, so that {them} can gain time by attacking it"
            ),
            FlawKind::NeglectsDevelopment => {
                let at_home = placed(ply.after.board(), undeveloped(&ply.after, ply.color));
                format!(
                    "spends a move while {} still have to be developed",
                    list(at_home.iter().take(2).map(the))
                )
            }
            FlawKind::RetreatsKing => {
                "takes the king away from the centre, where it belongs in an ending".into()
            }
            _ => return None,
        })
    }
}
