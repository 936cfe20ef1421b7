//! The paths that report on the server itself.

use utoipa::openapi::path::{HttpMethod, OperationBuilder};
use utoipa::openapi::{Paths, Ref, ResponseBuilder};

use super::{Schemas, text};
use crate::http::health::Health;

pub(super) fn describe(paths: &mut Paths, schemas: &mut Schemas) {
    let health = schemas.content(&Health::new(4, 1, 0));
    let operation = |id, summary, description, media, content| {
        OperationBuilder::new()
            .tag("service")
            .operation_id(Some(id))
            .summary(Some(summary))
            .description(Some(description))
            .response("200", ResponseBuilder::new().description("It is up.").content(media, content))
    };
    let up = "Answers at once, however busy the search threads are.";
    let ready = "The same as `/healthz`, but 503 once the server has been told to stop.";
    let metrics = "Not on this port if the server was started with `--metrics-listen`.";
    let sample = text("autochess_cache_hits_total 12\n# EOF\n".into());
    for (path, operation) in [
        (
            "/healthz",
            operation("get_health", "Check that the service is up", up, "application/json", health.clone()),
        ),
        (
            "/readyz",
            operation(
                "get_readiness",
                "Check that the service wants requests",
                ready,
                "application/json",
                health,
            )
            .response("503", Ref::from_response_name("Busy")),
        ),
        (
            "/metrics",
            operation(
                "get_metrics",
                "Read the Prometheus metrics",
                metrics,
                "application/openmetrics-text",
                sample,
            )
            .response("401", Ref::from_response_name("Unauthorized"))
            .response("429", Ref::from_response_name("RateLimited")),
        ),
    ] {
        paths.add_path_operation(path, vec![HttpMethod::Get], operation);
    }
}
