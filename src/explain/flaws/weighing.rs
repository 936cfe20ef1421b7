//! Which of the things that are wrong with a positional move is the reason.
//!
//! A concession is a fact about the move. It counts as a reason only if the better move does not make it too, and
//! it weighs more, the more the two lines differ in the factor that it costs.

use super::concessions::{concedes, improves, undevelops};
use super::replies::{allowance, gives_up_square, useful_reply};
use super::{Flaw, FlawKind};
use crate::chess::{Piece, attacks};
use crate::explain::achievements::Achievement;
use crate::explain::board::exchange::profit;
use crate::explain::board::geometry::CENTRE;
use crate::explain::board::pieces::is_pawn_ending;
use crate::explain::board::replay::Ply;
use crate::explain::differences::Contrast;
use crate::explain::factors::FactorKind;
use crate::explain::line::Line;

/// A flaw that accounts for fewer centipawns than this is no reason.
const LEAST_WEIGHT: f32 = 18.0;
/// The same beside a missed pawn, or in a large gap between the scores.
const LEAST_BESIDE_MORE: f32 = 42.0;
/// The part of that gap which a flaw must account for.
const LEAST_SHARE: f32 = 0.15;

/// In an ending with no more pieces than this, the kings' places decide.
const TEXTBOOK_PIECES: u32 = 5;

/// The play around a bad move.
pub(in crate::explain) struct Lines<'a> {
    pub(in crate::explain) previous: Option<&'a Ply>,
    /// From the move on.
    pub(in crate::explain) played: &'a [Ply],
    /// From the better move on.
    pub(in crate::explain) best: &'a [Ply],
    pub(in crate::explain) refutation: &'a Line,
    /// What the other side achieves after the move, and what the better move would have.
    pub(in crate::explain) allows: &'a [Achievement],
    pub(in crate::explain) misses: &'a [Achievement],
    /// The reply as it is played after the better move, if it is as good as any there.
    pub(in crate::explain) anyway: Option<&'a Ply>,
    /// The other side's best move after a pass.
    pub(in crate::explain) passed: Option<&'a Ply>,
    /// The centipawns by which the move's score is below the best.
    pub(in crate::explain) gap: f32,
}

/// The weightiest thing that is wrong with the move.
pub(in crate::explain) fn positional(lines: &Lines, contrast: &Contrast) -> Option<Flaw> {
    let least = (lines.gap * LEAST_SHARE).clamp(LEAST_WEIGHT, LEAST_BESIDE_MORE);
    let least = lines.misses.first().map_or(least, |missed| least.max(missed.centipawns as f32 / 2.0));
    let harm = weightiest(harms(lines, contrast), least).or(allowance(lines).map(|(flaw, _)| flaw));
    harm.or_else(|| useful_reply(lines)).or_else(|| wrong_choice(lines)).or_else(|| too_slow(lines))
}

/// For a move that misses a small gain: any real harm that it does as well.
pub(in crate::explain) fn besides_miss(lines: &Lines, contrast: &Contrast) -> Option<Flaw> {
    weightiest(harms(lines, contrast), LEAST_BESIDE_MORE)
}

/// What the move concedes or allows, with about how many centipawns each accounts for.
fn harms(lines: &Lines, contrast: &Contrast) -> impl Iterator<Item = (Flaw, f32)> {
    let concessions = FlawKind::ALL.iter().filter_map(|&kind| {
        let flaw = concedes(kind, lines.played).filter(|_| concedes(kind, lines.best).is_none())?;
        Some((flaw, weight(kind, lines, contrast)))
    });
    concessions.chain(
        [allowance(lines), gives_up_square(lines), lets_king_castle(lines, contrast), blocks_pawn(lines)]
            .into_iter()
            .flatten(),
    )
}

/// Of equals, the first.
fn weightiest(flaws: impl Iterator<Item = (Flaw, f32)>, least: f32) -> Option<Flaw> {
    flaws.filter(|&(_, weight)| weight >= least).min_by(|a, b| b.1.total_cmp(&a.1)).map(|(flaw, _)| flaw)
}

/// In a pawn ending, how the move breaks one of its rules. That is the reason for whatever it goes on to lose.
pub(in crate::explain) fn in_pawn_ending(played: &[Ply], best: &[Ply]) -> Option<Flaw> {
    let rules = [FlawKind::LeavesSquareOfPawn, FlawKind::LosesOpposition, FlawKind::LetsKingIn];
    let is_pawn_ending = is_pawn_ending(played.first()?.after.board()) && played.get(1)?.captured.is_none();
    rules
        .into_iter()
        .filter(|_| is_pawn_ending)
        .find_map(|kind| concedes(kind, played).filter(|_| concedes(kind, best).is_none()))
}

