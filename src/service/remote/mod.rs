//! Redis or Valkey, as a second tier of the result cache that replicas share.
//!
//! Nothing depends on it: a call that fails or is slow is a miss.

mod link;
mod slot;

use std::io;
use std::sync::Arc;
use std::time::Duration;

use prometheus_client::metrics::counter::Counter;
use redis::Client;
pub(super) use slot::Slot;

use self::link::Link;
use super::results::{Analyses, merge};
use crate::api::Analysis;

const KEEP_SECONDS: u64 = 30 * 24 * 60 * 60;
/// Far more than four analyses of ten lines take.
const LARGEST_VALUE: usize = 64 << 10;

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
        let client = Client::open(url).map_err(io::Error::other)?;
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

    pub(super) async fn fetch(&self, slot: &Slot<'_>) -> Analyses {
        let value: Option<Vec<u8>> =
            self.0.call(redis::cmd("GETRANGE").arg(slot.name()).arg(0).arg(LARGEST_VALUE)).await;
        value.and_then(|value| slot.decode(&value)).unwrap_or_default()
    }

    pub(super) async fn store(&self, slot: &Slot<'_>, new: &Arc<Analysis>) {
        let value = slot.encode(&merge(new, &self.fetch(slot).await));
        self.0.call::<()>(redis::cmd("SET").arg(slot.name()).arg(value).arg("EX").arg(KEEP_SECONDS)).await;
    }
}
