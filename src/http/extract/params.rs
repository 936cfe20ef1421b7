//! The extractor.

use actix_web::dev::Payload;
use actix_web::http::Method;
use actix_web::{FromRequest, HttpMessage, HttpRequest};
use futures_util::future::{self, Either, LocalBoxFuture, Ready};
use serde::de::DeserializeOwned;
use utoipa::ToSchema;

use super::body::Body;
use super::content::{BareText, Route};
use super::form;
use crate::api::{Arguments, Code, Problem};
use crate::http::api::service;
use crate::http::reply::has_body;
use crate::service::Service;

/// A request's parameters: from its query, its body, or both.
pub(in crate::http) struct Params<T>(pub(in crate::http) T);

impl<T: DeserializeOwned + ToSchema + Send + 'static> FromRequest for Params<T> {
    type Error = Problem;
    type Future = Either<Ready<Result<Self, Problem>>, LocalBoxFuture<'static, Result<Self, Problem>>>;

    fn from_request(request: &HttpRequest, payload: &mut Payload) -> Self::Future {
        if request.method() != Method::POST && !has_body(request) {
            return Either::Left(future::ready(
                in_query::<T>(request).and_then(|query| query.parse()).map(Self),
            ));
        }
        Either::Right(Box::pin(with_body(request.clone(), payload.take())))
    }
}

/// The query's arguments for a `T`.
pub(in crate::http) fn in_query<T: DeserializeOwned + ToSchema + 'static>(
    request: &HttpRequest,
) -> Result<Arguments<T>, Problem> {
    let (query, limits) = (request.query_string(), service(request)?.limits());
    if query.len() > limits.query_kilobytes << 10 {
        return Err(limits.url_too_long());
    }
    Arguments::new(form::pairs(query, None))
}

async fn with_body<T: DeserializeOwned + ToSchema + Send + 'static>(
    request: HttpRequest,
    payload: Payload,
) -> Result<Params<T>, Problem> {
    let (service, query) = (service(&request)?, in_query::<T>(&request)?);
    let (body, memory) = Body::receive(&request, payload, service).await?;
    // What is read from the body lasts as long as the request does.
    request.extensions_mut().insert(memory);

    let may_be_empty = request.method() != Method::POST || !request.query_string().is_empty();
    let bare_text = request.app_data().copied().unwrap_or(BareText::Fen);
    let bytes = body.bytes();
    let parse = move |service: &Service| {
        let pairs =
            Route { bare_text, limits: service.limits(), takes: Arguments::<T>::takes }.pairs(&body)?;
        // This is what a missing file looks like.
        if pairs.is_none() && !may_be_empty {
            let detail =
                "The body and the query are both empty. For the initial position, send fen=startpos.";
            return Err(Problem::new(Code::InvalidParameter, detail));
        }
        query.merge(Arguments::new(pairs.unwrap_or_default())?)?.parse()
    };
    service.compute(bytes, parse).await.map(Params)
}
