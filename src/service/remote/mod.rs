//! Redis or Valkey, as a second tier of the result cache that replicas share.
//!
//! Nothing depends on it: a call that fails or is slow is a miss.

mod link;
mod slot;

use std::io;
use std::sync::Arc;
use std::time::Duration;

use prometheus_client::metrics::counter::Counter;
use redis::{Client, IntoConnectionInfo};
pub(super) use slot::Slot;
use tokio::time::timeout;

use self::link::Link;
use super::results::{Analyses, merge};
use crate::api::Analysis;

const KEEP_SECONDS: u64 = 30 * 24 * 60 * 60;
/// Far more than four analyses of ten lines take.
const LARGEST_VALUE: usize = 64 << 10;
/// A search with a time limit waits this long for a server that is near, however short the limit is.
const SHORTEST_WAIT: Duration = Duration::from_millis(2);

/// A Redis or Valkey server in which replicas share finished searches.
///
/// ```
/// use std::time::Duration;
///
/// use autochess::service::{Remote, Sources};
///
/// let mut sources = Sources::default();
/// sources.remote = Some(Remote::new("redis://localhost:6379", Duration::from_millis(100))?);
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone)]
pub struct Remote(Arc<Link>);

impl Remote {
    /// Reads the URL, and does not connect yet. A call that outlasts `timeout` is a miss. With `rediss://`
    /// the connection uses TLS, and trusts the system's certificates.
    ///
    /// # Errors
    ///
    /// If the URL is not one of a Redis server.
    pub fn new(url: &str, timeout: Duration) -> io::Result<Self> {
        let info = url.into_connection_info().map_err(io::Error::other)?;
        // Proxies such as twemproxy close the connection on `CLIENT SETINFO`.
        let settings = info.redis_settings().clone().set_skip_set_lib_name();
        let client = Client::open(info.set_redis_settings(settings)).map_err(io::Error::other)?;
        // rustls panics if an application links two providers and has chosen neither. An earlier choice stays.
        #[cfg(not(any(windows, target_vendor = "apple")))]
        #[expect(
            deprecated,
            reason = "ring lacks post-quantum key exchange, but AWS-LC takes minutes to build"
        )]
        if matches!(client.get_connection_info().addr(), redis::ConnectionAddr::TcpTls { .. }) {
            drop(rustls::crypto::ring::default_provider().install_default());
        }
        Ok(Self(Arc::new(Link::new(client, timeout))))
    }

    /// Returns after the first try to connect.
    pub(super) async fn connect(&self) {
        self.0.connection().await;
    }

    /// Whether it answers, and takes writes.
    pub(super) fn is_up(&self) -> bool {
        self.0.is_up()
    }

    pub(super) fn errors(&self) -> Counter {
        self.0.errors.clone()
    }

    /// What is stored, if it comes in time for a search of `movetime`.
    pub(super) async fn fetch(&self, slot: &Slot, movetime: Option<Duration>) -> Analyses {
        let mut command = redis::cmd("GETRANGE");
        let reply = self.0.call::<Vec<u8>>(command.arg(slot.name()).arg(0).arg(LARGEST_VALUE));
        let value = timeout(longest_wait(movetime), reply).await.ok().flatten();
        value.and_then(|value| slot.decode(&value)).unwrap_or_default()
    }

    /// Adds the result of a search of `movetime`. The work goes on after this returns.
    pub(super) async fn store(&self, slot: Slot, new: &Arc<Analysis>, movetime: Option<Duration>) {
        let (remote, new) = (self.clone(), new.clone());
        let storing = self.0.spawn(async move {
            let value = slot.encode(&merge(&new, &remote.fetch(&slot, None).await));
            remote
                .0
                .call::<()>(redis::cmd("SET").arg(slot.name()).arg(value).arg("EX").arg(KEEP_SECONDS))
                .await;
        });
        if let Some(storing) = storing {
            // So that the client's next request finds it on any replica, if Redis is near.
            drop(timeout((self.0.timeout / 10).min(longest_wait(movetime)), storing).await);
        }
    }
}

/// A player's clock may be running, so a wait is only a small part of the time that the move has.
fn longest_wait(movetime: Option<Duration>) -> Duration {
    movetime.map_or(Duration::MAX, |movetime| SHORTEST_WAIT.max(movetime / 8))
}
