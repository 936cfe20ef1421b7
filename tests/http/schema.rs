//! Checking an answer against the OpenAPI file. It is stricter than JSON Schema: every field must be described.

use std::sync::LazyLock;

use serde_json::{Value, json};

pub const COMMITTED: &str = include_str!("../../openapi/openapi.json");

pub fn specification() -> &'static Value {
    static PARSED: LazyLock<Value> = LazyLock::new(|| serde_json::from_str(COMMITTED).unwrap());
    &PARSED
}

pub fn members(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

/// That `answer` is what the file promises of a success at `path`.
#[track_caller]
pub fn assert_described(path: &str, answer: &Value) {
    let schema =
        &specification()["paths"][path]["post"]["responses"]["200"]["content"]["application/json"]["schema"];
    assert_eq!(check(schema, answer, path), Ok(()));
}

/// `schema`, and all that it refers to or is made of.
fn parts(schema: &Value) -> Vec<&Value> {
    match schema["$ref"].as_str() {
        Some(reference) => parts(specification().pointer(&reference[1..]).unwrap()),
        None => items(&schema["allOf"]).flat_map(parts).chain([schema]).collect(),
    }
}

fn check(schema: &Value, value: &Value, place: &str) -> Result<(), String> {
    let parts = parts(schema);
    if let Some(choice) = parts.iter().find(|part| part["oneOf"].is_array()) {
        return items(&choice["oneOf"]).map(|option| check(option, value, place)).reduce(Result::or).unwrap();
    }
    let kinds: &[&str] = match value {
        Value::Null => &["null"],
        Value::Bool(_) => &["boolean"],
        Value::Number(number) if number.is_f64() => &["number"],
        Value::Number(_) => &["number", "integer"],
        Value::String(_) => &["string"],
        Value::Array(_) => &["array"],
        Value::Object(_) => &["object"],
    };
    for part in &parts {
        let mut allowed = items(&part["type"]).chain([&part["type"]]);
        if (!part["type"].is_null() && !allowed.any(|allowed| kinds.iter().any(|kind| allowed == kind)))
            || part["enum"].as_array().is_some_and(|choices| !choices.contains(value))
        {
            return Err(format!("{place} cannot be {value}"));
        }
        if let Some(name) = items(&part["required"]).find(|name| value.get(name.as_str().unwrap()).is_none())
        {
            return Err(format!("{place} lacks {name}"));
        }
        items(value).try_for_each(|item| check(&part["items"], item, &format!("{place}[]")))?;
    }
    members(value).try_for_each(|(name, member)| {
        let described =
            parts.iter().find_map(|part| part["properties"].get(name).or(part.get("additionalProperties")));
        check(
            described.ok_or(format!("{place}.{name} is not described"))?,
            member,
            &format!("{place}.{name}"),
        )
    })
}

#[test]
fn a_missing_an_undescribed_and_a_mistyped_field_are_each_found() {
    let schema = json!({"$ref": "#/components/schemas/PerftAnswer"});
    let good = json!({"fen": "", "turn": "white", "nodes": 1, "divide": {"e2e4": 1}, "time_ms": 0});
    assert_eq!(check(&schema, &good, ""), Ok(()));
    for (name, value) in [("turn", json!("red")), ("divide", json!({"e2e4": "1"})), ("extra", json!(1))] {
        let mut bad = good.clone();
        bad[name] = value;
        assert!(check(&schema, &bad, "").is_err(), "{name}");
    }
    assert!(check(&schema, &json!({"fen": ""}), "").is_err());
}
