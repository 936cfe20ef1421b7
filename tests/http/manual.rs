//! The manual's example answers are what the server gives.
//!
//! An example is an `sh` block that holds one `curl` command, with a `json`, `text` or `pgn` block right after it.
//! An example of a tool is a `json` block with its `name` and `arguments`, and then a `text` block.
//! `UPDATE_MANUAL=1 cargo test --test http manual` writes the answers afresh.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::client::{Response, Server};
use crate::mcp;
use crate::schema::{assert_described, members, specification};

const WIDTH: usize = 110;

fn pages(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let found = paths.flat_map(|path| if path.is_dir() { pages(&path) } else { vec![path] });
    found.filter(|path| path.extension().is_some_and(|extension| extension == "md")).collect()
}

/// Runs `curl URL`, with any `-d`, `--data-binary` and `-H`. Returns the path too.
fn run(server: &Server, command: &str) -> (String, Response) {
    let words: Vec<_> = (command.split('\'').enumerate())
        .flat_map(|(index, part)| if index % 2 == 1 { vec![part] } else { part.split_whitespace().collect() })
        .collect();
    let after =
        |flags: &'static [&str]| words.windows(2).filter(|pair| flags.contains(&pair[0])).map(|pair| pair[1]);
    let target = words.iter().find_map(|word| word.strip_prefix("localhost:8080")).expect(command);
    let (headers, body): (Vec<_>, _) = (after(&["-H"]).collect(), after(&["-d", "--data-binary"]).next());
    let method = if body.is_some() { "POST" } else { "GET" };
    let response = server.begin(method, target, &headers, body.unwrap_or_default().as_bytes()).finish();
    (target.split('?').next().unwrap().into(), response)
}

/// The members or items of a JSON object or array, as they were written.
fn children(json: &str) -> Vec<&str> {
    let (mut depth, mut in_string, mut escaped) = (0, false, false);
    let ends_child = |symbol| {
        match (in_string, std::mem::take(&mut escaped), symbol) {
            (true, false, '\\') => escaped = true,
            (_, false, '"') => in_string = !in_string,
            (false, _, '{' | '[') => depth += 1,
            (false, _, '}' | ']') => depth -= 1,
            _ => {}
        }
        !in_string && depth == 0 && symbol == ','
    };
    json[1..json.len() - 1].split(ends_child).filter(|child| !child.is_empty()).collect()
}

/// JSON in its own order, with as much on each line as fits.
fn pretty(json: &str, indent: usize) -> String {
    let Some(brackets) = ["{}", "[]"].into_iter().find(|pair| json.starts_with(&pair[..1])) else {
        return json.into();
    };
    let child = |child: &str| match child.split_once("\":").filter(|_| brackets == "{}") {
        Some((name, value)) => format!("{name}\": {}", pretty(value, indent + 2)),
        None => pretty(child, indent + 2),
    };
    let children: Vec<_> = children(json).into_iter().map(child).collect();
    let (open, close, flat) = (&brackets[..1], &brackets[1..], children.join(", "));
    if indent + flat.len() + 16 < WIDTH && !flat.contains('\n') {
        return format!("{open}{flat}{close}");
    }
    let mut lines: Vec<String> = Vec::new();
    for child in children {
        let fits = |line: &&mut String| {
            indent + line.len() + child.len() + 4 < WIDTH && !(line.contains('\n') || child.contains('\n'))
        };
        match lines.last_mut().filter(fits) {
            Some(line) => *line += &format!(", {child}"),
            None => lines.push(child),
        }
    }
    let margin = " ".repeat(indent);
    format!("{open}\n{margin}  {}\n{margin}{close}", lines.join(&format!(",\n{margin}  ")))
}

/// The answer as the manual shows it. Times differ from run to run, so each is 1.
fn shown(body: &str, language: &str) -> String {
    let mut parts = body.trim_end().split("\"time_ms\":");
    let first = parts.next().unwrap().to_owned();
    let body =
        parts.fold(first, |text, rest| text + "\"time_ms\":1" + rest.trim_start_matches(char::is_numeric));
    if language == "json" { body.lines().map(|line| pretty(line, 0) + "\n").collect() } else { body + "\n" }
}

#[test]
fn every_route_has_an_example_and_every_example_is_true() {
    let (server, root) = (Server::start(), Path::new(env!("CARGO_MANIFEST_DIR")));
    let (mut covered, mut stale) = (BTreeSet::new(), Vec::new());
    for page in pages(&root.join("docs")).into_iter().chain([root.join("README.md")]) {
        let text = fs::read_to_string(&page).unwrap().replace("\r\n", "\n");
        let mut parts: Vec<String> = text.split("```").map(String::from).collect();
        for index in (3..parts.len()).step_by(2) {
            let (language, _) = parts[index].split_once('\n').unwrap();
            let is_answer = parts[index - 1].trim().is_empty() && ["json", "text", "pgn"].contains(&language);
            if let Some(command) = parts[index - 2].strip_prefix("sh\ncurl ").filter(|_| is_answer) {
                let (path, response) = run(&server, command);
                if response.header("content-type") == Some("application/json") && path.starts_with("/v1/") {
                    assert_described(&path, &response.ok());
                }
                covered.extend((response.status == 200).then_some(path));
                parts[index] = format!("{language}\n{}", shown(&response.body, language));
            } else if is_answer && parts[index - 2].starts_with("json\n{\"name\":") {
                let call = serde_json::from_str(&parts[index - 2]["json".len()..]).unwrap();
                parts[index] = format!("text\n{}\n", mcp::outcome(&server, call).text);
            }
        }
        let current = parts.join("```");
        if current != text && std::env::var_os("UPDATE_MANUAL").is_some() {
            fs::write(&page, current).unwrap();
        } else if current != text {
            stale.push(page);
        }
    }
    assert!(stale.is_empty(), "run `UPDATE_MANUAL=1 cargo test --test http manual` for {stale:?}");
    let routes = members(&specification()["paths"]).map(|(path, _)| path);
    // A picture is shown as itself.
    for route in routes.filter(|path| path.starts_with("/v1/") && !path.starts_with("/v1/board.")) {
        assert!(covered.contains(route), "the manual has no example answer of {route}");
    }
}

#[test]
fn every_link_in_the_manual_leads_somewhere() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let anchor = |heading: &str| -> String {
        let kept = heading
            .trim_start_matches('#')
            .trim()
            .chars()
            .filter(|&symbol| symbol.is_alphanumeric() || " -_".contains(symbol));
        kept.collect::<String>().to_lowercase().replace(' ', "-")
    };
    let mut broken = Vec::new();
    for page in pages(&root.join("docs"))
        .into_iter()
        .chain(["README.md", "CONTRIBUTING.md", "CHANGELOG.md"].map(|name| root.join(name)))
    {
        let text = fs::read_to_string(&page).unwrap();
        let prose: String = text.split("```").step_by(2).collect();
        for link in prose
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split(')').next())
            .filter(|link| !link.contains("://"))
        {
            let (file, section) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_section =
                |text: String| text.lines().any(|line| line.starts_with('#') && anchor(line) == section);
            if !target.exists() || !(section.is_empty() || fs::read_to_string(&target).is_ok_and(has_section))
            {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}
