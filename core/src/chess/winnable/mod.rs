//! Whether a side can still mate, by any series of legal moves however cooperative.
//!
//! The FIDE laws ask this when a player resigns or runs out of time (5.1.2, 6.9), and end the game
//! when neither side can (5.2.2). The mate must come before a draw by 75 moves or five repetitions
//! (9.6), or on the very move of it.

mod budget;
mod draws;
mod frontier;
mod guide;
mod material;
mod nets;
mod packed;
mod quick;
mod reach;
mod search;
mod sets;
mod shorten;
mod style;
mod tree;

pub(super) use quick::is_dead;

use super::status::SEVENTY_FIVE_MOVES;
use super::{Color, Game, Move, Position};
use budget::{Budget, Spent};
use draws::Draws;
use search::{Attempt, Mode};
use shorten::shorten;
use style::{BRISK, STYLES};

/// What [`prove`] found out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Proof {
    /// These moves, played from the position, end in mate by the side asked about. They repeat no
    /// position, but are not always the fewest. There are none if that side has mated already.
    Winnable(Vec<Move>),
    /// No series of legal moves ends in mate by that side.
    Unwinnable,
    /// The limit ran out first, or the caller stopped the search.
    Undetermined,
}

/// A limit for [`prove`] that takes about a second to use up.
pub const DEFAULT_NODES: u64 = 7_000_000;

/// The first attempt's nodes. Each of the next gets a third more.
const FIRST_NODES: u64 = 4000;
/// Short attempts find most helpmates. After these, each runs until its memory is full.
const SHORT_ATTEMPTS: u64 = 16;
/// A helpmate of this many plies is not worth another search.
const SHORT_ENOUGH: usize = 16;

/// Looks for a mate by `winner`, or for a proof that there is none.
///
/// `nodes` limits the work, a node being about what it costs to look at one position. With the
/// same limit the answer is always the same, unless `stop`, which is asked at least every
/// millisecond or so, says to give up. Memory stays within about 48 MB whatever the limit.
///
/// ```
/// use autochess::chess::winnable::{DEFAULT_NODES, Proof, prove};
/// use autochess::chess::{Color, Position, Rules};
///
/// // White's one legal move is mate, so Black could never have won.
/// let position = Position::from_fen("q6k/6pp/8/8/8/8/7P/R5BK w", Rules::Standard)?;
/// assert_eq!(prove(&position, Color::Black, DEFAULT_NODES, &|| false), Proof::Unwinnable);
/// assert!(matches!(prove(&position, Color::White, DEFAULT_NODES, &|| false), Proof::Winnable(_)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn prove(position: &Position, winner: Color, nodes: u64, stop: &dyn Fn() -> bool) -> Proof {
    prove_with(position, winner, Draws { fourfold: &[] }, &mut Budget::new(nodes, stop))
}

/// [`prove`] for the present position of `game`, whose repetitions count as well as its clock.
pub fn prove_in_game(game: &Game, winner: Color, nodes: u64, stop: &dyn Fn() -> bool) -> Proof {
    let draws = Draws { fourfold: &game.keys_that_stood(4) };
    prove_with(game.position(), winner, draws, &mut Budget::new(nodes, stop))
}

fn prove_with(position: &Position, winner: Color, draws: Draws, budget: &mut Budget) -> Proof {
    if position.is_checkmate() && position.turn() != winner {
        return Proof::Winnable(Vec::new());
    }
    let is_over = !position.has_legal_move() || position.halfmove_clock() >= SEVENTY_FIVE_MOVES;
    if is_over || material::cannot_mate(position, winner) {
        return Proof::Unwinnable;
    }
    settle(position, winner, draws, budget).unwrap_or(Proof::Undetermined)
}

fn settle(root: &Position, winner: Color, draws: Draws, budget: &mut Budget) -> Result<Proof, Spent> {
    let nets = nets::possible(root, winner, budget)?;
    if nets.is_empty() {
        return Ok(Proof::Unwinnable);
    }
    let (style, mode) = (&STYLES[0], Mode::IgnoresDraws);
    let mut attempt = Attempt { root, winner, nets, draws, mode, style, seed: 0, node_limit: FIRST_NODES };
    let mut mate_was_late = false;
    loop {
        match attempt.run(budget)? {
            Proof::Unwinnable => return Ok(Proof::Unwinnable),
            Proof::Winnable(mut line) => {
                // A line that there was no time to shorten is a proof all the same.
                let _ = polish(&mut line, &attempt, budget);
                if draws.allow(root, &line) {
                    return Ok(Proof::Winnable(line));
                }
                mate_was_late = true;
            }
            Proof::Undetermined => {}
        }
        attempt.seed += 1;
        attempt.style = &STYLES[attempt.seed as usize % STYLES.len()];
        attempt.node_limit =
            if attempt.seed < SHORT_ATTEMPTS { attempt.node_limit * 4 / 3 } else { u64::MAX };
        attempt.mode = match attempt.seed % 3 {
            _ if !mate_was_late && !draws.are_near(root) => Mode::IgnoresDraws,
            0 if !mate_was_late => Mode::IgnoresDraws,
            1 if draws.are_near(root) => Mode::LowestClockFirst,
            _ => Mode::HeedsDraws,
        };
    }
}

/// Shortens `line`, and while it is still long looks briefly for another.
fn polish(line: &mut Vec<Move>, found_by: &Attempt, budget: &mut Budget) -> Result<(), Spent> {
    let &Attempt { root, draws, .. } = found_by;
    let cost = |line: &[Move]| (!draws.allow(root, line), line.len());
    shorten(root, line, draws, budget)?;
    for style in &BRISK {
        if line.len() > SHORT_ENOUGH
            && let Proof::Winnable(mut other) =
                (Attempt { style, node_limit: 2 * FIRST_NODES, ..*found_by }).run(budget)?
        {
            shorten(root, &mut other, draws, budget)?;
            if cost(&other) < cost(line) {
                *line = other;
            }
        }
    }
    Ok(())
}
