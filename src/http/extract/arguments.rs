//! Names and values, checked against a request type's parameters.

use std::marker::PhantomData;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::de::value::MapDeserializer;
use serde_json::Value;
use utoipa::ToSchema;

use super::parameter::{self, Parameter, plain_text};
use super::suggest;
use crate::chess::notation::text;
use crate::http::problem::{Code, Problem};

/// No parameter's name is nearly this long, and measuring the distance to a huge one is slow.
const LONGEST_NAME: usize = 40;
/// Of any parameter but those that give the game. Every legal move, as the objects of an answer, fits.
const LONGEST_VALUE: usize = 96 << 10;
/// What an object takes in memory beyond its text.
const OBJECT_BYTES: usize = 80;
/// The ways to give a position.
const POSITIONS: [&str; 3] = ["fen", "listing", "pgn"];

/// Names and values as they were sent.
pub(in crate::http) type Pairs = Vec<(String, Value)>;

/// The values that were given for a `T`, each with the index of its parameter.
pub(in crate::http) struct Arguments<T> {
    parameters: Arc<[Parameter]>,
    values: Vec<(usize, Value)>,
    request: PhantomData<fn() -> T>,
}

impl<T: ToSchema + 'static> Arguments<T> {
    /// Checks the names of one source, in which a list may be given item by item.
    pub(in crate::http) fn gather(
        pairs: impl IntoIterator<Item = (impl AsRef<str>, Value)>,
    ) -> Result<Self, Problem> {
        let mut arguments =
            Self { parameters: parameter::of::<T>(), values: Vec::new(), request: PhantomData };
        for (name, value) in pairs {
            if let Some(index) = look_up(name.as_ref(), &arguments.parameters)?.filter(|_| !value.is_null()) {
                arguments.add(index, value)?;
            }
        }
        let gives_game = |name: &str| name == "moves" || POSITIONS.contains(&name);
        let is_too_long =
            |&(name, value): &(&str, &Value)| text_bytes(value) > LONGEST_VALUE && !gives_game(name);
        if let Some((name, _)) = arguments.named().find(is_too_long) {
            let detail = format!("{name} can be at most {} kB long.", LONGEST_VALUE >> 10);
            return Err(Problem::new(Code::LimitExceeded, detail).about(name));
        }
        Ok(arguments)
    }

    /// Joins the query's and the body's, which must not disagree.
    pub(super) fn merge(mut self, other: Self) -> Result<Self, Problem> {
        other.values.into_iter().try_for_each(|(index, value)| self.set(index, value))?;
        Ok(self)
    }

    /// Adds each of `defaults` that a `T` takes and was not given. A position that was given replaces
    /// the default one, in whichever notation each is.
    pub(in crate::http) fn or(mut self, defaults: &Pairs) -> Self {
        let has_position = self.named().any(|(name, _)| POSITIONS.contains(&name));
        for (name, value) in defaults {
            if let Some(index) = self.parameters.iter().position(|parameter| parameter.name == *name)
                && self.values.iter().all(|&(given, _)| given != index)
                && !(has_position && POSITIONS.contains(&name.as_str()))
            {
                self.values.push((index, value.clone()));
            }
        }
        self
    }

    /// The values under their proper names, once each has been checked.
    pub(in crate::http) fn into_pairs(self) -> Result<Pairs, Problem> {
        Ok(cleaned(&self.parameters, self.values)?
            .into_iter()
            .map(|(name, value)| (name.into(), value))
            .collect())
    }

    pub(in crate::http) fn parse(self) -> Result<T, Problem>
    where
        T: DeserializeOwned,
    {
        let pairs = cleaned(&self.parameters, self.values)?;
        let is_missing = |parameter: &&Parameter| {
            parameter.required && pairs.iter().all(|(name, _)| *name != parameter.name)
        };
        if let Some(Parameter { name, .. }) = self.parameters.iter().find(is_missing) {
            return Err(Problem::invalid(name, format!("{name} is required.")));
        }
        T::deserialize(MapDeserializer::new(pairs.into_iter()))
            .map_err(|fault: serde_json::Error| Problem::new(Code::InvalidParameter, fault))
    }

    fn named(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.values.iter().map(|(index, value)| (self.parameters[*index].name.as_str(), value))
    }

    fn add(&mut self, index: usize, value: Value) -> Result<(), Problem> {
        if !self.parameters[index].is_list() {
            return self.set(index, value);
        }
        let items = if let Value::Array(items) = value { items } else { vec![value] };
        match self.values.iter_mut().find(|(given, _)| *given == index) {
            Some((_, Value::Array(earlier))) => earlier.extend(items),
            _ => self.values.push((index, items.into())),
        }
        Ok(())
    }

    fn set(&mut self, index: usize, value: Value) -> Result<(), Problem> {
        match self.values.iter().find(|(given, _)| *given == index) {
            Some((_, earlier)) if plain_text(earlier) != plain_text(&value) => {
                let name = &self.parameters[index].name;
                return Err(Problem::invalid(name, format!("{name} is given twice, with different values.")));
            }
            Some(_) => {}
            None => self.values.push((index, value)),
        }
        Ok(())
    }
}

fn cleaned(parameters: &[Parameter], values: Vec<(usize, Value)>) -> Result<Vec<(&str, Value)>, Problem> {
    let clean =
        |(index, value): (usize, Value)| Ok((&*parameters[index].name, parameters[index].clean(value)?));
    values.into_iter().map(clean).collect()
}

/// Roughly how much text `value` holds. JSON's parser has bounded the depth.
pub(in crate::http) fn text_bytes(value: &Value) -> usize {
    match value {
        Value::String(text) => text.len() + 1,
        Value::Array(items) => items.iter().map(text_bytes).sum::<usize>() + 1,
        Value::Object(members) => {
            members.iter().map(|(name, member)| name.len() + text_bytes(member)).sum::<usize>() + OBJECT_BYTES
        }
        _ => 1,
    }
}

/// The index of the parameter that `name` means, or `None` for the cache buster `_`.
fn look_up(name: &str, parameters: &[Parameter]) -> Result<Option<usize>, Problem> {
    let find = |name: &str| parameters.iter().position(|parameter| parameter.name == name);
    if let Some(index) = find(name) {
        return Ok(Some(index));
    }
    let name: String = text::bare(name).chars().take(LONGEST_NAME).collect();
    // jQuery and axios write a list's items as `moves[]`.
    let bare = name.strip_suffix("[]").unwrap_or(&name).to_ascii_lowercase();
    match find(&bare) {
        None if bare != "_" => {
            let known: Vec<_> = parameters.iter().map(|parameter| parameter.name.as_str()).collect();
            let hint = suggest::parameter(&bare, &known).map(|meant| format!(" Did you mean {meant}?"));
            let (hint, known) = (hint.unwrap_or_default(), known.join(", "));
            let detail =
                format!("There is no parameter {}.{hint} The route takes {known}.", text::quoted(&name));
            Err(Problem::invalid(&name, detail))
        }
        index => Ok(index),
    }
}
