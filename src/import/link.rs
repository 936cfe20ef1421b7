//! Analysis links, which hold a position or a game's moves.

use percent_encoding::percent_decode_str;

use super::tag_lines;
use crate::chess::Rules;
use crate::chess::notation::text::{is_number, is_quote, quoted};
use crate::chess::notation::{SyntaxError, pgn};
use crate::encoding;

/// How to get a game from each site.
const ADVICE: [(&str, &str); 2] = [
    ("lichess.org", "Open the game on Lichess, choose Share & export, and send its PGN or its FEN"),
    ("chess.com", "Open the game on Chess.com, choose Share, and send its PGN or its FEN"),
];
const OTHER_ADVICE: &str = "Export the game as PGN, and send that";

/// What a link of Lichess or Chess.com holds, or any other link with `fen` or `pgn` in its query.
///
/// ```
/// use autochess::import::Link;
///
/// let link = Link::read("https://lichess.org/analysis/4k3/8/8/8/8/8/8/4K2R_w_K").ok_or("no link")??;
/// assert_eq!(link.fen.as_deref(), Some("4k3/8/8/8/8/8/8/4K2R w K"));
/// assert!(Link::read("https://lichess.org/abcd1234").is_some_and(|link| link.is_err()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Link {
    /// The position, or where the moves start.
    pub fen: Option<String>,
    /// The moves, which may have tags and comments too.
    pub pgn: Option<String>,
    /// The rules, if it names any.
    pub rules: Option<Rules>,
}

impl Link {
    /// `None` if `text` is not a link. One that holds only a game's id is an error.
    pub fn read(text: &str) -> Option<Result<Self, SyntaxError>> {
        let (place, query) = split_query(without_fragment(address(text)?));
        let (host, path) = place.split_once('/').unwrap_or((place, ""));
        let link = Self::from_parts(&host.to_ascii_lowercase(), path, query);
        // A game's address may stand before its moves.
        (link.is_ok() || !place.contains(' ')).then_some(link)
    }

    /// Whether `text` starts with a link, and has nothing else on its other lines.
    pub(super) fn opens(text: &str) -> bool {
        // The last line may be cut off anywhere.
        let mut lines = text.split_inclusive(['\n', '\r']).filter(|line| !line.trim().is_empty());
        let is_cut =
            |line: &str| text.len() >= super::HEAD_BYTES as usize / 4 && !line.ends_with(['\n', '\r']);
        lines.next().and_then(Self::read).is_some()
            && lines.all(|line| address(line).is_some() || is_cut(line))
    }

    /// The same as a game.
    pub fn to_pgn(&self) -> String {
        let moves = self.pgn.as_deref().unwrap_or("*");
        let fen = self.fen.clone().filter(|_| !moves.starts_with('['));
        tag_lines([
            ("Variant", self.rules.filter(|&rules| rules != Rules::Standard).map(|_| "Chess960".into())),
            ("FEN", fen),
        ]) + moves
    }

    fn from_parts(host: &str, path: &str, query: &str) -> Result<Self, SyntaxError> {
        let value = |wanted: &str| {
            let mut pairs = query.split('&').filter_map(|pair| pair.split_once('='));
            pairs
                .find(|(name, value)| *name == wanted && !value.is_empty())
                .map(|(_, value)| unescaped(&value.replace('+', " ")))
        };
        let mut link = Self {
            fen: value("fen").map(|fen| fen.replace('_', " ")),
            pgn: ["pgn", "moveList", "moves"].into_iter().find_map(value),
            rules: None,
        };
        let is_at = |site: &str| {
            host.strip_suffix(site).is_some_and(|start| start.is_empty() || start.ends_with('.'))
        };
        let (page, rest) = path.split_once('/').unwrap_or((path, ""));
        if is_at("lichess.org") && matches!(page, "analysis" | "editor") {
            link.rules = value("variant").map(|name| rules_named(&name)).transpose()?.flatten();
            link.read_lichess_path(&unescaped(rest).replace(['_', '+'], " "))?;
        } else if link.fen.is_none() && link.pgn.is_none() {
            let advice =
                ADVICE.into_iter().find(|(site, _)| is_at(site)).map_or(OTHER_ADVICE, |(_, advice)| advice);
            return Err(SyntaxError(format!(
                "The link holds no position and no moves, and links are never fetched. {advice}."
            )));
        }
        Ok(link)
    }

    /// What follows `/analysis/`: moves after `pgn/`, or a variant, a FEN, both or neither.
    fn read_lichess_path(&mut self, path: &str) -> Result<(), SyntaxError> {
        let (first, rest) = path.split_once('/').unwrap_or((path, ""));
        let is_word = first.len() > 4 && first.contains(['a', 'e', 'i', 'o', 'u']) && !first.contains(' ');
        let fen = match first {
            "pgn" => {
                self.pgn = Some(rest.into());
                ""
            }
            _ if is_word => {
                self.rules = rules_named(first)?;
                rest
            }
            _ => path,
        };
        if is_number(fen) {
            return Err(SyntaxError("The link holds only a position's number. Send its FEN.".into()));
        }
        self.fen =
            Some(fen.trim_end_matches('/').to_owned()).filter(|fen| !fen.is_empty()).or(self.fen.take());
        Ok(())
    }
}

/// One line of a list of links.
pub(super) fn to_pgn(line: &str) -> Result<String, SyntaxError> {
    let link =
        Link::read(line).unwrap_or_else(|| Err(SyntaxError(format!("{} is not a link.", quoted(line)))));
    Ok(link?.to_pgn())
}

/// From the host on, if `text` is one link.
fn address(text: &str) -> Option<&str> {
    let text = text.trim_matches(|symbol: char| {
        symbol.is_whitespace() || is_quote(symbol) || "<>\u{feff}".contains(symbol)
    });
    let after =
        |start: &str| text.get(..start.len())?.eq_ignore_ascii_case(start).then(|| &text[start.len()..]);
    let is_bare = || {
        ["lichess.org/", "chess.com/", "www.lichess.org/", "www.chess.com/"]
            .into_iter()
            .any(|site| after(site).is_some())
    };
    after("https://")
        .or_else(|| after("http://"))
        .or_else(|| is_bare().then_some(text))
        .filter(|rest| !rest.contains(['\n', '\r']))
}

/// A `#` may also be a mate. A real fragment is a ply or a word.
fn without_fragment(address: &str) -> &str {
    let is_fragment = |end: &str| !end.is_empty() && end.bytes().all(|byte| byte.is_ascii_alphanumeric());
    address.rsplit_once('#').filter(|(_, end)| is_fragment(end)).map_or(address, |(start, _)| start)
}

/// A `?` may also mark a bad move. A real query starts with a name and `=`.
fn split_query(address: &str) -> (&str, &str) {
    let is_query = |rest: &str| {
        rest.trim_start_matches(|symbol: char| symbol.is_ascii_alphabetic() || symbol == '_').starts_with('=')
    };
    let mut splits = address.match_indices('?').map(|(index, _)| (&address[..index], &address[index + 1..]));
    splits.find(|(_, rest)| is_query(rest)).unwrap_or((address, ""))
}

fn unescaped(text: &str) -> String {
    encoding::decode(&percent_decode_str(text).collect::<Vec<_>>()).trim().into()
}

/// `None` for standard chess, which leaves the choice to the castling rights and the caller.
fn rules_named(variant: &str) -> Result<Option<Rules>, SyntaxError> {
    Ok(Some(pgn::rules_named(variant)?).filter(|&rules| rules == Rules::Chess960))
}
