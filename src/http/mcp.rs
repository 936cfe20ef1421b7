//! `/mcp`: the tools over Streamable HTTP, with no sessions.
//!
//! The SDK speaks the protocol. It has its own types for requests and responses, and this translates.

use std::sync::Arc;

use actix_web::http::StatusCode;
use actix_web::http::header::{self, HeaderValue};
use actix_web::web::{self, Bytes, Data, ServiceConfig};
use actix_web::{HttpRequest, HttpResponse, Responder};
use futures_util::StreamExt;
use http_body_util::{BodyExt, Full};
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};

use super::api::Api;
use super::extract::{receive_bytes, unreadable};
use super::middleware::Metrics;
use super::reply::{Reply, TEXT, streamed};
use super::routing::post;
use crate::api::Problem;
use crate::mcp::Server;
use crate::service::Service;

pub(super) const PATH: &str = "/mcp";
/// Several times the longest annotated game. The SDK parses a message on the thread that serves other requests.
const LONGEST_MESSAGE: usize = 128 << 10;
/// The pages that may call unless others are named. A page's own origin is not among them, since by DNS
/// rebinding any page can share an origin with a server on the user's machine.
const LOCAL_ORIGINS: [&str; 3] = ["http://localhost:*", "http://127.0.0.1:*", "http://[::1]:*"];

pub(super) type Transport = StreamableHttpService<Server, NeverSessionManager>;

/// `origins` are those whose pages may call, if any were named.
pub(super) fn transport(service: Service, origins: Option<&[String]>, metrics: Data<Metrics>) -> Transport {
    let server = Server::new(service).observed_by(move |tool, error| metrics.record_tool(tool, error));
    let origins: Vec<_> = match origins {
        Some(origins) => origins.iter().map(|origin| with_port(origin)).collect(),
        None => LOCAL_ORIGINS.map(Into::into).into(),
    };
    let config = StreamableHttpServerConfig::default()
        .with_legacy_session_mode(false)
        .with_json_response(true)
        .with_max_request_body_bytes(LONGEST_MESSAGE)
        // A server does not know the names that it is reached by. A browser sends `Origin` with every POST.
        .disable_allowed_hosts()
        .with_allowed_origins(origins)
        .enforce_origin_validation();
    StreamableHttpService::new(move || Ok(server.clone()), Arc::default(), config)
}

/// To the SDK, an origin with no port stands for every port.
fn with_port(origin: &str) -> String {
    let has_port = origin.rsplit_once(':').is_some_and(|(_, port)| port.parse::<u16>().is_ok());
    match origin.split_once("://") {
        Some(("https", _)) if !has_port => format!("{origin}:443"),
        Some(("http", _)) if !has_port => format!("{origin}:80"),
        _ => origin.into(),
    }
}

pub(super) fn configure(config: &mut ServiceConfig) {
    config.service(post(PATH, message)).service(post(&format!("{PATH}/"), message));
}

async fn message(
    request: HttpRequest,
    payload: web::Payload,
    api: Data<Api>,
    transport: Data<Transport>,
) -> Result<HttpResponse, Problem> {
    let (body, memory) = receive_bytes(&request, payload.into_inner(), &api.service).await?;
    // The SDK keeps a request's extensions until its tool has finished.
    let mut message = http::Request::post(PATH).extension(memory.map(Arc::new));
    for (name, value) in request.headers() {
        message = message.header(name.as_str(), value.as_bytes());
    }
    let (head, body) =
        transport.handle(message.body(Full::new(body)).map_err(unreadable)?).await.into_parts();

    let media_type = head.headers.get(header::CONTENT_TYPE.as_str());
    let media_type =
        media_type.and_then(|value| HeaderValue::from_bytes(value.as_bytes()).ok()).unwrap_or(TEXT);
    if media_type == "text/event-stream" {
        let events = body.into_data_stream().map(|Ok(event): Result<Bytes, _>| event.into());
        return Ok(streamed(&request, media_type, events));
    }
    let Ok(body) = body.collect().await;
    let mut response = Reply::bytes(media_type, body.to_bytes().into()).respond_to(&request);
    if response.status() == StatusCode::OK {
        *response.status_mut() =
            StatusCode::from_u16(head.status.as_u16()).unwrap_or(StatusCode::BAD_REQUEST);
    }
    Ok(response)
}
