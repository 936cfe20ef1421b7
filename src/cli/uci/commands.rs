//! Reading `position` and `go`.

use std::time::Duration;

use autochess::chess::{Game, Position, Rules};
use autochess::engine::{Limits, Query};

use super::output::say;

const MAX_PERFT_DEPTH: u32 = 32;
/// The words that end the list after `searchmoves`.
const GO_WORDS: [&str; 13] = [
    "searchmoves",
    "ponder",
    "wtime",
    "btime",
    "winc",
    "binc",
    "movestogo",
    "depth",
    "nodes",
    "mate",
    "movetime",
    "infinite",
    "perft",
];

/// The first word of `text`, and what follows it.
pub(super) fn first_word(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start();
    (!text.is_empty()).then(|| text.split_at(text.find(char::is_whitespace).unwrap_or(text.len())))
}

/// Splits `text` at the first word that is `wanted`: what comes before it, the word, and what follows.
pub(super) fn split_at_word(text: &str, wanted: impl Fn(&str) -> bool) -> Option<(&str, &str, &str)> {
    let mut words = std::iter::successors(first_word(text), |(_, rest)| first_word(rest));
    let (word, rest) = words.find(|(word, _)| wanted(word))?;
    Some((&text[..text.len() - rest.len() - word.len()], word, rest))
}

/// Scripts send times with fractions, and some GUIs a negative one when a flag has fallen.
fn number(word: &str) -> Option<u64> {
    word.parse()
        .ok()
        .or_else(|| word.parse::<f64>().ok().filter(|number| !number.is_nan()).map(|number| number as u64))
}

/// Reads the words after `position`.
pub(super) fn position(words: &[&str], rules: Rules) -> Result<Game, String> {
    let mut parts = words.splitn(2, |&word| word == "moves");
    let start = match parts.next().unwrap_or_default() {
        ["startpos"] => Position::initial_under(rules),
        ["fen", fen @ ..] => Position::from_fen(&fen.join(" "), rules).map_err(|error| error.to_string())?,
        _ => return Err("expected: position startpos|fen FEN [moves MOVE...]".into()),
    };
    let mut game = Game::new(start);
    for text in parts.next().unwrap_or_default() {
        let mv = game.position().parse_move(text).map_err(|error| error.to_string())?;
        game.play(mv).ok_or_else(|| format!("{text:?} is not legal"))?;
    }
    Ok(game)
}

pub(super) struct Go {
    pub(super) query: Query,
    /// Whether the move is to be held back until `stop`.
    pub(super) infinite: bool,
    /// Whether the search is on the opponent's time until `ponderhit`.
    pub(super) ponder: bool,
    /// The search ends on finding a mate in this many moves or fewer.
    pub(super) mate: Option<u32>,
    /// The depth to count move sequences to, in place of a search.
    pub(super) perft: Option<u32>,
    pub(super) timing: Option<super::timing::Timing>,
}

/// Reads the words after `go`.
pub(super) fn go(words: &[&str], game: &Game) -> Result<Go, String> {
    let position = game.position();
    let mut go =
        Go { query: Query::new(game), infinite: false, ponder: false, mate: None, perft: None, timing: None };
    let query = &mut go.query;
    let (mut times, mut increments, mut moves_to_go) = ([None; 2], [Duration::ZERO; 2], None);
    let mut words = words.iter().copied().peekable();
    while let Some(word) = words.next() {
        let mut number = || words.next().and_then(number).ok_or_else(|| format!("{word} needs a number"));
        let side = usize::from(word.starts_with('b'));
        let small = |number: u64| u32::try_from(number).unwrap_or(u32::MAX);
        match word {
            "infinite" => go.infinite = true,
            "ponder" => go.ponder = true,
            "movetime" => query.limits.movetime = Some(Duration::from_millis(number()?)),
            "nodes" => query.limits.nodes = Some(number()?),
            "depth" => query.limits.depth = Some(small(number()?)),
            "mate" => go.mate = Some(small(number()?)),
            "perft" => match small(number()?) {
                depth @ ..=MAX_PERFT_DEPTH => go.perft = Some(depth),
                _ => return Err(format!("perft takes a depth of at most {MAX_PERFT_DEPTH}")),
            },
            "movestogo" => moves_to_go = Some(small(number()?)),
            "wtime" | "btime" => times[side] = Some(Duration::from_millis(number()?)),
            "winc" | "binc" => increments[side] = Duration::from_millis(number()?),
            "searchmoves" => {
                while let Some(text) = words.next_if(|next| !GO_WORDS.contains(next)) {
                    match position.parse_move(text) {
                        Ok(mv) => query.searchmoves.push(mv),
                        Err(error) => say(&format!("info string left out of searchmoves: {error}")),
                    }
                }
            }
            // The protocol says to pass over anything else.
            _ => {}
        }
    }
    // With no other limit, the opponent's clock is the best guess at ours.
    let (us, them) = (position.turn().index(), (!position.turn()).index());
    let side =
        if times[us].is_none() && query.limits == Limits::default() && go.mate.is_none() { them } else { us };
    if let Some(remaining) = times[side] {
        let clock = query.limits.clock.insert(Default::default());
        (clock.remaining, clock.increment, clock.moves_to_go) = (remaining, increments[side], moves_to_go);
    }
    if let Some(moves) = go.mate {
        // With no such mate, give up at a depth where pruning is unlikely to have hidden one.
        query.limits.depth.get_or_insert(moves.saturating_mul(4).saturating_add(12));
    }
    go.infinite |= query.limits == Limits::default() && go.perft.is_none();
    Ok(go)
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
        let Go { query, infinite, .. } = go(&words(line), &game).unwrap();
        let clock = query.limits.clock.unwrap();
        assert_eq!((clock.remaining.as_millis(), clock.increment.as_millis()), (2000, 40));
        assert_eq!((query.searchmoves.len(), query.limits.depth, infinite), (2, Some(9), false));
        assert!(go(&[], &game).unwrap().infinite);
        assert!(go(&["depth"], &game).is_err());
    }

    #[test]
    fn go_is_read_as_scripts_write_it() {
        let read = |line| go(&words(line), &Game::default()).unwrap();
        let remaining = |line| read(line).query.limits.clock.map(|clock| clock.remaining.as_millis());
        assert_eq!(remaining("wtime 1000.5 btime 3.25"), Some(1000));
        assert_eq!(remaining("wtime -20"), Some(0));
        assert_eq!((remaining("btime 700"), remaining("btime 700 depth 3")), (Some(700), None));
        assert_eq!(read("movetime 100.0").query.limits.movetime, Some(Duration::from_millis(100)));
        let Go { query, .. } = read("searchmoves e2e5 d2d4 junk c2c4 nodes 1e3");
        assert_eq!((query.searchmoves.len(), query.limits.nodes), (2, Some(1000)));
    }

    #[test]
    fn a_bad_position_is_refused() {
        for line in ["startpos moves e2e5", "fen 8/8/8/8/8/8/8/8 w - - 0 1", "fen", "moves e2e4"] {
            assert!(position(&words(line), Rules::Standard).is_err(), "{line}");
        }
    }
}
