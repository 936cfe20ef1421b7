//! Shapes on the board.

use std::fmt;

use super::words::{list, numbered, side};
use crate::explain::board::patterns::{Pattern, PatternKind};
use crate::explain::board::replay::{Placed, Ply};

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |one: &Placed| format!("{} on {}", one.piece.name(), one.square);
        let the = |pieces: &[Placed]| list(pieces.iter().map(|one| format!("the {}", name(one))));
        let Some((first, rest)) = self.pieces.split_first() else { return Ok(()) };
        let actor = format!("{}'s {}", side(self.color), name(first));
        let (front, back) = rest.split_at(rest.len().min(1));
        let mv = self.mv.map(|mv| numbered(&Ply::new(self.position, mv))).unwrap_or_default();
        match self.kind {
            PatternKind::Fork => write!(f, "Fork: {actor} attacks {}.", the(rest)),
            PatternKind::Pin => write!(f, "Pin: {actor} pins {} to {}.", the(front), the(back)),
            PatternKind::Skewer => {
                write!(f, "Skewer: {actor} attacks {}, with {} behind it.", the(front), the(back))
            }
            PatternKind::Battery => write!(f, "Battery: {actor} is lined up with {}.", the(rest)),
            PatternKind::DiscoveredCheck => {
                write!(f, "Discovered check: {mv} uncovers {}.", the(&self.pieces))
            }
            PatternKind::DoubleCheck => write!(f, "Double check: {mv} checks with {}.", the(&self.pieces)),
        }
    }
}
