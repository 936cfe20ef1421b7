//! Resources that refuse a wrong method with a [`Problem`].

use actix_web::http::header::{self, HeaderValue};
use actix_web::{FromRequest, Handler, Resource, Responder, ResponseError, Route, web};

use crate::api::{Code, Problem};

/// What can only be read.
pub(super) fn get<F: Handler<Args, Output: Responder>, Args: FromRequest + 'static>(
    path: &str,
    handler: F,
) -> Resource {
    web::resource(path).get(handler.clone()).head(handler).default_service(only("GET, HEAD"))
}

/// What takes its parameters in the query or in a body.
pub(super) fn get_or_post<F: Handler<Args, Output: Responder>, Args: FromRequest + 'static>(
    path: &str,
    handler: F,
) -> Resource {
    get(path, handler.clone()).post(handler).default_service(only("GET, HEAD, POST"))
}

pub(super) fn post<F: Handler<Args, Output: Responder>, Args: FromRequest + 'static>(
    path: &str,
    handler: F,
) -> Resource {
    web::resource(path).post(handler).default_service(only("POST"))
}

fn only(methods: &'static str) -> Route {
    web::to(move || async move {
        let problem = Problem::new(Code::MethodNotAllowed, format!("The path takes only {methods}."));
        let mut response = problem.error_response();
        response.headers_mut().insert(header::ALLOW, HeaderValue::from_static(methods));
        response
    })
}
