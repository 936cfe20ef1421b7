//! The moves that a rated player has in mind on one turn, before any search.
//!
//! Each move's log probability gets Gumbel noise, so the highest is a fair draw from the model. On a
//! verified turn the rest stay in play, handicapped by how far they trail. The search's best move is
//! then a draw in which each move's probability is also weighed by its score.

use super::dice::{Dice, Roll};
use super::technique;
use crate::chess::{Move, Position};
use crate::engine::human::matrix::{ln, softmax};
use crate::engine::human::{is_sharp, wins_a_piece};
use crate::engine::value::{REPORTED_PAWN, Value};
use crate::engine::{LikelyMove, Query, Strength};

/// Stages of a game, each as its last move and the fewest pieces that it has.
const FIRST_MOVES: (u32, u32) = (4, 28);
const OPENING: (u32, u32) = (10, 26);
/// The least tolerance in a quiet opening, so that even the best level's games differ.
const OPENING_TOLERANCE: f32 = 15.0;
/// The lead, in pawns, with which a player minds when the game makes no progress.
const WINNING_LEAD: i32 = 2;
/// Plies without a capture or pawn move at which that player begins to verify more turns, and verifies all.
const NO_PROGRESS: [u32; 2] = [4, 24];
/// The most tolerance on those turns.
const FINISHING_TOLERANCE: f32 = 10.0;
/// What a verified turn takes off the log probability of capturing a loose piece.
const CAPTURE_HANDICAP: f32 = 1.5;
/// What the first moves add to it. The model trusts its openings there, and half ignores the board.
const EARLY_CAPTURE_BONUS: f32 = 0.5;

/// What the search chooses from.
pub(in crate::engine) struct Candidates {
    /// The favourite first, each with its handicap.
    pub(in crate::engine) moves: Vec<(Move, Value)>,
    /// On a verified turn: a mate in one that was overlooked, and that a second look would find.
    pub(in crate::engine) overlooked_mate: Option<Move>,
}

impl Candidates {
    /// `likely` has the moves that are allowed, the likeliest first, and is not empty.
    pub(in crate::engine) fn new(query: &Query, strength: Strength, likely: &[LikelyMove]) -> Self {
        let (position, dice) = (&query.position, Dice::for_turn(query.seed, &query.position));
        if let Some(mv) = technique::choose(query, strength, likely, &dice) {
            return Self { moves: vec![(mv, 0)], overlooked_mate: None };
        }
        let strength = adapted(query, strength, &dice);
        let verified = dice.chance(Roll::Verify, strength.verify_probability);

        // Whether a mate is seen is settled first, because the search and the temperature would both find
        // more mates than people do.
        let (mates, others): (Vec<_>, Vec<_>) =
            likely.iter().partition(|likely| position.after(likely.mv).is_checkmate());
        let missed = strength.oversight * total(&others) / total(likely);
        if let Some(mate) = mates.first().filter(|_| !dice.chance(Roll::OverlookMate, missed)) {
            return Self { moves: vec![(mate.mv, 0)], overlooked_mate: None };
        }

        let mut drawn = logits(query, strength, &others, verified);
        drawn.iter_mut().for_each(|(mv, logit)| *logit += dice.gumbel(*mv));
        drawn.sort_by(|a, b| b.1.total_cmp(&a.1));
        drawn.truncate(if verified { usize::MAX } else { 1 });
        let value_per_logit = strength.tolerance * REPORTED_PAWN as f32 / 100.0;
        Self {
            moves: drawn
                .iter()
                .map(|&(mv, logit)| (mv, ((drawn[0].1 - logit) * value_per_logit) as Value))
                .collect(),
            overlooked_mate: mates.first().filter(|_| verified).map(|mate| mate.mv),
        }
    }
}

fn total(moves: &[LikelyMove]) -> f32 {
    moves.iter().map(|likely| likely.probability).sum()
}

/// The log probabilities with which the moves are drawn.
fn logits(query: &Query, strength: Strength, likely: &[LikelyMove], verified: bool) -> Vec<(Move, f32)> {
    let wins_a_piece = |mv| wins_a_piece(&query.position, &query.history, mv);
    if is_within(&query.position, FIRST_MOVES) {
        let bonus = |mv| if wins_a_piece(mv) { EARLY_CAPTURE_BONUS } else { 0.0 };
        return tempered(likely, strength).map(|(mv, logit)| (mv, logit + bonus(mv))).collect();
    }
    // A low temperature would take more loose pieces than people do, so those captures keep their total.
    let (captures, rest): (Vec<_>, Vec<_>) = likely.iter().partition(|likely| wins_a_piece(likely.mv));
    let handicap = if verified { CAPTURE_HANDICAP * strength.oversight } else { 0.0 };
    let captures = tempered(&captures, strength).map(|(mv, logit)| (mv, logit - handicap));
    captures.chain(tempered(&rest, strength)).collect()
}

