//! The protocol's handler: it lists the tools, and runs one.

use std::sync::{Arc, LazyLock};

use rmcp::model::{
    CallToolRequestParams, CallToolResponse, Implementation, ListToolsResult, PaginatedRequestParams,
    ServerCapabilities, ServerConfig,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler};

use super::error;
use super::tool::{Call, Entry};
use super::tools;
use crate::api::Code;
use crate::chess::notation::text::quoted;
use crate::service::Service;

const INSTRUCTIONS: &str = "These tools know the rules of chess, and have a strong engine that gives its reasons. \
    Do not work out a position, a legal move or a reason yourself: ask, and build on what comes back. \
    Nothing is remembered between calls, so send the game each time. Scores are in pawns, from White's side.";

static TOOLS: LazyLock<Vec<Entry>> = LazyLock::new(tools::all);

/// Is told the name of each tool that has run, and the code of its error if it failed.
type Observer = dyn Fn(&'static str, Option<Code>) + Send + Sync;

/// It keeps nothing from one call to the next.
#[derive(Clone)]
pub(crate) struct Server {
    service: Service,
    observer: Option<Arc<Observer>>,
}

impl Server {
    pub(crate) fn new(service: Service) -> Self {
        Self { service, observer: None }
    }

    pub(crate) fn observed_by(
        self,
        observer: impl Fn(&'static str, Option<Code>) + Send + Sync + 'static,
    ) -> Self {
        Self { observer: Some(Arc::new(observer)), ..self }
    }
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(
                Implementation::new("autochess", env!("CARGO_PKG_VERSION")).with_title("Autochess"),
            )
            .with_instructions(INSTRUCTIONS)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(TOOLS.iter().map(|tool| tool.definition.clone()).collect()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let Some(tool) = TOOLS.iter().find(|tool| tool.name == request.name) else {
            let names: Vec<_> = TOOLS.iter().map(|tool| tool.name).collect();
            let message =
                format!("There is no tool {}. The tools are {}.", quoted(&request.name), names.join(", "));
            return Err(ErrorData::invalid_params(message, None));
        };
        let call = Call { service: &self.service, context: &context };
        // Dropping the tool's future withdraws its searches.
        let outcome =
            context.ct.run_until_cancelled((tool.run)(call, request.arguments.unwrap_or_default())).await;
        let outcome = outcome.ok_or_else(|| ErrorData::internal_error("The call was cancelled.", None))?;
        if let Some(observer) = &self.observer {
            observer(tool.name, outcome.as_ref().err().map(|problem| problem.0.code));
        }
        Ok(outcome.map_or_else(|problem| error::result(&problem), Into::into).into())
    }
}
