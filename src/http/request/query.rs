//! Queries and forms.

use std::borrow::Cow;

use serde_json::Value;

/// The names and values of `application/x-www-form-urlencoded` text.
pub(super) fn form_pairs(form: &str) -> impl Iterator<Item = (Cow<'_, str>, Value)> {
    form_urlencoded::parse(form.as_bytes()).map(|(name, value)| (name, value.into()))
}
