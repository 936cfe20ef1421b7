//! Draws by repetition and by the clock, and how they are kept out of other games.
//!
//! Such a draw belongs to a game, not to a position. Wherever a game's history or clock can touch
//! a score, it is mixed into the table's key, so only a game with the same history finds that entry.

use super::Search;
use super::node::Node;
use crate::chess::cpu::Cpu;
use crate::chess::zobrist::scramble;
use crate::chess::{Game, Move, Position};

/// The halfmove clock at which a draw can be claimed.
pub(in crate::engine) const FIFTY_MOVES: u32 = 100;
/// Below this the clock is too far from a draw to count.
const CLOCK_IGNORED: u32 = 16;
/// From this on every ply counts.
const CLOCK_EXACT: u32 = 72;

/// The clock as far as it affects scores: 0, then in steps of eight plies, then exact.
#[inline(always)]
pub(in crate::engine) fn effective_clock(clock: u32) -> u32 {
    match clock {
        ..CLOCK_IGNORED => 0,
        CLOCK_IGNORED..CLOCK_EXACT => clock & !7,
        _ => clock.min(FIFTY_MOVES),
    }
}

/// What a search needs of the game before its root.
///
/// Only a position that has occurred twice is a draw when it comes again, so this is usually empty.
#[derive(Clone, Debug)]
pub(in crate::engine) struct Repetitions {
    repeated_keys: Vec<u64>,
    key: u64,
}

impl Repetitions {
    pub(in crate::engine) fn of(game: &Game) -> Self {
        let repeated_keys = game.repeated_keys();
        let key = repeated_keys.iter().fold(0, |key, &position| key ^ scramble(position));
        Self { repeated_keys, key }
    }

    /// Whether any position that can come again has stood twice.
    pub(in crate::engine) fn has_repeated(&self) -> bool {
        self.key != 0
    }

    /// Whether to reach `position` would make it stand a third time.
    pub(in crate::engine) fn is_threefold(&self, position: &Position) -> bool {
        self.has_repeated() && self.contains(position.key())
    }

    #[inline(always)]
    fn contains(&self, key: u64) -> bool {
        self.repeated_keys.binary_search(&key).is_ok()
    }

    /// What to mix into the table key of a position `ply` plies from the root. After a capture or pawn
    /// move no earlier position can recur, so from there on entries are shared with every game again.
    #[inline(always)]
    pub(in crate::engine) fn salt(&self, clock: u32, ply: usize) -> u64 {
        let history = if clock as usize >= ply { self.key } else { 0 };
        history ^ u64::from(effective_clock(clock)).wrapping_mul(0xd6e8_feb8_6659_fd93)
    }
}

impl<C: Cpu> Search<'_, C> {
    /// Whether the game is drawn at this node, which is not the root.
    #[inline(always)]
    pub(super) fn is_draw(&self) -> bool {
        let node = self.node();
        let clock = node.position.halfmove_clock();
        if clock >= FIFTY_MOVES {
            // Mate on the hundredth ply is still mate.
            return !node.in_check() || node.position.has_legal_move();
        }
        self.is_repetition(clock) || node.position.board().has_insufficient_material()
    }

    /// One repetition inside the search counts as a draw, since the same moves could force a second.
    #[inline(always)]
    fn is_repetition(&self, clock: u32) -> bool {
        let Self { ply, stack, repetitions, .. } = self;
        let (key, plies_from_null) = (self.node().key, self.frame().plies_from_null);
        let reach = (clock.min(plies_from_null) as usize).min(ply - 1);
        let mut back = 4;
        while back <= reach {
            if stack.before(*ply, back).node.key == key {
                return true;
            }
            back += 2;
        }
        repetitions.key != 0 && plies_from_null as usize == *ply && repetitions.contains(key)
    }

    /// Whether the mover can repeat a position of the search with one move, and so has at least a draw.
    #[inline(always)]
    pub(super) fn can_repeat(&self) -> bool {
        let node = self.node();
        let reach =
            (node.position.halfmove_clock().min(self.frame().plies_from_null) as usize).min(self.ply - 1);
        (3..reach + 1)
            .step_by(2)
            .any(|back| move_between(node, &self.earlier(back).node).is_some_and(|mv| self.is_legal(mv)))
    }

    /// Whether this node's score may owe something to the game's repetitions or its clock.
    #[inline(always)]
    pub(super) fn depends_on_game_history(&self) -> bool {
        let clock = self.node().position.halfmove_clock();
        clock >= CLOCK_EXACT || (self.repetitions.key != 0 && clock as usize >= self.ply)
    }
}

/// The quiet move, legal or not, that would turn `node` into `other`.
#[inline(always)]
fn move_between(node: &Node, other: &Node) -> Option<Move> {
    let [now, then] = [node, other].map(|each| each.position.board().side(node.turn()));
    let mv = Move::plain((now & !then).first()?, (then & !now).first()?);
    (node.likely_key_after(node.mover(mv), mv, None) == other.key).then_some(mv)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(moves: &str) -> Node {
        let play = |position: Position, text| position.after(position.parse_move(text).unwrap());
        Node::new(&moves.split_whitespace().fold(Position::initial(), play))
    }

    #[test]
    fn a_move_back_is_found_only_if_it_restores_the_whole_position() {
        let back = |moves, past| move_between(&after(moves), &after(past)).map(|mv| format!("{mv:?}"));
        assert_eq!(back("Nf3 Nf6 Ng1", "").as_deref(), Some("f6g8"));
        assert_eq!(back("Nf3 Nf6 Nc3", ""), None);
        // The castling right is gone.
        assert_eq!(back("Nf3 Nf6 Rg1 Ng8 Rh1", "Nf3 Nf6"), None);
    }
}
