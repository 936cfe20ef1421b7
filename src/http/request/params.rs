//! The parameters. The parser and the OpenAPI file both read these, so they cannot disagree.

/// The most that `movetime`, or a server's longest time, can be: an hour.
pub const LONGEST_MOVETIME_MS: u64 = 60 * 60 * 1000;

pub(in crate::http) struct Param {
    pub(in crate::http) name: &'static str,
    pub(in crate::http) kind: Kind,
    pub(in crate::http) description: &'static str,
    /// As it would stand in a query.
    pub(in crate::http) example: &'static str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::http) enum Kind {
    Text,
    Choice(&'static [&'static str]),
    Flag,
    Count { least: u64, most: u64, required: bool },
    Moves,
}

impl Kind {
    pub(in crate::http) const fn count(least: u64, most: u64) -> Self {
        Self::Count { least, most, required: false }
    }
}

/// What every route takes.
pub(in crate::http) const COMMON: &[Param] = &[FEN, LISTING, MOVES, RULES, FORMAT];

pub(super) const FEN: Param = Param {
    name: "fen",
    kind: Kind::Text,
    description: "The position as FEN or EPD; only the board is required. Without this or `listing`, or with \
                  `startpos`, it is the initial position.",
    example: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
};

pub(super) const LISTING: Param = Param {
    name: "listing",
    kind: Kind::Text,
    description: "The position as men and square numbers, from 0 (a8) to 63 (h1), with the optional flags `TURN`, \
                  `CASTLE`, `EP`, `CLOCK`, `MOVE`, `PIECES` and `BASE`. Not together with `fen`.",
    example: "WK 60, WP 52, BK 04, TURN W",
};

pub(super) const MOVES: Param = Param {
    name: "moves",
    kind: Kind::Moves,
    description: "The moves played from that position, in UCI or SAN. Repetitions are seen only through these.",
    example: "e4,e5,Nf3",
};

pub(super) const RULES: Param = Param {
    name: "rules",
    kind: Kind::Choice(&["standard", "chess960", "autochess"]),
    description: "The rules; `standard` by default. Under `autochess` an attacked rook may not castle, and a pawn \
                  promotes to the highest piece that its side lacks.",
    example: "standard",
};

pub(in crate::http) const FORMAT: Param = Param {
    name: "format",
    kind: Kind::Choice(&["json", "text"]),
    description: "`json` by default; `text` is a bare answer for shell scripts. Errors are always JSON.",
    example: "json",
};

/// Names that the API reserves for what this version cannot do.
pub(super) const UNSUPPORTED: &[&str] =
    &["pgn", "level", "seed", "timeout", "resign", "forfeit", "agreed", "claim", "proof_nodes"];
