//! A request's parameters, as those of a query. utoipa's `IntoParams` cannot see into a flattened group.

use utoipa::openapi::path::{Parameter, ParameterBuilder, ParameterIn, ParameterStyle};
use utoipa::openapi::{Object, RefOr, Required, Schema};

use crate::api::schema::{Components, flatten};

pub(super) fn parameters(request: &RefOr<Schema>, components: &Components) -> Vec<RefOr<Parameter>> {
    let Object { properties, required, .. } = flatten(request, components);
    properties
        .into_iter()
        .map(|(name, schema)| RefOr::T(in_query(required.contains(&name), name, schema)))
        .collect()
}

/// Its example stays in the schema. On the parameter, Swagger UI would fill in `fen` and `listing` together.
fn in_query(required: bool, name: String, schema: RefOr<Schema>) -> Parameter {
    let (description, is_list) = match &schema {
        RefOr::Ref(link) => (Some(&link.description), false),
        RefOr::T(Schema::Object(object)) => (object.description.as_ref(), false),
        RefOr::T(Schema::Array(array)) => (array.description.as_ref(), true),
        RefOr::T(_) => (None, false),
    };
    ParameterBuilder::new()
        .name(name)
        .parameter_in(ParameterIn::Query)
        .description(description)
        .required(if required { Required::True } else { Required::False })
        .style(is_list.then_some(ParameterStyle::Form))
        .explode(is_list.then_some(false))
        .schema(Some(schema))
        .build()
}
