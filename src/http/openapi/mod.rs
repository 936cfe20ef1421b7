//! The OpenAPI description, built from the same tables and types that serve requests.

mod inputs;
mod problems;
mod schemas;
mod service;

use serde_json::Value;
use utoipa::openapi::path::{HttpMethod, OperationBuilder};
use utoipa::openapi::request_body::RequestBodyBuilder;
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityRequirement, SecurityScheme};
use utoipa::openapi::tag::TagBuilder;
use utoipa::openapi::{
    InfoBuilder, LicenseBuilder, OpenApiBuilder, Paths, Ref, Required, Response, ResponseBuilder, Server,
};

pub(super) use self::schemas::{Contents, Schemas, binary, events, text};
use super::endpoint::{Input, Route, Spec};
use super::limits::Limits;
use super::problem::{Problem, ProblemDetails};
use super::request::params::{self, Params};
use super::request::{Arguments, Subject};
use super::response::Media;
use super::routes::{self, Visitor};

const API_KEY: &str = "api_key";

const INTRODUCTION: &str = "Legal moves, game status, best moves, whole games and reviews. The service keeps no \
    games: each request carries a position and the moves played from it.\n\n\
    A route takes the same parameters by GET and by POST. A POST's body may also be a form, or a FEN, listing or \
    PGN alone with the other parameters in the query.";

/// The text of `openapi/openapi.json`.
pub fn openapi_json() -> String {
    let mut description = Description::default();
    description.schemas.add::<ProblemDetails>();
    problems::add_responses(&mut description.schemas.0);
    routes::each(&mut description);
    service::describe(&mut description.paths, &mut description.schemas);
    let mut bearer = Http::new(HttpAuthScheme::Bearer);
    bearer.description = Some("Needed only if the server was started with `--api-keys`.".into());
    description.schemas.0.add_security_scheme(API_KEY, SecurityScheme::Http(bearer));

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
        .components(Some(description.schemas.0));
    openapi.build().to_pretty_json().expect("every key is a string") + "\n"
}

#[derive(Default)]
struct Description {
    paths: Paths,
    schemas: Schemas,
}

impl Visitor for Description {
    fn visit<R: Route>(&mut self) {
        let spec = R::SPEC;
        let answer = ResponseBuilder::new().description("The answer.");
        let contents = R::contents(&mut self.schemas).into_iter();
        let answer =
            contents.fold(answer, |answer, (media, content)| answer.content(essence(media), content)).build();
        let operation = |method: &str| {
            let operation = OperationBuilder::new()
                .tag("chess")
                .operation_id(Some(format!("{method}_{}", spec.name.replace(['/', '.'], "_"))))
                .summary(Some(spec.summary))
                .description(Some(spec.description))
                .securities(Some([
                    SecurityRequirement::default(),
                    SecurityRequirement::new(API_KEY, [""; 0]),
                ]))
                .response("200", answer.clone());
            problems::attach(operation, method == "post")
        };
        let in_query = |operation| {
            params::each(spec.params).map(inputs::in_query).fold(operation, OperationBuilder::parameter)
        };

        let path = format!("/v1/{}", spec.name);
        if spec.input == Input::Position {
            let mut get = in_query(operation("get"));
            if spec.lasts {
                get = get.response(
                    "304",
                    Response::new("The answer still has the `ETag` sent in `If-None-Match`."),
                );
            }
            self.paths.add_path_operation(&path, vec![HttpMethod::Get], get);
        }
        let body = RequestBodyBuilder::new().required(Some(Required::True));
        let post = if spec.input == Input::Lines {
            in_query(operation("post"))
                .request_body(Some(body.content("text/plain", text(spec.example.into())).build()))
        } else {
            let name = request_name(spec.name);
            self.schemas.0.schemas.insert(name.clone(), inputs::body(params::each(spec.params)));
            let content = schemas::with_example(Ref::from_schema_name(name), parse(spec.example));
            operation("post").request_body(Some(body.content(essence(Media::Json), content).build()))
        };
        self.paths.add_path_operation(&path, vec![HttpMethod::Post], post);
    }
}

/// The media type without its parameters.
fn essence(media: Media) -> &'static str {
    media.name().split(';').next().unwrap_or_default()
}

/// `MovesRequest` for `moves`. Routes that differ only in what follows a `/` or `.` take the same.
fn request_name(route: &str) -> String {
    match route.split(['/', '.']).next().unwrap_or_default() {
        "bestmove" => "BestMoveRequest".into(),
        word => format!("{}{}Request", word[..1].to_ascii_uppercase(), &word[1..]),
    }
}

fn parse(example: &str) -> serde_json::Map<String, Value> {
    serde_json::from_str(example).expect("an example is a JSON object")
}

/// Examples go through the real parser, so that they stay true.
fn read_example(example: &str, params: Params) -> Result<Subject, Problem> {
    Subject::from_arguments(&Arguments::gather(parse(example), params)?, &Limits::DEFAULT)
}

pub(super) fn example_subject(spec: &Spec) -> Subject {
    read_example(spec.example, spec.params).expect("each route's example is a valid request")
}
