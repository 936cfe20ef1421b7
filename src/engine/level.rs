//! The eight levels of play. `docs/levels.md` has what they were measured to do.

/// How well the computer plays, from 1 (a beginner) to 8 (beyond any person).
///
/// A level is set by nodes and not by time, so it plays the same on a busy machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

/// What makes a level.
#[derive(Clone, Copy)]
pub(super) struct Style {
    pub(super) nodes: u64,
    /// The most that it likes one move over an equal one for no reason, in centipawns.
    pub(super) whim: i32,
    /// How it looks at the board. With none, it has the engine's own search.
    pub(super) sight: Option<Sight>,
}

/// A person's way of looking: not far, and not at every move.
#[derive(Clone, Copy)]
pub(super) struct Sight {
    /// How far it looks at all moves. Beyond that it follows captures.
    pub(super) plies: u32,
    /// Of a thousand ordinary replies to its move, how many it does not notice. The plainer ones are
    /// missed less often, so it can be more than a thousand.
    pub(super) blindness: u32,
}

const fn person(nodes: u64, whim: i32, plies: u32, blindness: u32) -> Style {
    Style { nodes, whim, sight: Some(Sight { plies, blindness }) }
}

const STYLES: [Style; 8] = [
    person(1_500, 800, 1, 1_500),
    person(2_000, 350, 1, 550),
    person(2_500, 190, 1, 190),
    person(4_000, 105, 2, 80),
    person(8_000, 55, 3, 30),
    person(15_000, 25, 5, 5),
    Style { nodes: 20_000, whim: 40, sight: None },
    Style { nodes: 600_000, whim: 6, sight: None },
];

impl Level {
    /// The level of this number, from 1 to 8.
    pub fn new(number: u8) -> Option<Self> {
        (1..=8).contains(&number).then_some(Self(number))
    }

    /// From 1 to 8.
    pub fn number(self) -> u8 {
        self.0
    }

    /// The most nodes that a move costs, save on a board so full of captures that one ply takes more.
    pub fn nodes(self) -> u64 {
        self.style().nodes
    }

    /// The size of the cleared [`Table`](super::Table) to play with.
    pub fn table_megabytes(self) -> usize {
        if self.0 == 8 { 16 } else { 1 }
    }

    pub(super) fn style(self) -> Style {
        STYLES[usize::from(self.0) - 1]
    }
}
