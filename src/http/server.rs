//! The command's server: the app, its middleware, and the ports that it listens on.

use std::net::TcpListener;
use std::time::Duration;
use std::{future, io};

use actix_http::HttpService;
use actix_http::error::DispatchError;
use actix_server::Server;
use actix_service::{IntoServiceFactory, ServiceFactoryExt, fn_service, map_config};
use actix_web::dev::{AppConfig, Service as _};
use actix_web::middleware::{Condition, from_fn};
use actix_web::rt::System;
use actix_web::web::{self, Data, ServiceConfig};
use actix_web::{App, HttpServer};
use futures_util::TryFutureExt;
use tokio::net::TcpStream;

use super::api::Api;
use super::app::configure;
use super::health;
use super::mcp;
use super::middleware::{self, Access, Metrics};
use super::pages::index;
use super::shutdown::{self, Shutdown};
use super::sockets;
use super::stall::StallTimer;
use super::transport::Connection;
use crate::api::Limits;
use crate::service::Service;

/// Enough for Prometheus and the probes.
const METRICS_CONNECTIONS: usize = 32;
/// The standard streams, the listeners, Redis, name lookups and the runtimes' own, with room to spare.
const OTHER_FILES: usize = 48;
const FILES_A_WORKER: usize = 4;
/// How long a refused body is still read, so that the refusal arrives before the connection is reset.
const LINGER: Duration = Duration::from_secs(1);

/// The ports to serve on.
pub struct Listeners {
    /// For the API and the pages.
    pub public: TcpListener,
    /// The same port for IPv6.
    pub public_ipv6: Option<TcpListener>,
    /// For `/metrics`, which is then not on the public port.
    pub metrics: Option<TcpListener>,
}

/// How to serve.
pub struct ServerSettings {
    /// Threads for HTTP.
    pub workers: usize,
    /// Who may call.
    pub access: Access,
    /// How much a request may bring.
    pub limits: Limits,
    /// How long to go on serving after SIGTERM, while load balancers see `/readyz` fail.
    pub drain: Duration,
}

/// What the workers of both ports share.
#[derive(Clone)]
struct Shared {
    api: Data<Api>,
    access: Data<Access>,
    metrics: Data<Metrics>,
    shutdown: Data<Shutdown>,
}

impl Shared {
    fn configure(&self, config: &mut ServiceConfig, with_metrics: bool) {
        config.app_data(self.api.clone()).app_data(self.access.clone());
        config.app_data(self.metrics.clone()).app_data(self.shutdown.clone());
        health::configure(config, with_metrics);
        config.default_service(web::to(index::not_found));
    }
}

/// Serves until the process is told to end.
pub fn serve(listeners: Listeners, settings: ServerSettings, service: Service) -> io::Result<()> {
    let ServerSettings { workers, access, mut limits, drain } = settings;
    let wanted = limits.connections;
    // Each batch may have a temporary file.
    let reserved = OTHER_FILES
        + METRICS_CONNECTIONS
        + FILES_A_WORKER * workers
        + service.most_bulk_requests().min(wanted);
    limits.connections = sockets::make_room_for_connections(wanted, reserved)?;
    let shared = Shared {
        api: Data::new(Api::new(service.clone(), limits)),
        access: Data::new(access),
        metrics: Data::new(Metrics::new(&service, index::api_paths().chain([mcp::PATH]))),
        shutdown: Data::default(),
    };
    System::new().block_on(async move {
        let (signal, shutdown) = (shutdown::signal()?, shared.shutdown.clone());
        let end = async move { shutdown.begin(signal.await, drain, service).await };
        let address = listeners.public.local_addr()?;
        let sockets = std::iter::once(listeners.public).chain(listeners.public_ipv6);
        let server = public(sockets, workers, shared.clone(), listeners.metrics.is_none(), end)?;
        // Connections wait in the backlog until the server is first polled, below.
        tracing::info!("listening on http://{address} (play at /, and try the API at /docs)");
        if let Some(listener) = listeners.metrics {
            tracing::info!("metrics are at http://{}/metrics", listener.local_addr()?);
            tokio::spawn(private(listener, shared.clone())?);
        }
        if limits.connections < wanted {
            tracing::warn!(
                "the limit on open files leaves room for {} connections, not {wanted}; raise it with ulimit -Hn",
                limits.connections
            );
        }
        shared.api.service.connect().await;
        tokio::select! {
            stopped = server => stopped,
            () = shared.shutdown.finished() => Ok(()),
        }
    })
}

/// This is `HttpServer` taken apart, since that cannot put [`Connection`] between the socket and the app.
fn public(
    listeners: impl Iterator<Item = TcpListener>,
    workers: usize,
    shared: Shared,
    with_metrics: bool,
    end: impl Future<Output = ()> + Send + 'static,
) -> io::Result<Server> {
    let limits = *shared.api.service.limits();
    let (service, origins) = (shared.api.service.clone(), shared.access.origins.as_deref());
    let tools = Data::new(mcp::transport(service, origins, shared.metrics.clone()));
    let connections = move || {
        let access = &shared.access;
        let any_origin = access.origins.is_none();
        let app = App::new()
            .configure(configure)
            .app_data(tools.clone())
            .configure(mcp::configure)
            .configure(|config| shared.configure(config, with_metrics))
            .wrap(Condition::new(access.is_restricted(), from_fn(middleware::guard)))
            .wrap(middleware::cors(access.origins.clone()))
            .wrap_fn(middleware::observe)
            .wrap_fn(move |request, next| {
                next.call(request).map_ok(move |response| middleware::with_headers(response, any_origin))
            })
            .wrap_fn(middleware::hold);
        let http = HttpService::build()
            .client_request_timeout(limits.read_timeout)
            .client_disconnect_timeout(LINGER)
            .keep_alive(limits.idle_timeout)
            // Otherwise a handler, and so its search, runs on after the client has left.
            .h1_allow_half_closed(false)
            .on_connect_ext(|connection: &Connection, data| {
                drop(data.insert(connection.stall.has_batch.clone()))
            })
            .h1(map_config(app.into_factory(), |()| AppConfig::default()));
        let metrics = shared.metrics.clone();
        let accept = move |stream: TcpStream| {
            let (peer, stall) =
                (stream.peer_addr().ok(), StallTimer::new(limits.idle_timeout, metrics.busy()));
            future::ready(
                stream
                    .set_nodelay(true)
                    .map(|()| (Connection::new(stream, stall), peer))
                    .map_err(DispatchError::from),
            )
        };
        fn_service(accept).and_then(http)
    };
    let mut builder = Server::build()
        .workers(workers)
        .max_concurrent_connections(limits.connections.div_ceil(workers))
        .shutdown_timeout(shutdown::DEADLINE_SECONDS)
        .shutdown_signal(end);
    for listener in listeners {
        builder = builder.listen("public", listener, connections.clone())?;
    }
    Ok(builder.run())
}

/// Serves the metrics and the probes until the process ends.
fn private(listener: TcpListener, shared: Shared) -> io::Result<Server> {
    let app = move || App::new().configure(|config| shared.configure(config, true));
    Ok(HttpServer::new(app)
        .workers(1)
        .max_connections(METRICS_CONNECTIONS)
        .disable_signals()
        .listen(listener)?
        .run())
}
