//! Parameters in OpenAPI's terms. Each has one type here, however lenient the parser is.

use serde_json::Value;
use utoipa::openapi::path::{Parameter, ParameterBuilder, ParameterIn, ParameterStyle};
use utoipa::openapi::{
    ArrayBuilder, KnownFormat, ObjectBuilder, RefOr, Required, Schema, SchemaFormat, Type,
};

use crate::http::request::params::{Kind, Param};

pub(super) fn in_query(param: &Param) -> Parameter {
    let is_list = param.kind == Kind::Moves;
    ParameterBuilder::new()
        .name(param.name)
        .parameter_in(ParameterIn::Query)
        .description(Some(param.description))
        .required(if is_required(param) { Required::True } else { Required::False })
        .style(is_list.then_some(ParameterStyle::Form))
        .explode(is_list.then_some(false))
        .schema(Some(schema(param, None)))
        .build()
}

pub(super) fn body<'a>(params: impl Iterator<Item = &'a Param>) -> RefOr<Schema> {
    let add = |object: ObjectBuilder, param: &Param| {
        let object = object.property(param.name, schema(param, Some(param.description)));
        if is_required(param) { object.required(param.name) } else { object }
    };
    params.fold(ObjectBuilder::new().description(Some("A position, and what is asked about it.")), add).into()
}

fn is_required(param: &Param) -> bool {
    matches!(param.kind, Kind::Count { required: true, .. })
}

/// The example goes in the schema. On the parameter, Swagger UI would fill in `fen` and `listing` together.
fn schema(param: &Param, description: Option<&str>) -> RefOr<Schema> {
    let example = serde_json::from_str(param.example).unwrap_or_else(|_| Value::from(param.example));
    let of_type =
        |kind: Type| ObjectBuilder::new().schema_type(kind).description(description).examples([example]);
    match param.kind {
        Kind::Text | Kind::Move => of_type(Type::String).into(),
        Kind::Choice(choices) => of_type(Type::String).enum_values(Some(choices.iter().copied())).into(),
        Kind::Flag => of_type(Type::Boolean).into(),
        Kind::Count { least, most, .. } => {
            let format = if most > i32::MAX as u64 { KnownFormat::Int64 } else { KnownFormat::Int32 };
            let integer = of_type(Type::Integer).format(Some(SchemaFormat::KnownFormat(format)));
            integer.minimum(Some(least)).maximum(Some(most)).into()
        }
        Kind::Moves => ArrayBuilder::new()
            .items(ObjectBuilder::new().schema_type(Type::String))
            .description(description)
            .examples([Value::from_iter(param.example.split(','))])
            .into(),
    }
}
