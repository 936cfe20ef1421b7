//! What can be seen on a board, with no search.

pub(super) mod attackers;
pub(super) mod exchange;
pub(super) mod geometry;
pub(super) mod hanging;
pub(super) mod pawns;
pub(super) mod pieces;
pub(super) mod pins;
pub(super) mod replay;
