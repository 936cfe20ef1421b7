//! The OpenAPI description: what the routes say of themselves, and what is true of them all.

mod operations;
mod problems;
mod query;

use std::sync::LazyLock;

use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};
use utoipa::{Modify, OpenApi};

use super::{health, routes};
use crate::api::ProblemDetails;

#[derive(OpenApi)]
#[openapi(
    info(
        title = "Autochess",
        description = "Legal moves, game status, best moves, whole games and reviews. The service keeps no games: \
            each request carries a position and the moves played from it.\n\n\
            A route takes the same parameters by GET and by POST. A POST's body may also be a form, or a FEN, \
            listing or PGN alone with the other parameters in the query. `/v1` lists the routes."
    ),
    servers((url = "http://localhost:8080")),
    tags(
        (name = "chess", description = "Questions about a position."),
        (name = "service", description = "The server itself."),
    ),
    components(schemas(ProblemDetails)),
    modifiers(&ApiKey),
)]
struct Description;

pub(super) static OPENAPI: LazyLock<utoipa::openapi::OpenApi> = LazyLock::new(|| {
    let mut openapi = Description::openapi();
    openapi.merge(routes::Description::openapi());
    openapi.merge(health::Description::openapi());
    operations::Operations.modify(&mut openapi);
    problems::Problems.modify(&mut openapi);
    openapi
});

/// The API's description in OpenAPI 3.1, as `/openapi.json` serves it.
pub fn openapi_json() -> String {
    OPENAPI.to_pretty_json().expect("every key is a string") + "\n"
}

struct ApiKey;

impl Modify for ApiKey {
    fn modify(&self, openapi: &mut utoipa::openapi::OpenApi) {
        let mut bearer = Http::new(HttpAuthScheme::Bearer);
        bearer.description = Some("Needed only if the server was started with `--api-keys`.".into());
        let components = openapi.components.get_or_insert_default();
        components.add_security_scheme(operations::API_KEY, SecurityScheme::Http(bearer));
    }
}
