//! One parameter, and the ways that people write a value of its type.

use std::any::TypeId;
use std::cell::RefCell;
use std::sync::Arc;

use foldhash::HashMap;
use serde_json::Value;
use utoipa::ToSchema;
use utoipa::openapi::schema::SchemaType;
use utoipa::openapi::{Object, RefOr, Schema, SchemaFormat, Type};

use crate::chess::notation::text::{self, quoted};
use crate::http::problem::{Code, Problem};
use crate::http::schema;

/// The largest whole number that JSON carries everywhere.
const LARGEST_NUMBER: f64 = ((1u64 << 53) - 1) as f64;
/// These are points on a scale, so one too high is no more past a limit than one too low.
const SCALES: [&str; 2] = ["level", "elo"];

pub(super) struct Parameter {
    pub(super) name: String,
    pub(super) required: bool,
    kind: Kind,
}

enum Kind {
    Text,
    /// A square's name or number.
    Square,
    Choice(Vec<String>),
    Flag,
    Number {
        least: f64,
        most: f64,
        meaning: String,
    },
    /// Moves or the like, which may be given item by item.
    List,
}

/// The parameters of a `T`.
pub(super) fn of<T: ToSchema + 'static>() -> Arc<[Parameter]> {
    thread_local!(static KNOWN: RefCell<HashMap<TypeId, Arc<[Parameter]>>> = RefCell::default());
    let read = || {
        let components = schema::components::<T>();
        let Object { properties, required, .. } = schema::flatten(&T::schema(), &components);
        let parameter = |(name, schema)| Parameter {
            kind: Kind::of(&schema, &components),
            required: required.contains(&name),
            name,
        };
        properties.into_iter().map(parameter).collect()
    };
    KNOWN.with_borrow_mut(|known| known.entry(TypeId::of::<T>()).or_insert_with(read).clone())
}

impl Kind {
    fn of(parameter: &RefOr<Schema>, components: &schema::Components) -> Self {
        let Some(Schema::Object(object)) = schema::resolve(parameter, components) else { return Self::List };
        let bound = |number| serde_json::to_value(number).ok()?.as_f64();
        match object {
            Object { format: Some(SchemaFormat::Custom(format)), .. } if format == "move" => Self::List,
            Object { format: Some(SchemaFormat::Custom(format)), .. } if format == "square" => Self::Square,
            Object { enum_values: Some(choices), .. } => {
                Self::Choice(choices.iter().filter_map(Value::as_str).map(String::from).collect())
            }
            Object { schema_type: SchemaType::Type(Type::Boolean), .. } => Self::Flag,
            Object { schema_type: SchemaType::Type(Type::Integer), minimum, maximum, .. } => Self::Number {
                least: bound(minimum).unwrap_or(-LARGEST_NUMBER),
                most: bound(maximum).unwrap_or(LARGEST_NUMBER),
                meaning: meaning(schema::description(parameter).unwrap_or_default()),
            },
            _ => Self::Text,
        }
    }
}

/// The first clause of a number's doc comment, which gives its unit, as a sentence for an error.
fn meaning(description: &str) -> String {
    let mut clause = description.split(['.', ';']).next().unwrap_or_default().chars();
    let first = clause.next().map(|first| first.to_lowercase());
    first.map(|first| format!(" It is {first}{}.", clause.as_str().replace(['\n'], " "))).unwrap_or_default()
}

impl Parameter {
    pub(super) fn is_list(&self) -> bool {
        matches!(self.kind, Kind::List)
    }

    /// `value` as the JSON type that the schema gives.
    pub(super) fn clean(&self, value: Value) -> Result<Value, Problem> {
        match (&self.kind, value) {
            (Kind::List, value) | (Kind::Text, value @ Value::String(_)) => Ok(value),
            // An array of strings, such as a listing's entries, is their lines.
            (Kind::Text, value) => {
                let lines = value.as_array().and_then(|items| items.iter().map(Value::as_str).collect());
                let text = lines.map(|lines: Vec<_>| lines.join("\n").into());
                text.ok_or_else(|| self.wrong("a string", &plain_text(&value), ""))
            }
            (Kind::Square, value) => Ok(word(&value).into()),
            (Kind::Choice(choices), value) if choices.iter().any(|choice| value == **choice) => Ok(value),
            (Kind::Choice(choices), value) => self.choice(choices, &word(&value)),
            (Kind::Flag, value) => self.flag(&word(&value)),
            (Kind::Number { least, most, meaning }, value) => {
                self.number(*least, *most, meaning, &word(&value))
            }
        }
    }

    fn choice(&self, choices: &[String], word: &str) -> Result<Value, Problem> {
        // As in a FEN.
        let meant = [("w", "white"), ("b", "black")].into_iter().find(|&(short, _)| short == word);
        let meant = meant.map_or(word, |(_, long)| long);
        let choice = choices.iter().find(|&choice| choice == meant);
        choice.map(|choice| choice.as_str().into()).ok_or_else(|| self.wrong(&choices.join(" or "), word, ""))
    }

    fn flag(&self, word: &str) -> Result<Value, Problem> {
        match word {
            "false" | "0" | "no" | "off" => Ok(false.into()),
            "true" | "1" | "yes" | "on" => Ok(true.into()),
            // A bare `?fresh` is true, but a form's empty field must not end a game.
            "" if self.name != "agreed" => Ok(true.into()),
            _ => Err(self.wrong("true or false", word, "")),
        }
    }

    fn number(&self, least: f64, most: f64, meaning: &str, word: &str) -> Result<Value, Problem> {
        // Read as a float, since JSON writers send `1e6` and `8.0`. `1.000` may mean a thousand.
        let grouped = word.split_once('.').is_some_and(|(_, fraction)| fraction == "000");
        match word.parse::<f64>().ok().filter(|number| number.fract() == 0.0 && !grouped) {
            Some(number) if (least..=most).contains(&number) => Ok((number as i64).into()),
            Some(number) if number > most && !SCALES.contains(&self.name.as_str()) => {
                let detail = format!("{} can be at most {most}, not {}.{meaning}", self.name, quoted(word));
                Err(Problem::new(Code::LimitExceeded, detail).about(&self.name))
            }
            _ if most == LARGEST_NUMBER => {
                Err(self.wrong(&format!("a whole number from {least} up"), word, meaning))
            }
            _ => Err(self.wrong(&format!("a whole number from {least} to {most}"), word, meaning)),
        }
    }

    fn wrong(&self, expected: &str, given: &str, note: &str) -> Problem {
        Problem::invalid(
            &self.name,
            format!("{} must be {expected}, not {}.{note}", self.name, quoted(given)),
        )
    }
}

/// A value of any JSON type as bare text.
pub(super) fn plain_text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), text::bare)
}

fn word(value: &Value) -> String {
    plain_text(value).to_lowercase()
}
