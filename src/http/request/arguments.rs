//! A request's arguments, checked against its route's parameters and read as their types.

use std::borrow::Cow;

use serde_json::Value;

use super::object::OBJECT_WEIGHT;
use super::params::{self, Kind, Param, Params};
use crate::chess::Color;
use crate::chess::notation::text::{self, quoted};
use crate::http::problem::{Code, Problem};

/// No parameter's name is nearly this long, and measuring the distance to a huge one is slow.
const LONGEST_NAME: usize = 40;
/// Of any parameter but those that give the game. Every legal move, as the objects of an answer, fits.
const LONGEST_VALUE: usize = 96 << 10;

#[derive(Clone, Default)]
pub(in crate::http) struct Arguments(Vec<(&'static str, Value)>);

impl Arguments {
    /// Joins the query's and the body's, which must not disagree.
    pub(in crate::http) fn merge(mut self, other: Self) -> Result<Self, Problem> {
        other.0.into_iter().try_for_each(|(name, value)| self.set(name, value))?;
        Ok(self)
    }

    /// Checks the names of one source, in which a list may be given item by item.
    pub(in crate::http) fn gather<N: AsRef<str>>(
        pairs: impl IntoIterator<Item = (N, Value)>,
        params: Params,
    ) -> Result<Self, Problem> {
        let mut arguments = Self::default();
        for (name, value) in pairs {
            if let Some(param) = look_up(name.as_ref(), params)?.filter(|_| !value.is_null()) {
                arguments.add(param, value)?;
            }
        }
        match arguments.0.iter().find(|(name, value)| bytes(value) > LONGEST_VALUE && !gives_game(name)) {
            Some((name, _)) => {
                let detail = format!("{name} can be at most {} kB long.", LONGEST_VALUE >> 10);
                Err(Problem::new(Code::LimitExceeded, detail).about(name))
            }
            None => Ok(arguments),
        }
    }

    /// Adds each of `defaults` that is among `params` and was not given.
    pub(in crate::http) fn fall_back_on<'a>(
        &mut self,
        defaults: &Self,
        params: impl Iterator<Item = &'a Param>,
    ) {
        for param in params {
            if let Some(value) = defaults.get(param).filter(|_| !self.has(param)) {
                self.0.push((param.name, value.clone()));
            }
        }
    }

    /// Reads every number, flag and choice, to find a fault before any is needed.
    pub(in crate::http) fn check(&self, params: Params) -> Result<(), Problem> {
        params::each(params).try_for_each(|param| match param.kind {
            Kind::Flag => self.flag(param).map(drop),
            params::COLOR => self.color(param).map(drop),
            Kind::Choice(_) => self.choice(param).map(drop),
            _ => self.count(param).map(drop),
        })
    }

    /// Roughly how much text there is to read.
    pub(in crate::http) fn bytes(&self) -> usize {
        self.0.iter().map(|(_, value)| bytes(value)).sum()
    }

    /// Frees the text of the game, once that has been read.
    pub(in crate::http) fn forget_game(&mut self) {
        self.0.retain(|(name, _)| !gives_game(name));
    }

    pub(in crate::http) fn has(&self, param: &Param) -> bool {
        self.get(param).is_some()
    }

    fn add(&mut self, param: &Param, value: Value) -> Result<(), Problem> {
        if !matches!(param.kind, Kind::Move | Kind::Moves) {
            return self.set(param.name, value);
        }
        let items = if let Value::Array(items) = value { items } else { vec![value] };
        match self.0.iter_mut().find(|(name, _)| *name == param.name) {
            Some((_, Value::Array(earlier))) => earlier.extend(items),
            _ => self.0.push((param.name, items.into())),
        }
        Ok(())
    }

    fn set(&mut self, name: &'static str, value: Value) -> Result<(), Problem> {
        match self.0.iter().find(|(given, _)| *given == name) {
            Some((_, earlier)) if plain_text(earlier) != plain_text(&value) => {
                let detail = format!("{name} is given twice, with different values.");
                return Err(Problem::new(Code::InvalidParameter, detail).about(name));
            }
            Some(_) => {}
            None => self.0.push((name, value)),
        }
        Ok(())
    }

    fn get(&self, param: &Param) -> Option<&Value> {
        self.0.iter().find(|(name, _)| *name == param.name).map(|(_, value)| value)
    }

    pub(in crate::http) fn list(&self, param: &Param) -> &[Value] {
        self.get(param).and_then(Value::as_array).map_or(&[], Vec::as_slice)
    }

    /// A string as it was sent. An array of strings, such as a listing's entries, is their lines.
    pub(in crate::http) fn text(&self, param: &Param) -> Result<Option<Cow<'_, str>>, Problem> {
        let Some(value) = self.get(param) else { return Ok(None) };
        let lines = |items: &Vec<Value>| {
            Some(items.iter().map(Value::as_str).collect::<Option<Vec<_>>>()?.join("\n"))
        };
        let text = value.as_str().map(Cow::from).or_else(|| Some(lines(value.as_array()?)?.into()));
        text.map(Some).ok_or_else(|| wrong(param, "a string", &plain_text(value)))
    }

    /// A short value of any JSON type, as bare lower-case text.
    pub(in crate::http) fn word(&self, param: &Param) -> Option<String> {
        self.get(param).map(|value| plain_text(value).to_lowercase())
    }

    pub(in crate::http) fn choice(&self, param: &Param) -> Result<Option<&'static str>, Problem> {
        let (Some(value), Kind::Choice(choices)) = (self.get(param), param.kind) else { return Ok(None) };
        let find = |word: &str| choices.iter().copied().find(|&choice| choice == word);
        let word = || plain_text(value).to_lowercase();
        let choice = value.as_str().and_then(find).or_else(|| find(&word()));
        choice.map(Some).ok_or_else(|| wrong(param, &choices.join(" or "), &word()))
    }

    /// Takes FEN's `w` and `b` too.
    pub(in crate::http) fn color(&self, param: &Param) -> Result<Option<Color>, Problem> {
        match self.word(param).as_deref() {
            None => Ok(None),
            Some("white" | "w") => Ok(Some(Color::White)),
            Some("black" | "b") => Ok(Some(Color::Black)),
            Some(word) => Err(wrong(param, "white or black", word)),
        }
    }

    pub(in crate::http) fn flag(&self, param: &Param) -> Result<bool, Problem> {
        match self.word(param).as_deref() {
            None | Some("false" | "0" | "no" | "off") => Ok(false),
            // A bare `?fresh` has an empty value.
            Some("true" | "1" | "yes" | "on" | "") => Ok(true),
            Some(word) => Err(wrong(param, "true or false", word)),
        }
    }

    pub(in crate::http) fn count(&self, param: &Param) -> Result<Option<u64>, Problem> {
        let Kind::Count { least, most, required } = param.kind else { return Ok(None) };
        let Some(word) = self.word(param) else {
            return if required {
                Err(Problem::invalid(param, format!("{} is required.", param.name)))
            } else {
                Ok(None)
            };
        };
        // Read as a float, since JSON writers send `1e6` and `8.0`. `1.000` may mean a thousand.
        let grouped = word.split_once('.').is_some_and(|(_, fraction)| fraction == "000");
        match word.parse::<f64>().ok().filter(|number| number.fract() == 0.0 && !grouped) {
            Some(number) if number > most as f64 => {
                let detail = format!("{} can be at most {most}, not {}.", param.name, quoted(&word));
                Err(Problem::new(Code::LimitExceeded, detail).about(param.name))
            }
            Some(number) if number >= least as f64 => Ok(Some(number as u64)),
            _ => Err(wrong(param, &format!("a whole number from {least} to {most}"), &word)),
        }
    }
}