/// The log probabilities of `group` once the cutoff and the temperature have shared its total out again.
fn tempered(group: &[LikelyMove], strength: Strength) -> impl Iterator<Item = (Move, f32)> {
    let plausible =
        group.iter().take_while(|other| other.probability >= strength.cutoff * group[0].probability);
    let logits: Vec<_> = plausible.map(|likely| ln(likely.probability) / strength.temperature).collect();
    let total = total(group);
    group.iter().zip(softmax(&logits)).map(move |(likely, share)| (likely.mv, ln(share) + ln(total)))
}

/// `strength`, as it is at this stage of the game.
fn adapted(query: &Query, strength: Strength, dice: &Dice) -> Strength {
    let position = &query.position;
    if dice.chance(Roll::Verify, urge_to_finish(query)) {
        // The model has no plan, so left alone it shuffles a won game into a draw.
        let tolerance = strength.tolerance.min(FINISHING_TOLERANCE);
        Strength { cutoff: 0.0, verify_probability: 1.0, tolerance, ..strength }
    } else if is_within(position, OPENING) && is_sharp(position) {
        // Good players know the early traps, and the model has seen few of them sprung.
        let verify_probability = (2.0 * strength.verify_probability).min(1.0);
        Strength { temperature: strength.temperature.min(1.0), verify_probability, ..strength }
    } else if is_within(position, FIRST_MOVES) {
        // With nothing at stake, each opening is played as often as people play it.
        let tolerance = OPENING_TOLERANCE.max(5.0 * strength.tolerance);
        Strength { temperature: 1.0, cutoff: strength.cutoff / 3.0, tolerance, ..strength }
    } else {
        strength
    }
}

/// The pieces count too, since a FEN's move number is often a bare 1.
fn is_within(position: &Position, (last_move, fewest_pieces): (u32, u32)) -> bool {
    position.fullmove_number() <= last_move && position.board().occupied().count() >= fewest_pieces
}

/// The probability that a player who is well ahead stops to look for the win on this turn.
fn urge_to_finish(query: &Query) -> f32 {
    let ([from, to], position) = (NO_PROGRESS, &query.position);
    if position.board().lead(position.turn()) < WINNING_LEAD {
        0.0
    } else if query.repetitions.has_repeated() {
        1.0
    } else {
        (position.halfmove_clock().clamp(from, to) - from) as f32 / (to - from) as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Game;
    use crate::engine::Elo;

    /// How often `san` is the favourite, when the model gives it 60% and each other move the same.
    fn share(fen: &str, san: &str, rating: u16) -> f32 {
        let position: Position = fen.parse().unwrap();
        let (wanted, mut moves) = (position.parse_move(san).unwrap(), position.legal_moves());
        moves.sort_by_key(|&mv| mv != wanted);
        let probability = |mv| if mv == wanted { 0.6 } else { 0.4 / (moves.len() - 1) as f32 };
        let likely: Vec<_> =
            moves.iter().map(|&mv| LikelyMove { mv, probability: probability(mv) }).collect();
        let is_favourite = |&seed: &u64| {
            let query = Query { seed, ..Query::new(&Game::new(position)) };
            Candidates::new(&query, Elo::new(rating).unwrap().into(), &likely).moves[0].0 == wanted
        };
        (0..2000).filter(is_favourite).count() as f32 / 2000.0
    }

    #[test]
    fn the_temperature_leaves_mates_and_loose_pieces_as_likely_as_the_model_has_them() {
        let (back_rank, loose_knight) =
            ("6k1/5ppp/8/8/8/8/r4PPP/4R1K1 w - - 0 30", "6k1/5pp1/7p/4n3/8/8/r4PPP/4R1K1 w - - 0 30");
        for rating in [400, 1400] {
            for (fen, san) in [(back_rank, "Re8"), (loose_knight, "Rxe5")] {
                assert!((share(fen, san, rating) - 0.6).abs() < 0.04, "{san} at {rating}");
            }
        }
        assert!(share(loose_knight, "h3", 400) < 0.5 && share(loose_knight, "h3", 1400) > 0.7);
    }
}
