//! Who may call.

use std::io;
use std::net::IpAddr;
use std::num::NonZeroU32;

use autochess::http::{Access, RateLimit};
use ipnet::IpNet;

#[derive(clap::Args)]
#[command(next_help_heading = "Access")]
pub(super) struct AccessArgs {
    /// The origins whose pages may call the service, with commas between; * for any
    #[arg(long, env = "AUTOCHESS_CORS_ORIGINS", value_name = "ORIGINS", default_value = "*")]
    #[arg(value_delimiter = ',', value_parser = origin)]
    cors_origins: Vec<String>,

    /// Keys, with commas between, one of which each call must send as a bearer token
    #[arg(long, env = "AUTOCHESS_API_KEYS", value_name = "KEYS", hide_env_values = true)]
    api_keys: Vec<String>,

    /// Requests a second for each client: each API key, or else each address
    #[arg(long, env = "AUTOCHESS_RATE_LIMIT", value_name = "N")]
    rate_limit: Option<f64>,

    /// Requests that a client may send at once [default: a second's worth]
    #[arg(long, env = "AUTOCHESS_RATE_BURST", value_name = "N", requires = "rate_limit")]
    rate_burst: Option<NonZeroU32>,

    /// The addresses or networks, with commas between, whose X-Forwarded-For is believed
    #[arg(long, env = "AUTOCHESS_TRUSTED_PROXIES", value_name = "NETWORKS")]
    #[arg(value_delimiter = ',', value_parser = network)]
    trusted_proxies: Vec<IpNet>,
}

impl AccessArgs {
    pub(super) fn into_access(self) -> io::Result<Access> {
        let keys = self.api_keys.iter().flat_map(|keys| keys.split([',', '\n'])).map(str::trim);
        let keys: Vec<_> = keys.filter(|key| !key.is_empty()).map(String::from).collect();
        // A secret that failed to load must not leave the server open.
        if keys.is_empty() && !self.api_keys.is_empty() {
            return Err(io::Error::other("--api-keys is set, but holds no key. Unset it to ask for none."));
        }
        let rate_limit = self.rate_limit.map(|per_second| {
            let burst = self.rate_burst.or(NonZeroU32::new(per_second.ceil() as u32));
            (burst.filter(|_| (1e-4..=1e8).contains(&per_second)))
                .and_then(|burst| RateLimit::new(per_second, burst, self.trusted_proxies))
                .ok_or_else(|| io::Error::other("--rate-limit must be a number from 0.0001 to 100000000"))
        });
        let any_origin = self.cors_origins.iter().any(|origin| origin == "*");
        Ok(Access {
            origins: (!any_origin).then_some(self.cors_origins),
            keys,
            rate_limit: rate_limit.transpose()?,
        })
    }
}

/// An origin as browsers send it: in lower case, with no path and no default port.
fn origin(text: &str) -> Result<String, &'static str> {
    let origin = text.trim().trim_end_matches('/').to_ascii_lowercase();
    let default_port = if origin.starts_with("https://") { ":443" } else { ":80" };
    let origin = origin.strip_suffix(default_port).unwrap_or(&origin).to_owned();
    let is_origin = origin.split_once("://").is_some_and(|(_, host)| !host.contains(['/', '*']));
    if is_origin || origin == "*" {
        Ok(origin)
    } else {
        Err("expected * or an origin such as https://example.com")
    }
}

fn network(text: &str) -> Result<IpNet, &'static str> {
    let network = text.trim().parse().or_else(|_| text.trim().parse::<IpAddr>().map(IpNet::from));
    network.map_err(|_| "expected an address, or a network such as 10.0.0.0/8")
}
