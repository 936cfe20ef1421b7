//! Starting nginx and Redis for one test.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use serde_json::Value;

use crate::client::{Response, Server};

/// Only so that a bug fails the test and does not hang it.
pub const GIVE_UP: Duration = Duration::from_secs(60);

#[track_caller]
pub fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    let started = Instant::now();
    while !condition() {
        assert!(started.elapsed() < GIVE_UP, "gave up waiting until {what}");
        thread::sleep(Duration::from_millis(10));
    }
}

pub fn signal(process: &Child, name: &str) {
    let command = format!("kill -s {name} {}", process.id());
    assert!(Command::new("sh").args(["-c", &command]).status().unwrap().success());
}

/// The JSON of a success that came through nginx.
#[track_caller]
pub fn json_of(response: Response) -> Value {
    assert_eq!(response.status, 200, "{response:?}");
    serde_json::from_str(&response.body).unwrap()
}

pub fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

pub fn empty_folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    drop(fs::remove_dir_all(&folder));
    fs::create_dir_all(&folder).unwrap();
    folder
}

/// nginx with `deploy/nginx.conf`, in which only the addresses and the temporary folder are changed.
pub fn nginx(replicas: &[&str]) -> Server {
    let port = free_port();
    let folder = empty_folder(&format!("nginx-{port}"));

    let address = format!("127.0.0.1:{port}");
    let servers: String = replicas.iter().map(|replica| format!("server {replica} max_fails=0;")).collect();
    let mut config = include_str!("../../deploy/nginx.conf").to_owned();
    for (old, new) in [
        ("/tmp/", String::new()),
        ("resolver 127.0.0.11 valid=5s ipv6=off;", String::new()),
        ("server autochess:8080 resolve max_fails=0;", servers),
        ("listen 8080;", format!("listen {address};")),
    ] {
        assert!(config.contains(old), "nginx.conf no longer has {old}");
        config = config.replace(old, &new);
    }
    fs::write(folder.join("nginx.conf"), config).unwrap();

    // One process, so that killing it leaves no workers behind.
    let process = Command::new("nginx")
        .args(["-e", "stderr", "-c", "nginx.conf", "-g", "daemon off; master_process off;", "-p"])
        .arg(&folder)
        .spawn()
        .expect("nginx should be installed");
    let mut nginx = Server { process, address };
    wait_until("nginx listens", || {
        assert_eq!(nginx.process.try_wait().unwrap(), None, "nginx stopped");
        folder.join("nginx.pid").exists()
    });
    nginx
}

pub struct Redis {
    pub process: Child,
    pub port: u16,
}

impl Redis {
    pub fn start() -> Self {
        Self::on(free_port())
    }

    pub fn on(port: u16) -> Self {
        Self::with(port, &[])
    }

    pub fn with(port: u16, settings: &[&str]) -> Self {
        let process = Command::new("redis-server")
            .args(["--bind", "127.0.0.1", "--port", &port.to_string(), "--save", ""])
            .args(settings)
            .current_dir(empty_folder(&format!("redis-{port}")))
            .stdout(Stdio::piped())
            .spawn()
            .expect("redis-server should be installed");
        let mut redis = Self { process, port };
        let mut log = BufReader::new(redis.process.stdout.as_mut().unwrap()).lines();
        assert!(log.any(|line| line.unwrap().contains("Ready to accept connections")), "Redis stopped");
        redis
    }

    /// A replica that uses this Redis, and waits for it however busy the machine is.
    pub fn replica(&self) -> Server {
        self.replica_with(&["--redis-timeout-ms", "10000"])
    }

    pub fn replica_with(&self, settings: &[&str]) -> Server {
        Server::with(&[&["--redis-url", &format!("redis://127.0.0.1:{}", self.port)], settings].concat())
    }

    /// Runs a Lua script and returns its number.
    pub fn eval(&self, script: &str) -> u64 {
        let reply = self.command(&["EVAL", script, "0"]);
        reply.strip_prefix(':').expect(&reply).parse().unwrap()
    }

    /// The first line of the reply.
    pub fn command(&self, words: &[&str]) -> String {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        stream.set_read_timeout(Some(GIVE_UP)).unwrap();
        let bulk: String = words.iter().map(|word| format!("${}\r\n{word}\r\n", word.len())).collect();
        write!(stream, "*{}\r\n{bulk}", words.len()).unwrap();
        BufReader::new(stream).lines().next().unwrap().unwrap()
    }

    /// How many keys match `pattern`.
    pub fn count(&self, pattern: &str) -> u64 {
        self.eval(&format!("return #redis.call('KEYS', '{pattern}')"))
    }

    /// Whether this section of `INFO` has `word`, as 0 or 1.
    pub fn count_in_info(&self, section: &str, word: &str) -> u64 {
        self.eval(&format!("return string.find(redis.call('INFO', '{section}'), '{word}') and 1 or 0"))
    }

    pub fn stop(&mut self) {
        drop(self.process.kill());
        drop(self.process.wait());
    }
}

impl Drop for Redis {
    fn drop(&mut self) {
        self.stop();
    }
}
