//! What a `/v1` route is, and how a path finds it.

use std::rc::Rc;

use actix_http::{Payload, Request};
use actix_web::http::Method;
use actix_web::http::header::{self, HeaderValue};
use actix_web::web;
use actix_web::{HttpResponse, Resource};
use futures_util::future::LocalBoxFuture;

use super::answer::Answer;
use super::limits::Limits;
use super::openapi::{self, Contents, Schemas};
use super::problem::{Code, Problem};
use super::request::params::{self, Params};
use super::request::{self, Arguments, Subject};
use super::response::{self, Keep, Media};
use super::routes::{self, Visitor};
use crate::service::{Allowance, Service};

/// What every route can use.
#[derive(Clone)]
pub(super) struct Context {
    pub(super) service: Service,
    pub(super) limits: Limits,
    /// Who may keep an answer that depends on the URL alone.
    pub(super) lasting: Keep,
    /// Bytes of memory for the bodies that are being received.
    pub(super) bodies: Allowance,
    /// Bytes of temporary files for batches.
    pub(super) spool: Allowance,
}

/// What describes a route, to the parser and in the OpenAPI file alike.
pub(super) struct Spec {
    /// The path after `/v1/`.
    pub(super) name: &'static str,
    pub(super) summary: &'static str,
    pub(super) description: &'static str,
    pub(super) params: Params,
    pub(super) input: Input,

    /// Whether its answer depends on the URL alone.
    pub(super) lasts: bool,
    /// A request's body, for the OpenAPI file.
    pub(super) example: &'static str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Input {
    /// Parameters, by GET or POST.
    Position,
    /// Parameters, by POST.
    Games,
    /// Lines by POST, with parameters in the query.
    Lines,
}

/// Anything under `/v1`.
pub(super) trait Route: 'static {
    const SPEC: Spec;

    async fn respond(request: &Request, body: Payload, context: &Context) -> Result<HttpResponse, Problem>;

    /// The forms of its answer, for the OpenAPI file.
    fn contents(schemas: &mut Schemas) -> Contents;
}

/// The usual kind of route, with one answer about one position, as JSON or text.
pub(super) trait Question: 'static {
    type Answer: Answer;

    const SPEC: Spec;

    fn subject(arguments: &Arguments, limits: &Limits) -> Result<Subject, Problem> {
        Subject::from_arguments(arguments, limits)
    }

    async fn answer(
        subject: &Subject,
        arguments: &Arguments,
        service: &Service,
    ) -> Result<Self::Answer, Problem>;

    /// An answer to the example request, made without a service.
    fn example(subject: &Subject) -> Self::Answer;
}

impl<Q: Question> Route for Q {
    const SPEC: Spec = Q::SPEC;

    async fn respond(request: &Request, body: Payload, context: &Context) -> Result<HttpResponse, Problem> {
        let (arguments, subject) = request::read_game(request, body, &Q::SPEC, context, Q::subject).await?;
        let as_text = arguments.choice(&params::FORMAT)? == Some("text");

        let answer = Q::answer(&subject, &arguments, &context.service).await?;
        let keep = if Q::SPEC.lasts && answer.is_final() { context.lasting } else { Keep::Nobody };
        if as_text {
            return Ok(response::whole(request, Media::Text, answer.text(&subject).into_bytes(), keep));
        }
        let mut json = Vec::with_capacity(1024);
        answer.write_json(&mut json);
        Ok(response::whole(request, Media::Json, json, keep))
    }

    fn contents(schemas: &mut Schemas) -> Contents {
        let subject = openapi::example_subject(&Q::SPEC);
        let answer = Q::example(&subject);
        vec![(Media::Json, schemas.content(&answer)), (Media::Text, openapi::text(answer.text(&subject)))]
    }
}

type Handler = fn(Request, Rc<Context>) -> LocalBoxFuture<'static, (Request, HttpResponse)>;

/// The `/v1` routes by name. No path has a variable part, so finding one takes no router.
#[derive(Default)]
pub(super) struct Routes(pub(super) Vec<(&'static str, Handler)>);

impl Routes {
    pub(super) fn all() -> Self {
        let mut all = Self::default();
        routes::each(&mut all);
        all
    }

    /// The index of the route at `path`, which may end in a slash.
    pub(super) fn find(&self, path: &str) -> Option<usize> {
        let name = path.strip_prefix("/v1/")?;
        let name = name.strip_suffix('/').unwrap_or(name);
        self.0.iter().position(|&(known, _)| known == name)
    }
}

impl Visitor for Routes {
    fn visit<R: Route>(&mut self) {
        self.0.push((R::SPEC.name, |mut request, context| {
            Box::pin(async move {
                let body = request.take_payload();
                let response = match (request.method(), R::SPEC.input) {
                    (&Method::POST, _) | (&Method::GET | &Method::HEAD, Input::Position) => {
                        R::respond(&request, body, &context).await.unwrap_or_else(Problem::into_response)
                    }
                    (_, Input::Position) => wrong_method("GET, HEAD, POST"),
                    _ => wrong_method("POST"),
                };
                (request, response)
            })
        }));
    }
}

/// A resource outside `/v1`, which can only be read.
pub(super) fn page<F, Args>(path: &str, handler: F) -> Resource
where
    F: actix_web::Handler<Args, Output = HttpResponse>,
    Args: actix_web::FromRequest + 'static,
{
    web::resource(path)
        .route(web::get().to(handler.clone()))
        .route(web::head().to(handler))
        .default_service(web::to(async || wrong_method("GET, HEAD")))
}

fn wrong_method(allowed: &'static str) -> HttpResponse {
    let mut response =
        Problem::new(Code::MethodNotAllowed, format!("The path takes only {allowed}.")).into_response();
    response.headers_mut().insert(header::ALLOW, HeaderValue::from_static(allowed));
    response
}
