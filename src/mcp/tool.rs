//! What a tool is. Its type holds its arguments, and their doc comments are what a model reads of them.

use futures_util::future::BoxFuture;
use rmcp::RoleServer;
use rmcp::model::{self, JsonObject, ProgressNotificationParam, ToolAnnotations};
use rmcp::service::RequestContext;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use utoipa::ToSchema;

use super::reply::Reply;
use crate::api::{Arguments, Problem, ProgressAnswer, schema};
use crate::service::Service;

pub(super) trait Tool: DeserializeOwned + ToSchema + Send + 'static {
    const NAME: &str;
    const TITLE: &str;
    /// When to use it, and what it answers.
    const DESCRIPTION: &str;

    fn call(self, call: Call<'_>) -> impl Future<Output = Result<Reply, Problem>> + Send;
}

/// What a tool may use.
#[derive(Clone, Copy)]
pub(super) struct Call<'a> {
    pub(super) service: &'a Service,
    pub(super) context: &'a RequestContext<RoleServer>,
}

impl Call<'_> {
    /// Tells a client that asked for progress.
    pub(super) async fn report(self, ProgressAnswer { done, total }: ProgressAnswer) {
        let Some(token) = self.context.meta.get_progress_token() else { return };
        let progress = ProgressNotificationParam::new(token, done as f64)
            .with_total(total as f64)
            .with_message(format!("{done} of {total} positions searched"));
        // If the client has left, the call is about to be cancelled.
        drop(self.context.peer.notify_progress(progress).await);
    }
}

/// A tool, less its type.
pub(super) struct Entry {
    pub(super) name: &'static str,
    pub(super) definition: model::Tool,
    pub(super) run: fn(Call<'_>, JsonObject) -> BoxFuture<'_, Result<Reply, Problem>>,
}

impl Entry {
    pub(super) fn of<T: Tool>() -> Self {
        let annotations = ToolAnnotations::new().read_only(true).open_world(false);
        Self {
            name: T::NAME,
            definition: model::Tool::new(T::NAME, T::DESCRIPTION, input_schema::<T>())
                .with_title(T::TITLE)
                .annotate(annotations),
            run: |call, arguments| {
                // Some models fill in every argument, and leave empty those that they do not mean.
                let is_empty = |value: &Value| {
                    value.as_str().is_some_and(|text| text.trim().is_empty()) || *value == json!([])
                };
                let given = arguments.into_iter().filter(move |(_, value)| !is_empty(value));
                let tool = Arguments::<T>::new(given).and_then(|arguments| arguments.parse());
                Box::pin(async move { tool?.call(call).await })
            },
        }
    }
}

/// A flat object with no references, which every assistant takes, and with only what is worth a model's context.
fn input_schema<T: ToSchema>() -> JsonObject {
    const KEPT: [&str; 6] = ["type", "description", "enum", "items", "minimum", "maximum"];
    let components = schema::components::<T>();
    let property = |(name, property)| {
        let (own, resolved) = (json!(property), json!(schema::resolve(&property, &components)));
        let mut kept: JsonObject = KEPT
            .into_iter()
            .filter_map(|key| Some((key.into(), own.get(key).or(resolved.get(key))?.clone())))
            .collect();
        // The bounds of a count that only has to fit its type say nothing.
        kept.retain(|key, value| key != "maximum" || value.as_f64() < Some(1e6));
        if let Some(Value::String(description)) = kept.get_mut("description") {
            *description = description.replace('\n', " ");
        }
        (name, Value::from(kept))
    };
    let properties: JsonObject =
        schema::flatten(&T::schema(), &components).properties.into_iter().map(property).collect();
    JsonObject::from_iter([("type".into(), "object".into()), ("properties".into(), properties.into())])
}
