//! Several replicas, with a real nginx in front and a real Redis behind, all on loopback.
//! `nginx`, `openssl` and `redis-server` must be on the `PATH`.

#![cfg(all(unix, feature = "server", feature = "cli"))]

mod cache;
#[allow(dead_code)]
#[path = "../http/client.rs"]
mod client;
mod games;
mod programs;
mod proxy;
mod redis_failures;
