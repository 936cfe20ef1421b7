//! A tool's answer, as text and as structured content.
//!
//! Some assistants show a model only the text, and others only the structured content. So each holds every fact,
//! and holds it once.

use base64::prelude::{BASE64_STANDARD, Engine};
use rmcp::model::{CallToolResult, ContentBlock, JsonObject};
use serde::Serialize;
use serde_json::json;

#[derive(Default)]
pub(super) struct Reply {
    lines: Vec<String>,
    /// The lines that no field stands for. They are the structured content's `text`.
    prose: Vec<String>,
    fields: JsonObject,
    png: Option<Vec<u8>>,
}

impl Reply {
    /// Adds sentences to both forms.
    pub(super) fn say(&mut self, sentences: impl Into<String>) {
        let sentences = sentences.into();
        self.lines.push(sentences.clone());
        self.prose.push(sentences);
    }

    /// Adds a fact: `line` to the text, and `value` to the structured content.
    pub(super) fn fact(&mut self, name: &str, value: impl Serialize, line: impl Into<String>) {
        self.lines.push(line.into());
        self.field(name, value);
    }

    /// Adds to the structured content what a program would otherwise have to read out of a sentence.
    pub(super) fn field(&mut self, name: &str, value: impl Serialize) {
        self.fields.insert(name.into(), json!(value));
    }

    pub(super) fn with_png(self, png: Vec<u8>) -> Self {
        Self { png: Some(png), ..self }
    }
}

impl Extend<String> for Reply {
    fn extend<I: IntoIterator<Item = String>>(&mut self, sentences: I) {
        sentences.into_iter().for_each(|sentences| self.say(sentences));
    }
}

impl From<Reply> for CallToolResult {
    fn from(Reply { lines, prose, mut fields, png }: Reply) -> Self {
        let text = ContentBlock::text(lines.join("\n"));
        // Given structured content, several assistants drop the image.
        if let Some(png) = png {
            return Self::success(vec![text, ContentBlock::image(BASE64_STANDARD.encode(png), "image/png")]);
        }
        if !prose.is_empty() {
            fields.insert("text".into(), prose.join("\n").into());
        }
        let mut result = Self::success(vec![text]);
        result.structured_content = Some(fields.into());
        result
    }
}
