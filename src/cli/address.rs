//! The address that `serve` listens on and `healthcheck` probes.

use std::net::{SocketAddr, ToSocketAddrs};
use std::{env, io};

const DEFAULT: &str = "127.0.0.1:8080";

/// The address given or, on a platform that sets `PORT`, that port on every interface.
pub(super) fn or_default(given: Option<SocketAddr>) -> io::Result<SocketAddr> {
    match (given, env::var("PORT").ok().filter(|port| !port.trim().is_empty())) {
        (Some(address), _) => Ok(address),
        (None, Some(port)) => match port.trim().parse() {
            Ok(port) => Ok(SocketAddr::from(([0, 0, 0, 0], port))),
            Err(_) => Err(io::Error::other(format!("PORT must be a number from 0 to 65535, not {port:?}"))),
        },
        (None, None) => parse(DEFAULT).map_err(io::Error::other),
    }
}

/// Reads `HOST:PORT`, a port alone, or the URL that `serve` prints. IPv4 is preferred for a name.
pub(super) fn parse(text: &str) -> Result<SocketAddr, String> {
    let text = text.trim().trim_start_matches("http://").trim_end_matches('/');
    if let Ok(port) = text.trim_start_matches(':').parse() {
        return Ok(SocketAddr::from(([127, 0, 0, 1], port)));
    }
    let found =
        text.to_socket_addrs().map_err(|fault| format!("{fault}; expected HOST:PORT, such as {DEFAULT}"))?;
    found.min_by_key(SocketAddr::is_ipv6).ok_or_else(|| "that host has no address".into())
}
