//! The parameters that declare what a position cannot show.

use super::Arguments;
use super::params::{COLOR, Kind, LARGEST_NUMBER, Param};
use crate::http::problem::Problem;
use crate::service::Declared;

pub(in crate::http) const PARAMS: &[Param] = &[TIMEOUT, RESIGN, FORFEIT, AGREED, CLAIM, PROOF_NODES];

const TIMEOUT: Param = Param {
    name: "timeout",
    kind: COLOR,
    description: "The side that ran out of time. It loses, unless the other cannot mate by any series of legal moves.",
    example: "black",
};
const RESIGN: Param = Param {
    name: "resign",
    kind: COLOR,
    description: "The side that resigned. It loses, unless the other cannot mate by any series of legal moves.",
    example: "white",
};
const FORFEIT: Param = Param {
    name: "forfeit",
    kind: COLOR,
    description: "The side that forfeited. It always loses.",
    example: "white",
};
const AGREED: Param = Param {
    name: "agreed",
    kind: Kind::Flag,
    description: "The players have agreed a draw.",
    example: "true",
};
const CLAIM: Param = Param {
    name: "claim",
    kind: Kind::Flag,
    description: "Claims a draw by repetition or by the fifty-move rule, if there is one to claim after the last move.",
    example: "true",
};
const PROOF_NODES: Param = Param {
    name: "proof_nodes",
    kind: Kind::count(1, LARGEST_NUMBER),
    description: "After a timeout or resignation: how many positions to try before the verdict is `undetermined`. \
                  The default takes about a second. The server's longest time applies as well.",
    example: "10000000",
};

pub(in crate::http) fn read(arguments: &Arguments) -> Result<Declared, Problem> {
    // A flag with no value is true, but a form's empty field must not end a game.
    if arguments.word(&AGREED).is_some_and(|word| word.is_empty()) {
        return Err(Problem::invalid(&AGREED, "agreed must be true or false, not empty."));
    }
    Ok(Declared {
        timeout: arguments.color(&TIMEOUT)?,
        resign: arguments.color(&RESIGN)?,
        forfeit: arguments.color(&FORFEIT)?,
        agreed: arguments.flag(&AGREED)?,
        claim: arguments.flag(&CLAIM)?,
        proof_nodes: arguments.count(&PROOF_NODES)?,
    })
}

pub(in crate::http) fn needs_proof(arguments: &Arguments) -> bool {
    arguments.has(&TIMEOUT) || arguments.has(&RESIGN)
}
