//! A Redis that answers and still cannot be used, and one that needs TLS.

use std::fs;
use std::os::unix::fs::symlink;
use std::process::Command;

use crate::client::{Log, Server, autochess};
use crate::programs::{Redis, empty_folder, free_port, signal, wait_until};

fn replica(url: &str) -> (Server, Log) {
    Server::logged(&["--redis-url", url, "--redis-timeout-ms", "10000"])
}

fn metric(replica: &Server, name: &str) -> f64 {
    let metrics = replica.get("/metrics").body;
    let value = metrics.lines().find_map(|line| line.strip_prefix(&format!("autochess_{name} ")));
    value.expect(&metrics).parse().unwrap()
}

fn source(replica: &Server, moves: &str) -> String {
    replica.get(&format!("/v1/bestmove?depth=3&moves={moves}")).ok()["source"].as_str().unwrap().into()
}

/// The failure is logged and counted, and searches go on.
#[track_caller]
fn assert_reported(replica: &Server, log: &Log, words: &str) {
    log.wait_for(words);
    assert_eq!(source(replica, "h4"), "search");
    assert_eq!(metric(replica, "redis_up"), 0.0);
    assert!(metric(replica, "redis_errors_total") > 0.0);
}

#[track_caller]
fn assert_stores_in(redis: &Redis, replica: &Server, moves: &str) {
    wait_until("Redis is up", || metric(replica, "redis_up") == 1.0);
    let before = redis.count("*");
    assert_eq!(source(replica, moves), "search");
    wait_until("it is stored", || redis.count("*") == before + 1);
}

#[test]
#[ignore = "needs redis-server"]
fn after_a_failover_the_new_primary_is_found() {
    // As a managed Redis's host name does, the link moves while the old connection stays open.
    let folder = tempfile::tempdir().unwrap();
    let path = |name| format!("{}/{name}", folder.path().display());
    let [old, new] = ["old", "new"].map(|name| Redis::with(free_port(), &["--unixsocket", &path(name)]));
    symlink(path("old"), path("primary")).unwrap();
    let (replica, log) = replica(&format!("unix://{}", path("primary")));
    log.wait_for("connected to Redis");

    assert_eq!(old.command(&["REPLICAOF", "127.0.0.1", &new.port.to_string()]), "+OK");
    assert_reported(&replica, &log, "READONLY");
    fs::remove_file(path("primary")).unwrap();
    symlink(path("new"), path("primary")).unwrap();
    assert_stores_in(&new, &replica, "a4");
}

#[test]
#[ignore = "needs redis-server"]
fn a_full_redis_is_still_read() {
    let redis = Redis::start();
    assert_stores_in(&redis, &redis.replica(), "e4");
    assert_eq!(redis.command(&["CONFIG", "SET", "maxmemory", "1"]), "+OK");
    let (replica, log) = replica(&format!("redis://127.0.0.1:{}", redis.port));
    assert_reported(&replica, &log, "OOM");
    assert_eq!(source(&replica, "e4"), "cache");
    assert_eq!(redis.command(&["CONFIG", "SET", "maxmemory", "0"]), "+OK");
    assert_stores_in(&redis, &replica, "a4");
}

#[test]
#[ignore = "needs redis-server"]
fn a_cluster_is_named_as_the_cause() {
    let buses = [free_port(), free_port()].map(|port| port.to_string());
    let node = |bus: &String| Redis::with(free_port(), &["--cluster-enabled", "yes", "--cluster-port", bus]);
    let [first, second] = buses.each_ref().map(node);
    assert_eq!(first.command(&["CLUSTER", "ADDSLOTSRANGE", "0", "8191"]), "+OK");
    assert_eq!(second.command(&["CLUSTER", "ADDSLOTSRANGE", "8192", "16383"]), "+OK");
    assert_eq!(first.command(&["CLUSTER", "MEET", "127.0.0.1", &second.port.to_string(), &buses[1]]), "+OK");
    for node in [&first, &second] {
        let (replica, log) = replica(&format!("redis://127.0.0.1:{}", node.port));
        assert_reported(&replica, &log, "Redis is a cluster");
    }
}

