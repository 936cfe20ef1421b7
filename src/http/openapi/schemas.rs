//! The forms that a body can take, and the schemas that they refer to.

use serde::Serialize;
use utoipa::openapi::{
    Components, Content, ContentBuilder, KnownFormat, ObjectBuilder, Ref, RefOr, Schema, SchemaFormat, Type,
};
use utoipa::{PartialSchema, ToSchema};

use crate::http::json;
use crate::http::response::Media;

pub(in crate::http) type Contents = Vec<(Media, Content)>;

#[derive(Default)]
pub(in crate::http) struct Schemas(pub(super) Components);

impl Schemas {
    /// Adds `T` and all that it refers to.
    pub(in crate::http) fn add<T: ToSchema>(&mut self) -> Ref {
        let mut schemas = vec![(T::name().into(), T::schema())];
        T::schemas(&mut schemas);
        self.0.schemas.extend(schemas);
        Ref::from_schema_name(T::name())
    }

    /// One JSON value of `example`'s type.
    pub(in crate::http) fn content<T: ToSchema + Serialize>(&mut self, example: &T) -> Content {
        with_example(self.add::<T>(), example)
    }

    /// A JSON value of `example`'s type on each line. OpenAPI 3.1 can only call that text.
    pub(in crate::http) fn lines<T: ToSchema + Serialize>(&mut self, example: &T) -> Content {
        self.add::<T>();
        let schema = ObjectBuilder::new()
            .schema_type(Type::String)
            .description(Some(format!("A `{}` on each line.", T::name())));
        with_example(schema, String::from_utf8_lossy(&json::line(example)))
    }
}

pub(in crate::http) fn text(example: String) -> Content {
    with_example(String::schema(), example)
}

/// Tools apply a stream's schema to each of its events.
pub(in crate::http) fn events(names: &[&str], example: &str) -> Content {
    let string = |description| ObjectBuilder::new().schema_type(Type::String).description(Some(description));
    let event = ObjectBuilder::new()
        .property("event", string("The kind of event.").enum_values(Some(names.iter().copied())))
        .property("data", string("One line: JSON, or for `bestmove` under `format=text` the move."))
        .required("event")
        .required("data");
    with_example(event, example)
}

pub(in crate::http) fn binary() -> Content {
    let schema = ObjectBuilder::new()
        .schema_type(Type::String)
        .format(Some(SchemaFormat::KnownFormat(KnownFormat::Binary)));
    Content::new(Some(schema))
}

pub(super) fn with_example(schema: impl Into<RefOr<Schema>>, example: impl Serialize) -> Content {
    ContentBuilder::new().schema(Some(schema)).example(json::to_value(&example)).build()
}