pub(super) fn plain_text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), |text| text::unwrapped(&text::plain(text)).to_owned())
}

/// JSON's parser has bounded the depth.
pub(in crate::http) fn bytes(value: &Value) -> usize {
    match value {
        Value::String(text) => text.len() + 1,
        Value::Array(items) => items.iter().map(bytes).sum::<usize>() + 1,
        Value::Object(members) => {
            members.iter().map(|(name, member)| name.len() + bytes(member)).sum::<usize>() + 8 * OBJECT_WEIGHT
        }
        _ => 1,
    }
}

fn gives_game(name: &str) -> bool {
    [params::FEN, params::LISTING, params::PGN, params::MOVES].iter().any(|param| param.name == name)
}

fn wrong(param: &Param, expected: &str, given: &str) -> Problem {
    Problem::invalid(param, format!("{} must be {expected}, not {}.", param.name, quoted(given)))
}

/// The parameter that `name` means, or `None` for the cache buster `_`.
fn look_up(name: &str, params: Params) -> Result<Option<&'static Param>, Problem> {
    let known = || params::each(params);
    if let Some(param) = known().find(|param| param.name == name) {
        return Ok(Some(param));
    }
    let name: String = text::unwrapped(&text::plain(name)).chars().take(LONGEST_NAME).collect();
    // jQuery and axios write a list's items as `moves[]`.
    let bare = name.strip_suffix("[]").unwrap_or(&name).to_ascii_lowercase();

    let param = known().find(|param| param.name == bare);
    if param.is_some() || bare == "_" {
        return Ok(param);
    }
    let names = known().map(|param| param.name).collect::<Vec<_>>().join(", ");
    let nearest = known().map(|param| param.name).min_by_key(|known| strsim::osa_distance(known, &bare));
    let nearest = nearest.unwrap_or_default();
    let detail =
        format!("There is no parameter {}. Did you mean {nearest}? The route takes {names}.", quoted(&name));
    Err(Problem::new(Code::InvalidParameter, detail).about(&name))
}