#[test]
#[ignore = "needs redis-server and openssl"]
#[cfg(target_os = "linux")]
fn tls_works_with_a_trusted_certificate_and_no_other() {
    let tls_port = free_port().to_string();
    let folder = empty_folder(&format!("tls-{tls_port}"));
    let [key, certificate] =
        ["key.pem", "certificate.pem"].map(|name| folder.join(name).display().to_string());
    let made = Command::new("openssl")
        .args("req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=test".split(' '))
        .args(["-addext", "subjectAltName=IP:127.0.0.1", "-addext", "basicConstraints=critical,CA:FALSE"])
        .args(["-keyout", &key, "-out", &certificate])
        .output();
    assert!(made.expect("openssl should be installed").status.success());
    let files = ["--tls-key-file", &key, "--tls-cert-file", &certificate];
    let redis =
        Redis::with(free_port(), &[files, ["--tls-port", &tls_port, "--tls-auth-clients", "no"]].concat());
    let url = format!("rediss://127.0.0.1:{tls_port}");

    let (distrustful, log) = replica(&url);
    assert_reported(&distrustful, &log, "certificate");

    let settings = ["--listen", "127.0.0.1:0", "--redis-url", &url, "--redis-timeout-ms", "10000"];
    let (trusting, _) = Server::of(autochess().args(settings).env("SSL_CERT_FILE", &certificate));
    assert_stores_in(&redis, &trusting, "a4");
}

#[test]
#[ignore = "needs redis-server"]
fn a_password_that_redis_echoes_is_not_logged() {
    for (command, query) in [("HELLO", "?protocol=resp3"), ("AUTH", "")] {
        let redis = Redis::with(free_port(), &["--rename-command", command, ""]);
        let (_replica, log) = replica(&format!("redis://:sesame@127.0.0.1:{}{query}", redis.port));
        let line = log.wait_for("WARN");
        assert!(line.contains("Redis") && !line.contains("sesame"), "{line}");
    }
}

#[test]
#[ignore = "needs redis-server"]
fn the_first_search_after_a_dropped_connection_is_fetched_and_no_client_command_is_sent() {
    let redis = Redis::start();
    let second = redis.replica();
    for moves in ["a3", "b3", "c3"] {
        assert_stores_in(&redis, &redis.replica(), moves);
        assert!(redis.command(&["CLIENT", "KILL", "TYPE", "normal"]).starts_with(':'));
        assert_eq!(source(&second, moves), "cache");
    }
    assert_eq!(
        redis.count_in_info("errorstats", "errorstat_") + redis.count_in_info("commandstats", "setinfo"),
        0
    );
}

#[test]
#[ignore = "needs redis-server"]
fn a_user_who_may_not_read_is_told_what_to_allow() {
    let redis = Redis::start();
    assert_eq!(redis.command(&["ACL", "SETUSER", "chess", "on", ">word", "~autochess:*", "+set"]), "+OK");
    let (replica, log) = replica(&format!("redis://chess:word@127.0.0.1:{}", redis.port));
    log.wait_for("needs SET and GETRANGE");
    assert_eq!(metric(&replica, "redis_up"), 0.0);
    assert_eq!(redis.command(&["ACL", "SETUSER", "chess", "+getrange"]), "+OK");
    assert_stores_in(&redis, &replica, "a4");
}

#[test]
#[ignore = "needs redis-server"]
fn a_move_on_a_clock_does_not_wait_for_redis() {
    let redis = Redis::start();
    let replica = redis.replica_with(&["--redis-timeout-ms", "60000"]);
    assert_stores_in(&redis, &replica, "a4");
    signal(&redis.process, "STOP");
    replica.get("/v1/bestmove?wtime=20000&btime=20000&depth=3").ok();
    signal(&redis.process, "CONT");
    wait_until("it is stored after all", || redis.count("*") == 2);
}
