//! The connection to Redis, and its health.
//!
//! The library's manager replaces a connection that breaks. It keeps one to a server that has gone silent,
//! or that a failover has made read-only, so a heartbeat starts a new manager for those.

use std::sync::{Arc, OnceLock, Weak};
use std::thread;
use std::time::Duration;

use prometheus_client::metrics::counter::Counter;
use redis::aio::{ConnectionManager, ConnectionManagerConfig};
use redis::{Client, Cmd, FromRedisValue, RedisError, RedisResult};
use tokio::runtime::{self, Handle};
use tokio::sync::watch;
use tokio::task::JoinHandle;
use tokio::time::{sleep, timeout};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(2);
const HEARTBEAT: Duration = Duration::from_millis(500);
/// One in each quarter of a cluster's slots, so that a node answers `MOVED` to some.
const PROBE_KEYS: [&str; 4] = ["autochess:{b}", "autochess:{c}", "autochess:{d}", "autochess:{a}"];

#[derive(Default)]
struct Health {
    /// Whether the first try to connect is over.
    tried: bool,
    /// `None` while the server does not answer, so that no request waits for it.
    connection: Option<ConnectionManager>,
    /// What is wrong, as last logged.
    error: Option<String>,
}

pub(super) struct Link {
    client: Client,
    pub(super) timeout: Duration,
    /// The heartbeat's runtime, unless it could not be started.
    heartbeat: OnceLock<Option<Handle>>,
    health: watch::Sender<Health>,
    pub(super) errors: Counter,
}

impl Link {
    pub(super) fn new(client: Client, timeout: Duration) -> Self {
        let health = watch::Sender::default();
        Self { client, timeout, heartbeat: OnceLock::new(), health, errors: Counter::default() }
    }

    pub(super) fn is_up(&self) -> bool {
        let health = self.health.borrow();
        health.connection.is_some() && health.error.is_none()
    }

    /// The first call starts the heartbeat, and waits for its first try.
    pub(super) async fn connection(self: &Arc<Self>) -> Option<ConnectionManager> {
        self.heartbeat.get_or_init(|| self.start_heartbeat());
        self.health.subscribe().wait_for(|health| health.tried).await.ok()?.connection.clone()
    }

    /// `None` if the command fails, or there is no connection.
    pub(super) async fn call<T: FromRedisValue>(self: &Arc<Self>, command: &Cmd) -> Option<T> {
        let mut connection = timeout(self.timeout, self.connection()).await.ok()??;
        self.query(&mut connection, command).await.inspect_err(|error| self.failed(error)).ok()
    }

    /// Runs `task` on the heartbeat's thread, where it outlives the request that it came from.
    pub(super) fn spawn(
        self: &Arc<Self>,
        task: impl Future<Output = ()> + Send + 'static,
    ) -> Option<JoinHandle<()>> {
        Some(self.heartbeat.get_or_init(|| self.start_heartbeat()).as_ref()?.spawn(task))
    }

    /// The manager's own timeout leaves out the time that it spends reconnecting.
    async fn query<T: FromRedisValue>(
        &self,
        connection: &mut ConnectionManager,
        command: &Cmd,
    ) -> RedisResult<T> {
        let reply = async {
            match command.query_async(connection).await {
                // Only this failure makes the manager connect again. Every command here is safe to repeat.
                Err(error) if error.is_unrecoverable_error() => command.query_async(connection).await,
                reply => reply,
            }
        };
        timeout(self.timeout, reply).await.map_err(std::io::Error::from)?
    }

    /// On a thread of its own, so that the connection depends on no caller's runtime.
    fn start_heartbeat(self: &Arc<Self>) -> Option<Handle> {
        let link = Arc::downgrade(self);
        let started = runtime::Builder::new_current_thread().enable_all().build().and_then(|runtime| {
            let handle = runtime.handle().clone();
            thread::Builder::new().name("redis".into()).spawn(move || runtime.block_on(Self::beat(link)))?;
            Ok(handle)
        });
        started.map_err(|error| self.failed(&error.into())).ok()
    }

    async fn beat(link: Weak<Self>) {
        while let Some(link) = link.upgrade() {
            if let Err(error) = link.check().await {
                link.failed(&error);
            }
            drop(link);
            sleep(HEARTBEAT).await;
        }
    }

    async fn check(&self) -> RedisResult<()> {
        let healthy = self.health.borrow().connection.clone().filter(|_| self.is_up());
        let mut connection = match healthy {
            Some(connection) => connection,
            None => self.connect().await?,
        };
        let outcome = self.probe(&mut connection).await;
        self.health.send_if_modified(|health| {
            // A server that refuses writes can still be read.
            if !outcome.as_ref().is_err_and(|error| error.code().is_none()) {
                health.connection = Some(connection);
            }
            outcome.is_ok() && Self::recovered(health)
        });
        outcome
    }

    fn recovered(health: &mut Health) -> bool {
        let is_news = health.error.take().is_some() || !health.tried;
        if is_news {
            tracing::info!("connected to Redis");
        }
        health.tried = true;
        is_news
    }

    async fn connect(&self) -> RedisResult<ConnectionManager> {
        let config = ConnectionManagerConfig::new()
            .set_number_of_retries(0)
            .set_connection_timeout(Some(CONNECT_TIMEOUT))
            .set_response_timeout(None);
        ConnectionManager::new_with_config(self.client.clone(), config).await
    }

    /// `PING` succeeds on a server that refuses every write. These are writes that store nothing, and a read.
    async fn probe(&self, connection: &mut ConnectionManager) -> RedisResult<()> {
        for key in PROBE_KEYS {
            self.query::<()>(connection, redis::cmd("SET").arg(key).arg("").arg("XX")).await?;
        }
        self.query(connection, redis::cmd("GETRANGE").arg(PROBE_KEYS[0]).arg(0).arg(0)).await
    }

    /// Counts each failure, and logs one that differs from the last. The URL may hold a password, and
    /// the server's own words may echo it, so neither is ever logged.
    fn failed(&self, error: &RedisError) {
        self.errors.inc();
        let problem = match error.code() {
            // One key was damaged, and the next write replaces it.
            Some("WRONGTYPE") => return,
            Some("MOVED" | "ASK") => "Redis is a cluster, and --redis-url needs a single server".into(),
            Some("NOPERM") => {
                "Redis refuses with NOPERM: its user needs SET and GETRANGE on autochess:*".into()
            }
            Some(code) => format!("Redis refuses commands with {code}, so new searches are not shared"),
            None => "searching without Redis until it answers".into(),
        };
        let cause = if error.is_io_error() { error.to_string() } else { error.category().into() };
        self.health.send_modify(|health| {
            if health.error.as_ref() != Some(&problem) {
                tracing::warn!("{problem}: {cause}");
            }
            health.connection.take_if(|_| error.code().is_none());
            health.error = Some(problem);
            health.tried = true;
        });
    }
}
