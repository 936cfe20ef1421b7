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
    Move,
    Moves,
}

impl Kind {
    pub(in crate::http) const fn count(least: u64, most: u64) -> Self {
        Self::Count { least, most, required: false }
    }
}

/// All that a route takes, in groups that routes can share.
pub(in crate::http) type Params = &'static [&'static [Param]];

pub(in crate::http) fn each(params: Params) -> impl Iterator<Item = &'static Param> + Clone {
    params.iter().copied().flatten()
}

/// What every route takes.
pub(in crate::http) const COMMON: &[Param] = &[FEN, LISTING, PGN, MOVES, RULES, FORMAT];

/// The largest whole number that JSON carries everywhere.
pub(in crate::http) const LARGEST_NUMBER: u64 = (1 << 53) - 1;
pub(in crate::http) const COLOR: Kind = Kind::Choice(&["white", "black"]);

pub(in crate::http) const FEN: Param = Param {
    name: "fen",
    kind: Kind::Text,
    description: "The position as FEN or EPD; only the board is required. Without this, `listing` or `pgn`, or with \
                  `startpos`, it is the initial position.",
    example: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
};

pub(in crate::http) const LISTING: Param = Param {
    name: "listing",
    kind: Kind::Text,
    description: "The position as men and square numbers, from 0 (a8) to 63 (h1), with the optional flags `TURN`, \
                  `CASTLE`, `EP`, `CLOCK`, `MOVE`, `PIECES` and `BASE`. Not together with `fen` or `pgn`.",
    example: "WK 60, WP 52, BK 04, TURN W",
};

pub(in crate::http) const PGN: Param = Param {
    name: "pgn",
    kind: Kind::Text,
    description: "One game. The position is the end of its main line, and its moves are the history.",
    example: "1. e4 e5 2. Nf3",
};

pub(in crate::http) const MOVES: Param = Param {
    name: "moves",
    kind: Kind::Moves,
    description: "The moves played from that position, in UCI or SAN. Repetitions are seen only through these.",
    example: "e4,e5,Nf3",
};

pub(in crate::http) const RULES: Param = Param {
    name: "rules",
    kind: Kind::Choice(&["standard", "chess960", "autochess"]),
    description: "The rules; by default those of a PGN's `Variant` tag, or else `standard`. Under `autochess` an \
                  attacked rook may not castle, and a pawn promotes to the highest piece that its side lacks.",
    example: "standard",
};

pub(in crate::http) const FORMAT: Param = Param {
    name: "format",
    kind: Kind::Choice(&["json", "text"]),
    description: "`json` by default; `text` is a bare answer for shell scripts. Errors are always JSON.",
    example: "json",
};
