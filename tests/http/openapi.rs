//! The OpenAPI file, and the page that shows it.

use serde_json::Value;

use crate::client::{Server, autochess};

const COMMITTED: &str = include_str!("../../openapi/openapi.json");

fn specification() -> Value {
    serde_json::from_str(COMMITTED).unwrap()
}

fn members(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

#[test]
fn the_committed_file_is_current() {
    let printed = String::from_utf8(autochess().arg("openapi").output().unwrap().stdout).unwrap();
    assert!(
        printed.lines().eq(COMMITTED.lines()),
        "stale: run `cargo run -- openapi > openapi/openapi.json`"
    );
    assert_eq!(Server::start().get("/openapi.json").body, printed);
}

#[test]
fn every_field_is_described_and_every_reference_resolves() {
    fn walk(value: &Value, root: &Value) {
        if let Some(reference) = value["$ref"].as_str() {
            assert!(root.pointer(&reference[1..]).is_some(), "{reference}");
        }
        for (name, property) in members(&value["properties"]) {
            assert!(property.to_string().contains("\"description\""), "{name} has no description");
        }
        let items = value.as_array().into_iter().flatten();
        members(value).map(|(_, member)| member).chain(items).for_each(|child| walk(child, root));
    }
    let specification = specification();
    walk(&specification, &specification);
    for (name, response) in members(&specification["components"]["responses"]) {
        assert!(members(&response["content"]["application/problem+json"]["examples"]).count() > 0, "{name}");
    }
}

#[test]
fn the_example_requests_get_answers_shaped_like_the_examples() {
    let (server, specification) = (Server::start(), specification());
    let routes: Vec<_> =
        members(&specification["paths"]).filter(|(path, _)| path.starts_with("/v1/")).collect();
    assert!(!routes.is_empty());
    for (path, item) in routes {
        let (_, request) = members(&item["post"]["requestBody"]["content"]).next().unwrap();
        let body = request["example"].as_str().map_or_else(|| request["example"].to_string(), String::from);
        let response = server.post(path, body);
        let media = response.header("content-type").unwrap().split(';').next().unwrap();
        let promised = &item["post"]["responses"]["200"]["content"][media];
        assert!(response.status == 200 && promised.is_object(), "{path}: {}", response.body);
        if media != "application/json" {
            continue;
        }
        let (answer, promised) = (response.ok(), &promised["example"]);
        assert_eq!(answer["turn"], promised["turn"]);
        assert!(members(&answer).map(|(name, _)| name).eq(members(promised).map(|(name, _)| name)), "{path}");
    }
}

#[test]
fn the_docs_page_needs_only_this_server() {
    let server = Server::start();
    let page = server.get("/docs").body;
    let links: Vec<_> = page.split('"').filter(|part| part.starts_with("docs/")).collect();
    assert!(links.len() == 2 && !page.contains("//"), "{page}");
    for link in links {
        let asset = server.get(&format!("/{link}"));
        assert!(asset.status == 200 && asset.body.contains("swagger-ui"), "{link}");
    }
}
