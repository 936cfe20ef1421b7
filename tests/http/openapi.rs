//! The OpenAPI file, and the page that shows it.

use serde_json::{Value, json};

use crate::client::{Server, autochess};
use crate::schema::{COMMITTED, assert_described, members, specification};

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
    walk(specification, specification);
    for (name, response) in members(&specification["components"]["responses"]) {
        assert!(members(&response["content"]["application/problem+json"]["examples"]).count() > 0, "{name}");
    }
}

#[test]
fn every_route_is_listed_and_answers_its_example_request() {
    let (server, specification) = (Server::start(), specification());
    let routes: Vec<_> =
        members(&specification["paths"]).filter(|(path, _)| path.starts_with("/v1/")).collect();
    let listed = server.get("/v1").ok();
    assert_eq!(listed["routes"].as_array().unwrap().len(), routes.len());
    assert_eq!(
        listed["routes"][0],
        json!({"path": "/v1/moves", "methods": ["GET", "POST"], "summary": "List the legal moves"})
    );
    for (path, item) in routes {
        let (_, request) = members(&item["post"]["requestBody"]["content"]).next().unwrap();
        let body = request["example"].as_str().map_or_else(|| request["example"].to_string(), String::from);
        for (media, _) in members(&item["post"]["responses"]["200"]["content"]) {
            let response =
                server.begin("POST", path, &[&format!("Accept: {media}")], body.as_bytes()).finish();
            let given = response.header("content-type").unwrap().split(';').next().unwrap();
            assert_eq!((response.status, given), (200, &**media), "{path}: {}", response.body);
            if media == "application/json" {
                assert_described(path, &response.ok());
            }
        }
        assert_eq!(server.get(path).status == 405, item["get"].is_null(), "{path}");
    }
}

#[test]
fn the_released_operations_keep_their_ids() {
    let specification = specification();
    let operations = members(&specification["paths"]).flat_map(|(_, item)| members(item));
    let ids: Vec<_> = operations.map(|(_, operation)| operation["operationId"].as_str().unwrap()).collect();
    let both = "moves status bestmove bestmove_stream play position board_svg board_png perft".split(' ');
    let others =
        "post_games post_review post_batch get_health get_readiness get_metrics".split(' ').map(String::from);
    for id in both.flat_map(|name| [format!("get_{name}"), format!("post_{name}")]).chain(others) {
        assert_eq!(ids.iter().filter(|&&given| given == id).count(), 1, "{id}");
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

#[test]
fn the_bounds_are_those_of_the_library() {
    for (request, name, least, most) in [
        ("BestMoveRequest", "depth", 1, autochess::engine::MAX_DEPTH),
        ("BoardRequest", "size", autochess::picture::SMALLEST_SIZE, autochess::picture::LARGEST_SIZE),
    ] {
        let schema = &specification()["components"]["schemas"][request]["properties"][name];
        assert_eq!([&schema["minimum"], &schema["maximum"]], [least, most], "{name}");
    }
}

/// Of two types with one name, the description would keep only one.
#[test]
fn no_schema_takes_the_name_of_another() {
    let schemas = &specification()["components"]["schemas"];
    assert_eq!(
        (&schemas["Verdict"]["enum"][0], &schemas["Standing"]["enum"][0]),
        (&"winnable".into(), &"winning".into())
    );
    assert!(schemas["Progress"]["properties"]["done"].is_object() && schemas["Attempt"]["enum"].is_array());
}
