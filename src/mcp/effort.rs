//! How hard a tool searches.

use crate::api::{LimitParams, Nodes, string_enum};

#[derive(Clone, Copy, Default)]
pub(super) enum Effort {
    Quick,
    #[default]
    Normal,
    Deep,
}

string_enum!(Effort, "By default normal.", [Effort::Quick, Effort::Normal, Effort::Deep], |effort| {
    ["quick", "normal", "deep"][effort as usize]
});

impl Effort {
    /// Nodes and not time, with a fresh table, so that a question gets the same answer whenever it is asked.
    pub(super) fn limits(self, normal_nodes: u64) -> LimitParams {
        let nodes = match self {
            Self::Quick => normal_nodes / 8,
            Self::Normal => normal_nodes,
            Self::Deep => normal_nodes * 6,
        };
        LimitParams { fresh: true, nodes: Nodes::new(nodes), ..LimitParams::default() }
    }
}
