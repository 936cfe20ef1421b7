//! Explanations, as jobs.

use super::search_job::FRESH_TABLE_MEGABYTES;
use super::{Effort, Refusal, Service};
use crate::engine::Limits;
use crate::explain::Analyst;

impl Service {
    /// Runs `work` on a search thread, with an analyst that has `effort`. If `fresh`, it uses nothing
    /// that other jobs left.
    pub(crate) async fn analyse<T: Send + 'static>(
        &self,
        effort: Effort,
        fresh: bool,
        work: impl FnOnce(&mut Analyst) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let (movetime, _) = effort.time(self.core.settings.longest_time);
        let limits = Limits {
            movetime: Some(movetime),
            depth: effort.depth,
            nodes: effort.nodes,
            ..Limits::default()
        };
        let tablebase = self.core.sources.tablebase.clone();
        self.run_with_engine(self.cost(&effort), move |worker, table, control| {
            let (searcher, table) =
                if fresh { worker.blank(FRESH_TABLE_MEGABYTES) } else { (worker.searcher(), table) };
            let found = work(
                &mut Analyst::new(searcher, table, limits).with_tablebase(tablebase).stopped_by(control),
            );
            // Searches that were cut short could give a wrong reason. Another replica can be asked.
            if control.checkpoint() { Err(Refusal::ShuttingDown) } else { Ok(found) }
        })
        .await?
    }
}
