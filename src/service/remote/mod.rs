//! Redis or Valkey, as a second tier of the result cache that replicas share.
//!
//! Nothing depends on it: a call that fails or is slow is a miss, and drops the connection, so that
//! later requests do not wait at all until it is back.

mod slot;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use redis::aio::MultiplexedConnection;
use redis::{AsyncConnectionConfig, Client, Cmd, FromRedisValue, RedisResult};
pub(super) use slot::Slot;
use tokio::time::{sleep, timeout};

use super::Analysis;
use super::results::{Analyses, merge};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(1);
/// How often a lost connection is made again, and a live one checked.
const HEARTBEAT: Duration = Duration::from_millis(500);
const KEEP_SECONDS: u64 = 30 * 24 * 60 * 60;
/// Far more than four analyses of ten lines take.
const LARGEST_VALUE: usize = 64 << 10;

/// A handle to the remote cache.
#[derive(Clone)]
pub struct Remote {
    client: Client,
    patience: Duration,
    connection: Arc<Mutex<Option<MultiplexedConnection>>>,
}

impl Remote {
    /// Reads the URL, and does not connect yet. No call may take longer than `patience`.
    pub fn new(url: &str, patience: Duration) -> RedisResult<Self> {
        Ok(Self { client: Client::open(url)?, patience, connection: Arc::default() })
    }

    /// Returns after the first try, and leaves a task that goes on trying.
    pub(super) async fn keep_connected(&self) {
        let (remote, mut was_up) = (self.clone(), None);
        remote.check(&mut was_up).await;
        tokio::spawn(async move {
            loop {
                sleep(HEARTBEAT).await;
                remote.check(&mut was_up).await;
            }
        });
    }

    async fn check(&self, was_up: &mut Option<bool>) {
        self.call::<()>(&redis::cmd("PING")).await;
        let outcome = if self.is_connected() { Ok(()) } else { self.connect().await };
        if was_up.replace(outcome.is_ok()) != Some(outcome.is_ok()) {
            // The URL may hold a password, so it is not logged.
            match outcome {
                Ok(()) => tracing::info!("connected to Redis"),
                Err(fault) => tracing::warn!("searching without Redis until it answers: {fault}"),
            }
        }
    }

    async fn connect(&self) -> RedisResult<()> {
        let config = AsyncConnectionConfig::new()
            .set_connection_timeout(Some(CONNECT_TIMEOUT))
            .set_response_timeout(Some(self.patience));
        let mut connection = self.client.get_multiplexed_async_connection_with_config(&config).await?;
        redis::cmd("PING").exec_async(&mut connection).await?;
        *self.connection() = Some(connection);
        Ok(())
    }

    pub(super) fn is_connected(&self) -> bool {
        self.connection().is_some()
    }

    pub(super) async fn fetch(&self, slot: &Slot<'_>) -> Analyses {
        let value: Option<Vec<u8>> =
            self.call(redis::cmd("GETRANGE").arg(slot.name()).arg(0).arg(LARGEST_VALUE)).await;
        value.and_then(|value| slot.decode(&value)).unwrap_or_default()
    }

    pub(super) async fn store(&self, slot: &Slot<'_>, new: &Arc<Analysis>) {
        let value = slot.encode(&merge(new, &self.fetch(slot).await));
        self.call::<()>(redis::cmd("SET").arg(slot.name()).arg(value).arg("EX").arg(KEEP_SECONDS)).await;
    }

    async fn call<T: FromRedisValue>(&self, command: &Cmd) -> Option<T> {
        let mut connection = self.connection().clone()?;
        match timeout(self.patience, command.query_async(&mut connection)).await {
            Ok(Ok(reply)) => Some(reply),
            // The server refused this one command, as it does a key of the wrong type.
            Ok(Err(fault)) if fault.code().is_some() => None,
            _ => {
                *self.connection() = None;
                None
            }
        }
    }

    fn connection(&self) -> MutexGuard<'_, Option<MultiplexedConnection>> {
        self.connection.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
