//! A request's schema as one flat object, whose properties are its parameters.

use std::collections::BTreeMap;

use utoipa::ToSchema;
use utoipa::openapi::schema::SchemaType;
use utoipa::openapi::{Object, RefOr, Schema, Type};

/// Schemas by name.
pub(crate) type Components = BTreeMap<String, RefOr<Schema>>;

/// The schemas that `T`'s refers to.
pub(crate) fn components<T: ToSchema>() -> Components {
    let mut components = Vec::new();
    T::schemas(&mut components);
    components.into_iter().collect()
}

/// The schema that `schema` is, or refers to.
pub(crate) fn resolve<'a>(schema: &'a RefOr<Schema>, components: &'a Components) -> Option<&'a Schema> {
    match schema {
        RefOr::T(schema) => Some(schema),
        RefOr::Ref(link) => resolve(components.get(link.ref_location.rsplit('/').next()?)?, components),
    }
}

/// `request` as one object, with the parameters of its flattened groups.
pub(crate) fn flatten(request: &RefOr<Schema>, components: &Components) -> Object {
    match resolve(request, components) {
        Some(Schema::AllOf(groups)) => {
            let mut all = Object::new();
            for group in groups.items.iter().map(|group| flatten(group, components)) {
                all.properties.extend(group.properties);
                all.required.extend(group.required);
            }
            all.description.clone_from(&groups.description);
            all
        }
        Some(Schema::Object(object)) => {
            let mut object = object.clone();
            for parameter in object.properties.values_mut() {
                drop_null(parameter);
                inline_number(parameter, components);
            }
            object
        }
        _ => Object::new(),
    }
}

/// A query has no null, so an optional parameter is described as one that is left out.
fn drop_null(parameter: &mut RefOr<Schema>) {
    let RefOr::T(schema) = parameter else { return };
    match schema {
        Schema::OneOf(options) => {
            if let Some(link) = options.items.iter().find(|option| matches!(option, RefOr::Ref(_))) {
                *parameter = link.clone();
            }
        }
        Schema::Object(object) => {
            if let SchemaType::Array(types) = &object.schema_type
                && let Some(only) = types.iter().find(|&kind| *kind != Type::Null)
            {
                object.schema_type = only.clone().into();
            }
        }
        _ => {}
    }
}

pub(crate) fn is_number(schema: &RefOr<Schema>) -> bool {
    matches!(schema, RefOr::T(Schema::Object(object)) if object.schema_type == Type::Integer.into())
}

/// Clients want a plain integer, and not a type for each range.
fn inline_number(parameter: &mut RefOr<Schema>, components: &Components) {
    if let RefOr::Ref(link) = &*parameter
        && let Some(Schema::Object(number)) = resolve(parameter, components)
        && number.schema_type == Type::Integer.into()
    {
        let mut number = number.clone();
        number.description = Some(link.description.clone());
        *parameter = number.into();
    }
}
