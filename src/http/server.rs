//! Listening, and putting the routes and pages together.

use std::io;
use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use actix_http::HttpService;
use actix_http::error::DispatchError;
use actix_server::Server;
use actix_service::{IntoServiceFactory, ServiceFactory, ServiceFactoryExt, fn_factory, fn_service};
use actix_web::dev::AppConfig;
use actix_web::rt::System;
use actix_web::web::{self, Data, ServiceConfig};
use actix_web::{App, HttpRequest, HttpResponse, HttpServer};
use futures_util::TryFutureExt;
use tokio::net::TcpStream;

use socket2::{Domain, Socket, Type};

use super::endpoint::Context;
use super::first_line::Mended;
use super::gateway::{Access, Gateway, Metrics};
use super::limits::Limits;
use super::problem::{Code, Problem};
use super::response::Keep;
use super::shutdown::{self, Shutdown};
use super::{board_page, docs, health};
use crate::chess::notation::text::quoted;
use crate::service::{Allowance, Service};

const BACKLOG: i32 = 4096;
/// How long a refused body is still read, so that the refusal arrives before the connection is reset.
const LINGER: Duration = Duration::from_secs(1);
/// How many bodies of the largest size may be on their way in at once.
const LARGEST_BODIES: usize = 16;
/// So that a low limit on one body does not also limit how many small ones may come.
const LEAST_BODY_ALLOWANCE: usize = 64 << 20;

pub struct Listeners {
    pub public: TcpListener,
    /// For `/metrics`, which is then not on the public port.
    pub metrics: Option<TcpListener>,
}

pub struct ServerSettings {
    pub workers: usize,
    pub access: Access,
    pub limits: Limits,
    /// How long to go on serving after SIGTERM, while load balancers see `/readyz` fail.
    pub drain: Duration,
}

/// What the probes and `/metrics` report on.
#[derive(Clone)]
struct Watched {
    service: Data<Service>,
    metrics: Data<Metrics>,
    shutdown: Data<Shutdown>,
}

impl Watched {
    fn register(&self, config: &mut ServiceConfig, with_metrics: bool) {
        config.app_data(self.service.clone()).app_data(self.metrics.clone()).app_data(self.shutdown.clone());
        config.configure(health::register_probes).default_service(web::to(not_found));
        if with_metrics {
            health::register_metrics(config);
        }
    }
}

/// Listens with a long backlog. With the standard library's 128, a burst of clients waits a second to retry.
pub fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    #[cfg(unix)]
    socket.set_reuse_address(true)?;
    socket.bind(&address.into())?;
    socket.listen(BACKLOG)?;
    Ok(socket.into())
}

/// Serves until the process is told to end.
pub fn serve(listeners: Listeners, settings: ServerSettings, service: Service) -> io::Result<()> {
    let watched = Watched {
        metrics: Data::new(Metrics::new(&service)),
        service: Data::new(service.clone()),
        shutdown: Data::default(),
    };
    System::new().block_on(async move {
        let (signal, drain, shutdown) = (shutdown::signal()?, settings.drain, watched.shutdown.clone());
        let (address, metrics_address) =
            (listeners.public.local_addr()?, listeners.metrics.as_ref().map(TcpListener::local_addr));
        let ending = service.clone();
        let end = async move { shutdown.begin(signal.await, drain, ending).await };
        let server = public(listeners.public, settings, watched.clone(), metrics_address.is_none(), end)?;
        // Connections wait in the backlog until the server is first polled, below.
        tracing::info!("listening on http://{address} (play at /, and try the API at /docs)");
        if let (Some(listener), Some(address)) = (listeners.metrics, metrics_address) {
            tokio::spawn(private(listener, watched)?);
            tracing::info!("metrics are at http://{}/metrics", address?);
        }
        service.connect().await;
        server.await
    })
}

fn public(
    listener: TcpListener,
    settings: ServerSettings,
    watched: Watched,
    with_metrics: bool,
    end: impl Future<Output = ()> + Send + 'static,
) -> io::Result<Server> {
    let ServerSettings { workers, access, limits, .. } = settings;
    let context = Context {
        service: Service::clone(&watched.service),
        limits,
        lasting: if access.keys.is_empty() { Keep::Anyone } else { Keep::Client },
        bodies: Allowance::new(LEAST_BODY_ALLOWANCE.max(LARGEST_BODIES * (limits.body_kilobytes << 10))),
        spool: Allowance::new(limits.spool_megabytes << 20),
    };
    let access = Arc::new(access);
    let builder = Server::build();
    let closing = builder.graceful_shutdown_signal();
    let connections = move || {
        let (context, access, metrics) =
            (context.clone(), access.clone(), watched.metrics.clone().into_inner());
        let pages = App::new()
            .configure(|config| watched.register(config, with_metrics))
            .configure(docs::register)
            .configure(board_page::register);
        let pages = pages.into_factory();
        let gateway = fn_factory(move || {
            let (context, access, metrics) = (context.clone(), access.clone(), metrics.clone());
            pages
                .new_service(AppConfig::default())
                .map_ok(|pages| Gateway::new(pages, context, access, metrics))
        });
        let closing = closing.clone();
        let http = HttpService::build()
            .graceful_shutdown_signal(move || {
                let closing = closing.clone();
                async move { closing.notified().await }
            })
            .client_request_timeout(limits.read_timeout)
            .client_disconnect_timeout(LINGER)
            .keep_alive(limits.idle_timeout)
            // Otherwise a handler, and so its search, runs on after the client has left.
            .h1_allow_half_closed(false)
            .h1(gateway);
        fn_service(accept).and_then(http)
    };
    // actix has no limit on a client that stops reading. Accepted sockets inherit the kernel's.
    #[cfg(target_os = "linux")]
    if let Err(fault) = socket2::SockRef::from(&listener).set_tcp_user_timeout(Some(limits.idle_timeout)) {
        tracing::debug!("clients that stop reading will not be dropped: {fault}");
    }
    let builder = builder
        .workers(workers)
        .max_concurrent_connections(limits.connections.div_ceil(workers))
        .shutdown_timeout(shutdown::DEADLINE_SECONDS)
        .shutdown_signal(end);
    Ok(builder.listen("public", listener, connections)?.run())
}

async fn accept(stream: TcpStream) -> Result<(Mended, Option<SocketAddr>), DispatchError> {
    stream.set_nodelay(true)?;
    let peer = stream.peer_addr().ok();
    Ok((Mended::new(stream), peer))
}

/// Serves the metrics and the probes until the process ends.
fn private(listener: TcpListener, watched: Watched) -> io::Result<Server> {
    let app = move || App::new().configure(|config| watched.register(config, true));
    Ok(HttpServer::new(app).workers(1).disable_signals().listen(listener)?.run())
}

async fn not_found(request: HttpRequest) -> HttpResponse {
    let detail = format!("There is nothing at {}. The routes are listed at /docs.", quoted(request.path()));
    Problem::new(Code::NotFound, detail).into_response()
}
