//! Names and values, checked against a request's parameters. serde's `flatten` cannot tell an unknown or
//! repeated name, nor which parameter failed, so every door passes through here.

use std::any::TypeId;
use std::cell::RefCell;
use std::marker::PhantomData;
use std::sync::Arc;

use autochess_core::scalars::{OVER_LIMIT, plain_text};
use foldhash::HashMap;
use serde::de::DeserializeOwned;
use serde::de::value::MapDeserializer;
use serde_json::Value;
use utoipa::ToSchema;
use utoipa::openapi::{RefOr, Schema};

use super::suggest;
use crate::api::problem::{Code, Problem};
use crate::api::schema;
use crate::chess::notation::text;

/// Of any parameter but those that give the game. Every legal move, as the objects of an answer, fits.
const LONGEST_VALUE: usize = 96 << 10;
/// What an object takes in memory beyond its text.
const OBJECT_BYTES: usize = 80;
/// The ways to give a position.
const POSITIONS: [&str; 3] = ["fen", "listing", "pgn"];

/// Names and values as they were sent.
pub(crate) type Pairs = Vec<(String, Value)>;

struct Parameter {
    name: String,
    /// Whether it may be given item by item.
    is_list: bool,
}

fn parameters_of<T: ToSchema + 'static>() -> Arc<[Parameter]> {
    thread_local!(static KNOWN: RefCell<HashMap<TypeId, Arc<[Parameter]>>> = RefCell::default());
    let list = || {
        let properties = schema::flatten(&T::schema(), &schema::components::<T>()).properties.into_iter();
        properties
            .map(|(name, schema)| Parameter { name, is_list: matches!(schema, RefOr::T(Schema::Array(_))) })
            .collect()
    };
    KNOWN.with_borrow_mut(|known| known.entry(TypeId::of::<T>()).or_insert_with(list).clone())
}

/// The values that were given for a `T`, each with the index of its parameter.
pub(crate) struct Arguments<T> {
    parameters: Arc<[Parameter]>,
    values: Vec<(usize, Value)>,
    request: PhantomData<fn() -> T>,
}

impl<T: DeserializeOwned + ToSchema + 'static> Arguments<T> {
    /// Checks the names of one source, such as a query or a body.
    pub(crate) fn new(pairs: impl IntoIterator<Item = (impl AsRef<str>, Value)>) -> Result<Self, Problem> {
        let mut arguments =
            Self { parameters: parameters_of::<T>(), values: Vec::new(), request: PhantomData };
        for (name, value) in pairs {
            if let Some(index) = look_up(name.as_ref(), &arguments.parameters)?.filter(|_| !value.is_null()) {
                arguments.add(index, value)?;
            }
        }
        let gives_game = |name: &str| name == "moves" || POSITIONS.contains(&name);
        let is_too_long =
            |&(name, value): &(&str, &Value)| text_bytes(value) > LONGEST_VALUE && !gives_game(name);
        if let Some((name, _)) = arguments.named().find(is_too_long) {
            let detail = format!("{name} {OVER_LIMIT} {} kB long.", LONGEST_VALUE >> 10);
            return Err(Problem::new(Code::LimitExceeded, detail).about(name));
        }
        Ok(arguments)
    }

    /// Whether `name` is one of the parameters.
    pub(crate) fn takes(name: &str) -> bool {
        look_up(name, &parameters_of::<T>()).is_ok()
    }

    /// Joins two sources, which must not disagree.
    pub(crate) fn merge(mut self, other: Self) -> Result<Self, Problem> {
        other.values.into_iter().try_for_each(|(index, value)| self.set(index, value))?;
        Ok(self)
    }

    /// Adds each of `defaults` that a `T` takes and was not given. A position that was given replaces
    /// the default one, in whichever notation each is.
    pub(crate) fn or<U: DeserializeOwned + ToSchema + 'static>(mut self, defaults: &Arguments<U>) -> Self {
        let has_position = self.named().any(|(name, _)| POSITIONS.contains(&name));
        for (name, value) in defaults.named() {
            if let Some(index) = self.parameters.iter().position(|parameter| parameter.name == name)
                && self.values.iter().all(|&(given, _)| given != index)
                && !(has_position && POSITIONS.contains(&name))
            {
                self.values.push((index, value.clone()));
            }
        }
        self
    }

    /// Every field of a `T` must have a default, so that a value that fails can be found by trying each alone.
    pub(crate) fn parse(&self) -> Result<T, Problem> {
        let read =
            |pairs: &mut dyn Iterator<Item = (&str, &Value)>| T::deserialize(MapDeserializer::new(pairs));
        read(&mut self.named()).map_err(|error: serde_json::Error| {
            let failed = self
                .named()
                .find_map(|pair| Some((pair.0, read(&mut [pair].into_iter()).err()?.to_string())));
            let Some((name, cause)) = failed else { return Problem::new(Code::InvalidParameter, error) };
            let code =
                if cause.starts_with(OVER_LIMIT) { Code::LimitExceeded } else { Code::InvalidParameter };
            Problem::new(code, format!("{name} {cause}")).about(name)
        })
    }

    fn named(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.values.iter().map(|(index, value)| (self.parameters[*index].name.as_str(), value))
    }

    fn add(&mut self, index: usize, value: Value) -> Result<(), Problem> {
        if !self.parameters[index].is_list {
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

/// Roughly how much text `value` holds. JSON's parser has bounded the depth.
fn text_bytes(value: &Value) -> usize {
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
    let name: String = text::bare(name).chars().take(suggest::LONGEST_NAME).collect();
    // jQuery and axios write a list's items as `moves[]`.
    let bare = name.strip_suffix("[]").unwrap_or(&name).to_ascii_lowercase();
    match find(&bare) {
        None if bare != "_" => {
            let known: Vec<_> = parameters.iter().map(|parameter| parameter.name.as_str()).collect();
            let hint = suggest::parameter(&bare, &known).map(|meant| format!(" Did you mean {meant}?"));
            let (hint, known) = (hint.unwrap_or_default(), known.join(", "));
            let detail =
                format!("There is no parameter {}.{hint} The parameters are {known}.", text::quoted(&name));
            Err(Problem::invalid(&name, detail))
        }
        index => Ok(index),
    }
}
