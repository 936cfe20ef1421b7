//! The OpenAPI description, built from the same tables and types that serve requests.

mod inputs;
mod problems;

use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;
use utoipa::openapi::path::{HttpMethod, OperationBuilder};
use utoipa::openapi::request_body::RequestBodyBuilder;
use utoipa::openapi::tag::TagBuilder;
use utoipa::openapi::{
    Components, Content, ContentBuilder, InfoBuilder, LicenseBuilder, OpenApiBuilder, Paths, Ref, RefOr,
    Required, ResponseBuilder, Schema, Server,
};

use super::answer::Answer;
use super::health::Health;
use super::problem::{Problem, ProblemDetails};
use super::request::{Arguments, Subject, params};
use super::routes::{self, Route, Visitor};
use crate::service::Load;

const INTRODUCTION: &str = "Legal moves, game status and a searched best move. The service keeps no games: each \
    request carries a position and the moves played from it.\n\n\
    Every `/v1` route takes the same parameters by GET and by POST. A POST's body may also be a form, or a FEN or \
    listing alone with the other parameters in the query.";

/// The text of `openapi/openapi.json`.
pub fn openapi_json() -> String {
    let mut description = Description::default();
    description.add_schema::<ProblemDetails>();
    problems::add_responses(&mut description.components);
    routes::each(&mut description);
    description.add_health();

    let licence = env!("CARGO_PKG_LICENSE");
    let info = InfoBuilder::new()
        .title("Autochess")
        .version(env!("CARGO_PKG_VERSION"))
        .description(Some(INTRODUCTION))
        .license(Some(LicenseBuilder::new().name(licence).identifier(Some(licence)).build()));
    let tag = |(name, about)| TagBuilder::new().name(name).description(Some(about)).build();
    let openapi = OpenApiBuilder::new()
        .info(info)
        .servers(Some([Server::new(".")]))
        .tags(Some([("chess", "Questions about a position."), ("service", "The server itself.")].map(tag)))
        .paths(description.paths)
        .components(Some(description.components));
    openapi.build().to_pretty_json().expect("every key is a string") + "\n"
}

#[derive(Default)]
struct Description {
    paths: Paths,
    components: Components,
}

impl Description {
    /// Adds `T` and all that it refers to.
    fn add_schema<T: ToSchema>(&mut self) -> Ref {
        let mut schemas = vec![(T::name().into(), T::schema())];
        T::schemas(&mut schemas);
        self.components.schemas.extend(schemas);
        Ref::from_schema_name(T::name())
    }

    fn add_health(&mut self) {
        let example = Health::from(Load { threads: 4, working: 1, queued: 0 });
        let content = content(self.add_schema::<Health>(), example);
        let operation = OperationBuilder::new()
            .tag("service")
            .operation_id(Some("get_health"))
            .summary(Some("Check that the service is up"))
            .description(Some("Answers at once, however busy the search threads are."))
            .response(
                "200",
                ResponseBuilder::new().description("It is up.").content("application/json", content),
            );
        self.paths.add_path_operation("/healthz", vec![HttpMethod::Get], operation);
    }
}

impl Visitor for Description {
    fn visit<R: Route>(&mut self) {
        let subject =
            example_subject(R::EXAMPLE, R::PARAMS).expect("each route's example is a valid request");
        let answer = R::example(&subject);
        let response = ResponseBuilder::new()
            .description("The answer: JSON, or text under `format=text`.")
            .content("application/json", content(self.add_schema::<R::Answer>(), &answer))
            .content(
                "text/plain",
                content(<String as utoipa::PartialSchema>::schema(), answer.text(&subject)),
            )
            .build();
        let operation = |method: &str| {
            let operation = OperationBuilder::new()
                .tag("chess")
                .operation_id(Some(format!("{method}_{}", R::NAME)))
                .summary(Some(R::SUMMARY))
                .description(Some(R::DESCRIPTION))
                .response("200", response.clone());
            problems::attach(operation, method == "post", R::QUEUES)
        };

        let all_params = || params::COMMON.iter().chain(R::PARAMS);
        let request_name = R::Answer::name().replace("Answer", "Request");
        self.components.schemas.insert(request_name.clone(), inputs::body(all_params()));
        let body = RequestBodyBuilder::new()
            .required(Some(Required::True))
            .content("application/json", content(Ref::from_schema_name(request_name), parse(R::EXAMPLE)));

        let path = format!("/v1/{}", R::NAME);
        let get = all_params().map(inputs::in_query).fold(operation("get"), OperationBuilder::parameter);
        self.paths.add_path_operation(&path, vec![HttpMethod::Get], get);
        self.paths.add_path_operation(
            &path,
            vec![HttpMethod::Post],
            operation("post").request_body(Some(body.build())),
        );
    }
}

fn content(schema: impl Into<RefOr<Schema>>, example: impl Serialize) -> Content {
    ContentBuilder::new().schema(Some(schema)).example(serde_json::to_value(example).ok()).build()
}

fn parse(example: &str) -> serde_json::Map<String, Value> {
    serde_json::from_str(example).expect("an example is a JSON object")
}

/// Examples go through the real parser, so that they stay true.
fn example_subject(example: &str, own: &'static [params::Param]) -> Result<Subject, Problem> {
    Subject::from_arguments(&Arguments::gather([Vec::new(), parse(example).into_iter().collect()], own)?)
}
