//! The tools for assistants.

mod games;
mod positions;
mod protocol;
mod puzzles;
mod reviews;
mod turns;

use serde_json::{Value, json};

use crate::client::{Pending, Response, Server};

const HEADERS: [&str; 2] = ["Content-Type: application/json", "Accept: application/json, text/event-stream"];

fn message(method: &str, params: Value) -> Value {
    json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
}

fn begin(server: &Server, headers: &[&str], message: &Value) -> Pending {
    server.begin("POST", "/mcp", &[&HEADERS, headers].concat(), message.to_string().as_bytes())
}

fn list_tools(server: &Server, headers: &[&str]) -> Response {
    begin(server, headers, &message("tools/list", json!({}))).finish()
}

/// What a tool gave.
pub struct Outcome {
    pub text: String,
    result: Value,
}

/// `call` has the tool's `name` and `arguments`.
pub fn outcome(server: &Server, call: Value) -> Outcome {
    let result = begin(server, &[], &message("tools/call", call)).finish().ok()["result"].take();
    Outcome { text: result["content"][0]["text"].as_str().unwrap().into(), result }
}

#[track_caller]
fn call(server: &Server, name: &str, arguments: Value) -> Outcome {
    let outcome = outcome(server, json!({"name": name, "arguments": arguments}));
    assert_eq!(outcome.result["isError"], false, "{}", outcome.text);
    outcome
}

#[track_caller]
fn refusal(server: &Server, name: &str, arguments: Value) -> Outcome {
    let outcome = outcome(server, json!({"name": name, "arguments": arguments}));
    assert_eq!(outcome.result["isError"], true, "{}", outcome.text);
    outcome
}

impl Outcome {
    fn fields(&self) -> &Value {
        &self.result["structuredContent"]
    }

    #[track_caller]
    fn says(&self, phrases: &[&str]) -> &Self {
        for phrase in phrases {
            assert!(self.text.contains(phrase), "no {phrase:?} in:\n{}", self.text);
        }
        self
    }

    /// Neither as text nor as structured content.
    #[track_caller]
    fn never_says(&self, phrase: &str) -> &Self {
        assert!(!self.result.to_string().contains(phrase), "{phrase:?} is in:\n{}", self.result);
        self
    }

    /// A model is shown one form or the other.
    #[track_caller]
    fn is_shorter_than(&self, characters: usize) -> &Self {
        let longest = self.text.len().max(self.fields().to_string().len());
        assert!(longest < characters, "{longest} characters:\n{}", self.text);
        self
    }
}
