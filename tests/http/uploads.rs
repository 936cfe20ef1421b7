//! Bodies in gzip, and files sent as `curl -F` sends them.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::client::{Response, Server};

const GAME: &str = "[White \"A\"]\n\n1. e4 e5 *\n";

fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

/// Each part is the end of its `Content-Disposition`, and its content.
fn upload(server: &Server, target: &str, parts: &[(impl AsRef<[u8]>, &[u8])]) -> Response {
    let mut body = Vec::new();
    for (name, content) in parts {
        body.extend([b"--cut\r\nContent-Disposition: form-data; name=", name.as_ref(), b"\r\n\r\n"].concat());
        body.extend([content, &b"\r\n"[..]].concat());
    }
    body.extend(b"--cut--\r\n");
    server.begin("POST", target, &["Content-Type: multipart/form-data; boundary=cut"], &body).finish()
}

#[test]
fn a_body_may_be_in_gzip() {
    let server = Server::start();
    let compressed =
        |target, body: &[u8]| server.begin("POST", target, &["Content-Encoding: gzip"], body).finish();
    let plain = server.post("/v1/status", GAME).ok();
    assert_eq!(compressed("/v1/status", &gzip(GAME)).ok(), plain);
    assert_eq!(server.post("/v1/status", gzip(GAME)).ok(), plain);
    assert_eq!(compressed("/v1/batch", &gzip("startpos\n".repeat(300))).lines().len(), 300);
    assert_eq!(server.post("/v1/batch", gzip("startpos\n".repeat(300))).lines().len(), 300);

    compressed("/v1/status", GAME.as_bytes()).problem(400, "invalid_parameter");
    compressed("/v1/status", &gzip(GAME)[..20]).problem(400, "invalid_parameter");
    compressed("/v1/batch", b"startpos, and not in gzip\n").problem(400, "invalid_parameter");
    server
        .begin("POST", "/v1/status", &["Content-Encoding: br"], b"e4")
        .finish()
        .problem(415, "unsupported_media_type");
    assert_eq!(compressed("/v1/status", &gzip(gzip(GAME))).ok(), plain);
    for route in ["/v1/moves", "/v1/games", "/v1/review", "/v1/batch"] {
        let problem = server.post(route, b"\x28\xb5\x2f\xfd/a/b").problem(415, "unsupported_media_type");
        assert!(problem["detail"].as_str().unwrap().contains("zstd"));
    }
}

#[test]
fn the_limit_on_a_body_holds_for_what_it_unpacks_to() {
    let server = Server::with(&["--max-body-kb", "2"]);
    server.post("/v1/moves", gzip(format!("{:2048}", "startpos"))).ok();
    server.post("/v1/moves", gzip(format!("{:2049}", "startpos"))).problem(413, "too_large");
    let file = ("\"a\"; filename=\"a.gz\"", &gzip(format!("{GAME:1100}"))[..]);
    upload(&server, "/v1/review?depth=1", &[file, file]).problem(413, "too_large");
}

#[test]
fn files_may_be_uploaded_with_other_parameters() {
    let server = Server::start();
    let parts = [
        ("\"pgn\"; filename=\"a.pgn\"", GAME.as_bytes()),
        ("\"depth\"", b"1"),
        ("\"file\"; filename=\"b.pgn.gz\"", &gzip(b"[White \"M\xfcller\"]\n\n1. d4 *")),
    ];
    let games = &upload(&server, "/v1/review", &parts).ok()["games"];
    assert!(games[0]["tags"]["White"] == "A" && games[1]["tags"]["White"] == "Müller", "{games}");
    assert_eq!(upload(&server, "/v1/status", &[("\"moves\"", b"e4")]).ok()["turn"], "black");
    assert_eq!(
        upload(&server, "/v1/status", &[("\"mvoes\"", b"e4")]).problem(400, "invalid_parameter")["param"],
        "mvoes"
    );
    upload(&server, "/v1/status", &[("\"pgn\"; filename=\"empty.pgn\"", b"")])
        .problem(400, "invalid_parameter");
}

#[test]
fn each_file_is_read_by_itself() {
    let server = Server::start();
    let parts = [
        ("f; filename=a.pgn", &b"\ne4 e5 Nf3 Nc6"[..]),
        ("f; filename=b.pgn", b"d4 d5"),
        ("f; filename=c.pgn", b"c4\nc4"),
    ];
    let games = &upload(&server, "/v1/games", &parts).ok()["games"];
    assert!(games[1]["pgn"].as_str().unwrap().contains("1. d4 d5 *"), "{games}");
    let error = &games[2]["error"];
    assert!(error["game"] == 3 && error["file"] == "c.pgn" && error["line"] == 2, "{error}");
}

#[test]
fn forms_are_read_as_programs_and_browsers_send_them() {
    let server = Server::start();
    let of_requests = [("moves; filename=moves", &b"e4"[..]), ("timeout; filename=timeout", b"white")];
    assert_eq!(upload(&server, "/v1/status", &of_requests).ok()["status"]["result"], "0-1");

    let name = &b"[White \"\xdeanal\"] 1. e4 *"[..];
    let white = |parts: &[(&[u8], &[u8])]| {
        upload(&server, "/v1/games", parts).ok()["games"][0]["tags"]["White"].take()
    };
    assert_eq!(
        white(&[(b"pgn", name), (b"_charset_", b"windows-1254"), (b"f; filename=\"\"", b"")]),
        "Şanal"
    );
    assert_eq!(
        white(&[(b"pgn", b""), (b"fen", b""), (b"f; filename=\"R\xe9ti.pgn\"", GAME.as_bytes())]),
        "A"
    );
    assert_eq!(white(&[(b"f; filename=a\r\nContent-Type: text/plain; charset=latin5", name)]), "Şanal");
    let encoded = server.post("/v1/games", "pgn=%5BWhite+%22%DEanal%22%5D+e4&_charset_=windows-1254").ok();
    assert_eq!(encoded["games"][0]["tags"]["White"], "Şanal");
}
