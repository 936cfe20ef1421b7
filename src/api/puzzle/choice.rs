//! Which puzzles are wanted.

use serde::de::Error;
use serde::{Deserialize, Deserializer};
use utoipa::ToSchema;

use crate::api::params::{PuzzleRating, Seed, nearest, text};
use crate::api::problem::{Code, Problem};
use crate::chess::notation::text::{plain, quoted};
use crate::puzzle::{Collection, Puzzle, Theme};

/// Which puzzles to choose from.
#[derive(Default, Deserialize, ToSchema)]
pub struct PuzzleParams {
    /// How hard, on the scale of Lichess's puzzles. By default it is any.
    pub rating: Option<PuzzleRating>,
    /// Themes that must all hold.
    #[serde(default, deserialize_with = "themes")]
    #[schema(required = false)]
    pub themes: Vec<Theme>,
    /// Repeats the choice. By default it is drawn at random, and given in the answer.
    pub seed: Option<Seed>,
}

/// The puzzles of an answer.
pub(crate) struct Chosen {
    pub(crate) puzzles: Vec<Puzzle>,
    /// `None` if they were named.
    pub(super) seed: Option<u64>,
    pub(super) warnings: Vec<String>,
    /// Whether the same request would get them again.
    pub(super) repeats: bool,
}

impl PuzzleParams {
    pub(super) fn choose(&self, count: usize) -> Result<Chosen, Problem> {
        let (rating, seed) = (self.rating.map(PuzzleRating::get), self.seed.map(Seed::get));
        let (repeats, seed) = (seed.is_some(), seed.unwrap_or_else(|| fastrand::u32(..).into()));
        let puzzles = Collection::embedded().choose(rating, &self.themes, count, seed);
        if puzzles.is_empty() {
            return Err(self.no_puzzle());
        }
        let mut warnings = Vec::new();
        if puzzles.len() < count {
            warnings.push(format!("count is {count}, and these themes have only {}.", puzzles.len()));
        }
        let distance = |puzzle: &Puzzle| Some(puzzle.rating().abs_diff(rating?));
        if let Some((rating, furthest)) = rating.zip(puzzles.iter().filter_map(distance).max())
            && furthest > Collection::CLOSE_ENOUGH
        {
            warnings
                .push(format!("Too few such puzzles are near {rating}, so one is {furthest} points away."));
        }
        Ok(Chosen { puzzles, seed: Some(seed), warnings, repeats })
    }

    /// The puzzles that `ids` name, which leaves nothing to choose.
    pub(super) fn named<'a>(&self, ids: impl IntoIterator<Item = &'a str>) -> Result<Chosen, Problem> {
        let given = [
            ("rating", self.rating.is_some()),
            ("themes", !self.themes.is_empty()),
            ("seed", self.seed.is_some()),
        ];
        if let Some((name, _)) = given.into_iter().find(|&(_, is_given)| is_given) {
            return Err(Problem::invalid(
                name,
                format!("Give id or {name}, not both: an id names one puzzle."),
            ));
        }
        let read = |id: &str| id.parse().map_err(|error| Problem::invalid("id", error));
        let puzzles = ids.into_iter().map(read).collect::<Result<_, _>>()?;
        Ok(Chosen { puzzles, seed: None, warnings: Vec::new(), repeats: true })
    }

    fn no_puzzle(&self) -> Problem {
        let counts = self
            .themes
            .iter()
            .map(|&theme| format!("{} has {}", theme.name(), Collection::embedded().count(&[theme])));
        let detail = match &self.themes[..] {
            [theme] => format!("No puzzle has the theme {}.", theme.name()),
            _ => format!(
                "No puzzle has all of these themes. On its own, {}.",
                counts.collect::<Vec<_>>().join(", ")
            ),
        };
        Problem::new(Code::NoPuzzle, detail).about("themes")
    }
}

/// The items of a list that was sent as an array, as one text, or as JSON in a text.
pub(super) fn items(list: &str) -> Vec<String> {
    let is_wrapping = |symbol: char| symbol.is_whitespace() || "[]\"'`".contains(symbol);
    let list = plain(list);
    let items = list.split([',', ';', '\n']).map(|item| item.trim_matches(is_wrapping));
    items.filter(|item| !item.is_empty()).map(Into::into).collect()
}

/// Takes `mate_in_2`, Lichess's `mateIn2`, and `mate in 2`.
fn theme(name: &str) -> Option<Theme> {
    let letters = |name: &str| name.replace(['_', '-', ' '], "").to_lowercase();
    let wanted = letters(name);
    Theme::ALL.iter().copied().find(|theme| letters(theme.name()) == wanted)
}

pub(crate) fn themes<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Theme>, D::Error> {
    let unknown = |name: &str| {
        let names = || Theme::ALL.iter().map(|theme| theme.name());
        let hint = nearest(&name.to_lowercase(), names()).map(|meant| format!(" Did you mean {meant}?"));
        let (hint, names) = (hint.unwrap_or_default(), names().collect::<Vec<_>>().join(", "));
        D::Error::custom(format_args!(
            "has {}, which is no theme.{hint} The themes are {names}.",
            quoted(name)
        ))
    };
    let mut themes = Vec::new();
    for item in items(&text(deserializer)?.unwrap_or_default()) {
        // A space parts either the words of one name, or several names.
        let names = if theme(&item).is_some() { vec![&*item] } else { item.split_whitespace().collect() };
        for name in names {
            let theme = theme(name).ok_or_else(|| unknown(name))?;
            themes.extend((!themes.contains(&theme)).then_some(theme));
        }
    }
    Ok(themes)
}
