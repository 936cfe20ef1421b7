//! What `setoption` can change.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use autochess::chess::Rules;
use autochess::engine::eval::Network;
use autochess::engine::{Elo, Level, Searcher, Strength, Tablebase};

use super::commands::split_at_word;
use super::output::say;

const DEFAULT_HASH: usize = 16;
const MOST_HASH: usize = 65_536;
const MOST_THREADS: usize = 256;
const MOST_LINES: usize = 256;
const DEFAULT_ELO: u16 = 1500;
const DEFAULT_OVERHEAD_MS: u64 = 10;
const MOST_OVERHEAD_MS: u64 = 5000;
/// How UCI writes a string with nothing in it.
const EMPTY: &str = "<empty>";

pub(super) struct Options {
    /// In megabytes.
    pub(super) hash: usize,
    pub(super) threads: usize,
    pub(super) multipv: usize,
    /// What each move loses on its way to the clock.
    pub(super) overhead: Duration,
    pub(super) output: Output,
    pub(super) rules: Rules,
    pub(super) network: Arc<Network>,
    /// None for full strength.
    level: Option<Level>,
    /// Whether `elo` applies. It then takes the place of `level`.
    limit_strength: bool,
    elo: Option<Elo>,
    /// None for a new seed in each game.
    pub(super) seed: Option<u64>,
    pub(super) human_timing: bool,
    pub(super) tablebase: Option<Arc<Tablebase>>,
}

/// What is said beyond the scores and the best move.
#[derive(Clone, Copy, Default)]
pub(super) struct Output {
    /// Win, draw and loss chances beside each score.
    pub(super) wdl: bool,
    /// The expected reply beside the best move.
    pub(super) ponder_move: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            hash: DEFAULT_HASH,
            threads: 1,
            multipv: 1,
            overhead: Duration::from_millis(DEFAULT_OVERHEAD_MS),
            output: Output::default(),
            rules: Rules::Standard,
            network: Network::embedded(),
            level: None,
            limit_strength: false,
            elo: Elo::new(DEFAULT_ELO),
            seed: None,
            human_timing: false,
            tablebase: None,
        }
    }
}

impl Options {
    /// The `option` lines of the answer to `uci`.
    pub(super) fn declarations() -> Vec<String> {
        let spin =
            |name, default, most| format!("option name {name} type spin default {default} min 1 max {most}");
        let check = |name| format!("option name {name} type check default false");
        vec![
            spin("Hash", DEFAULT_HASH, MOST_HASH),
            spin("Threads", 1, MOST_THREADS),
            spin("MultiPV", 1, MOST_LINES),
            format!(
                "option name Move Overhead type spin default {DEFAULT_OVERHEAD_MS} min 0 max {MOST_OVERHEAD_MS}"
            ),
            check("Ponder"),
            check("UCI_ShowWDL"),
            check("UCI_Chess960"),
            format!("option name SyzygyPath type string default {EMPTY}"),
            check("UCI_LimitStrength"),
            format!(
                "option name UCI_Elo type spin default {DEFAULT_ELO} min {} max {}",
                Elo::MIN.rating(),
                Elo::MAX.rating()
            ),
            check("Human Timing"),
            "option name Level type spin default 0 min 0 max 8".into(),
            format!("option name Seed type spin default -1 min -1 max {}", i32::MAX),
        ]
    }

    /// None for full strength.
    pub(super) fn strength(&self) -> Option<Strength> {
        self.elo.filter(|_| self.limit_strength).map(Strength::from).or(self.level.map(Strength::from))
    }

    /// A level or a rating has a table of its own size, so that it plays as it does in the service.
    pub(super) fn table_megabytes(&self) -> usize {
        self.strength().map_or(self.hash, Strength::table_megabytes)
    }

    pub(super) fn searcher(&self) -> Searcher {
        Searcher::with_network(self.network.clone())
    }

    /// Obeys the text after `setoption`. A value keeps its spaces, since it may be a path.
    pub(super) fn set(&mut self, text: &str) -> Result<(), String> {
        let (_, _, text) =
            split_at_word(text, |word| word == "name").ok_or("expected: setoption name NAME value VALUE")?;
        let (name, _, text) = split_at_word(text, |word| word == "value").unwrap_or((text, "", ""));
        let (name, text) = (name.split_whitespace().collect::<Vec<_>>().join(" "), text.trim());
        // Scripts write a whole number as 64.0.
        let value = text.strip_suffix(".0").unwrap_or(text);
        let count = |most: usize| {
            let count = value.parse().ok().filter(|count| (1..=most).contains(count));
            count.ok_or_else(|| format!("{name} takes a number from 1 to {most}, not {value:?}"))
        };
        let flag = || value.to_ascii_lowercase().parse().map_err(|_| format!("{name} takes true or false"));
        match name.to_ascii_lowercase().as_str() {
            "hash" => self.hash = count(MOST_HASH)?,
            "threads" => self.threads = count(MOST_THREADS)?,
            "multipv" => self.multipv = count(MOST_LINES)?,
            "move overhead" => {
                let time = value.parse().ok().filter(|&time| time <= MOST_OVERHEAD_MS);
                let error = || format!("{name} takes 0 to {MOST_OVERHEAD_MS} milliseconds, not {value:?}");
                self.overhead = Duration::from_millis(time.ok_or_else(error)?);
            }
            "ponder" => self.output.ponder_move = flag()?,
            "uci_showwdl" => self.output.wdl = flag()?,
            "uci_chess960" => self.rules = if flag()? { Rules::Chess960 } else { Rules::Standard },
            "syzygypath" => {
                self.tablebase = None;
                let dir = text.trim_matches('"');
                if !dir.is_empty() && dir != EMPTY {
                    let tablebase =
                        Tablebase::open_sound_files(Path::new(dir)).map_err(|error| error.to_string())?;
                    tablebase
                        .skipped()
                        .iter()
                        .for_each(|error| say(&format!("info string skipped: {error}")));
                    self.tablebase = Some(Arc::new(tablebase));
                }
            }
            "human timing" => self.human_timing = flag()?,
            "uci_limitstrength" => self.limit_strength = flag()?,
            "uci_elo" => {
                let (least, most) = (Elo::MIN.rating(), Elo::MAX.rating());
                let error = || format!("{name} takes a rating from {least} to {most}, not {value:?}");
                self.elo = Some(value.parse().ok().and_then(Elo::new).ok_or_else(error)?);
            }
            "level" => {
                let number = value.parse().ok().filter(|&number| number == 0 || Level::new(number).is_some());
                let error = || format!("{name} takes 1 to 8, or 0 for full strength, not {value:?}");
                self.level = Level::new(number.ok_or_else(error)?);
            }
            "seed" if value == "-1" => self.seed = None,
            "seed" => {
                let error =
                    |_| format!("{name} takes a number from 0, or -1 for a new one each game, not {value:?}");
                self.seed = Some(value.parse().map_err(error)?);
            }
            #[cfg(feature = "tune")]
            "evalfile" => {
                let network = std::fs::read(text).ok().and_then(|bytes| Network::from_bytes(&bytes));
                self.network = Arc::new(network.ok_or_else(|| format!("{value:?} is not a network file"))?);
            }
            #[cfg(feature = "tune")]
            param if value.parse().is_ok_and(|value| autochess::engine::params::set(param, value)) => {}
            _ => return Err(format!("unknown option {name:?}")),
        }
        Ok(())
    }
}
