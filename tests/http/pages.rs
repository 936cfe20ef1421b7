//! The board page's files.

use crate::client::Server;

#[test]
fn files_have_their_types_and_the_policy_and_are_not_sent_to_a_browser_that_holds_them() {
    let server = Server::start();
    for (path, kind) in [
        ("/", "text/html"),
        ("/web/js/main.js", "text/javascript"),
        ("/web/css/base.css", "text/css"),
        ("/web/favicon.svg", "image/svg+xml"),
    ] {
        let response = server.get(path);
        assert!(response.header("content-type").unwrap().starts_with(kind), "{path}");
        assert!(response.header("content-security-policy").unwrap().starts_with("default-src 'none'"));
    }

    let page = server.get("/");
    let tag = page.header("etag").unwrap();
    let status = |path, held: &str| {
        server.begin("GET", path, &[&format!("If-None-Match: {held}")], b"").finish().status
    };
    assert_eq!(status("/", tag), 304);
    assert_eq!(status("/", &format!("\"other\", W/{tag}")), 304);
    assert_eq!(status("/web/js/main.js", tag), 200);
}
