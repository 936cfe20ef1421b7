//! What can be seen on a board, with no search.

pub(super) mod attackers;
pub(crate) mod exchange;
pub(crate) mod geometry;
pub(super) mod hanging;
pub(super) mod patterns;
pub(super) mod pawns;
pub(crate) mod pieces;
pub(super) mod pins;
pub(crate) mod replay;
