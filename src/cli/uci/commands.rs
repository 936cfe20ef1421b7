//! Reading `position` and `go`.

use std::time::Duration;

use autochess::chess::{Color, Game, Position, Rules};
use autochess::engine::{Limits, Query};

/// Reads the words after `position`.
pub(super) fn position(words: &[&str], rules: Rules) -> Result<Game, String> {
    let mut parts = words.splitn(2, |&word| word == "moves");
    let start = match parts.next().unwrap_or_default() {
        ["startpos"] => Position::initial_under(rules),
        ["fen", fen @ ..] => Position::from_fen(&fen.join(" "), rules).map_err(|fault| fault.to_string())?,
        _ => return Err("expected: position startpos|fen FEN [moves MOVE...]".into()),
    };
    let mut game = Game::new(start);
    for text in parts.next().unwrap_or_default() {
        let mv = game.position().parse_move(text).map_err(|fault| fault.to_string())?;
        game.play(mv).ok_or_else(|| format!("{text:?} is not legal"))?;
    }
    Ok(game)
}

pub(super) struct Go {
    pub(super) query: Query,
    /// Whether the move is to be held back until `stop`.
    pub(super) infinite: bool,
}

/// Reads the words after `go`.
pub(super) fn go(words: &[&str], game: &Game) -> Result<Go, String> {
    let (position, mut query, mut infinite) = (game.position(), Query::new(game), false);
    let (our_time, our_increment) =
        if position.turn() == Color::White { ("wtime", "winc") } else { ("btime", "binc") };
    let (mut remaining, mut increment, mut moves_to_go) = (None, Duration::ZERO, None);
    let mut words = words.iter().copied().peekable();
    while let Some(word) = words.next() {
        // Some GUIs send a negative time when a flag has fallen.
        let mut number = || match words.next().map(str::parse::<i64>) {
            Some(Ok(number)) => Ok(number.max(0).unsigned_abs()),
            _ => Err(format!("{word} needs a number")),
        };
        let small = |number: u64| u32::try_from(number).unwrap_or(u32::MAX);
        match word {
            "infinite" | "ponder" => infinite = true,
            "movetime" => query.limits.movetime = Some(Duration::from_millis(number()?)),
            "nodes" => query.limits.nodes = Some(number()?),
            "depth" => query.limits.depth = Some(small(number()?)),
            // Deep enough that pruning is unlikely to hide a mate in so many moves.
            "mate" => query.limits.depth = Some(small(number()?.saturating_mul(4).saturating_add(12))),
            "movestogo" => moves_to_go = Some(small(number()?)),
            _ if word == our_time => remaining = Some(Duration::from_millis(number()?)),
            _ if word == our_increment => increment = Duration::from_millis(number()?),
            "searchmoves" => {
                while let Some(mv) = words.next_if_map(|text| position.parse_move(text).map_err(|_| text)) {
                    query.searchmoves.push(mv);
                }
            }
            // The other side's clock, and whatever else the protocol says to pass over.
            _ => {}
        }
    }
    if let Some(remaining) = remaining {
        let clock = query.limits.clock.insert(Default::default());
        (clock.remaining, clock.increment, clock.moves_to_go) = (remaining, increment, moves_to_go);
    }
    infinite |= query.limits == Limits::default();
    Ok(Go { query, infinite })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(line: &str) -> Vec<&str> {
        line.split(' ').collect()
    }

    #[test]
    fn go_takes_the_movers_clock_and_reads_on_after_searchmoves() {
        let game = position(&words("startpos moves e2e4"), Rules::Standard).unwrap();
        let line = "wtime 1 btime 2000 winc 3 binc 40 searchmoves e7e5 g8f6 depth 9";
        let Go { query, infinite } = go(&words(line), &game).unwrap();
        let clock = query.limits.clock.unwrap();
        assert_eq!((clock.remaining.as_millis(), clock.increment.as_millis()), (2000, 40));
        assert_eq!((query.searchmoves.len(), query.limits.depth, infinite), (2, Some(9), false));
        assert!(go(&[], &game).unwrap().infinite);
        assert!(go(&["depth"], &game).is_err());
    }

    #[test]
    fn a_bad_position_is_refused() {
        for line in ["startpos moves e2e5", "fen 8/8/8/8/8/8/8/8 w - - 0 1", "fen", "moves e2e4"] {
            assert!(position(&words(line), Rules::Standard).is_err(), "{line}");
        }
    }
}