/// About how many centipawns a concession accounts for: what it usually costs, and what the lines show.
fn weight(kind: FlawKind, lines: &Lines, contrast: &Contrast) -> f32 {
    let usual = match kind {
        FlawKind::LeavesSquareOfPawn => 200.0,
        FlawKind::TradesIntoPawnEnding => 90.0,
        FlawKind::LosesOpposition => 100.0,
        FlawKind::LetsKingIn if lines.played[0].before.board().occupied().count() <= TEXTBOOK_PIECES => 200.0,
        FlawKind::LetsKingIn => 50.0,
        FlawKind::QueenOutEarly => 45.0,
        FlawKind::TradesWhenBehind => 30.0,
        FlawKind::EmptyThreat if lines.played.get(1).is_some_and(improves) => 30.0,
        FlawKind::GivesUpBishopPair | FlawKind::LosesCastling | FlawKind::TradesActivePiece => 25.0,
        FlawKind::EmptyThreat => 20.0,
        FlawKind::TakesKnightsSquare
            if lines.best.iter().step_by(2).take(2).any(|ply| ply.to == lines.played[0].to) =>
        {
            35.0
        }
        FlawKind::HelpsOpponent
            if lines
                .played
                .get(1)
                .is_some_and(|reply| profit(lines.played[0].before.board(), reply.from) > 0) =>
        {
            35.0
        }
        FlawKind::MisplacesPiece if undevelops(&lines.played[0]) => 25.0,
        FlawKind::AllowsPassedPawn => 20.0,
        FlawKind::GrabsPawn => 40.0,
        FlawKind::GivesUpCentre | FlawKind::WeakensCentre => 26.0,
        FlawKind::BluntsBishop => 14.0,
        FlawKind::LeavesHole | FlawKind::BlocksPiece => 15.0,
        FlawKind::TradesAttacker => 14.0,
        FlawKind::WeakensKing => 0.0,
        _ => 8.0,
    };
    usual + kind.factor().map_or(0.0, |factor| contrast.gap(factor))
}

fn lets_king_castle(lines: &Lines, contrast: &Contrast) -> Option<(Flaw, f32)> {
    let castles = |ply: &&Ply| ply.mv.castling_side().is_some();
    let reply = lines.played.get(1).filter(castles)?;
    let castles_anyway =
        lines.anyway.is_some() || lines.best.iter().skip(1).step_by(2).take(3).any(|ply| castles(&ply));
    Flaw::at(FlawKind::LetsKingCastle, reply.before.board(), reply.from)
        .filter(|_| !castles_anyway)
        .map(|flaw| (flaw, 15.0 + contrast.gap(FactorKind::KingSafety)))
}

/// The piece goes to the path of a pawn that the better line soon moves into the centre, or against it.
fn blocks_pawn(lines: &Lines) -> Option<(Flaw, f32)> {
    let ply = lines.played.first().filter(|ply| ply.piece != Piece::Pawn && !ply.is_forcing())?;
    let is_blocked = |advance: &&Ply| {
        let reach = attacks::pawn(ply.color, advance.to) | advance.to.bitboard();
        advance.piece == Piece::Pawn
            && advance.gain() == 0
            && (reach & CENTRE).any()
            && (advance.to == ply.to || attacks::between(advance.from, advance.to).contains(ply.to))
    };
    let advance = lines.best.iter().step_by(2).take(2).find(is_blocked)?;
    Some((Flaw::at(FlawKind::BlocksPawn, ply.after.board(), advance.from)?, 28.0))
}

/// The right idea, with the wrong piece or on the wrong square.
fn wrong_choice(lines: &Lines) -> Option<Flaw> {
    let (ply, instead) = (lines.played.first()?, lines.best.first()?);
    let both_take_back = lines
        .previous
        .is_some_and(|last| last.captured.is_some() && ply.takes_on(last.to) && instead.takes_on(last.to));
    let same_piece = ply.from == instead.from
        && ply.piece != Piece::Pawn
        && ply.gain() + instead.gain() == 0
        && instead.mv.castling_side().is_none();
    let kind = if both_take_back { FlawKind::WrongRecapture } else { FlawKind::WrongSquare };
    (both_take_back || same_piece).then(|| Flaw { kind, piece: ply.moved() })
}

fn too_slow(lines: &Lines) -> Option<Flaw> {
    let ply = lines.played.first().filter(|ply| !ply.is_forcing() && !lines.misses.is_empty())?;
    Some(Flaw { kind: FlawKind::TooSlow, piece: ply.moved() })
}
