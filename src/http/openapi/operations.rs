//! What every `/v1` operation has in common, so that a route need not say it.

use utoipa::openapi::path::Operation;
use utoipa::openapi::security::SecurityRequirement;
use utoipa::openapi::{Content, OpenApi, RefOr, Schema};
use utoipa::{Modify, PartialSchema};

use super::query;
use crate::api::batch::BatchDefaults;
use crate::api::schema::{self, Components};

pub(super) const API_KEY: &str = "api_key";
/// How the name of a group of parameters ends.
const GROUP: &str = "Params";

/// Names the operations, and gives each its parameters in the form that generators like.
pub(super) struct Operations;

impl Modify for Operations {
    fn modify(&self, openapi: &mut OpenApi) {
        let schemas = &mut openapi.components.get_or_insert_default().schemas;
        // Generators make better types of flat objects than of `allOf`.
        let groups = schemas.clone();
        schemas.retain(|name, schema| !name.ends_with(GROUP) && !schema::is_number(schema));
        for request in schemas.values_mut().filter(|schema| has_group(schema)) {
            *request = schema::flatten(request, &groups).into();
        }
        for (path, item) in &mut openapi.paths.paths {
            let Some(name) = path.strip_prefix("/v1/") else { continue };
            for (method, operation) in [("get", &mut item.get), ("post", &mut item.post)] {
                let Some(operation) = operation else { continue };
                operation.operation_id = Some(format!("{method}_{}", name.replace(['/', '.'], "_")));
                operation.tags = Some(vec!["chess".into()]);
                operation.security =
                    Some(vec![SecurityRequirement::default(), SecurityRequirement::new(API_KEY, [""; 0])]);
            }
            if let Some(batch) = item.post.as_mut().filter(|_| name == "batch") {
                let components = schema::components::<BatchDefaults>();
                batch.parameters = Some(query::parameters(&BatchDefaults::schema(), &components));
            }
            item.get.iter_mut().for_each(|get| move_to_query(get, schemas));
            item.post.iter_mut().for_each(|post| drop(post.responses.responses.remove("304")));
        }
    }
}

/// A GET takes in its query what a POST takes in its body.
fn move_to_query(get: &mut Operation, schemas: &Components) {
    if let Some(RefOr::T(mut body)) = get.request_body.take()
        && let Some(RefOr::T(Content { schema: Some(request), .. })) = body.content.remove("application/json")
    {
        get.parameters = Some(query::parameters(&request, schemas));
    }
}

fn has_group(schema: &RefOr<Schema>) -> bool {
    let is_group = |part: &RefOr<Schema>| matches!(part, RefOr::Ref(link) if [GROUP, "Request"].iter().any(|end| link.ref_location.ends_with(end)));
    matches!(schema, RefOr::T(Schema::AllOf(parts)) if parts.items.iter().any(is_group))
}
