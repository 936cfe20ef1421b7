//! A server of the test's own, and a client plain enough to send anything and to hang up.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;

/// Only so that a broken server fails the test and does not hang it.
const GIVE_UP: Duration = Duration::from_secs(120);

/// The command, untouched by the settings of whoever runs the tests.
pub fn autochess() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_autochess"));
    for (name, _) in std::env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("AUTOCHESS_"))
    {
        command.env_remove(name);
    }
    command
}

pub struct Server {
    pub process: Child,
    pub address: String,
}

impl Server {
    pub fn start() -> Self {
        Self::with(&[])
    }

    /// One search thread and no time limit to speak of, unless `settings` says otherwise.
    pub fn with(settings: &[&str]) -> Self {
        Self::logged(settings).0
    }

    pub fn logged(settings: &[&str]) -> (Self, Log) {
        Self::of(autochess().args(["--listen", "127.0.0.1:0"]).args(settings))
    }

    pub fn of(command: &mut Command) -> (Self, Log) {
        let defaults = [
            ("SEARCH_THREADS", "1"),
            ("HTTP_WORKERS", "2"),
            ("HASH_MB", "8"),
            ("MAX_MOVETIME", "3600000"),
            ("MAX_WAIT_MS", "4000000000"),
        ];
        let mut process = command
            .envs(defaults.map(|(name, value)| (format!("AUTOCHESS_{name}"), value)))
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut log = BufReader::new(process.stderr.take().unwrap()).lines().map(Result::unwrap);
        let first = log.next().unwrap();
        let address = first.split_once("http://").expect(&first).1.split(' ').next().unwrap().to_owned();
        let kept = Arc::new(Mutex::new(vec![first]));
        let for_test = Log(kept.clone());
        thread::spawn(move || {
            for line in log {
                eprintln!("{line}");
                kept.lock().unwrap().push(line);
            }
        });
        (Self { process, address }, for_test)
    }

    #[cfg(unix)]
    pub fn terminate(&self) {
        self.signal("TERM");
    }

