//! What `setoption` can change.

use std::sync::Arc;

use autochess::chess::Rules;
use autochess::engine::Searcher;
use autochess::engine::eval::Network;

const DEFAULT_HASH: usize = 16;
const MOST_HASH: usize = 65_536;
const MOST_THREADS: usize = 256;
const MOST_LINES: usize = 256;

#[derive(Clone)]
pub(super) struct Options {
    /// In megabytes.
    pub(super) hash: usize,
    pub(super) threads: usize,
    pub(super) multipv: usize,
    pub(super) rules: Rules,
    pub(super) network: Arc<Network>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            hash: DEFAULT_HASH,
            threads: 1,
            multipv: 1,
            rules: Rules::Standard,
            network: Network::embedded(),
        }
    }
}

impl Options {
    /// The `option` lines of the answer to `uci`.
    pub(super) fn declarations() -> [String; 4] {
        let spin =
            |name, default, most| format!("option name {name} type spin default {default} min 1 max {most}");
        [
            spin("Hash", DEFAULT_HASH, MOST_HASH),
            spin("Threads", 1, MOST_THREADS),
            spin("MultiPV", 1, MOST_LINES),
            "option name UCI_Chess960 type check default false".into(),
        ]
    }

    pub(super) fn searcher(&self) -> Searcher {
        Searcher::with_network(self.network.clone())
    }

    /// Obeys the words after `setoption`.
    pub(super) fn set(&mut self, words: &[&str]) -> Result<(), String> {
        let words = words.strip_prefix(&["name"]).ok_or("expected: setoption name NAME value VALUE")?;
        let mut parts = words.splitn(2, |&word| word == "value").map(|part| part.join(" "));
        let (name, value) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
        let count = |most: usize| {
            let count = value.parse().ok().filter(|count| (1..=most).contains(count));
            count.ok_or_else(|| format!("{name} takes a number from 1 to {most}, not {value:?}"))
        };
        match name.to_ascii_lowercase().as_str() {
            "hash" => self.hash = count(MOST_HASH)?,
            "threads" => self.threads = count(MOST_THREADS)?,
            "multipv" => self.multipv = count(MOST_LINES)?,
            "uci_chess960" => {
                let on =
                    value.to_ascii_lowercase().parse().map_err(|_| format!("{name} takes true or false"))?;
                self.rules = if on { Rules::Chess960 } else { Rules::Standard };
            }
            #[cfg(feature = "tune")]
            "evalfile" => {
                let network = std::fs::read(&value).ok().and_then(|bytes| Network::from_bytes(&bytes));
                self.network = Arc::new(network.ok_or_else(|| format!("{value:?} is not a network file"))?);
            }
            #[cfg(feature = "tune")]
            param if value.parse().is_ok_and(|value| autochess::engine::params::set(param, value)) => {}
            _ => return Err(format!("unknown option {name:?}")),
        }
        Ok(())
    }
}
