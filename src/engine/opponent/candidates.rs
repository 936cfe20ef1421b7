//! The moves that a rated player has in mind on one turn, before any search.
//!
//! Each move's log probability gets Gumbel noise, so the highest is a fair draw from the model. On a
//! careful turn the rest stay in play, handicapped by how far they trail. The search's best move is
//! then a draw in which each move's probability is also weighed by its score.

use super::basic_mates;
use crate::chess::zobrist::scramble;
use crate::chess::{Move, Piece, Position};
use crate::engine::human::matrix::ln;
use crate::engine::value::{REPORTED_PAWN, Value};
use crate::engine::{LikelyMove, Query, Strength};

/// For this many moves, and while this many pieces stand, moves are chosen as often as people choose them.
const OPENING_MOVES: u32 = 4;
const OPENING_PIECES: u32 = 28;
/// The least tolerance in the opening, so that even the best level's games differ.
const OPENING_TOLERANCE: f32 = 15.0;
/// Plies without a capture or pawn move after which a player who is well ahead gets down to winning.
const DRIFTING: u32 = 16;
/// The lead, in pawns, that counts as well ahead.
const LEAD: i32 = 2;
/// The most tolerance then, and against a bare king.
const FINISHING_TOLERANCE: f32 = 10.0;

/// `strength`, as it is at this stage of the game.
fn adapted(query: &Query, strength: Strength) -> Strength {
    let position = &query.position;
    let (ours, theirs) = material(position);
    let drifting = position.halfmove_clock() >= DRIFTING || query.repetitions.has_repeated();
    if theirs == 0 || (drifting && ours - theirs >= LEAD) {
        // Instinct alone can shuffle a won game into a draw.
        Strength {
            cutoff: 0.0,
            verify_probability: 1.0,
            tolerance: strength.tolerance.min(FINISHING_TOLERANCE),
            ..strength
        }
    } else if position.fullmove_number() <= OPENING_MOVES
        && position.board().occupied().count() >= OPENING_PIECES
    {
        let tolerance = OPENING_TOLERANCE.max(5.0 * strength.tolerance);
        Strength { temperature: 1.0, cutoff: strength.cutoff / 3.0, tolerance, ..strength }
    } else {
        strength
    }
}

/// The mover's material and the other side's, in pawns.
fn material(position: &Position) -> (i32, i32) {
    let board = position.board();
    let of = |color| {
        let pieces = (board.side(color) & !board.pieces(Piece::King)).into_iter();
        pieces.map(|square| crate::engine::human::worth(board.piece_on(square))).sum()
    };
    (of(position.turn()), of(!position.turn()))
}

/// The moves to search, the favourite first, each with its handicap. `allowed` is not empty.
pub(in crate::engine) fn candidates(
    query: &Query,
    strength: Strength,
    allowed: &[Move],
    likely: &[LikelyMove],
) -> Vec<(Move, Value)> {
    let (position, strength) = (&query.position, adapted(query, strength));
    // One seed serves a whole game, and a position that comes again must not get the same luck.
    let seed = scramble(scramble(query.seed) ^ position.key())
        .wrapping_add(u64::from(position.fullmove_number()) << 32);
    // Strictly between 0 and 1.
    let luck = |salt: u16| ((scramble(seed ^ u64::from(salt)) >> 41) as f32 + 0.5) / (1 << 23) as f32;

    let known = basic_mates::known_moves(position, allowed);
    let allowed = if known.is_empty() { allowed } else { &known };
    let likely: Vec<_> = likely.iter().filter(|likely| allowed.contains(&likely.mv)).collect();
    let appeal =
        |likely: &LikelyMove| ln(likely.probability) / strength.temperature - ln(-ln(luck(likely.mv.bits())));
    let plausible =
        likely.iter().take_while(|other| other.probability >= strength.cutoff * likely[0].probability);
    let mut ranked: Vec<_> = plausible.map(|likely| (likely.mv, appeal(likely))).collect();
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    if luck(0) >= strength.verify_probability {
        ranked.truncate(1);
    }
    let handicap =
        |appeal: f32| ((ranked[0].1 - appeal) * strength.tolerance * REPORTED_PAWN as f32 / 100.0) as Value;
    ranked.iter().map(|&(mv, appeal)| (mv, handicap(appeal))).collect()
}