    #[cfg(unix)]
    pub fn signal(&self, name: &str) {
        let kill = format!("kill -s {name} {}", self.process.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// Sends exactly these bytes.
    pub fn connect(&self, bytes: &[u8]) -> Pending {
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(GIVE_UP)).unwrap();
        stream.set_write_timeout(Some(GIVE_UP)).unwrap();
        let mut pending = Pending { stream, received: Vec::new() };
        pending.send(bytes);
        pending
    }

    /// Sends a request and does not wait. Dropping the result hangs up.
    pub fn begin(&self, method: &str, target: &str, headers: &[&str], body: &[u8]) -> Pending {
        let headers: String = headers.iter().map(|header| format!("{header}\r\n")).collect();
        let head = format!(
            "{method} {} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nContent-Length: {}\r\n{headers}\r\n",
            target.replace(' ', "%20"),
            body.len()
        );
        self.connect(&[head.as_bytes(), body].concat())
    }

    pub fn begin_get(&self, target: &str) -> Pending {
        self.begin("GET", target, &[], b"")
    }

    pub fn get(&self, target: &str) -> Response {
        self.begin_get(target).finish()
    }

    /// As `curl -d` sends it.
    pub fn post(&self, target: &str, body: impl AsRef<[u8]>) -> Response {
        self.begin("POST", target, &["Content-Type: application/x-www-form-urlencoded"], body.as_ref())
            .finish()
    }

    pub fn post_json(&self, target: &str, body: &Value) -> Response {
        self.begin("POST", target, &["Content-Type: application/json"], body.to_string().as_bytes()).finish()
    }

    /// Waits until `metric` of `lane` is 1.
    pub fn wait_for_one(&self, metric: &str, lane: &str) {
        let (started, line) = (Instant::now(), format!("{metric}{{lane=\"{lane}\"}} 1"));
        while !self.get("/metrics").body.contains(&line) {
            assert!(started.elapsed() < GIVE_UP, "{line} never came");
            thread::sleep(Duration::from_millis(2));
        }
    }

    pub fn wait_for_load(&self, working: u64, queued: u64) {
        let started = Instant::now();
        loop {
            let health = self.get("/healthz").ok();
            if health["working"] == working && health["queued"] == queued {
                return;
            }
            assert!(started.elapsed() < GIVE_UP, "wanted {working} working and {queued} queued: {health}");
            thread::sleep(Duration::from_millis(2));
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        drop(self.process.kill());
        drop(self.process.wait());
    }
}

pub struct Log(Arc<Mutex<Vec<String>>>);

impl Log {
    pub fn lines(&self) -> Vec<String> {
        self.0.lock().unwrap().clone()
    }

    /// The first line of the log that has `text` in it.
    pub fn wait_for(&self, text: &str) -> String {
        let started = Instant::now();
        loop {
            if let Some(line) = self.lines().into_iter().find(|line| line.contains(text)) {
                return line;
            }
            assert!(started.elapsed() < GIVE_UP, "{text} was never logged");
            thread::sleep(Duration::from_millis(2));
        }
    }
}

pub struct Pending {
    stream: TcpStream,
    received: Vec<u8>,
}

impl Pending {
    pub fn send(&mut self, bytes: &[u8]) {
        self.stream.write_all(bytes).unwrap();
    }

    pub fn ends_cleanly(mut self) -> bool {
        self.stream.read_to_end(&mut self.received).is_ok()
    }

    /// Reads until `text` has come.
    pub fn wait_for(&mut self, text: &str) {
        while !String::from_utf8_lossy(&self.received).contains(text) {
            let mut buffer = [0; 4096];
            let length = self.stream.read(&mut buffer).unwrap();
            assert!(length > 0, "{text} never came");
            self.received.extend(&buffer[..length]);
        }
    }

    /// The next answer on a connection that stays open. It must have a length.
    pub fn next_response(&mut self) -> Response {
        self.wait_for("\r\n\r\n");
        let head = String::from_utf8_lossy(split_at(&self.received, b"\r\n\r\n").unwrap().0).into_owned();
        let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")).expect(&head);
        let (start, length) = (head.len() + 4, length.parse::<usize>().unwrap());
        let missing = (start + length).saturating_sub(self.received.len());
        (&self.stream).take(missing as u64).read_to_end(&mut self.received).unwrap();
        Response::new(head, self.received.drain(..start + length).skip(start).collect())
    }

    pub fn finish(mut self) -> Response {
        // A server that refuses a body early may reset the connection after its answer.
        let outcome = self.stream.read_to_end(&mut self.received);
        let (head, body) =
            split_at(&self.received, b"\r\n\r\n").unwrap_or_else(|| panic!("no answer: {outcome:?}"));
        let head = String::from_utf8_lossy(head).into_owned();
        let bytes =
            if head.contains("transfer-encoding: chunked") { without_chunks(body) } else { body.into() };
        Response::new(head, bytes)
    }
}

fn split_at<'a>(bytes: &'a [u8], separator: &[u8]) -> Option<(&'a [u8], &'a [u8])> {
    let index = bytes.windows(separator.len()).position(|window| window == separator)?;
    Some((&bytes[..index], &bytes[index + separator.len()..]))
}

fn without_chunks(mut rest: &[u8]) -> Vec<u8> {
    let mut body = Vec::new();
    loop {
        let (size, after) = split_at(rest, b"\r\n").expect("the body was cut short");
        match usize::from_str_radix(str::from_utf8(size).unwrap(), 16).unwrap() {
            0 => return body,
            size => {
                body.extend(&after[..size]);
                rest = &after[size + 2..];
            }
        }
    }
}

#[derive(Debug)]
pub struct Response {
    pub status: u16,
    head: String,
    pub body: String,
    pub bytes: Vec<u8>,
}

impl Response {
    fn new(head: String, bytes: Vec<u8>) -> Self {
        Self {
            status: head[9..12].parse().unwrap(),
            head,
            body: String::from_utf8_lossy(&bytes).into(),
            bytes,
        }
    }

    /// The name and data of each server-sent event of a success.
    pub fn events(&self) -> Vec<(String, Value)> {
        assert_eq!(self.status, 200, "{self:?}");
        let event = |text: &str| {
            let (name, data) = text.strip_prefix("event: ").unwrap().split_once("\ndata: ").unwrap();
            (name.into(), serde_json::from_str(data).unwrap())
        };
        self.body.split_terminator("\n\n").map(event).collect()
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }

    /// Each `Autochess-Warning`.
    pub fn warnings(&self) -> Vec<&str> {
        self.head.lines().filter_map(|line| line.strip_prefix("autochess-warning: ")).collect()
    }

    /// The JSON on each line of a success.
    #[track_caller]
    pub fn lines(&self) -> Vec<Value> {
        assert_eq!(
            (self.status, self.header("content-type")),
            (200, Some("application/x-ndjson")),
            "{}",
            self.body
        );
        self.body.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// The JSON of a success.
    #[track_caller]
    pub fn ok(&self) -> Value {
        assert_eq!(
            (self.status, self.header("content-type")),
            (200, Some("application/json")),
            "{}",
            self.body
        );
        serde_json::from_str(&self.body).unwrap()
    }

    /// The JSON of a well-formed RFC 9457 error with this status and code.
    #[track_caller]
    pub fn problem(&self, status: u16, code: &str) -> Value {
        assert_eq!(
            (self.status, self.header("content-type")),
            (status, Some("application/problem+json")),
            "{:.2000}",
            self.body
        );
        let problem: Value = serde_json::from_str(&self.body).unwrap();
        assert!(problem["status"] == status && problem["code"] == code, "{problem}");
        assert!(["type", "title", "detail"].iter().all(|member| problem[member].is_string()), "{problem}");
        problem
    }
}
