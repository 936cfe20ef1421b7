//! The ways in which a search can go about finding a mate.
//!
//! No one set of weights suits every position, so attempts take turns with several. Each was found
//! by hill climbing, the later ones on positions that the earlier ones were slow to solve.

/// Where the losing king is led.
pub(super) enum Target {
    /// To the nearest edge square that it might be mated on; against minor pieces, to a corner.
    Edge,
    /// To one square that it might be mated on, chosen at random.
    Drawn,
}

/// What each feature of a position adds to its place in the queue.
pub(super) struct Style {
    pub(super) target: Target,
    /// Whether positions count as similar only if the losing king, as well as the pawns, stands alike.
    pub(super) king_in_look: bool,
    /// Each square that the losing king could flee to.
    pub(super) flight: u32,
    /// Each step from the losing king to its target.
    pub(super) walk: u32,
    /// Each step between the kings.
    pub(super) approach: u32,
    /// Each step from the losing king to the winner's nearest piece.
    pub(super) attacker: u32,
    /// Each step that the winner is from having a queen or a rook.
    pub(super) promotion: u32,
    /// Each step that the loser is from having a piece beside its king, when the mate needs one.
    pub(super) blocker: u32,
    /// Each of the loser's pieces.
    pub(super) defender: u32,
    /// Each pawn on the board.
    pub(super) pawn: u32,
    /// Each rank that a pawn has advanced: a side with nothing else to move must save these up.
    pub(super) tempo: u32,
    /// Every four plies from the start.
    pub(super) length: u32,
    /// Each doubling of the times that this move has been tried at this distance from mate.
    pub(super) same_move: u32,
    /// Each doubling of the positions seen that look like this one.
    pub(super) same_look: u32,
}

pub(super) static STYLES: [Style; 5] = [DIRECT, PATIENT, THRIFTY, ROVING, THRIFTY_AND_CLOSE];

/// For a second look when the first helpmate is long. Each ply costs more.
pub(super) static BRISK: [Style; 2] = [
    Style {
        walk: 0,
        approach: 12,
        promotion: 1,
        defender: 1,
        pawn: 1,
        length: 12,
        same_move: 16,
        same_look: 0,
        ..DIRECT
    },
    Style { length: 8, ..DIRECT },
];

/// Heads straight for a short mate, which settles nearly every position from a real game.
const DIRECT: Style = Style {
    target: Target::Edge,
    king_in_look: true,
    flight: 6,
    walk: 6,
    approach: 1,
    attacker: 1,
    promotion: 4,
    blocker: 0,
    defender: 8,
    pawn: 0,
    tempo: 0,
    length: 2,
    same_move: 8,
    same_look: 2,
};

/// Takes as long as it needs to break through, promote and bring up a blocker.
const PATIENT: Style = Style {
    target: Target::Edge,
    king_in_look: true,
    flight: 3,
    walk: 3,
    approach: 2,
    attacker: 2,
    promotion: 6,
    blocker: 2,
    defender: 1,
    pawn: 3,
    tempo: 0,
    length: 0,
    same_move: 2,
    same_look: 2,
};

/// Takes pawns and spares its pawn moves, for positions in which a side may run out of them.
const THRIFTY: Style = Style {
    target: Target::Drawn,
    king_in_look: false,
    flight: 3,
    walk: 1,
    approach: 2,
    attacker: 1,
    promotion: 0,
    blocker: 0,
    defender: 2,
    pawn: 12,
    tempo: 2,
    length: 0,
    same_move: 4,
    same_look: 4,
};

/// Tries for a mate on some other square each time.
const ROVING: Style = Style {
    target: Target::Drawn,
    king_in_look: true,
    flight: 4,
    walk: 4,
    approach: 2,
    attacker: 1,
    promotion: 4,
    blocker: 2,
    defender: 0,
    pawn: 0,
    tempo: 0,
    length: 1,
    same_move: 4,
    same_look: 2,
};

/// Spares its pawn moves too, and draws the kings together.
const THRIFTY_AND_CLOSE: Style =
    Style { flight: 0, walk: 3, approach: 8, attacker: 3, blocker: 1, defender: 0, ..THRIFTY };
