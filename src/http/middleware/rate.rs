//! A limit on each client's requests.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::num::NonZeroU32;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use actix_web::dev::RequestHead;
use actix_web::http::header;
use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use ipnet::IpNet;

use crate::api::{Code, Problem};

/// Clients that have gone quiet are forgotten once in this many requests.
const SWEEP_INTERVAL: u32 = 1 << 14;

#[derive(Clone, PartialEq, Eq, Hash)]
enum Client {
    Key(u32),
    Address(Option<IpAddr>),
}

/// How often each client may ask.
pub struct RateLimit {
    per_second: f64,
    trusted_proxies: Vec<IpNet>,
    limiter: DefaultKeyedRateLimiter<Client>,
    requests: AtomicU32,
}

impl RateLimit {
    /// `None` if `per_second` is no rate.
    pub fn new(per_second: f64, burst: NonZeroU32, trusted_proxies: Vec<IpNet>) -> Option<Self> {
        let quota =
            Quota::with_period(Duration::try_from_secs_f64(per_second.recip()).ok()?)?.allow_burst(burst);
        Some(Self { per_second, trusted_proxies, limiter: RateLimiter::keyed(quota), requests: 0.into() })
    }

    /// Counts a request against its valid `key`, or with none against its address.
    pub(super) fn count(&self, request: &RequestHead, key: Option<u32>) -> Result<(), Problem> {
        if self.requests.fetch_add(1, Relaxed).is_multiple_of(SWEEP_INTERVAL) {
            self.limiter.retain_recent();
            self.limiter.shrink_to_fit();
        }
        let client = key.map_or_else(|| Client::Address(self.address(request).map(subscriber)), Client::Key);
        let outcome = self.limiter.check_key(&client);
        outcome.map_err(|until| too_many(self.per_second, until.wait_time_from(self.limiter.clock().now())))
    }

    /// Each proxy appends the address that it heard from, so the list is true from its end back to the
    /// first address that is not a trusted proxy's. What comes before that, the client wrote.
    fn address(&self, request: &RequestHead) -> Option<IpAddr> {
        let lists: Vec<_> = request.headers.get_all(header::X_FORWARDED_FOR).collect();
        let mut forwarded = lists.iter().flat_map(|list| list.as_bytes().split(|&byte| byte == b',')).rev();
        let mut address = request.peer_addr?.ip().to_canonical();
        while self.trusted_proxies.iter().any(|proxies| proxies.contains(&address))
            && let Some(earlier) = forwarded.next().and_then(read_address)
        {
            address = earlier.to_canonical();
        }
        Some(address)
    }
}

/// Some proxies add the port.
fn read_address(text: &[u8]) -> Option<IpAddr> {
    let text = str::from_utf8(text).ok()?.trim();
    text.parse().or_else(|_| text.parse().map(|address: SocketAddr| address.ip())).ok()
}

/// One IPv6 subscriber has a whole /64 to choose from.
fn subscriber(address: IpAddr) -> IpAddr {
    match address {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        IpAddr::V4(_) => address,
    }
}

pub(in crate::http) fn too_many(per_second: f64, wait: Duration) -> Problem {
    let detail = format!("This server's limit is {per_second} requests a second for each client.");
    Problem::new(Code::RateLimited, detail).retry_after(wait)
}
