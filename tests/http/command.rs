//! The subcommands.

use std::net::TcpListener;

use crate::client::{Server, autochess};

/// Standard output on success, and standard error on failure.
fn run(arguments: &[&str]) -> Result<String, String> {
    let output = autochess().args(arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

#[test]
fn perft_prints_the_count_last() {
    assert_eq!(run(&["perft", "--depth", "3"]).unwrap(), "8902\n");
    let divided = run(&["perft", "--depth", "2", "--moves", "1. e4", "--divide"]).unwrap();
    assert!(divided.starts_with("a7a5: 30\n") && divided.ends_with("\n600\n"), "{divided}");
    assert!(run(&["perft", "--depth", "1", "--fen", "8/8"]).unwrap_err().contains("8 ranks"));
}

#[test]
fn perft_tells_chess960_from_the_castling_rights() {
    let moves = |fen, more: &[&str]| {
        run(&[&["perft", "--depth", "1", "--divide", "--fen", fen], more].concat()).unwrap()
    };
    assert!(moves("4k3/8/8/8/8/8/8/4K2R w K -", &[]).contains("e1g1"));
    assert!(moves("4k3/8/8/8/8/8/8/2K4R w K -", &[]).contains("c1h1"));
    assert!(moves("4k3/8/8/8/8/8/8/2K4R w H -", &[]).contains("c1h1"));
    assert!(!moves("4k3/8/8/8/8/8/8/2K4R w H -", &["--rules", "standard"]).contains("c1h1"));
}

#[test]
fn healthcheck_tells_a_service_from_silence() {
    let server = Server::start();
    assert_eq!(run(&["healthcheck", "--listen", &server.address]).unwrap(), "ok\n");
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = silent.local_addr().unwrap().to_string();
    assert!(run(&["healthcheck", "--listen", &address]).unwrap_err().contains("no healthy service"));
}

#[test]
fn serve_says_why_it_cannot_start() {
    let server = Server::start();
    assert!(run(&["serve", "--listen", &server.address]).unwrap_err().contains("cannot listen"));
    assert!(run(&["--search-threads", "0"]).unwrap_err().contains("--search-threads"));
}
