//! Keys, rate limits, and who may keep an answer.

use crate::client::{Response, Server, autochess};

fn get(server: &Server, target: &str, headers: &[&str]) -> Response {
    server.begin("GET", target, headers, b"").finish()
}

#[test]
fn a_key_guards_the_api_and_is_never_logged() {
    let (server, log) = Server::logged(&["--api-keys", "first-secret, second-secret", "--log", "trace"]);
    for wrong in [
        "X: y",
        "Authorization: Bearer first-secre",
        "Authorization: Digest first-secret",
        "Authorization: Bearer ",
    ] {
        for target in ["/v1/moves", "/v1/%6doves/../moves", "/metrics", "/%6detrics"] {
            let refusal = get(&server, target, &[wrong]);
            assert!(matches!(refusal.status, 401 | 404), "{target}");
        }
        let refusal = get(&server, "/v1/status", &[wrong]);
        refusal.problem(401, "unauthorized");
        assert_eq!(refusal.header("www-authenticate"), Some("Bearer"));
    }
    let answer = get(&server, "/v1/moves", &["Authorization: bearer second-secret", "X-Request-Id: last"]);
    assert_eq!((answer.status, answer.header("cache-control")), (200, Some("private, max-age=86400")));
    assert!(["/healthz", "/readyz", "/docs", "/"].iter().all(|open| server.get(open).status < 400));
    let preflight = ["Origin: https://example.com", "Access-Control-Request-Method: GET"];
    assert_eq!(server.begin("OPTIONS", "/v1/moves", &preflight, b"").finish().status, 200);

    log.wait_for("last");
    assert!(!log.lines().concat().contains("secre"));
    let help = autochess().arg("--help").env("AUTOCHESS_API_KEYS", "first-secret").output().unwrap();
    assert!(!String::from_utf8_lossy(&help.stdout).contains("first-secret"));
    assert!(!autochess().env("AUTOCHESS_API_KEYS", "").output().unwrap().status.success());
}

const ONE_REQUEST: [&str; 2] = ["--rate-limit", "0.001"];

#[test]
fn a_client_cannot_escape_its_rate_by_naming_another_address() {
    let server = Server::with(&ONE_REQUEST);
    get(&server, "/v1/moves", &["X-Forwarded-For: 192.0.2.1"]).ok();
    let refusal = get(&server, "/v1/moves", &["X-Forwarded-For: 192.0.2.2"]);
    refusal.problem(429, "rate_limited");
    assert!(refusal.header("retry-after").unwrap().parse::<u32>().unwrap() > 800);
    server.get("/healthz").ok();
}

#[test]
fn a_trusted_proxy_is_believed_about_the_last_address_alone() {
    let server = Server::with(&[&ONE_REQUEST[..], &["--trusted-proxies", "127.0.0.1,10.0.0.0/8"]].concat());
    for (forwarded, status) in [
        ("192.0.2.1", 200),
        ("192.0.2.2, 10.1.1.1", 200),
        ("192.0.2.3, 192.0.2.1", 429),
        ("192.0.2.2:5000", 429),
        ("2001:db8::1", 200),
        ("2001:db8::2", 429),
    ] {
        assert_eq!(
            get(&server, "/v1/moves", &[&format!("X-Forwarded-For: {forwarded}")]).status,
            status,
            "{forwarded}"
        );
    }
}

#[test]
fn each_key_has_a_rate_of_its_own() {
    let server = Server::with(&[&ONE_REQUEST[..], &["--api-keys", "a,b"]].concat());
    let statuses = ["a", "b", "a", "x", "y"]
        .map(|key| get(&server, "/v1/moves", &[&format!("Authorization: Bearer {key}")]).status);
    assert_eq!(statuses, [200, 200, 429, 401, 429]);
}

#[test]
fn only_what_depends_on_the_url_alone_may_be_kept() {
    let (server, replica) = (Server::start(), Server::start());
    for route in ["moves", "status", "position", "board.svg", "board.png?size=64&"] {
        let target = format!("/v1/{route}{}moves=e4", if route.contains('?') { "" } else { "?" });
        let answer = server.get(&target);
        assert_eq!(answer.header("cache-control"), Some("public, max-age=86400"));
        let held = format!("If-None-Match: \"other\", W/{}", answer.header("etag").unwrap());
        let again = get(&replica, &target, &[&held]);
        assert_eq!((again.status, again.header("etag"), &*again.body), (304, answer.header("etag"), ""));
        assert_eq!(get(&server, &format!("{target},e5"), &[&held]).status, 200);
    }
    for response in [
        server.get("/v1/bestmove?depth=1"),
        server.get("/v1/bestmove/stream?depth=1"),
        server.get("/v1/play"),
        server.get("/v1/moves?fen=x"),
        server.post("/v1/moves", "startpos"),
        server.begin("GET", "/v1/moves", &[], b"moves=e4").finish(),
    ] {
        assert_eq!((response.header("cache-control"), response.header("etag")), (Some("no-store"), None));
    }
}
