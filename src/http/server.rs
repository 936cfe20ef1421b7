//! Listening, the middleware round every route, and shutting down.

use std::io;
use std::net::TcpListener;

use actix_cors::Cors;
use actix_web::dev::ServiceResponse;
use actix_web::http::header;
use actix_web::middleware::{DefaultHeaders, ErrorHandlerResponse, ErrorHandlers};
use actix_web::rt::System;
use actix_web::web::{self, Data};
use actix_web::{App, HttpRequest, HttpResponse, HttpServer};

use super::problem::{self, Code, Problem};
use super::{docs, endpoint, health, routes};
use crate::chess::notation::text::quoted;
use crate::service::Service;

/// Searches end at once on shutdown, so this only bounds the wait for slow or idle connections.
const SHUTDOWN_SECONDS: u64 = 2;
const PREFLIGHT_CACHE_SECONDS: usize = 24 * 60 * 60;

pub struct ServerSettings {
    pub workers: usize,
    /// The origins whose pages may call the service; `*` for any.
    pub cors_origins: Vec<String>,
}

/// Serves until the process is told to end.
pub fn serve(listener: TcpListener, settings: ServerSettings, service: Service) -> io::Result<()> {
    let (address, service) = (listener.local_addr()?, Data::new(service));
    let for_workers = service.clone();
    let app = move || {
        App::new()
            .app_data(for_workers.clone())
            .configure(|config| routes::each(&mut endpoint::Register(config)))
            .configure(health::register)
            .configure(docs::register)
            .configure(super::board_page::register)
            .default_service(web::to(not_found))
            .wrap(cors(settings.cors_origins.clone()))
            .wrap(ErrorHandlers::new().default_handler_client(as_problem))
            .wrap(DefaultHeaders::new().add((header::X_CONTENT_TYPE_OPTIONS, "nosniff")))
    };
    System::new().block_on(async move {
        let told_to_end = end_signal()?;
        let server = HttpServer::new(app)
            .workers(settings.workers)
            .tcp_nodelay(true)
            // Otherwise a handler, and so its search, runs on after the client has left.
            .h1_allow_half_closed(false)
            .shutdown_timeout(SHUTDOWN_SECONDS)
            .shutdown_signal(async move {
                told_to_end.await;
                tracing::info!("shutting down");
                service.shut_down();
            })
            .listen(listener)?
            .run();
        tracing::info!("listening on http://{address} (try it at /docs)");
        server.await
    })
}

#[cfg(unix)]
fn end_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn end_signal() -> io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}

fn cors(origins: Vec<String>) -> Cors {
    let cors = Cors::default()
        .allow_any_method()
        .allow_any_header()
        .expose_headers([header::RETRY_AFTER])
        .max_age(PREFLIGHT_CACHE_SECONDS);
    if origins.iter().any(|origin| origin == "*") {
        return cors.allow_any_origin().send_wildcard();
    }
    cors.allowed_origin_fn(move |origin, _| origins.iter().any(|allowed| origin == allowed))
}

async fn not_found(request: HttpRequest) -> HttpResponse {
    let detail = format!("There is nothing at {}. The routes are listed at /docs.", quoted(request.path()));
    Problem::new(Code::NotFound, detail).into_response()
}

/// Rewrites the refusals of middleware, which come as plain text.
fn as_problem<B>(response: ServiceResponse<B>) -> actix_web::Result<ErrorHandlerResponse<B>> {
    if response.headers().get(header::CONTENT_TYPE).is_some_and(|kind| kind == problem::MEDIA_TYPE) {
        return Ok(ErrorHandlerResponse::Response(response.map_into_left_body()));
    }
    let cause = response.response().error().map_or("it is malformed".into(), ToString::to_string);
    let problem = Problem::new(Code::InvalidParameter, format!("The request was refused: {cause}."));
    Ok(ErrorHandlerResponse::Response(response.into_response(problem.into_response()).map_into_right_body()))
}
