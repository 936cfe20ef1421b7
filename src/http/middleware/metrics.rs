//! Counting requests for Prometheus.

use std::time::Duration;

use actix_web::HttpResponse;
use actix_web::http::StatusCode;
use prometheus_client::encoding::text;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::metrics::info::Info;
use prometheus_client::registry::Registry;

use crate::api::Code;
use crate::service::Service;

/// The label of all paths but the routes and `/mcp`, so that clients cannot make up labels.
const OTHER: &str = "other";
const SECONDS: [f64; 14] =
    [0.0001, 0.0005, 0.001, 0.005, 0.01, 0.025, 0.05, 0.125, 0.25, 0.5, 1.0, 2.5, 5.0, 15.0];

type Label = (&'static str, String);

pub(in crate::http) struct Metrics {
    registry: Registry,
    requests: Family<[Label; 2], Counter>,
    refusals: Family<[(&'static str, &'static str); 1], Counter>,
    tool_calls: Family<[(&'static str, &'static str); 2], Counter>,
    /// The last is [`OTHER`].
    routes: Vec<OfRoute>,
}

/// The series that most requests need, looked up once.
struct OfRoute {
    label: Label,
    answered: Counter,
    latency: Histogram,
}

impl Metrics {
    pub(in crate::http) fn new<'a>(service: &Service, paths: impl Iterator<Item = &'a str>) -> Self {
        let (requests, refusals) = (Family::<_, Counter>::default(), Family::default());
        let latencies = Family::<[Label; 1], _, _>::new_with_constructor(|| Histogram::new(SECONDS));
        let of_route = |path: &str| {
            let label = ("route", path.to_owned());
            let answered = requests.get_or_create_owned(&[label.clone(), status_label(StatusCode::OK)]);
            OfRoute { answered, latency: latencies.get_or_create_owned(std::array::from_ref(&label)), label }
        };
        let routes = paths.chain([OTHER]).map(of_route).collect();

        let mut registry = Registry::with_prefix("autochess");
        registry.register("build", "The version", Info::new([("version", env!("CARGO_PKG_VERSION"))]));
        registry.register("http_requests", "Requests answered", requests.clone());
        registry.register("http_request_duration_seconds", "Time until an answer begins", latencies);
        registry.register("refusals", "Requests refused, by the problem's code", refusals.clone());
        let tool_calls = Family::default();
        registry.register(
            "tool_calls",
            "Calls of MCP tools, by their outcome: ok, or a problem's code",
            tool_calls.clone(),
        );
        service.register_metrics(&mut registry);
        Self { registry, requests, refusals, tool_calls, routes }
    }

    pub(super) fn record<B>(&self, path: &str, response: &HttpResponse<B>, time: Duration) {
        let path = path.strip_suffix('/').unwrap_or(path);
        let known = self.routes.iter().find(|route| route.label.1 == path);
        let Some(route) = known.or(self.routes.last()) else { return };
        route.latency.observe(time.as_secs_f64());
        if response.status() == StatusCode::OK {
            route.answered.inc();
            return;
        }
        self.requests.get_or_create(&[route.label.clone(), status_label(response.status())]).inc();
        if let Some(code) = response.extensions().get::<Code>() {
            self.refusals.get_or_create(&[("code", code.name())]).inc();
        }
    }

    /// A tool's error has the status 200, so [`Self::record`] does not see it.
    pub(in crate::http) fn record_tool(&self, tool: &'static str, error: Option<Code>) {
        self.tool_calls.get_or_create(&[("tool", tool), ("outcome", error.map_or("ok", Code::name))]).inc();
        if let Some(code) = error {
            self.refusals.get_or_create(&[("code", code.name())]).inc();
        }
    }

    /// The count of requests that there was no room for.
    pub(in crate::http) fn busy(&self) -> Counter {
        self.refusals.get_or_create_owned(&[("code", Code::Busy.name())])
    }

    /// In the OpenMetrics text format.
    pub(in crate::http) fn text(&self) -> String {
        let mut out = String::new();
        let written = text::encode(&mut out, &self.registry);
        debug_assert!(written.is_ok(), "a string takes all that is written");
        out
    }

    /// In Prometheus's own text format, which the library does not write. It names a family as its samples are
    /// named, and has no info type, no units and no end mark.
    pub(in crate::http) fn prometheus_text(&self) -> String {
        let (text, mut out) = (self.text(), String::new());
        let mut help = "";
        for line in text.lines() {
            match line.splitn(4, ' ').collect::<Vec<_>>()[..] {
                ["#", "HELP", _, text] => help = text,
                ["#", "TYPE", name, kind] => {
                    let (suffix, kind) = match kind {
                        "counter" => ("_total", kind),
                        "info" => ("_info", "gauge"),
                        _ => ("", kind),
                    };
                    out += &format!("# HELP {name}{suffix} {help}\n# TYPE {name}{suffix} {kind}\n");
                }
                ["#", ..] => {}
                _ => out.extend([line, "\n"]),
            }
        }
        out
    }
}

fn status_label(status: StatusCode) -> Label {
    ("status", status.as_str().into())
}
