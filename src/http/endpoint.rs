//! What every `/v1` route does alike: read the request, call the route, write the answer.

use actix_web::http::Method;
use actix_web::http::header::{self, ContentType, HeaderValue};
use actix_web::web::{self, Data, Payload, ServiceConfig};
use actix_web::{HttpRequest, HttpResponse, Resource};

use super::answer::Answer;
use super::problem::{Code, Problem};
use super::request::{self, Subject, params};
use super::routes::{Route, Visitor};
use crate::service::Service;

/// Adds each route that it visits to an app.
pub(super) struct Register<'a>(pub(super) &'a mut ServiceConfig);

impl Visitor for Register<'_> {
    fn visit<R: Route>(&mut self) {
        let paths = [format!("/v1/{}", R::NAME), format!("/v1/{}/", R::NAME)];
        let resource = web::resource(paths).default_service(web::to(|| wrong_method("GET, HEAD, POST")));
        let add = |resource: Resource, method| resource.route(web::method(method).to(respond::<R>));
        self.0.service([Method::GET, Method::POST, Method::HEAD].into_iter().fold(resource, add));
    }
}

/// A resource that can only be read.
pub(super) fn page<F, Args>(path: &str, handler: F) -> Resource
where
    F: actix_web::Handler<Args, Output = HttpResponse>,
    Args: actix_web::FromRequest + 'static,
{
    web::resource(path)
        .route(web::get().to(handler.clone()))
        .route(web::head().to(handler))
        .default_service(web::to(|| wrong_method("GET, HEAD")))
}

async fn wrong_method(allowed: &'static str) -> HttpResponse {
    let mut response = Problem::new(Code::MethodNotAllowed, format!("Use one of {allowed}.")).into_response();
    response.headers_mut().insert(header::ALLOW, HeaderValue::from_static(allowed));
    response
}

async fn respond<R: Route>(request: HttpRequest, body: Payload, service: Data<Service>) -> HttpResponse {
    let response = answer::<R>(&request, body, &service).await.unwrap_or_else(Problem::into_response);
    tracing::debug!(method = %request.method(), route = R::NAME, status = response.status().as_u16());
    response
}

async fn answer<R: Route>(
    request: &HttpRequest,
    body: Payload,
    service: &Service,
) -> Result<HttpResponse, Problem> {
    let arguments = request::arguments(request, body, R::PARAMS).await?;
    let as_text = arguments.choice(&params::FORMAT)? == Some("text");
    let subject = Subject::from_arguments(&arguments)?;
    let answer = R::answer(&subject, &arguments, service).await?;
    Ok(if as_text {
        HttpResponse::Ok().content_type(ContentType::plaintext()).body(answer.text(&subject))
    } else {
        HttpResponse::Ok().json(answer)
    })
}
